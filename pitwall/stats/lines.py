"""Turn a season into the rows of the table `lines`.

A line is one driver in one car in a race or sprint, or one row of a final championship table.
NULL is what the data lacks.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from pitwall.f1.ages import age
from pitwall.f1.classification import pole_holder, retired, started, time_gaps
from pitwall.f1.model import (
    FIRST_FASTEST_LAPS_SEASON,
    Championship,
    Course,
    Driver,
    History,
    QualifyingResult,
    Race,
    Result,
    Standings,
    Team,
)
from pitwall.f1.names.entrants import marque
from pitwall.f1.qualifying import (
    FIRST_GRID_PENALTIES_SEASON,
    best_time,
    gap_between,
    is_aggregate,
    segments_reached,
)
from pitwall.stats.causes import cause_of

SESSIONS = ("sprint", "race", "drivers", "constructors")
DAYS_AT_MOST = 366
_LINES_IN_AN_EVENT = 1000
_MS_IN_AN_HOUR = 3_600_000


class Line(NamedTuple):
    line: int
    session: str
    season: int
    race: int
    """As `race_id` gives it. A championship's line stands at the season's last race."""
    event: int
    """The session at that race. `car` and `seat` are a car and a driver in it."""
    car: int
    seat: int
    day: str
    circuit: str
    driver: str | None
    team: str | None
    nation: str | None
    team_nation: str | None
    age: float | None
    """Whole years, and the days since his birthday over `DAYS_AT_MOST`."""
    engine: str | None
    tyres: str | None
    started: bool
    position: int | None
    points: float
    official: bool | None = None
    outcome: str | None = None
    grid: int | None = None
    pole: bool | None = None
    fastest: bool | None = None
    retired: bool | None = None
    cause: str | None = None
    one_two: bool | None = None
    laps: int | None = None
    led: int | None = None
    margin: int | None = None
    lap_ms: int | None = None
    lap_kph: float | None = None
    race_kph: float | None = None
    qualified: int | None = None
    qualifying_ms: int | None = None
    segment: int | None = None
    teammate_gap: int | None = None
    slam: bool | None = None
    voted: bool | None = None
    stops: int | None = None
    penalty: int | None = None
    lead: float | None = None
    deficit: float | None = None
    to_spare: int | None = None


def years_and_days(age: float) -> tuple[int, int]:
    return int(age), round(age % 1 * DAYS_AT_MOST)


def race_id(race: Race) -> int:
    return race.season * 100 + race.round


@dataclass(frozen=True)
class Weekend:
    race: Race
    sprint: Sequence[Result]
    results: Sequence[Result]
    qualifying: Sequence[QualifyingResult]
    laps_led: Mapping[str, int] | None
    course: Course | None


@dataclass(frozen=True)
class Season:
    """All that a season's lines are made from, so that an equal one need not be made again."""

    weekends: Sequence[Weekend]
    final_tables: Mapping[Championship, Standings]
    birthdays: Mapping[str, date]

    @classmethod
    def of(cls, history: History, races: Sequence[Race], is_over: bool) -> "Season":
        weekends = [
            Weekend(
                race,
                history.sprints.get(race.key, ()),
                history.results.get(race.key, ()),
                history.qualifying.get(race.key, ()),
                history.laps_led.get(race.key),
                history.courses.get(race.key),
            )
            for race in races
        ]
        tables = {
            championship: table
            for (season, championship), table in history.latest_standings.items()
            if is_over and (season, table.round) == races[-1].key
        }
        return cls(weekends, tables, history.birthdays)

    def lines(self) -> Iterator[Line]:
        # A race that is newer than F1DB takes each team's engine and tyres from the one before.
        parts: dict[str, tuple[str, str]] = {}
        for weekend in self.weekends:
            yield from self._session(weekend, "sprint", weekend.sprint, parts)
            yield from self._session(weekend, "race", weekend.results, parts)
        for championship, table in self.final_tables.items():
            yield from self._table(championship, table, parts)

    def _session(
        self,
        weekend: Weekend,
        session: str,
        results: Sequence[Result],
        parts: dict[str, tuple[str, str]],
    ) -> Iterator[Line]:
        if not results:
            return
        race, is_race, winner = weekend.race, session == "race", results[0]
        id, held = race_id(race), race.session("sprint") if not is_race else None
        event, day = id * len(SESSIONS) + SESSIONS.index(session), held.day if held else race.day
        date_text, course = day.isoformat(), weekend.course
        pole, runner_up = pole_holder(race, results), _runner_up(results)
        timed = _qualifying(weekend) if is_race else {}
        led = _laps_led(weekend) if is_race else None
        has_fastest = bool(winner.official) or race.season >= FIRST_FASTEST_LAPS_SEASON
        has_penalties = race.season >= FIRST_GRID_PENALTIES_SEASON
        cars: dict[object, int] = {}
        seats: dict[str, int] = {}
        for line, result in enumerate(results, event * _LINES_IN_AN_EVENT):
            driver, team, official = result.driver, _marque(result.team), result.official
            if official:
                parts[result.team.id] = official.engine, official.tyres
            car = (official and official.car) or (result.order, team.id)
            seat, position = seats.setdefault(driver.id, line), result.position
            best, stopped = result.fastest_lap if has_fastest else None, retired(result)
            is_first, extra = seat == line, official if is_race else None
            engine, tyres = parts.get(result.team.id, (None, None))
            qualified, time, segment, gap = timed.get(driver.id, _UNTIMED) if is_first else _UNTIMED
            is_timed_winner = result is winner and is_race
            yield Line(
                line=line,
                session=session,
                season=race.season,
                race=id,
                event=event,
                car=cars.setdefault(car, line),
                seat=seat,
                day=date_text,
                circuit=race.circuit.id,
                driver=driver.id,
                team=team.id,
                nation=driver.nationality,
                team_nation=team.nationality,
                age=self._age(driver, day),
                engine=engine,
                tyres=tyres,
                started=started(result),
                position=position,
                points=result.points,
                official=True if official else None,
                outcome=result.outcome,
                grid=result.grid or None,
                pole=result is pole,
                fastest=bool(best and best.rank == 1) if has_fastest else None,
                retired=stopped,
                cause=cause_of(result.status) if stopped else None,
                one_two=position == 1 and bool(runner_up and _marque(runner_up.team) == team),
                laps=result.laps,
                led=None if led is None else led.get(driver.id, 0),
                margin=_margin(results) if result is winner else None,
                lap_ms=best.time_ms if best else None,
                lap_kph=_kph(course.length_km, best.time_ms) if best and course else None,
                race_kph=_kph(course.distance_km, result.time_ms)
                if is_timed_winner and course and result.time_ms
                else None,
                qualified=qualified,
                qualifying_ms=time,
                segment=segment,
                teammate_gap=gap,
                slam=extra.grand_slam if extra else None,
                voted=extra.driver_of_the_day if extra else None,
                stops=extra.stops if extra else None,
                penalty=extra.grid_penalty or 0 if extra and has_penalties else None,
            )

    def _table(
        self, championship: Championship, table: Standings, parts: Mapping[str, tuple[str, str]]
    ) -> Iterator[Line]:
        finale = self.weekends[-1].race
        event = race_id(finale) * len(SESSIONS) + SESSIONS.index(championship)
        for line, row in enumerate(table.rows, event * _LINES_IN_AN_EVENT):
            driver = row.who if isinstance(row.who, Driver) else None
            entry = row.who if isinstance(row.who, Team) else next(reversed(row.teams), None)
            team = _marque(entry) if entry else None
            engine, tyres = parts.get(entry.id if entry else "", (None, None))
            yield Line(
                line=line,
                session=championship,
                season=finale.season,
                race=race_id(finale),
                event=event,
                car=line,
                seat=line,
                day=finale.day.isoformat(),
                circuit=finale.circuit.id,
                driver=driver.id if driver else None,
                team=team.id if team else None,
                nation=driver.nationality if driver else None,
                team_nation=team.nationality if team else None,
                age=self._age(driver, finale.day) if driver else None,
                engine=engine,
                tyres=tyres,
                started=True,
                position=row.position,
                points=row.points,
                **(self._title(championship, table) if row is table.rows[0] else {}),
            )

    def _title(self, championship: Championship, table: Standings) -> dict[str, Any]:
        champion, second = table.rows[:2]
        scored: dict[str, float] = defaultdict(float)
        deficit = 0.0
        for weekend in self.weekends:
            for result in (*weekend.sprint, *weekend.results):
                scored[result.driver.id] += result.points
            deficit = max(deficit, max(scored.values()) - scored[champion.who.id])
        to_spare = (
            len(self.weekends) - run
            for run, weekend in enumerate(self.weekends, 1)
            if weekend.course and championship in weekend.course.decided
        )
        return {
            "lead": round(champion.points - second.points, 2),
            "deficit": round(deficit, 2) if championship == "drivers" else None,
            "to_spare": next(to_spare, None),
        }

    def _age(self, driver: Driver, day: date) -> float | None:
        if (born := self.birthdays.get(driver.id, driver.born)) is None:
            return None
        years, days = age(born, day)
        return years + days / DAYS_AT_MOST


