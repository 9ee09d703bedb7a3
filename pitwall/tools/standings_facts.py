"""The result of the standings tools."""

from typing import Annotated, Any

from pydantic import Field

from pitwall.cards.wording import Wording
from pitwall.f1.model import Championship
from pitwall.tools.championship import Stage
from pitwall.tools.tool import Name, Number, ToolResult
from pitwall.tools.who import Who

AfterRound = Annotated[
    int | None, Field(ge=1, le=40, description="Only if the user gave a round number")
]
AfterRace = Annotated[
    Name | None, Field(description="Instead of after_round, if the user named a race")
]


class StageFacts(ToolResult):
    """What every result about a championship starts with."""

    season: int
    championship: Championship
    after_round: int
    after_race: str
    rounds: int
    season_over: bool
    includes_sprint_of: str | None
    run_but_not_published: str | None
    past: bool = Field(exclude=True)

    @staticmethod
    def header(stage: Stage) -> dict[str, Any]:
        return {
            "season": stage.race.season,
            "championship": stage.championship,
            "after_round": stage.race.round,
            "after_race": stage.race.name,
            "rounds": len(stage.calendar),
            "season_over": not stage.races_left,
            "includes_sprint_of": stage.sprint_of and stage.sprint_of.name,
            "run_but_not_published": stage.unpublished and stage.unpublished.name,
            "past": stage.looks_back,
            "rests_on": (stage.sprint_of or stage.race).key,
        }

    @property
    def stage_args(self) -> dict[str, Any]:
        """The arguments that name this moment in a button."""
        at_round = None if self.includes_sprint_of else self.after_round
        return {"season": self.season, "after_round": at_round}

    @property
    def tense(self) -> str:
        return "final" if self.season_over else "then" if self.past else "now"

    def contest(self, say: Wording) -> str:
        return say(f"standings.{self.championship}", season=self.season)

    def when(self, say: Wording) -> str:
        if self.includes_sprint_of:
            return say("standings.after_sprint", race=say.term("races", self.includes_sprint_of))
        race = say.term("races", self.after_race)
        return say("standings.after", round=self.after_round, race=race)

    def missing(self, say: Wording) -> tuple[str, ...]:
        race = self.run_but_not_published
        return (say("standings.unpublished", race=say.term("races", race)),) if race else ()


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
