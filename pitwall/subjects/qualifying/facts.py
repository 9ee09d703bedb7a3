"""The result of `get_qualifying`."""

from typing import Annotated

from pydantic import Field

from pitwall.tools.fields import About, Honour, Kind
from pitwall.tools.race_facts import TimedFacts
from pitwall.tools.tool import (
    Facts,
)
from pitwall.tools.topic import Topic, only


class Attempt(Facts):
    position: Annotated[int | None, Kind.POSITION] = None
    driver_id: Annotated[str, Kind.ID]
    driver: Annotated[str, Kind.DRIVER]
    team: Annotated[str, Kind.TEAM]
    q1: Annotated[str | None, Kind.TIME, About.Q1] = None
    q2: Annotated[str | None, Kind.TIME, About.Q2] = None
    q3: Annotated[str | None, Kind.TIME, About.Q3] = None
    gap: Annotated[str | None, Kind.TIME_GAP] = None
    grid: Annotated[int | None, Kind.GRID]
    pit_lane_start: bool | None = None
    status: Annotated[str | None, Kind.STATUS] = None
    segment: int | None = Field(default=None, exclude=True)

    @property
    def time(self) -> str | None:
        return self.q3 or self.q2 or self.q1


class Front(Facts):
    driver: Annotated[str, Kind.DRIVER]
    time: Annotated[str | None, Kind.TIME] = None


class Penalty(Facts):
    driver: Annotated[str, Kind.DRIVER]
    places: Annotated[int | None, Kind.PLACES]
    back_of_the_grid: bool | None


class Order(TimedFacts):
    fastest_in_qualifying: Annotated[Front | None, About.QUALIFYING, Honour.FASTEST]
    first_on_grid: Annotated[Front | None, Honour.POLE]
    qualifying: Annotated[list[Attempt], About.QUALIFYING]
    entries: Annotated[int, Kind.ENTRANTS]
    did_not_take_part: Annotated[list[str] | None, Kind.NOTE]
    note: Annotated[str | None, Kind.NOTE]
    official_pole: Annotated[Front | None, Honour.POLE] = None
    out_in_q1: Annotated[list[str] | None, Kind.RIVAL, About.Q1] = None
    out_in_q2: Annotated[list[str] | None, Kind.RIVAL, About.Q2] = None
    grid_penalties: list[Penalty] | None = None
    has_penalties: bool = Field(default=False, exclude=True)
    is_aggregate: bool = Field(default=False, exclude=True)
    asked_ids: list[str] = Field(exclude=True)
    drivers_asked: tuple[str, ...] = Field(default=(), exclude=True)
    position_asked: int | None = Field(default=None, exclude=True)
    grid_asked: bool = Field(default=False, exclude=True)
    has_grid: bool = Field(default=True, exclude=True)

    @property
    def pole(self) -> Front | None:
        """Whoever F1DB credits, or else whoever started first."""
        return self.official_pole or self.first_on_grid

    @property
    def in_grid_order(self) -> bool:
        return self.grid_asked and self.has_grid

    def thread_topic(self, focus: str | None) -> Topic:
        asked = [row for row in self.qualifying if row.driver_id in self.asked_ids]
        front = filter(
            None,
            [self.first_on_grid] if self.grid_asked else [self.fastest_in_qualifying, self.pole],
        )
        return self.race_topic(
            "qualifying",
            drivers=self.drivers_asked,
            position=self.position_asked,
            statistic=Kind.GRID if self.grid_asked or focus == "grid" else Kind.POSITION,
            answer=only(row.driver for row in asked)
            if self.position_asked
            else only(row.driver for row in front),
        )
