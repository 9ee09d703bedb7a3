"""The API's JSON, and its translation to our values. Numbers arrive as strings."""

import html
import math
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.alias_generators import to_camel

from pitwall.f1 import model
from pitwall.f1.times import parse_time
from pitwall.jolpica.sheets import DumpOffer, Topic, outcome, running_order

UNKNOWN_POINTS = math.nan
"""For the archive to work out before it keeps the row."""


def _whole(text: object) -> int | None:
    """Read a count, where the API may have "None", nothing, or a negative time."""
    return int(str(text)) if str(text).isdecimal() else None


def _milliseconds(text: object) -> int | None:
    try:
        return parse_time(str(text)) or None
    except ValueError:
        return None


def _or_none(value: object, read: ValidatorFunctionWrapHandler) -> object:
    """One bad field must not lose the page."""
    try:
        return read(value)
    except ValidationError:
        return None


Points = Annotated[float | None, WrapValidator(_or_none)]
Text = Annotated[str, BeforeValidator(lambda text: text or "")]
Day = Annotated[date | None, WrapValidator(_or_none)]
Whole = Annotated[int | None, BeforeValidator(_whole)]
Milliseconds = Annotated[int | None, BeforeValidator(_milliseconds)]
Name = Annotated[str, BeforeValidator(lambda text: html.unescape(str(text)))]


def _at(*path: str | int, **options: Any) -> Any:
    return Field(validation_alias=AliasPath(*path), **options)  # type: ignore[arg-type]


class _Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, defer_build=True)


class Driver(_Wire):
    driver_id: str
    given_name: Name
    family_name: Name
    code: str | None = None
    date_of_birth: Day = None
    nationality: str | None = None

    def value(self) -> model.Driver:
        return model.Driver(
            self.driver_id,
            self.given_name,
            self.family_name,
            self.code or None,
            self.date_of_birth,
            self.nationality or None,
        )


class Constructor(_Wire):
    constructor_id: str
    name: Name
    nationality: str | None = None

    def value(self) -> model.Team:
        return model.Team(self.constructor_id, self.name, self.nationality or None)


class Result(_Wire):
    driver: Driver = _at("Driver")
    team: Constructor = _at("Constructor")
    position: Whole = None
    position_text: Text = ""
    points: Points = None
    status: str = ""
    laps: Whole = None
    grid: Whole = None
    millis: Whole = _at("Time", "millis", default=None)
    best_time: Milliseconds = _at("FastestLap", "Time", "time", default=None)
    best_rank: Whole = _at("FastestLap", "rank", default=None)
    best_lap: Whole = _at("FastestLap", "lap", default=None)

    def value(self, after: int = 0) -> model.Result:
        """A row with no position follows the one `after`."""
        order = self.position or _whole(self.position_text) or after + 1
        has_finished = self.status in ("Finished", "Lapped") or self.status.startswith("+")
        fate = outcome(self.position_text or (str(order) if has_finished else "R"), self.status)
        unknown = UNKNOWN_POINTS if fate == "classified" else 0
        best = None
        if self.best_time:
            best = model.FastestLap(self.best_time, self.best_rank or None, self.best_lap)
        return model.Result(
            self.driver.value(),
            self.team.value(),
            order,
            fate,
            self.status,
            unknown if self.points is None else self.points,
            self.laps,
            self.grid,
            self.millis or None,
            best,
        )


class QualifyingResult(_Wire):
    driver: Driver = _at("Driver")
    team: Constructor = _at("Constructor")
    position: Whole = None
    q1: Milliseconds = _at("Q1", default=None)
    q2: Milliseconds = _at("Q2", default=None)
    q3: Milliseconds = _at("Q3", default=None)


class Timing(_Wire):
    driver_id: str
    time: Milliseconds = None
    position: Whole = None


class Lap(_Wire):
    number: Whole = None
    timings: list[Timing] = _at("Timings")


class PitStop(_Wire):
    driver_id: str
    lap: Whole = None
    duration: Milliseconds = None


class Start(_Wire):
    day: Day = _at("date", default=None)
    time_of_day: Annotated[time | None, WrapValidator(_or_none)] = _at("time", default=None)

    def session(self, kind: model.SessionKind) -> model.Session:
        assert self.day
        if (at := self.time_of_day) is None:
            return model.Session(kind, self.day)
        start = datetime.combine(self.day, at, at.tzinfo or UTC).astimezone(UTC)
        return model.Session(kind, start.date(), start)


