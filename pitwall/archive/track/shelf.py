"""A file for each session, for each season's list of sessions, and for each lap's speeds."""

import gzip
import logging
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from pitwall.archive.files import replace_file
from pitwall.f1.model import Race
from pitwall.f1.track.rows import Recording, TimedLap, TrackSession
from pitwall.f1.track.trace import Sample

log = logging.getLogger(__name__)

FOLDER = "openf1"
_IN_MEMORY = 8

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Saved:
    key: int | None
    """OpenF1's for the session. None if it listed no such session."""
    fetched: datetime
    is_whole: bool
    recording: Recording
    has_gaps: bool = False
    """It can be used, but is worth asking for again."""


@dataclass(frozen=True)
class Listing:
    fetched: datetime
    sessions: list[tuple[int, TrackSession, datetime]]
    """Each one's key, kind and start."""


@dataclass(frozen=True)
class Speeds:
    samples: list[Sample]


class Shelf:
    """A file that cannot be read is as good as none, and is fetched again."""

    def __init__(self, home: Path) -> None:
        self._folder = home / FOLDER

    def session(self, race: Race, session: TrackSession) -> Path:
        """Named by the race's day, since rounds can be renumbered."""
        return self._folder / str(race.season) / f"{race.day}_{session}.json.gz"

    def listing(self, season: int) -> Path:
        return self._folder / str(season) / "sessions.json.gz"

    def speeds(self, key: int, lap: TimedLap) -> Path:
        return self._folder / "speeds" / f"{key}_{lap.car}_{lap.number}.json.gz"

    def count(self) -> int:
        return sum(1 for _ in self._folder.glob("*/*-*_*.json.gz"))


def load(path: Path, kind: type[T]) -> T | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    value: T | None = _load(path, _adapter(kind), stat.st_mtime_ns, stat.st_size)
    return value


def save(path: Path, value: object) -> None:
    try:
        replace_file(path, gzip.compress(_adapter(type(value)).dump_json(value), 6))
    except OSError as error:
        log.warning("Cannot keep %s: %s", path.name, error.strerror)


@lru_cache(maxsize=_IN_MEMORY)
def _load(path: Path, adapter: TypeAdapter[Any], *stamp: int) -> Any:
    try:
        return adapter.validate_json(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, zlib.error, ValidationError) as error:
        log.warning("%s is damaged (%s), and will be fetched again", path, type(error).__name__)
        return None


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
