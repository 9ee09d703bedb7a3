"""A small invented season, for use with no network. Every name and figure in it is made up."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.timetable import session_of
from pitwall.archive.writer import store_dump
from pitwall.f1.model import (
    Circuit,
    Driver,
    FastestLap,
    Lap,
    PitStop,
    QualifyingResult,
    Race,
    Result,
    Session,
    SessionKind,
    Standing,
    Team,
)
from pitwall.jolpica.sheets import Sheet, Topic

INVENTED_SEASON = 2099
INVENTED_NOW = datetime(INVENTED_SEASON, 6, 2, 12, tzinfo=UTC)
"""Two days after round 5. Round 6, the last, is still to come."""

_SEED = 2099
_GRID = {
    "Aurora Racing": ("Ilka Varnholt", "Teo Maravel"),
    "Kestrel": ("Juno Okandi", "Rafe Quillon"),
    "Borealis": ("Sana Dravik", "Emeric Solvane"),
    "Tempesta": ("Nilo Castevar", "Wren Halloway"),
    "Ironwood": ("Dario Pellucci", "Yara Brenneke"),
    "Meridian": ("Osric Tandel", "Lumi Ekvarra"),
    "Zephyr": ("Kaito Furubane", "Mirel Zandros"),
    "Obsidian": ("Anouk Gerravel", "Bram Ulvestam"),
}
_WEEKENDS = (
    ("Valdoria", "Valdorian", "Port Sable", "Sable Bay Circuit", 48, 88_000),
    ("Norhaven", "Norhaven", "Eldmoor", "Eldmoor Ring", 52, 81_000),
    ("Calmera", "Calmeran", "Solquinta", "Autodromo Solquinta", 44, 95_000),
    ("Tirrakesh", "Tirrakesh", "Ashkara", "Ashkara Dunes Raceway", 50, 84_000),
    ("Lunaria", "Lunarian", "Mirelake", "Mirelake Park", 54, 78_000),
    ("Ostravel", "Ostravel", "Highcairn", "Highcairn Speedway", 46, 91_000),
)
_FIRST_RACE = datetime(INVENTED_SEASON, 4, 5, 13, tzinfo=UTC)
_SPRINT_ROUND = 3
_SAFETY_CARS = {2: range(30, 34), 5: range(20, 24)}
_HOURS_BEFORE_THE_RACE: dict[SessionKind, int] = {"fp1": 50, "fp2": 46, "fp3": 27}
_SPRINT_HOURS: dict[SessionKind, int] = {"fp1": 50, "sprint_qualifying": 46, "sprint": 27}
_POINTS = {"race": (25, 18, 15, 12, 10, 8, 6, 4, 2, 1), "sprint": (8, 7, 6, 5, 4, 3, 2, 1)}


def build_invented(home: Path) -> None:
    """Fill an empty home's archive with the season as it stands at `INVENTED_NOW`."""
    races, sheets = invented_season()
    run = [sheet for sheet in sheets if session_of(sheet.race, sheet.topic).end < INVENTED_NOW]
    store_dump(home / ARCHIVE_FILE, races, run, INVENTED_NOW, invented=True)


