"""The running bot: how it starts, what it keeps going, and how it stops."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from functools import partial

from bot.alerts import Alerts
from bot.background import repeat, running, survive, until
from bot.chat import Desk, Platform
from bot.lease import Lease
from bot.live import Live
from bot.metrics import Metrics
from bot.settings import BotSettings
from bot.store import Store, allowance, queue, retention
from bot.worker import Worker
from pitwall.core import Core

log = logging.getLogger(__name__)

_FIRST_RUN_SECONDS = 20
"""Questions wait this long for an empty archive to fill; later ones use the API meanwhile."""
_RESTART_SECONDS = 15
_EXPIRY_SECONDS = 600


@dataclass
class Service:
    settings: BotSettings
    core: Core
    store: Store
    platforms: Mapping[str, Platform]
    lease: Lease
    desk: Desk
    worker: Worker
    alerts: Alerts
    metrics: Metrics
    live: Live | None = None
    after_warm_up: Callable[[], Awaitable[None]] | None = None
    _answering: bool = field(default=False, init=False)

    async def run(self, stop: asyncio.Event, first_run: Callable[[], Awaitable[object]]) -> None:
        """Serve until `stop` is set, and then drain. `first_run` fills an empty archive."""
        async with AsyncExitStack() as stack:
            await self.lease.acquire()
            stack.push_async_callback(lambda: survive("Leaving", self.lease.give_up()))
            await stack.enter_async_context(running(self.lease.keep()))
            for platform in self.platforms.values():
                stack.push_async_callback(_close, platform)
            stack.push_async_callback(self.worker.close)

            filling = await stack.enter_async_context(running(survive("First run", first_run())))
            if not await until(stop, self._start(filling)):
                return
            async with running(self._chores(filling)):
                self._answering = True
                log.info("Pit Wall is answering on %s", " and ".join(self.platforms))
                await self.worker.run(stop)
                self._answering = False
            await self._drain()

    def checks(self) -> dict[str, bool]:
        """Say which of the things that readiness needs are so."""
        connected = {name: platform.ready for name, platform in self.platforms.items()}
        damaged = {"archive": False} if self.core.keeper.is_damaged else {}
        return {"answering": self._answering, "store": self.lease.valid, **connected, **damaged}

    async def measure(self) -> None:
        """Set the gauges that are read only when asked for."""
        now = self.core.clock.now()
        as_of = (await self.core.data.freshness()).as_of
        age = (now - datetime.combine(as_of, time(), UTC)).total_seconds() if as_of else math.nan
        self.metrics.archive_age.set(age)
        waiting, used = await self.store.transact(
            lambda connection: (queue.length(connection), allowance.used(connection, now)),
            patience=0,
        )
        self.metrics.queue_length.set(waiting)
        self.metrics.jolpica_allowance.set(self.settings.jolpica_hourly_limit - used)

    async def expire(self) -> None:
        life = timedelta(days=self.settings.thread_days)
        batch = partial(retention.expire, now=self.core.clock.now(), thread_life=life)
        while await self.store.transact(batch):
            pass
        await self.store.scrub()

    async def _start(self, filling: asyncio.Task[None]) -> None:
        await survive("Expiry", self.expire())
        for platform in self.platforms.values():
            await platform.start(self.desk)
        await asyncio.wait([filling], timeout=_FIRST_RUN_SECONDS)

    async def _chores(self, filling: asyncio.Task[None]) -> None:
        async def keep_archive() -> None:
            await asyncio.wait([filling])
            await self.core.keeper.run()

        async with asyncio.TaskGroup() as chores:
            chores.create_task(survive("Warming up", self._warm_up()))
            chores.create_task(repeat("The archive's keeper", keep_archive, _RESTART_SECONDS))
            chores.create_task(repeat("Alerts", self.alerts.run, _RESTART_SECONDS))
            if self.live:
                chores.create_task(repeat("Live races", self.live.run, _RESTART_SECONDS))
            await asyncio.sleep(_EXPIRY_SECONDS)
            await repeat("Expiry", self.expire, _EXPIRY_SECONDS)

    async def _warm_up(self) -> None:
        await self.core.engineer.warm_up()
        if self.after_warm_up:
            await self.after_warm_up()

    async def _drain(self) -> None:
        log.info("Stopping: answering the questions already taken")
        try:
            async with asyncio.timeout(self.settings.drain_seconds):
                for name, platform in self.platforms.items():
                    await survive(f"Stopping {name}", platform.stop_receiving())
                await survive("Draining", self.worker.drain())
        except TimeoutError:
            log.warning("Some questions are left in the store, for a restart or another replica")


async def _close(platform: Platform) -> None:
    await survive(f"Closing {platform.name}", platform.close())
