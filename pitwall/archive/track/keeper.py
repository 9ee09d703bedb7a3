"""Fetch each session as the lock lifts, and earlier ones at a gentle pace."""

import asyncio
import logging
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from pitwall.archive.race_data import RaceData
from pitwall.archive.timetable import has_passed
from pitwall.archive.track import matching, shelf
from pitwall.archive.track.fetcher import Fetcher
from pitwall.archive.track.sessions import is_due_again
from pitwall.archive.track.shelf import Saved, Shelf
from pitwall.clock import Clock
from pitwall.f1.track.rows import FIRST_TRACK_SEASON, Recording
from pitwall.openf1.errors import Locked, Unavailable
from pitwall.openf1.limits import LOCK

log = logging.getLogger(__name__)

_THIS_WEEKEND = timedelta(days=3)
GENTLE = timedelta(minutes=2)
"""Between earlier sessions. A season's take about four hours."""
_LOOKS_A_TICK = 20
_LONGEST_REST = timedelta(hours=1)


class SessionKeeper:
    def __init__(self, files: Shelf, fetcher: Fetcher, data: RaceData, clock: Clock) -> None:
        self._files = files
        self._fetcher = fetcher
        self._data = data
        self._clock = clock
        self._seen: dict[Path, Saved] = {}
        """Each without its rows."""
        self._failures: dict[Path, tuple[datetime, datetime]] = {}
        """The first and the latest in a row. A session that always fails must not stop the rest."""
        self._last_earlier: datetime | None = None
        self._complaint = ""

    async def tick(self) -> None:
        """Fetch what is due, the latest first."""
        now, looks = self._clock.now(), 0
        races = [r for r in (await self._data.roster()).races if r.season >= FIRST_TRACK_SEASON]
        run = [(p.end, race, s) for race in races for s, p in matching.sessions_of(race)]
        for end, race, session in sorted(run, key=lambda each: each[0], reverse=True):
            path, is_earlier = self._files.session(race, session), now - end > _THIS_WEEKEND
            if now < end + LOCK or not self._is_due(path, end):
                continue
            is_too_soon = self._last_earlier and not has_passed(GENTLE, self._last_earlier, now)
            if (is_earlier and is_too_soon) or (looks := looks + 1) > _LOOKS_A_TICK:
                return
            # A question, or another process, may have fetched it.
            self._note(path, await asyncio.to_thread(shelf.load, path, Saved))
            if self._is_due(path, end):
                try:
                    self._note(
                        path, await self._fetcher.session(race, session, background=is_earlier)
                    )
                except Unavailable as error:
                    if not isinstance(error, Locked):
                        self._failed(path, error.reason, now)
                    return
                self._failures.pop(path, None)
                self._complaint = ""
                if is_earlier:
                    self._last_earlier = now

    def _failed(self, path: Path, reason: str, now: datetime) -> None:
        if reason != self._complaint:
            log.warning("Cannot fetch from OpenF1: %s", reason)
        self._complaint = reason
        self._failures[path] = (self._failures.get(path, (now,))[0], now)

    def _is_due(self, path: Path, end: datetime) -> bool:
        if path in self._failures:
            first, latest = self._failures[path]
            if not has_passed(min(latest - first, _LONGEST_REST), latest, self._clock.now()):
                return False
        return path not in self._seen or is_due_again(self._seen[path], end, self._clock.now())

    def _note(self, path: Path, saved: Saved | None) -> None:
        if saved:
            self._seen[path] = replace(saved, recording=Recording())