_UNTIMED: tuple[int | None, ...] = None, None, None, None
_marque = lru_cache(1024)(marque)


def _qualifying(weekend: Weekend) -> dict[str, tuple[int | None, ...]]:
    """Return each driver's position, time, last segment and gap to his best teammate."""
    rows, key = weekend.qualifying, weekend.race.key
    teams: dict[str, list[QualifyingResult]] = defaultdict(list)
    for row in rows:
        teams[row.team.id].append(row)
    found: dict[str, tuple[int | None, ...]] = {}
    for row, segment in zip(rows, segments_reached(key, rows), strict=True):
        mate = next((other for other in teams[row.team.id] if other.driver is not row.driver), None)
        is_a_lap = not (row.status or is_aggregate(key))
        found.setdefault(
            row.driver.id,
            (
                None if row.status else row.position,
                best_time(row) if is_a_lap else None,
                segment,
                gap_between(row, mate) if mate and is_a_lap and not mate.status else None,
            ),
        )
    return found


def _laps_led(weekend: Weekend) -> Mapping[str, int] | None:
    """China 2014 was flagged early, and counted to two laps before its end."""
    if not (led := weekend.laps_led):
        return None
    winner = weekend.results[0]
    extra = sum(led.values()) - (winner.laps or 0)
    return {**led, winner.driver.id: led.get(winner.driver.id, 0) - extra} if extra > 0 else led


def _runner_up(results: Sequence[Result]) -> Result | None:
    return next((result for result in results[:4] if result.position == 2), None)


def _margin(results: Sequence[Result]) -> int | None:
    return next(filter(None, time_gaps(results[:4])), None)


def _kph(km: float, ms: int) -> float:
    return round(km * _MS_IN_AN_HOUR / ms, 3)
