"""OpenF1's rows, which are the same over REST and MQTT. A bad one is skipped and logged."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pitwall.f1.model import Driver
from pitwall.f1.names.index import fold
from pitwall.f1.track import rows
from pitwall.f1.track.rows import Row, TrackSession

log = logging.getLogger(__name__)

_SESSIONS: Mapping[str, TrackSession] = {
    "Race": "race",
    "Sprint": "sprint",
    "Qualifying": "qualifying",
    "Sprint Qualifying": "sprint_qualifying",
    "Sprint Shootout": "sprint_qualifying",
    "Practice 1": "fp1",
    "Practice 2": "fp2",
    "Practice 3": "fp3",
}
_COMPOUNDS = {name.upper(): name for name in get_args(rows.Compound)}


def _in_utc(at: datetime) -> datetime:
    if not rows.FIRST_TRACK_SEASON <= at.year < 3000:
        raise ValueError("is in no season")
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


Instant = Annotated[datetime, AfterValidator(_in_utc)]
Text = Annotated[str, Field(max_length=400), AfterValidator(_one_line)]
Name = Annotated[str, Field(max_length=60), AfterValidator(_one_line)]
CarNumber = Annotated[int, Field(ge=0, le=99)]
LapNumber = Annotated[int, Field(ge=0, le=200)]
Position = Annotated[int, Field(ge=1, le=40)]
Seconds = Annotated[float, Field(ge=0, le=86_400)]
Speed = Annotated[int, Field(ge=0, le=450)]
Degrees = Annotated[float, Field(ge=-30, le=90)]


class Listed(NamedTuple):
    key: int
    session: TrackSession
    start: datetime


class Wire(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    session_key: int | None = None
    version: int = Field(default=0, alias="_id")
    """Over MQTT, higher in each later message."""


class WireRow(Wire, ABC):
    @abstractmethod
    def value(self) -> Row: ...


class Session(Wire):
    session_key: int
    session_name: Name
    date_start: Instant
    is_cancelled: bool | None = None

    def value(self) -> Listed | None:
        session = None if self.is_cancelled else _SESSIONS.get(self.session_name)
        return Listed(self.session_key, session, self.date_start) if session else None


class Sample(Wire):
    date: Instant
    speed: Speed


class _Driver(WireRow):
    driver_number: CarNumber
    first_name: Name | None = None
    last_name: Name | None = None
    full_name: Name | None = None
    name_acronym: Name | None = None
    team_name: Name | None = None

    def value(self) -> Row:
        given, _, family = (self.full_name or "").title().rpartition(" ")
        given, family = self.first_name or given, self.last_name or family
        driver = rows.unnamed(self.driver_number)
        if family:
            id = fold(f"{given} {family}").replace(" ", "_")
            driver = Driver(id, given, family, self.name_acronym)
        return rows.Car(self.driver_number, driver, self.team_name or "")


class _Lap(WireRow):
    driver_number: CarNumber
    lap_number: Annotated[LapNumber, Field(ge=1)]
    date_start: Instant | None = None
    lap_duration: Seconds | None = None
    duration_sector_1: Seconds | None = None
    duration_sector_2: Seconds | None = None
    duration_sector_3: Seconds | None = None
    st_speed: Speed | None = None
    is_pit_out_lap: bool | None = None

    def value(self) -> Row:
        return rows.TimedLap(
            self.driver_number,
            self.lap_number,
            self.date_start,
            _ms(self.lap_duration),
            (_ms(self.duration_sector_1), _ms(self.duration_sector_2), _ms(self.duration_sector_3)),
            self.st_speed or None,
            bool(self.is_pit_out_lap),
        )


class _Stint(WireRow):
    driver_number: CarNumber
    stint_number: LapNumber
    compound: Name | None = None
    lap_start: LapNumber | None = None
    lap_end: LapNumber | None = None
    tyre_age_at_start: LapNumber | None = None

    def value(self) -> Row:
        return rows.TyreStint(
            self.driver_number,
            self.stint_number,
            _COMPOUNDS.get(self.compound or ""),
            self.lap_start,
            self.lap_end,
            self.tyre_age_at_start,
        )


class _Pit(WireRow):
    driver_number: CarNumber
    lap_number: LapNumber
    date: Instant
    lane_duration: Seconds | None = None
    pit_duration: Seconds | None = None
    """The older name of `lane_duration`."""
    stop_duration: Seconds | None = None

    def value(self) -> Row:
        lane = _ms(self.lane_duration or self.pit_duration)
        return rows.PitVisit(
            self.driver_number, self.lap_number, self.date, lane, _ms(self.stop_duration)
        )


class _Message(WireRow):
    date: Instant
    lap_number: LapNumber | None = None
    message: Text

    def value(self) -> Row:
        return rows.Message(self.date, self.lap_number or None, self.message.upper())


class _Weather(WireRow):
    date: Instant
    air_temperature: Degrees | None = None
    track_temperature: Degrees | None = None
    rainfall: bool | None = None
    humidity: Annotated[float, Field(ge=0, le=100)] | None = None
    wind_speed: Annotated[float, Field(ge=0, le=100)] | None = None

    def value(self) -> Row:
        # A sensor that drops out reads zero.
        air, track = self.air_temperature or None, self.track_temperature or None
        humidity = self.humidity or None
        return rows.Weather(self.date, air, track, self.rainfall, humidity, self.wind_speed)


class _Position(WireRow):
    date: Instant
    driver_number: CarNumber
    position: Position

    def value(self) -> Row:
        return rows.Place(self.date, self.driver_number, self.position)


class _Interval(WireRow):
    date: Instant
    driver_number: CarNumber
    gap_to_leader: Seconds | Name | None = None

    def value(self) -> Row:
        if not isinstance(gap := self.gap_to_leader, str):
            return rows.Gap(self.date, self.driver_number, gap, None)
        laps = re.fullmatch(r"\+?(\d{1,2}) ?L(?:APS?)?", gap)
        return rows.Gap(self.date, self.driver_number, None, int(laps[1]) if laps else None)


class _Result(WireRow):
    driver_number: CarNumber
    position: Position | None = None
    duration: Seconds | Annotated[list[Seconds | None], Field(max_length=3)] | None = None
    number_of_laps: LapNumber | None = None
    dsq: bool | None = None

    def value(self) -> Row:
        times = self.duration if isinstance(self.duration, list) else [self.duration]
        return rows.Line(
            self.driver_number,
            self.position,
            (*map(_ms, times),),
            self.number_of_laps,
            bool(self.dsq),
        )


TOPICS: Mapping[str, type[WireRow]] = {
    "race_control": _Message,
    "drivers": _Driver,
    "laps": _Lap,
    "position": _Position,
    "stints": _Stint,
    "pit": _Pit,
    "weather": _Weather,
    "intervals": _Interval,
    "session_result": _Result,
}
"""The endpoints that make up a recording. Each is an MQTT topic too."""

W = TypeVar("W", bound=Wire)


def read(kind: type[W], items: Iterable[Any], topic: str) -> list[W]:
    good, faults = [], []
    for item in items:
        try:
            good.append(kind.model_validate(item))
        except ValidationError as error:
            fault = error.errors(include_input=False)[0]
            faults.append(f"{'.'.join(map(str, fault['loc'][:1])) or 'row'}: {fault['type']}")
    if faults:
        log.warning("Skipped %d malformed of OpenF1's %s (%s)", len(faults), topic, faults[0])
    return good


def _ms(seconds: float | None) -> int | None:
    return round(seconds * 1000) if seconds else None
