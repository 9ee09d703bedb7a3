"""Jolpica's hourly allowance, counted where a restart does not forget it."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Protocol

from pitwall.errors import SourceUnavailable

log = logging.getLogger(__name__)

HOURLY_LIMIT = 500
BACKGROUND_LIMIT = 300
"""Background work stops at 300 of every 500, which leaves the rest to questions."""
_HOUR = 3600


class NotAsked(SourceUnavailable):
    """No request was made: the allowance is used up, or Jolpica is being left to recover."""


class Allowance(Protocol):
    """A count of requests, shared by everything that calls Jolpica from one address."""

    async def take(self, now: datetime, limit: int) -> bool:
        """Count one request, unless the hour before `now` already holds `limit` of them."""


class FileAllowance:
    """Keep the count in an SQLite file, for the processes of one machine."""

    def __init__(self, path: Path, seconds: float = _HOUR, spacing: float = 0) -> None:
        """Another source may count over other `seconds`, and want `spacing` between requests."""
        self._path = path
        self._seconds = seconds
        self._spacing = spacing

    async def take(self, now: datetime, limit: int) -> bool:
        try:
            return await asyncio.to_thread(self._take, now.timestamp(), limit)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise SourceUnavailable(f"requests cannot be counted: {error}") from error
        log.warning("%s is damaged; counting requests afresh", self._path)
        await asyncio.to_thread(self._path.unlink, missing_ok=True)
        return await asyncio.to_thread(self._take, now.timestamp(), limit)

    def _take(self, now: float, limit: int) -> bool:
        with closing(sqlite3.connect(self._path, timeout=10)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute("BEGIN IMMEDIATE")
            db.execute("CREATE TABLE IF NOT EXISTS requests (at REAL NOT NULL)")
            # A clock that was set far back must not leave requests that never expire.
            db.execute("DELETE FROM requests WHERE abs(? - at) >= ?", (now, self._seconds))
            counts = "SELECT count(*), total(abs(? - at) < ?) FROM requests"
            used, too_close = db.execute(counts, (now, self._spacing)).fetchone()
            if used >= limit or too_close:
                return False
            db.execute("INSERT INTO requests VALUES (?)", (now,))
            return True
