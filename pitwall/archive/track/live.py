"""Follow the race or sprint that is on: over MQTT, with REST for what was missed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from pitwall.archive.race_data import RaceData
from pitwall.archive.track.fetcher import Fetcher
from pitwall.archive.track.live_race import LONGEST, LiveRace
from pitwall.archive.track.viewpoint import MAX_DELAY_SECONDS
from pitwall.clock import Clock
from pitwall.errors import PitWallError
from pitwall.f1.model import Race
from pitwall.f1.track.rows import (
    RACES,
    TrackSession,
)
from pitwall.openf1.errors import Unavailable
from pitwall.settings import Settings

if TYPE_CHECKING:
    from pitwall.openf1.client import Token
    from pitwall.openf1.wire import WireRow

log = logging.getLogger(__name__)

LOOK_SECONDS = 15.0
CHECK_SECONDS = 1.0
RETRY_SECONDS = (0.5, 1, 2, 5, 10, 30)
BRIEF_WAIT_SECONDS = 3.0
"""After a break of under `_BRIEF`, news waits only this long for what was missed."""

_BRIEF = timedelta(seconds=10)
_AHEAD = timedelta(minutes=45)
"""How long before a planned start to listen."""
_MOVED = timedelta(hours=36)
"""A start can be moved for the weather, and the calendar has had Las Vegas on the wrong day."""
_TO_TELL = timedelta(minutes=10)
"""A finish that we learn of late is still told to the threads that were following."""
_RECENT_GAPS = timedelta(seconds=MAX_DELAY_SECONDS + 120)
_REREAD = timedelta(seconds=30)
_NEEDED = ("race_control", "drivers", "position", "laps", "stints", "pit")


class Listener:
    def __init__(self, settings: Settings, fetcher: Fetcher, data: RaceData, clock: Clock) -> None:
        self.race: LiveRace | None = None
        self.on_change: list[Callable[[], None]] = []
        self._settings = settings
        self._fetcher = fetcher
        self._data = data
        self._clock = clock
        self._is_running = False
        self._settled = asyncio.Event()
        """We know that no race is on, or have caught up with the one that is."""
        self._telling_until: datetime | None = None
        self._done: set[int] = set()

    async def run(self) -> None:
        """Follow each race and sprint, until cancelled."""
        self._is_running = True
        try:
            while True:
                try:
                    if live := self.race or await self._find():
                        self.race = live
                        self._settled.clear()
                        await self._follow(live)
                        self._done.add(live.key)
                        self.race = None
                except PitWallError as error:
                    log.warning("Cannot look for a race to follow: %s", error)
                self._settled.set()
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._is_running = False

    async def current(self) -> LiveRace | None:
        """Return the race that is on. Where nothing listens, as in the terminal, read it now."""
        if self._is_running:
            await self._settled.wait()
        else:
            await self._fetcher.tasks.get("live", self._read_once)
        return self.on_air

    @property
    def on_air(self) -> LiveRace | None:
        live = self.race
        return live if live and live.is_ready and not live.is_over(self._clock.now()) else None

    async def _read_once(self) -> None:
        live = self.race = self.race or await self._find()
        if live and self._is_stale(live):
            await self._catch_up(live)
        if live and live.is_over(self._clock.now()):
            self.race = None

    async def _find(self) -> LiveRace | None:
        now = self._clock.now()
        for race in await self._data.calendar(now.year):
            for session in RACES:
                planned = race.session(session)
                if planned and planned.start and abs(now - planned.start) <= _MOVED:
                    key, start = await self._listed(race, session) or (None, now)
                    if key and key not in self._done and -_AHEAD <= now - start <= LONGEST:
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
        while not self._is_done_with(live):
            token, turn = None, live.turn
            try:
                token = await client.token(refused)
                url, user = self._settings.openf1_mqtt_url, self._settings.openf1_username or ""
                async with feed.listen(url, user, token.secret) as rows:
                    await self._while_connected(live, rows, token)
            except Unavailable as error:
                refused = token if isinstance(error, feed.TokenRefused) else None
                failures = failures + 1 if live.turn == turn else 1
                log.warning("Live timing is interrupted: %s", error.reason)
                if (failures > 2 or not live.is_ready) and self._is_stale(live):
                    await self._try_to_catch_up(live)
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1])

    async def _while_connected(
        self, live: LiveRace, rows: AsyncIterator["WireRow"], token: "Token"
    ) -> None:
        """Return when the race is over or we have a new token; raise if the connection breaks."""

        async def hear() -> None:
            async for wired in rows:
                if wired.session_key in (None, live.key):
                    revision = live.revision
                    live.push(wired.value(), wired.version, self._clock.now())
                    self._announce(live.revision != revision)

        async def catch_up() -> None:
            while not await self._try_to_catch_up(live):  # noqa: ASYNC110
                await asyncio.sleep(RETRY_SECONDS[3])

        async def go_on() -> None:
            missed = self._clock.now() - (live.known_until or live.start)
            is_brief = live.is_ready and missed < _BRIEF
            await asyncio.wait([catching_up], timeout=BRIEF_WAIT_SECONDS if is_brief else None)
            live.known_until = None
            self._announce(True)

        catching_up = asyncio.create_task(catch_up())
        leaving = [*map(asyncio.create_task, (hear(), self._renewed(token)))]
        tasks = [*leaving, catching_up, asyncio.create_task(go_on())]
        try:
            while not (any(task.done() for task in leaving) or self._is_done_with(live)):
                await asyncio.wait(leaving, timeout=CHECK_SECONDS, return_when="FIRST_COMPLETED")
            for task in tasks:
                if task.done():
                    task.result()
        finally:
            live.known_until = live.known_until or live.instant(self._clock.now(), 0)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _renewed(self, token: "Token") -> None:
        """Return once there is a newer one. Until then the old connection is worth keeping."""
        client = await self._fetcher.connect()
        while True:
            try:
                if await client.token() is not token:
                    return
            except Unavailable as error:
                log.warning("Cannot renew OpenF1's token: %s", error.reason)
                await asyncio.sleep(RETRY_SECONDS[4])
            await asyncio.sleep(CHECK_SECONDS)

    async def _try_to_catch_up(self, live: LiveRace) -> bool:
        try:
            await self._catch_up(live)
        except Unavailable as error:
            log.warning("Cannot catch up with the race: %s", error.reason)
            return False
        self._settled.set()
        self._announce(True)
        return True

    async def _catch_up(self, live: LiveRace) -> None:
        """Take all the answers at once: laps without their flags would tell another race."""
        client, turn, now = await self._fetcher.connect(), live.turn, self._clock.now()
        rows = [row for topic in _NEEDED for row in await client.rows(topic, live.key)]
        with suppress(Unavailable):
            rows += await client.rows("weather", live.key)
            rows += await client.rows("intervals", live.key, since=now - _RECENT_GAPS)
        has_ended = live.flag is not None
        live.fill(rows, turn, now)
        if live.flag and not has_ended:
            self._telling_until = now + _TO_TELL

    def _announce(self, has_changed: bool) -> None:
        for listener in self.on_change if has_changed else ():
            listener()

    def _is_stale(self, live: LiveRace) -> bool:
        return live.caught_up is None or self._clock.now() - live.caught_up > _REREAD

    def _is_done_with(self, live: LiveRace) -> bool:
        now = self._clock.now()
        return live.is_over(now) and now >= (self._telling_until or now)