@cache
def invented_season() -> tuple[Sequence[Race], Sequence[Sheet]]:
    """Return the calendar, and the sheets of all its rounds, the last included."""
    dice = random.Random(_SEED)
    seats = list(_seats(dice))
    races = [_race(number) for number in range(1, len(_WEEKENDS) + 1)]
    sheets: list[Sheet] = []
    for race, (*_, distance, lap_ms) in zip(races, _WEEKENDS, strict=True):
        pace = {seat: lap_ms + seat.deficit_ms + dice.randrange(450) for seat in seats}
        qualifying = _qualify(dice, pace)
        grid = [next(s for s in seats if s.driver == row.driver) for row in qualifying]
        sheets.append(Sheet.of(race, "qualifying", qualifying))
        if race.session("sprint"):
            cars = _drive(dice, grid, pace, distance // 3, range(0), stops=False)
            sheets.append(Sheet.of(race, "sprint", _classify(cars, "sprint")))
        cars = _drive(
            dice, grid, pace, distance, _SAFETY_CARS.get(race.round, range(0)), stops=True
        )
        sheets.append(Sheet.of(race, "race", _classify(cars, "race")))
        sheets += _standings(race, sheets)
        sheets.append(Sheet.of(race, "laps", (lap for car in cars for lap in car.laps)))
        sheets.append(Sheet.of(race, "pit_stops", (stop for car in cars for stop in car.stops)))
    return tuple(races), tuple(sheets)


@dataclass(frozen=True)
class _Seat:
    driver: Driver
    team: Team
    deficit_ms: int


@dataclass
class _Car:
    seat: _Seat
    grid: int
    last_lap: int
    pit_laps: list[int]
    elapsed_ms: int = 0
    laps: list[Lap] = field(default_factory=list)
    stops: list[PitStop] = field(default_factory=list)


def _seats(dice: random.Random) -> Iterator[_Seat]:
    for rank, (name, drivers) in enumerate(_GRID.items()):
        team = Team(name.split()[0].lower(), name)
        for given, family in map(str.split, drivers):
            born = date(INVENTED_SEASON - 36, 1, 1) + timedelta(days=dice.randrange(16 * 365))
            driver = Driver(family.lower(), given, family, family[:3].upper(), born)
            yield _Seat(driver, team, rank * 110 + dice.randrange(120))


def _race(number: int) -> Race:
    country, adjective, town, circuit, *_ = _WEEKENDS[number - 1]
    lights_out = _FIRST_RACE + timedelta(weeks=2 * (number - 1))
    hours = _SPRINT_HOURS if number == _SPRINT_ROUND else _HOURS_BEFORE_THE_RACE
    hours = {**hours, "qualifying": 23, "race": 0}
    starts = {kind: lights_out - timedelta(hours=before) for kind, before in hours.items()}
    return Race(
        INVENTED_SEASON,
        number,
        f"{adjective} Grand Prix",
        Circuit(town.lower().replace(" ", "_"), circuit, town, country),
        tuple(Session(kind, start.date(), start) for kind, start in starts.items()),
    )


def _qualify(dice: random.Random, pace: dict[_Seat, int]) -> list[QualifyingResult]:
    order = list(pace)
    times: dict[_Seat, list[int | None]] = {seat: [None] * 3 for seat in order}
    for part, runners in enumerate((len(order), 13, 10)):
        for seat in order[:runners]:
            times[seat][part] = pace[seat] - 3500 - 400 * part + dice.randrange(400)
        order[:runners] = sorted(order[:runners], key=lambda seat: times[seat][part] or 0)
    return [
        QualifyingResult(seat.driver, seat.team, position, (q[0], q[1], q[2]))
        for position, seat in enumerate(order, 1)
        for q in [times[seat]]
    ]


def _drive(
    dice: random.Random,
    grid: list[_Seat],
    pace: dict[_Seat, int],
    distance: int,
    safety_car: range,
    *,
    stops: bool,
) -> list[_Car]:
    cars = [
        _Car(seat, slot, distance, _strategy(dice, distance, safety_car) if stops else [])
        for slot, seat in enumerate(grid, 1)
    ]
    if stops:
        last_lap = safety_car[0] - 1 if safety_car else dice.randrange(5, distance - 10)
        dice.choice(cars[3:]).last_lap = last_lap
    for number in range(1, distance + 1):
        running = sorted((c for c in cars if number <= c.last_lap), key=lambda c: c.elapsed_ms)
        times = {}
        for place, car in enumerate(running):
            tyre_age = number - max((lap for lap in car.pit_laps if lap < number), default=0)
            time_ms = pace[car.seat] + 55 * tyre_age - 35 * number + dice.randrange(350)
            if number == 1:
                time_ms += 4000 + 450 * car.grid
            if number in safety_car:
                behind = car.elapsed_ms - running[0].elapsed_ms - 700 * place
                time_ms = pace[grid[0]] * 7 // 5 - min(behind // 2, 12_000) + dice.randrange(300)
            if number in car.pit_laps:
                car.stops.append(
                    PitStop(car.seat.driver.id, number, dice.randrange(21_300, 24_000))
                )
                time_ms += 4000
            elif number - 1 in car.pit_laps:
                time_ms += (car.stops[-1].duration_ms or 0) - 6000
            times[car.grid] = time_ms
        for car in running:
            car.elapsed_ms += times[car.grid]
        for position, car in enumerate(sorted(running, key=lambda c: c.elapsed_ms), 1):
            car.laps.append(Lap(car.seat.driver.id, number, times[car.grid], position))
    return cars


def _strategy(dice: random.Random, distance: int, safety_car: range) -> list[int]:
    stints = dice.choice((2, 2, 3))
    laps = [distance * n // stints + dice.randrange(-4, 5) for n in range(1, stints)]
    if safety_car:
        laps = [safety_car[0] if -3 <= lap - safety_car[0] <= 5 else lap for lap in laps]
    return sorted(set(laps))


def _classify(cars: list[_Car], topic: Topic) -> Iterator[Result]:
    best = {car.grid: min(car.laps, key=lambda lap: lap.time_ms) for car in cars}
    ranks = sorted(best, key=lambda slot: best[slot].time_ms)
    distance, scale = max(car.last_lap for car in cars), _POINTS[topic]
    for order, car in enumerate(sorted(cars, key=lambda c: (-c.last_lap, c.elapsed_ms)), 1):
        finished, lap = car.last_lap == distance, best[car.grid]
        yield Result(
            car.seat.driver,
            car.seat.team,
            order,
            "classified" if finished else "retired",
            "Finished" if finished else "Retired",
            float(scale[order - 1]) if order <= len(scale) else 0.0,
            car.last_lap,
            car.grid,
            car.elapsed_ms if finished else None,
            FastestLap(lap.time_ms, ranks.index(car.grid) + 1, lap.number),
        )


def _standings(race: Race, so_far: list[Sheet]) -> list[Sheet]:
    points: Counter[Driver | Team] = Counter()
    finishes: dict[Driver | Team, Counter[int]] = {}
    teams = {}
    for sheet in so_far:
        for row in sheet.rows if sheet.topic in _POINTS else ():
            teams[row.driver] = (row.team,)
            for who in (row.driver, row.team):
                points[who] += row.points
                finishes.setdefault(who, Counter())[row.position] += sheet.topic == "race"

    def table(kind: type) -> Iterator[Standing]:
        ranked = sorted(
            (who for who in points if isinstance(who, kind)),
            key=lambda who: (-points[who], [-finishes[who][place] for place in range(1, 17)]),
        )
        for position, who in enumerate(ranked, 1):
            yield Standing(who, points[who], finishes[who][1], position, teams=teams.get(who, ()))

    return [Sheet.of(race, "drivers", table(Driver)), Sheet.of(race, "constructors", table(Team))]
