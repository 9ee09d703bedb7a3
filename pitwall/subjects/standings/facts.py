"""The result of the standings tools."""

from pydantic import Field

from pitwall.tools.stage_facts import StageFacts
from pitwall.tools.tool import Number
from pitwall.tools.who import Who


class Row(Who):
    position: int | None
    earlier_teams: list[str] | None
    points: Number
    wins: int
    gap: Number | None
    gap_to_place_above: Number | None
    excluded_from_championship: bool | None
    corrected_to_official_points: bool | None


class Tally(StageFacts):
    standings: list[Row]
    entries: int
    lead_margin: Number | None
    gap_between_asked: Number | None
    not_in_table: list[str] | None
    nobody_ranked_at: int | None
    caution: str | None
    asked_ids: list[str] = Field(exclude=True)
    charted: bool = Field(exclude=True)
