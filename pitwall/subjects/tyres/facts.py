"""The result of `get_tyres`."""

from typing import Annotated

from pydantic import Field

from pitwall.f1.track.rows import Compound
from pitwall.f1.track.tyres import TyreSet
from pitwall.tools.fields import Kind
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic
from pitwall.tools.track import TrackFacts


class Fitted(Facts):
    compound: Annotated[Compound | None, Kind.LABEL]
    from_lap: Annotated[int, Kind.LAP]
    to_lap: Annotated[int | None, Kind.LAP]
    age_when_fitted: Annotated[int | None, Kind.LAPS]

    @classmethod
    def of(cls, one: TyreSet) -> "Fitted":
        return cls(
            compound=one.compound,
            from_lap=one.first_lap,
            to_lap=one.last_lap or None,
            age_when_fitted=one.age,
        )


class Strategy(Facts):
    driver: Annotated[str, Kind.DRIVER]
    position: Annotated[int | None, Kind.POSITION]
    tyres: list[Fitted] | None
    """None where OpenF1's stints are missing or do not fit the pit stops."""
    sets: tuple[TyreSet, ...] = Field(exclude=True)
    outcome: str = Field(exclude=True)


class TyreReport(TrackFacts):
    strategies: list[Strategy]
    compound: Annotated[Compound | None, Kind.LABEL]
    ran_it: Annotated[list[str] | None, Kind.RIVAL] = None
    started_on_it: Annotated[list[str] | None, Kind.RIVAL] = None
    tyres_unknown_for: Annotated[list[str] | None, Kind.NOTE]
    field: list[Strategy] = Field(exclude=True)
    neutralised: tuple[tuple[int, int], ...] = Field(exclude=True)

    def thread_topic(self, focus: str | None) -> Topic:
        is_of_the_first = self.strategies and not (self.drivers_asked or self.compound)
        answer = self.strategies[0].driver if is_of_the_first else None
        return self.race_topic(self.session, drivers=self.drivers_asked, answer=answer)
