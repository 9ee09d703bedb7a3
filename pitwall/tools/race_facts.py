"""What every result about one race starts with."""

import datetime
from typing import Annotated, Any

from pitwall.cards.wording import Wording
from pitwall.f1.model import SessionKind
from pitwall.tools.fields import Kind
from pitwall.tools.lookup import RaceChoice
from pitwall.tools.picks import Scope
from pitwall.tools.tool import ToolResult
from pitwall.tools.topic import Scale, Topic


class RaceFacts(ToolResult):
    season: Annotated[int, Kind.YEAR]
    round: Annotated[int, Kind.ROUND]
    race: Annotated[str, Kind.PLACE]
    date: datetime.date
    other_races_there: Annotated[list[str] | None, Kind.PLACE] = None

    @staticmethod
    def header(choice: RaceChoice) -> dict[str, Any]:
        race = choice.race
        return {
            "season": race.season,
            "round": race.round,
            "race": race.name,
            "date": race.day,
            "other_races_there": [other.name for other in choice.others] or None,
            "rests_on": race.key,
        }

    @property
    def race_args(self) -> dict[str, Any]:
        """The arguments that name this race in a button."""
        return {"season": self.season, "round": self.round}

    def thread_topic(self, focus: str | None) -> Topic:
        return self.race_topic()

    def race_topic(self, session: SessionKind = "race", **known: Any) -> Topic:
        where = {"season": self.season, "race": self.race, "round": self.round}
        return Topic(scale=Scale.RACE, session=session, **where | known)

    def title(self, say: Wording) -> str:
        return say.race(self.season, self.race)

    def event(self, say: Wording) -> Scope:
        return race_scope(self.season, self.race, say)

    def race_notes(self, say: Wording) -> tuple[str, ...]:
        others = [say.term("races", name) for name in self.other_races_there or ()]
        return (say("race.others", season=self.season, others=others),) if others else ()


class TimedFacts(RaceFacts):
    """Of a session whose result OpenF1 has first."""

    provisional: bool | None = None

    def warnings(self, say: Wording) -> tuple[str, ...]:
        return (say("track.provisional"),) if self.provisional else ()

    def race_notes(self, say: Wording) -> tuple[str, ...]:
        return (*self.warnings(say), *super().race_notes(say))


def race_scope(season: int, race: str, say: Wording) -> Scope:
    title = say.race(season, race)
    return Scope(title, within=title, short=say("voice.grand_prix"))
