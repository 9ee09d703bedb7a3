"""The result of `get_head_to_head`."""

from pydantic import Field

from pitwall.tools.tool import Facts, Number, ToolResult


class Score(Facts):
    driver_id: str
    driver: str
    ahead_in_qualifying: int
    ahead_when_both_classified: int
    ahead_counting_retirements: int
    points: Number
    wins: int
    podiums: int
    retirements: int


class Teammate(Facts):
    driver: str
    points: Number


class Year(Facts):
    season: int
    points: Number
    teammate: Teammate


class Versus(ToolResult):
    driver: str | None = None
    from_season: int
    to_season: int
    as_teammates: bool
    races_together: int | None = None
    races_both_classified: int | None = None
    points_gap: Number | None = None
    drivers: list[Score] | None = None
    seasons: list[Year] | None = None
    outscored_teammate_in: list[int] | None = None
    times_outscored_teammate: int | None = None
    seasons_compared: int | None = None
    rule: str
    by_grid: bool = Field(default=False, exclude=True)
