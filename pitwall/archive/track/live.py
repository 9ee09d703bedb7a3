"""Follow the race or sprint that is on: over MQTT, with REST for what was missed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from pitwall.archive.race_data import RaceData
from pitwall.archive.track import matching
from pitwall.archive.track.fetcher import Fetcher
from pitwall.archive.track.viewpoint import MAX_DELAY_SECONDS
from pitwall.clock import Clock
from pitwall.errors import PitWallError
from pitwall.f1.model import Race, Roster
from pitwall.f1.track.course import FLAG, STARTED
from pitwall.f1.track.rows import (
    RACES,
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
from pitwall.openf1.errors import Unavailable
from pitwall.settings import Settings

if TYPE_CHECKING:
    from pitwall.openf1.wire import WireRow

log = logging.getLogger(__name__)

LOOK_SECONDS = 15.0
CHECK_SECONDS = 1.0
RETRY_SECONDS = (0.5, 1, 2, 5, 10, 30)

_AHEAD, _LONGEST = timedelta(minutes=45), timedelta(hours=7)
"""How long before a planned start to listen, and for how long after it at most."""
_MOVED = timedelta(hours=6)
"""A start can be brought forward for the weather, and the calendar not say so."""
LINGER = timedelta(minutes=15, seconds=MAX_DELAY_SECONDS)
"""After the flag, for late penalties and the slowest channel."""
_RECENT_GAPS = timedelta(seconds=MAX_DELAY_SECONDS + 120)
_MOST_ROWS = 60_000
_REREAD = timedelta(seconds=30)
_FOR_CATCHING_UP = ("race_control", "drivers", "position", "laps", "stints", "pit", "weather")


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
        self.is_ready = False
        """What was missed has been asked for, if only in vain."""
        self.is_catching_up = False
        self.heard = now
        """When a row was last pushed."""
        self.caught_up: datetime | None = None
        self.has_begun = False
        self.flag: datetime | None = None
        self._newest_pushed: datetime | None = None
        self._roster = roster
        self._rows: dict[Hashable, _Heard] = {}
        self._gaps: dict[Hashable, Gap] = {}

    def push(self, row: Row, version: int, now: datetime) -> None:
        self.turn += 1
        held = self._rows.get(key_of(row))
        if self._belongs(row) and not (held and version < held.version):
            self._keep(row, version)
            if at := time_of(row):
                self._newest_pushed = max(at, self._newest_pushed or at)
            self.heard = self.instant(now, 0)

    def fill(self, rows: Iterable[Row], asked_at_turn: int) -> None:
        """Take rows from REST, which are older than what was pushed since they were asked for."""
        for row in filter(self._belongs, rows):
            held = self._rows.get(key_of(row))
            if held is None or held.turn <= asked_at_turn:
                self._keep(row, held.version if held else 0)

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
        if is_full or (at and not self.start - _MOVED <= at <= self.start + _LONGEST):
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
        if isinstance(row, Message) and row.text == FLAG:
            self.flag = row.at
        self.has_begun |= isinstance(row, TimedLap) or (
            isinstance(row, Message) and row.text in STARTED
        )
        self.revision += key not in self._rows or self._rows[key].row != row
        self._rows[key] = _Heard(row, version, self.turn)


class Listener:
    def __init__(self, settings: Settings, fetcher: Fetcher, data: RaceData, clock: Clock) -> None:
        self.race: LiveRace | None = None
        self.on_change: list[Callable[[], None]] = []
        self._settings = settings
        self._fetcher = fetcher
        self._data = data
        self._clock = clock
        self._is_running = False
        self._done: set[int] = set()

    async def run(self) -> None:
        """Follow each race and sprint, until cancelled."""
        self._is_running = True
        try:
            while True:
                try:
                    if live := self.race or await self._find():
                        self.race = live
                        await self._follow(live)
                        self._done.add(live.key)
                        self.race = None
                except PitWallError as error:
                    log.warning("Cannot look for a race to follow: %s", error)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._is_running = False

    async def current(self) -> LiveRace | None:
        """Return the race that is on. Where nothing listens, as in the terminal, read it now."""
        if not self._is_running:
            await self._fetcher.tasks.get("live", self._read_once)
        return self.race if self.race and self.race.is_ready else None

    async def _read_once(self) -> None:
        live = self.race = self.race or await self._find()
        if live and (live.caught_up is None or self._clock.now() - live.caught_up > _REREAD):
            await self._catch_up(live)
        if live and self._is_over(live):
            self.race = None

    async def _find(self) -> LiveRace | None:
        now = self._clock.now()
        for race in await self._data.calendar(now.year):
            for session in RACES:
                planned = race.session(session)
                if planned and planned.start and -_MOVED <= now - planned.start <= _LONGEST:
                    key, start = await self._listed(race, session) or (None, now)
                    if key and key not in self._done and -_AHEAD <= now - start <= _LONGEST:
                        return LiveRace(race, session, key, start, await self._data.roster(), now)
        return None

    async def _listed(self, race: Race, session: TrackSession) -> tuple[int, datetime] | None:
        with suppress(Unavailable):
            return await self._fetcher.listed(race, session, fresh=True)
        return await self._fetcher.listed(race, session)

    async def _follow(self, live: LiveRace) -> None:
        from pitwall.openf1 import feed

        log.info("Following the %s of the %s", live.session, live.race.title)
        client, refused, failures = await self._fetcher.connect(), None, 0
        while not self._is_over(live):
            token, turn = None, live.turn
            try:
                token = await client.token(refused)
                url, user = self._settings.openf1_mqtt_url, self._settings.openf1_username or ""
                async with feed.listen(url, user, token.secret) as rows:
                    await self._while_connected(live, rows, token.renew)
            except Unavailable as error:
                refused = token if isinstance(error, feed.TokenRefused) else None
                failures = failures + 1 if live.turn == turn else 1
                log.warning("Live timing is interrupted: %s", error.reason)
                if not live.is_ready:
                    await self._try_to_catch_up(live)
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1])

    async def _while_connected(
        self, live: LiveRace, rows: AsyncIterator["WireRow"], renew: datetime
    ) -> None:
        """Return when the race is over or the token is due, and raise if the connection breaks."""

        async def hear() -> None:
            async for wired in rows:
                if wired.session_key in (None, live.key):
                    revision = live.revision
                    live.push(wired.value(), wired.version, self._clock.now())
                    self._announce(live.revision != revision)

        async def catch_up() -> None:
            while not await self._try_to_catch_up(live):  # noqa: ASYNC110
                await asyncio.sleep(RETRY_SECONDS[3])

        live.is_catching_up = True
        hearing, catching_up = asyncio.create_task(hear()), asyncio.create_task(catch_up())
        try:
            while not (hearing.done() or self._is_over(live) or self._clock.now() >= renew):
                await asyncio.wait([hearing], timeout=CHECK_SECONDS)
            for task in (hearing, catching_up):
                if task.done():
                    task.result()
        finally:
            live.is_catching_up = False
            hearing.cancel()
            catching_up.cancel()
            await asyncio.gather(hearing, catching_up, return_exceptions=True)

    async def _try_to_catch_up(self, live: LiveRace) -> bool:
        try:
            await self._catch_up(live)
        except Unavailable as error:
            log.warning("Cannot catch up with the race: %s", error.reason)
            live.is_ready = True
            return False
        finally:
            live.is_catching_up = False
            self._announce(True)
        return True

    async def _catch_up(self, live: LiveRace) -> None:
        """Take all the answers at once: laps without their flags would tell another race."""
        client, turn, now = await self._fetcher.connect(), live.turn, self._clock.now()
        rows = [row for topic in _FOR_CATCHING_UP for row in await client.rows(topic, live.key)]
        rows += await client.rows("intervals", live.key, since=now - _RECENT_GAPS)
        live.fill(rows, turn)
        live.is_ready, live.caught_up = True, now

    def _announce(self, has_changed: bool) -> None:
        for listener in self.on_change if has_changed else ():
            listener()

    def _is_over(self, live: LiveRace) -> bool:
        return self._clock.now() > (live.flag + LINGER if live.flag else live.start + _LONGEST)
