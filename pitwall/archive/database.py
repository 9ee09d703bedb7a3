"""The archive's file: its schema, and how it is opened."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pitwall.errors import PitWallError
from pitwall.f1.model import Race

log = logging.getLogger(__name__)

ARCHIVE_FILE = "archive.sqlite3"
CALENDAR = ("", "calendar")
"""The venue and topic under which a season's calendar is filed."""
TALLY = ("", "tally")
"""Likewise its entries and wins by driver and team, which spare the roster from reading results."""

_VERSION = 1
_SCHEMA = (
    """CREATE TABLE sheets (
        season INTEGER NOT NULL,
        venue TEXT NOT NULL,
        topic TEXT NOT NULL,
        checked REAL,                      -- when the API last gave this; NULL if from a dump
        stale INTEGER NOT NULL DEFAULT 0,  -- standings that a changed result has overtaken
        body TEXT NOT NULL,
        PRIMARY KEY (season, venue, topic)
    )""",
    "CREATE TABLE drivers (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE teams (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE attempts (
        task TEXT PRIMARY KEY, at REAL NOT NULL, misses INTEGER NOT NULL, cause TEXT
    ) WITHOUT ROWID""",
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)
_ADVICE = {
    sqlite3.SQLITE_IOERR_WRITE: "; is the disk full?",
    sqlite3.SQLITE_IOERR_SHMSIZE: "; is the disk full?",
}


class ArchiveError(PitWallError):
    """The archive's file cannot be used. The message names the cause."""

    def __init__(self, path: Path, cause: Exception) -> None:
        advice = _ADVICE.get(getattr(cause, "sqlite_errorcode", 0), "")
        super().__init__(
            f"cannot use the archive at {path}: {cause}{advice}", "error.source_unavailable"
        )


class Damaged(ArchiveError):
    """It has been thrown away, and will be filled again."""

    def __init__(self, path: Path, cause: Exception) -> None:
        super().__init__(path, cause)
        self.key = "error.archive.loading"


def is_damage(error: Exception) -> bool:
    """Tell a file whose bytes are wrong from one that is busy, or on a full disk."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_garbled = "decode to UTF-8" in str(error)
    return is_garbled or code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def discard(path: Path, cause: Exception) -> None:
    log.warning("The archive is damaged (%s); starting a new one", str(cause)[:60])
    for suffix in ("-wal", "-shm", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def connect(path: Path) -> sqlite3.Connection:
    """Open the archive. It is only a cache, so one that is unreadable or outdated starts anew."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return _open(path)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            discard(path, error)
            return _open(path)
    except (sqlite3.Error, OSError) as error:
        raise ArchiveError(path, error) from error


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """Write all or nothing. Readers go on seeing the old rows until the end."""
    try:
        with closing(connect(path)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db
    except sqlite3.DatabaseError as error:
        raise ArchiveError(path, error) from error


def venues(calendar: Sequence[Race]) -> dict[int, str]:
    """Name each round by its circuit, which outlasts renumbering: `bahrain`, then `bahrain#2`."""
    visits: Counter[str] = Counter()
    names = {}
    for race in calendar:
        circuit = race.circuit.id
        visits[circuit] += 1
        names[race.round] = circuit if visits[circuit] == 1 else f"{circuit}#{visits[circuit]}"
    return names


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA journal_size_limit = 1000000")
        if _version(db) != _VERSION:
            _create(db)
        _log_ahead(db)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _create(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if _version(db) != _VERSION:  # another process may have got here first
            for (table,) in db.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table'"
            ).fetchall():
                db.execute(f'DROP TABLE "{table}"')
            for statement in _SCHEMA:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {_VERSION}")


def _log_ahead(db: sqlite3.Connection) -> None:
    try:
        db.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # SQLite does not wait for this lock. The next connection makes the switch.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
