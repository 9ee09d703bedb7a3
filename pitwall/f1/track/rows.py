"""The rows of live timing. A car goes by its number in that session."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Self

from pitwall.f1.model import Driver

FIRST_TRACK_SEASON = 2023

Compound = Literal["soft", "medium", "hard", "intermediate", "wet"]
TrackSession = Literal["race", "sprint", "qualifying", "sprint_qualifying", "fp1", "fp2", "fp3"]
RACES: tuple[TrackSession, ...] = ("race", "sprint")

_GAP_SECONDS = 15
"""A gap comes every four seconds for each car. One is kept for each span of this length."""


class Car(NamedTuple):
    car: int
    driver: Driver
    team: str


class TimedLap(NamedTuple):
    car: int
    number: int
    start: datetime | None
    time_ms: int | None = None
    sectors_ms: tuple[int | None, int | None, int | None] = (None, None, None)
    trap_kph: int | None = None
    is_out_lap: bool = False

    @property
    def end(self) -> datetime | None:
        if self.start is None or self.time_ms is None:
            return None
        return self.start + timedelta(milliseconds=self.time_ms)


class TyreStint(NamedTuple):
    car: int
    number: int
    compound: Compound | None
    first_lap: int | None
    last_lap: int | None
    age: int | None
    """The laps that the set had run before."""


class PitVisit(NamedTuple):
    car: int
    lap: int
    at: datetime
    lane_ms: int | None = None
    stationary_ms: int | None = None

    @property
    def entry(self) -> datetime:
        return self.at - timedelta(milliseconds=self.lane_ms or 0)


class Message(NamedTuple):
    """From race control."""

    at: datetime
    lap: int | None
    text: str


class Weather(NamedTuple):
    at: datetime
    air_c: float | None
    track_c: float | None
    is_raining: bool | None
    humidity: float | None = None
    wind_mps: float | None = None


class Place(NamedTuple):
    at: datetime
    car: int
    position: int


class Gap(NamedTuple):
    """To the leader, in seconds or else in laps."""

    at: datetime
    car: int
    seconds: float | None
    laps: int | None


class Line(NamedTuple):
    """Of a session's result. Qualifying has three times."""

    car: int
    position: int | None
    times_ms: tuple[int | None, ...]
    laps: int | None = None
    is_disqualified: bool = False


Row = Car | TimedLap | TyreStint | PitVisit | Message | Weather | Place | Gap | Line


def key_of(row: Row) -> tuple[object, ...]:
    """Return what all versions of one row share."""
    match row:
        case Car() | Line():
            return type(row), row.car
        case TimedLap() | TyreStint():
            return type(row), row.car, row.number
        case PitVisit():
            return PitVisit, row.car, row.lap
        case Gap():
            return Gap, row.car, row.at.timestamp() // _GAP_SECONDS
        case Message():
            return Message, row.at, row.text
        case _:
            return type(row), row


def time_of(row: Row) -> datetime | None:
    return row.start if isinstance(row, TimedLap) else getattr(row, "at", None)


@dataclass(frozen=True, eq=False)
class Recording:
    """One session's rows, each once and in order."""

    cars: Mapping[int, Car] = field(default_factory=dict)
    laps: Sequence[TimedLap] = ()
    stints: Sequence[TyreStint] = ()
    visits: Sequence[PitVisit] = ()
    messages: Sequence[Message] = ()
    weather: Sequence[Weather] = ()
    places: Sequence[Place] = ()
    gaps: Sequence[Gap] = ()
    result: Sequence[Line] = ()

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        """Take rows in any order, of which no two have the same key."""
        kinds: dict[type, list[Any]] = {}
        for row in rows:
            kinds.setdefault(type(row), []).append(row)

        def ordered(kind: type, *by: str) -> list[Any]:
            return sorted(kinds.get(kind, ()), key=attrgetter(*by))

        return cls(
            {car.car: car for car in ordered(Car, "car")},
            ordered(TimedLap, "car", "number"),
            ordered(TyreStint, "car", "number"),
            ordered(PitVisit, "at", "car"),
            ordered(Message, "at", "text"),
            ordered(Weather, "at"),
            # Of two changes at one instant, only the order in which they came tells the later.
            ordered(Place, "at"),
            ordered(Gap, "at"),
            ordered(Line, "car"),
        )

    @cached_property
    def laps_by_car(self) -> Mapping[int, Sequence[TimedLap]]:
        return {car: [*laps] for car, laps in groupby(self.laps, attrgetter("car"))}

    @cached_property
    def stints_by_car(self) -> Mapping[int, Sequence[TyreStint]]:
        return {car: [*stints] for car, stints in groupby(self.stints, attrgetter("car"))}

    def driver(self, car: int) -> Driver:
        return self.cars[car].driver if car in self.cars else unnamed(car)

    def until(self, instant: datetime) -> Self:
        """Return what had happened by then."""

        def before(rows: Sequence[Any]) -> list[Any]:
            return [row for row in rows if row.at <= instant]

        laps = {car: [*_laps_until(own, instant)] for car, own in self.laps_by_car.items()}
        visits = before(self.visits)
        pitted = {(visit.car, visit.lap) for visit in visits}
        stints = []
        for car, own in self.stints_by_car.items():
            lap = laps[car][-1].number if laps.get(car) else 1
            stints += [
                stint._replace(last_lap=stint.last_lap and min(stint.last_lap, lap))
                for stint in own
                if stint is own[0] or _has_begun(stint, lap, pitted)
            ]
        return replace(
            self,
            laps=[lap for own in laps.values() for lap in own],
            stints=stints,
            visits=visits,
            messages=before(self.messages),
            weather=before(self.weather),
            places=before(self.places),
            gaps=before(self.gaps),
            result=(),
        )


def unnamed(car: int) -> Driver:
    return Driver(f"car_{car}", "No.", str(car))


def _laps_until(laps: Sequence[TimedLap], instant: datetime) -> Iterable[TimedLap]:
    """A first lap can lack its start, and is then timed only once the second has begun."""
    begun = max((lap.number for lap in laps if lap.start and lap.start <= instant), default=1)
    for lap in laps:
        if lap.number <= begun and not (lap.start and lap.start > instant):
            is_over = lap.number < begun or (lap.end and lap.end <= instant)
            yield lap if is_over else TimedLap(lap.car, lap.number, lap.start)


def _has_begun(stint: TyreStint, lap: int, pitted: Container[tuple[int, int]]) -> bool:
    """A stint has no date, and can be listed a lap early."""
    if (first := stint.first_lap) is None:
        return False
    return first < lap or (stint.car, first - 1) in pitted or (stint.car, first) in pitted
