"""What every result about a championship starts with."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from pitwall.cards.wording import Wording
from pitwall.f1.model import Championship
from pitwall.tools.championship import Stage
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Scope
from pitwall.tools.tool import Name, Naming, Round, ToolResult
from pitwall.tools.topic import Scale, Topic
from pitwall.tools.who import Who

AfterRound = Round
AfterRace = Annotated[Name | None, Field(description="Or after this race"), Naming.RACE]


class StageFacts(ToolResult):
    season: Annotated[int, Kind.YEAR]
    championship: Annotated[Championship, Kind.LABEL]
    after_round: Annotated[int, Kind.ROUND]
    after_race: Annotated[str, Kind.PLACE]
    rounds: Annotated[int, Kind.SEASON_LENGTH]
    season_over: bool
    includes_sprint_of: Annotated[str | None, Kind.PLACE]
    run_but_not_published: Annotated[str | None, Kind.PLACE]
    past: bool = Field(exclude=True)
    staged: bool = Field(default=False, exclude=True)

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
            "staged": stage.named,
            "rests_on": (stage.sprint_of or stage.race).key,
        }

    @property
    def stage_args(self) -> dict[str, Any]:
        """The arguments that name this moment in a button."""
        at_round = None if self.includes_sprint_of else self.after_round
        return {"season": self.season, "after_round": at_round}

    def table_topic(self, asked: Sequence[Who], **known: Any) -> Topic:
        return Topic(
            scale=Scale.TABLE,
            season=self.season,
            race=self.after_race if self.staged else None,
            championship=self.championship,
            drivers=tuple(who.driver for who in asked if who.driver),
            teams=tuple(who.name for who in asked if not who.driver),
            **known,
        )

    @property
    def tense(self) -> str:
        return "final" if self.season_over else "then" if self.past else "now"

    @property
    def now_or_then(self) -> str:
        return "now" if self.tense == "now" else "then"

    def contest(self, say: Wording) -> str:
        return say(f"standings.{self.championship}", season=self.season)

    def when(self, say: Wording) -> str:
        if self.includes_sprint_of:
            return say("standings.after_sprint", race=say.term("races", self.includes_sprint_of))
        race = say.term("races", self.after_race)
        return say("standings.after", round=self.after_round, race=race)

    def whole_season(self, say: Wording) -> Scope:
        return Scope(self.contest(say), self.contest(say), say("voice.championship"))

    def stage(self, say: Wording) -> Scope:
        """Name the round too, unless the table is the latest and counts whole weekends."""
        season = self.whole_season(say)
        if self.tense != "then" and not (self.includes_sprint_of or self.run_but_not_published):
            return season
        when = self.when(say)
        return Scope(f"{season.name} {when}", season.name, f"{season.short} {when}")

    def missing(self, say: Wording) -> tuple[str, ...]:
        race = self.run_but_not_published
        return (say("standings.unpublished", race=say.term("races", race)),) if race else ()
