"""What the archive holds now, with no request and no opinion on what it lacks.

Single rows are read in place: with a write-ahead log that waits for no writer, and takes less
time than a hop to a thread. Only `roster`, `history` and `verify` need one. A read that meets
damage throws the file away.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pitwall.archive import codec
from pitwall.archive.corrections import corrected
from pitwall.archive.database import (
    CALENDAR,
    TALLY,
    ArchiveError,
    Damaged,
    connect,
    discard,
    is_damage,
    venues,
)
from pitwall.archive.writer import store_fact
from pitwall.f1.model import Career, Championship, History, Race, Roster, Standings
from pitwall.f1.pace.order import order_by_clock
from pitwall.jolpica.sheets import Topic

T = TypeVar("T")
_CACHED_SHEETS = 512
_CACHED_LAP_SHEETS = 16
_WITH_BODIES = ("sheets", "drivers", "teams")
_WHERE = "FROM sheets WHERE season = ? AND venue = ? AND topic = ?"


@dataclass(frozen=True)
class Held:
    checked: datetime | None
    """When the API last gave this; None if it came from a dump."""
    stale: bool


@dataclass(frozen=True)
class Attempt:
    at: datetime
    misses: int
    cause: str | None


class Sheets(Protocol):
    def held(self, race: Race, topic: Topic) -> object: ...

    def rows(self, race: Race, topic: Topic) -> tuple[Any, ...]: ...

    def standings(self, race: Race, championship: Championship) -> Standings: ...


class Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open()
        try:
            self._forget(self.fact("revision"))
        except Damaged:
            self._revision: str | None = ""
            self.refresh()

    def close(self) -> None:
        self._db.close()

    def refresh(self) -> str | None:
        """Notice changes by any process, and return a token that differs after each."""
        with suppress(FileNotFoundError):
            if self.path.stat().st_ino != self._inode:
                self.close()
                self._open()
        if (revision := self.fact("revision")) != self._revision:
            self._forget(revision)
        return revision

    def fact(self, name: str) -> str | None:
        row = self._one("SELECT value FROM facts WHERE name = ?", name)
        return row[0] if row else None

    @property
    def dump_reaches(self) -> datetime | None:
        """The end of the last race whose result came in a dump."""
        reaches = self.fact("dump_reaches")
        return datetime.fromisoformat(reaches) if reaches else None

    def attempt(self, task: str) -> Attempt | None:
        row = self._one("SELECT at, misses, cause FROM attempts WHERE task = ?", task)
        return Attempt(datetime.fromtimestamp(row[0], UTC), *row[1:]) if row else None

    def seasons(self) -> list[int]:
        found = self._all("SELECT season FROM sheets WHERE topic = 'calendar' ORDER BY 1")
        return [season for (season,) in found]

    def counts(self) -> dict[str, int]:
        """Count the weekends that have each topic."""
        return dict(self._all("SELECT topic, count(*) FROM sheets GROUP BY 1"))

    def calendar(self, season: int) -> Sequence[Race]:
        return self._calendars(season)[0]

    def current(self, race: Race) -> Race | None:
        """Find a race on today's calendar, where its round, dates or name may have changed."""
        same = [r for r in self.calendar(race.season) if r.circuit.id == race.circuit.id]
        if len(same) > 1:
            same = [r for r in same if r.name == race.name]
        if len(same) > 1:
            same = [r for r in same if r.round == race.round]
        return same[0] if same else None

    def venue(self, race: Race) -> str:
        found = self.current(race)
        return self._calendars(race.season)[1][found.round] if found else race.circuit.id

    def held(self, race: Race, topic: Topic) -> Held | None:
        return self._held(race.season, self.venue(race), topic)

    def held_calendar(self, season: int) -> Held | None:
        return self._held(season, *CALENDAR)

    def rows(self, race: Race, topic: Topic) -> tuple[Any, ...]:
        cache = self._lap_sheets if topic == "laps" else self._sheets
        return cache(race.season, self.venue(race), topic)

    def standings(self, race: Race, championship: Championship) -> Standings:
        table = Standings(race.season, race.round, self.rows(race, championship))
        return corrected(table, championship)

    def snapshot(self, read: Callable[["Reader"], T]) -> T:
        """Make a long read of one state of the archive, on a connection of its own."""
        reader = Reader(self.path)
        try:
            reader._db.execute("BEGIN")
            with reader._minding_damage():
                reader.refresh()
                return read(reader)
        finally:
            reader.close()

    def verify(self) -> None:
        """Read all of the file, and raise `Damaged` if it is."""
        bodies = (f"SELECT 1 FROM {table} WHERE NOT json_valid(body)" for table in _WITH_BODIES)
        if self._one("PRAGMA quick_check(1)") != ("ok",) or any(map(self._one, bodies)):
            raise self._damaged(ValueError("it failed its check"))

    def roster(self) -> Roster:
        tallies: list[dict[str, dict[int, list[int]]]] = [defaultdict(dict), defaultdict(dict)]
        seasons = self.seasons()
        for season in seasons:
            if row := self._one(f"SELECT body {_WHERE}", season, *TALLY):
                for tally, counted in zip(tallies, json.loads(row[0]), strict=True):
                    for id, counts in counted.items():
                        tally[id][season] = counts
        return Roster(
            [_career(self._drivers[id], own) for id, own in sorted(tallies[0].items())],
            [_career(self._teams[id], own) for id, own in sorted(tallies[1].items())],
            [race for season in seasons for race in self.calendar(season)],
        )

    def history(self, sheets: Sheets | None = None) -> History:
        """Gather every result, from `sheets` if they are given."""
        sheets = sheets or self
        races = [race for season in self.seasons() for race in self.calendar(season)]
        results, sprints, qualifying = (
            {race.key: rows for race in races if (rows := sheets.rows(race, topic))}
            for topic in ("race", "sprint", "qualifying")
        )
        latest: dict[tuple[int, Championship], Standings] = {}
        for championship in ("drivers", "constructors"):
            for race in reversed(races):
                if (race.season, championship) not in latest and sheets.held(race, championship):
                    latest[race.season, championship] = sheets.standings(race, championship)
        run = [race for race in races if race.key in results]
        led = {race.key: own for race in run if (own := self._laps_led(race))}
        return History(run, results, sprints, qualifying, latest, led)

    def _laps_led(self, race: Race) -> dict[str, int]:
        row = self._one(f"SELECT body {_WHERE}", race.season, self.venue(race), "laps")
        if led := codec.decode_laps_led(row[0]) if row else {}:
            return led
        laps = defaultdict(list)
        for lap in self.rows(race, "laps") if row else ():
            laps[lap.driver_id].append(lap)
        return Counter(who for (who, _), place in order_by_clock(laps).items() if place == 1)

    def _open(self) -> None:
        self._db = connect(self.path)
        self._inode = self.path.stat().st_ino

    def _forget(self, revision: str | None) -> None:
        self._revision = revision
        self._drivers = _OnDemand(lambda id: codec.decode_driver(self._person("drivers", id)))
        self._teams = _OnDemand(lambda id: codec.decode_team(self._person("teams", id)))
        self._calendars = lru_cache(_CACHED_SHEETS)(self._load_calendar)
        self._sheets = lru_cache(_CACHED_SHEETS)(self._load_sheet)
        self._lap_sheets = lru_cache(_CACHED_LAP_SHEETS)(self._load_sheet)

    def _held(self, *key: object) -> Held | None:
        row = self._one(f"SELECT checked, stale {_WHERE}", *key)
        return Held(row[0] and datetime.fromtimestamp(row[0], UTC), bool(row[1])) if row else None

    def _load_calendar(self, season: int) -> tuple[Sequence[Race], dict[int, str]]:
        row = self._one(f"SELECT body {_WHERE}", season, *CALENDAR)
        with self._minding_damage():
            races = codec.decode_calendar(row[0]) if row else ()
        return races, venues(races)

    def _load_sheet(self, season: int, venue: str, topic: Topic) -> tuple[Any, ...]:
        row = self._one(f"SELECT body {_WHERE}", season, venue, topic)
        with self._minding_damage():
            return codec.decode_sheet(topic, row[0], self._drivers, self._teams) if row else ()

    def _person(self, table: str, id: str) -> str:
        return str(self._one(f"SELECT body FROM {table} WHERE id = ?", id)[0])

    def _one(self, query: str, *values: object) -> Any:
        return next(iter(self._all(query, *values)), None)

    def _all(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise (
                self._damaged(error) if is_damage(error) else ArchiveError(self.path, error)
            ) from error

    @contextmanager
    def _minding_damage(self) -> Iterator[None]:
        try:
            yield
        except json.JSONDecodeError as error:
            raise self._damaged(error) from error

    def _damaged(self, cause: Exception) -> Damaged:
        """Put an empty archive in this one's place, unless another reader has."""
        with suppress(OSError):
            if self.path.stat().st_ino == self._inode:
                discard(self.path, cause)
        store_fact(self.path, "lost", "yes")
        return Damaged(self.path, cause)


class _OnDemand(dict[str, T]):
    def __init__(self, load: Callable[[str], T]) -> None:
        self._load = load

    def __missing__(self, id: str) -> T:
        return self.setdefault(id, self._load(id))


def _career(who: Any, seasons: dict[int, list[int]]) -> Career[Any]:
    entries, wins = map(sum, zip(*seasons.values(), strict=True))
    return Career(who, frozenset(seasons), entries, wins)
