"""What has been heard of a race that is on, and how far it can be trusted."""

import asyncio
import logging
from collections.abc import Hashable, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from pitwall.archive.track import matching
from pitwall.archive.track.viewpoint import MAX_DELAY_SECONDS
from pitwall.f1.model import Race, Roster
from pitwall.f1.track.course import STARTED, is_an_ending
from pitwall.f1.track.rows import (
    Car,
    Gap,
    Message,
    Recording,
    Row,
    TimedLap,
    TrackSession,
    key_of,
    time_of,
)

log = logging.getLogger(__name__)

LONGEST = timedelta(hours=7)
"""A race is over this long after its planned start, whatever has been heard."""
LINGER = timedelta(minutes=15, seconds=MAX_DELAY_SECONDS)
"""After the flag, for late penalties and the slowest channel."""
_EARLIEST = timedelta(hours=6)
_IN_STEP, _ASTRAY = timedelta(minutes=2), timedelta(minutes=10)
_MOST_ROWS = 60_000


class _Heard(NamedTuple):
    row: Row
    version: int
    turn: int


class LiveRace:
    """The rows so far. One may come twice, late, or both ways."""

    def __init__(
        self,
        race: Race,
        session: TrackSession,
        key: int,
        start: datetime,
        roster: Roster,
        now: datetime,
    ) -> None:
        self.race = race
        self.session = session
        self.key = key
        self.start = start
        self.revision = 0
        """Rises with each change, other than of a gap."""
        self.turn = 0
        """Counts the rows that were pushed."""
        self.known_until: datetime | None = now
        """Rows after this may have been missed. None while we hear everything."""
        self.heard = now
        """When there was last any news."""
        self.caught_up: datetime | None = None
        self.has_begun = False
        self.flag: datetime | None = None
        self._newest_pushed: datetime | None = None
        self._is_in_step = False
        self._roster = roster
        self._rows: dict[Hashable, _Heard] = {}
        self._gaps: dict[Hashable, Gap] = {}

    @property
    def is_ready(self) -> bool:
        """What came before we listened has been read."""
        return self.caught_up is not None

    def is_over(self, now: datetime) -> bool:
        return now > (self.flag + LINGER if self.flag else self.start + LONGEST)

    def push(self, row: Row, version: int, now: datetime) -> None:
        self.turn += 1
        held = self._rows.get(key_of(row))
        if self._belongs(row) and not (held and version < held.version):
            self._keep(row, version)
            if at := time_of(row):
                # One row dated far ahead, in a feed that keeps time, does not move the race on.
                if not (self._is_in_step and at - now > _ASTRAY):
                    self._newest_pushed = max(at, self._newest_pushed or at)
                self._is_in_step = abs(at - now) < _IN_STEP
            self.heard = self.instant(now, 0)

    def fill(self, rows: Iterable[Row], asked_at_turn: int, asked: datetime) -> None:
        """Take rows from REST, which are older than what was pushed since they were asked for."""
        revision = self.revision
        for row in filter(self._belongs, rows):
            held = self._rows.get(key_of(row))
            if held is None or held.turn <= asked_at_turn:
                self._keep(row, held.version if held else 0)
        self.caught_up = asked
        self.known_until = self.known_until and max(asked, self.known_until)
        if self.revision != revision:
            self.heard = max(self.heard, asked)

    def instant(self, now: datetime, delay: float) -> datetime:
        """Return how far a channel has seen. With no delay, a slow clock holds nothing back."""
        if delay:
            return now - timedelta(seconds=delay)
        return max(now, self._newest_pushed or now)

    async def recording(self, gaps: bool = True) -> Recording:
        rows: list[Row] = [heard.row for heard in self._rows.values()]
        return await asyncio.to_thread(
            Recording.of, [*rows, *self._gaps.values()] if gaps else rows
        )

    def _belongs(self, row: Row) -> bool:
        at, is_full = time_of(row), len(self._rows) + len(self._gaps) >= _MOST_ROWS
        if is_full or (at and not self.start - _EARLIEST <= at <= self.start + LONGEST):
            log.warning("Skipped a live row: %s", "too many" if is_full else "not of this session")
            return False
        return True

    def _keep(self, row: Row, version: int) -> None:
        key = key_of(row)
        if isinstance(row, Gap):
            self._gaps[key] = max(row, self._gaps.get(key, row), key=lambda gap: gap.at)
            return
        if isinstance(row, Car):
            row = matching.linked(row, self._roster)
        if isinstance(row, Message) and is_an_ending(row):
            self.flag = row.at
        self.has_begun |= isinstance(row, TimedLap) or (
            isinstance(row, Message) and row.text in STARTED
        )
        self.revision += key not in self._rows or self._rows[key].row != row
        self._rows[key] = _Heard(row, version, self.turn)
