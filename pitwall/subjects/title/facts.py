"""The result of `get_title_outlook`."""

from typing import Any, Literal

from pydantic import Field

from pitwall.tools.stage_facts import StageFacts
from pitwall.tools.tool import Facts, Number
from pitwall.tools.who import Who


class Chance(Who):
    position: int
    points: Number
    wins: int
    gap: Number | None
    max_points: Number
    can_win: bool


class Clinch(Facts):
    round: int
    race: str
    session: Literal["race", "sprint"]
    lead: Number
    points_left: int


class Need(Facts):
    rival: str
    must_lead_by: int
    must_outscore_by: Number
    rival_stays_alive_by_gaining: Number | None
    finish_that_is_enough: int | None


class NextWeekend(Who):
    """What the leader, who is named here, can do about the title next time out."""

    race: str
    points_on_offer: int
    points_left_after: int
    can_clinch: bool
    needs: list[Need] | None


class Supposed(Who):
    finish: str | None
    points: Number | None
    max_points: Number
    can_win: bool


class WhatIf(Facts):
    race: str
    champion: Who | None
    table: list[Supposed]


class Outlook(StageFacts):
    decided: bool
    champion: Who | None
    clinched: Clinch | None
    races_left: int
    sprints_left: int
    points_left: int
    points_for_a_win: int | None
    still_in_contention: int
    contenders: list[Chance]
    next_weekend: NextWeekend | None
    what_if: WhatIf | None
    note: str | None
    asked_id: str | None = Field(exclude=True)

    def to_json(self) -> dict[str, Any]:
        facts = super().to_json()
        if self.season_over and self.clinched:
            # Beside a champion, the season's last race gets taken for where he clinched.
            del facts["after_round"], facts["after_race"], facts["rounds"]
        return facts
