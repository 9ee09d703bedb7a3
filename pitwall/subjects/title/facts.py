"""The result of `get_title_outlook`."""

from typing import Annotated, Any, Literal

from pydantic import Field

from pitwall.cards.wording import Wording
from pitwall.tools.fields import About, Honour, Kind, Owner
from pitwall.tools.stage_facts import StageFacts
from pitwall.tools.tool import Facts, Number
from pitwall.tools.topic import Topic
from pitwall.tools.who import Who


class Chance(Who):
    position: Annotated[int, Kind.POSITION]
    points: Annotated[Number, Kind.POINTS]
    wins: Annotated[int, Kind.WINS]
    gap: Annotated[Number | None, Kind.POINTS_GAP]
    max_points: Annotated[Number, Kind.POINTS, About.MAX]
    can_win: bool


class Clinch(Facts):
    round: Annotated[int, Kind.ROUND]
    race: Annotated[str, Kind.PLACE]
    session: Annotated[Literal["race", "sprint"], Kind.LABEL]
    lead: Annotated[Number, Kind.POINTS_GAP]
    points_left: Annotated[int, Kind.POINTS, About.LEFT]


class Need(Facts):
    rival: Annotated[str, Kind.RIVAL]
    must_lead_by: Annotated[int, Kind.NEED]
    must_outscore_by: Annotated[Number, Kind.NEED]
    rival_stays_alive_by_gaining: Annotated[Number | None, Kind.NEED]
    finish_that_is_enough: Annotated[int | None, Kind.POSITION]


class NextWeekend(Who):
    """What the leader, who is named here, can do about the title next time out."""

    race: Annotated[str, Kind.PLACE]
    points_on_offer: Annotated[int, Kind.POINTS, Owner.EVENT, About.LEFT, About.NEXT_WEEKEND]
    points_left_after: Annotated[int, Kind.POINTS, Owner.EVENT, About.LEFT, About.NEXT_WEEKEND]
    can_clinch: bool
    needs: list[Need] | None
    has_sprint: bool = Field(default=False, exclude=True)


class Supposed(Who):
    finish: Annotated[str | None, Kind.POSITION]
    points: Annotated[Number | None, Kind.POINTS]
    max_points: Annotated[Number, Kind.POINTS, About.MAX]
    can_win: bool


class WhatIf(Facts):
    race: Annotated[str, Kind.PLACE]
    champion: Annotated[Who | None, Honour.CHAMPION]
    table: list[Supposed]


class EarliestClinch(Who):
    """If he wins everything and his rivals score nothing."""

    round: Annotated[int, Kind.ROUND]
    race: Annotated[str, Kind.PLACE]
    session: Annotated[Literal["race", "sprint"], Kind.LABEL]
    lead_at_best: Annotated[Number, Kind.POINTS_GAP]
    points_left_after: Annotated[int, Kind.POINTS, Owner.EVENT, About.LEFT, About.NEXT_WEEKEND]


class Chase(Who):
    """What it takes to pass the leader, whom `rival` names."""

    rival: Annotated[str, Kind.RIVAL]
    gap_to_close: Annotated[Number, Kind.NEED]
    per_weekend: Annotated[Number, Kind.NEED]
    winning_all_is_enough_if_rival_is_at_best: Annotated[int | None, Kind.POSITION]


class Swing(Who):
    """How his gap to `rival` changed at the last weekend that is counted."""

    race: Annotated[str, Kind.PLACE]
    rival: Annotated[str, Kind.RIVAL]
    points_gained: Annotated[Number, Kind.POINTS_GAP]
    ahead_before: Annotated[Number, Kind.POINTS_GAP]
    ahead_after: Annotated[Number, Kind.POINTS_GAP]


class Rescored(Who):
    position: Annotated[int, Kind.POSITION]
    points: Annotated[Number, Kind.POINTS]
    real_position: Annotated[int | None, Kind.POSITION]


class Outlook(StageFacts):
    decided: bool
    champion: Annotated[Who | None, Honour.CHAMPION]
    clinched: Annotated[Clinch | None, About.CLINCH]
    races_left: Annotated[int, Kind.RACES, About.LEFT]
    sprints_left: Annotated[int, Kind.SPRINTS, About.LEFT]
    points_left: Annotated[int, Kind.POINTS, About.LEFT]
    points_for_a_win: Annotated[int | None, Kind.POINTS, About.PART]
    still_in_contention: Annotated[int, Kind.ENTRANTS]
    contenders: list[Chance]
    next_weekend: Annotated[NextWeekend | None, About.MODAL]
    what_if: Annotated[WhatIf | None, About.MODAL]
    note: Annotated[str | None, Kind.NOTE]
    earliest_clinch: Annotated[EarliestClinch | None, About.MODAL] = None
    chase: Annotated[Chase | None, About.MODAL] = None
    last_swing: Swing | None = None
    under_todays_points: Annotated[list[Rescored] | None, About.MODAL] = None
    asked_id: str | None = Field(exclude=True)

    @property
    def asked(self) -> list[Chance]:
        return [chance for chance in self.contenders if chance.id == self.asked_id]

    def events_left(self, say: Wording) -> list[str]:
        sprints = [say("title.sprints", count=self.sprints_left)] if self.sprints_left else []
        return [say("title.races", count=self.races_left), *sprints]

    def thread_topic(self, focus: str | None) -> Topic:
        answer = self.champion and self.champion.driver
        return self.table_topic(self.asked, statistic=Kind.TITLES, answer=answer)

    def to_json(self) -> dict[str, Any]:
        facts = super().to_json()
        if self.season_over and self.clinched:
            # Beside a champion, the season's last race gets taken for where he clinched.
            del facts["after_round"], facts["after_race"], facts["rounds"]
        return facts
