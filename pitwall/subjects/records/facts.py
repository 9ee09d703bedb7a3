"""The result of `get_records`."""

from typing import Literal

from pydantic import Field

from pitwall.f1.records import Stat
from pitwall.tools.tool import Facts, Number, ToolResult
from pitwall.tools.who import Who

Mode = Literal["count", "rank", "first", "last", "youngest", "oldest", "streak", "best_season"]

RULES = {
    "wins": "Grands Prix only; a shared win counts for each driver",
    "podiums": "Grand Prix top threes; each car counts for a team",
    "poles": "first place on the Grand Prix grid, not fastest in qualifying",
    "starts": "Grands Prix started",
    "points": "all race and sprint points scored, dropped ones too; a team's are its drivers'",
    "fastest_laps": "fastest lap of a Grand Prix",
    "titles": "finished seasons only; age is at the last race",
    "streak": "; a missed race ends a streak",
}


class Occasion(Facts):
    season: int
    race: str | None = None
    driver: str | None = None
    team: str | None = None
    position: int | None = None
    age_years: int | None = None
    age_days: int | None = None
    start_number: int | None = None
    starts_before: int | None = None


class Counted(Who):
    """The figure goes under the name of what was counted, so that it cannot be misread."""

    rank: int | None = None
    wins: Number | None = None
    podiums: Number | None = None
    poles: Number | None = None
    points: Number | None = None
    fastest_laps: Number | None = None
    titles: Number | None = None
    starts: Number | None = None

    def figure(self, stat: Stat) -> Number:
        return getattr(self, stat) or 0


class Holder(Counted):
    season: int | None = None
    when: Occasion | None = None
    in_a_row: int | None = None
    start: Occasion | None = None
    end: Occasion | None = None


class Career(Counted):
    seasons: list[int] | None
    first: Occasion | None
    last: Occasion | None
    longest_streak: Holder | None
    best_season: Holder | None
    best_finish: Occasion | None


class Record(ToolResult):
    stat: Stat
    mode: Mode
    for_team: str | None
    at: str | None
    nationality: str | None
    from_season: int | None
    to_season: int | None
    career: Career | None
    all_together: Number | None
    ranking: list[Holder] | None
    rule: str
    incomplete: str | None
    up_to: Occasion
    of_teams: bool = Field(exclude=True)
    at_kind: str | None = Field(exclude=True)