class Race(Start):
    season: int
    round: int
    race_name: Name
    circuit_id: str = _at("Circuit", "circuitId")
    circuit_name: Name = _at("Circuit", "circuitName")
    locality: Name = _at("Circuit", "Location", "locality")
    country: Name = _at("Circuit", "Location", "country")
    fp1: Start | None = _at("FirstPractice", default=None)
    fp2: Start | None = _at("SecondPractice", default=None)
    fp3: Start | None = _at("ThirdPractice", default=None)
    sprint_shootout: Start | None = _at("SprintShootout", default=None)
    sprint_qualifying: Start | None = _at("SprintQualifying", default=None)
    sprint: Start | None = _at("Sprint", default=None)
    qualifying: Start | None = _at("Qualifying", default=None)
    results: list[Result] = _at("Results", default=[])
    sprint_results: list[Result] = _at("SprintResults", default=[])
    qualifying_results: list[QualifyingResult] = _at("QualifyingResults", default=[])
    laps: list[Lap] = _at("Laps", default=[])
    pit_stops: list[PitStop] = _at("PitStops", default=[])

    def value(self) -> model.Race:
        """Only of a race that has its `day`."""
        starts: dict[model.SessionKind, Start | None] = {
            "fp1": self.fp1,
            "fp2": self.fp2,
            "fp3": self.fp3,
            "sprint_shootout": self.sprint_shootout,
            "sprint_qualifying": self.sprint_qualifying,
            "sprint": self.sprint,
            "qualifying": self.qualifying,
            "race": self,
        }
        return model.Race(
            self.season,
            self.round,
            self.race_name,
            model.Circuit(self.circuit_id, self.circuit_name, self.locality, self.country),
            running_order(
                start.session(kind) for kind, start in starts.items() if start and start.day
            ),
        )

    def rows(self, topic: Topic, after: int = 0) -> Iterator[object]:
        match topic:
            case "race" | "sprint":
                order = after
                for result in self.results if topic == "race" else self.sprint_results:
                    yield (value := result.value(order))
                    order = value.order
            case "qualifying":
                for row in self.qualifying_results:
                    if row.position:
                        driver, team = row.driver.value(), row.team.value()
                        times = row.q1, row.q2, row.q3
                        yield model.QualifyingResult(driver, team, row.position, times)
            case "laps":
                for lap in self.laps:
                    for car in lap.timings:
                        if lap.number and car.time:
                            yield model.Lap(car.driver_id, lap.number, car.time, car.position)
            case "pit_stops":
                for stop in self.pit_stops:
                    if stop.lap:
                        yield model.PitStop(stop.driver_id, stop.lap, stop.duration)


class Standing(_Wire):
    who: Driver | Constructor = Field(validation_alias=AliasChoices("Driver", "Constructor"))
    teams: list[Constructor] = _at("Constructors", default=[])
    position: Whole = None
    position_text: Text = ""
    points: Points = None
    wins: Whole = None

    def value(self) -> model.Standing:
        excluded = self.position_text in ("D", "E")
        position = None if excluded or self.position_text == "-" else self.position
        teams = tuple(team.value() for team in self.teams)
        points = UNKNOWN_POINTS if self.points is None else self.points
        return model.Standing(self.who.value(), points, self.wins or 0, position, excluded, teams)


class StandingsList(_Wire):
    season: int
    round: int
    rows: list[Standing] = Field(
        validation_alias=AliasChoices("DriverStandings", "ConstructorStandings")
    )


class Page(_Wire):
    """One answer. `total` counts the innermost rows, so a race or a lap can straddle pages."""

    limit: int = _at("MRData", "limit")
    offset: int = _at("MRData", "offset")
    total: int = _at("MRData", "total")
    races: list[Race] = _at("MRData", "RaceTable", "Races", default=[])
    standings: list[StandingsList] = _at("MRData", "StandingsTable", "StandingsLists", default=[])


class DumpList(_Wire):
    url: str = _at("delayed_dumps", "csv", "download_url", pattern="^https?://")
    sha256: str = _at("delayed_dumps", "csv", "file_hash")
    size: int = _at("delayed_dumps", "csv", "file_size", gt=0)
    uploaded: datetime | None = _at("delayed_dumps", "csv", "uploaded_at", default=None)

    def value(self) -> DumpOffer:
        at = self.uploaded
        at = at.replace(tzinfo=UTC) if at and not at.tzinfo else at
        return DumpOffer(self.url, self.sha256.lower(), self.size, at)
