"""Races told into threads: live, and replayed. No answer depends on it."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from bot.alerts import Alerts
from bot.background import repeat
from bot.channels import Channels
from bot.channels.spoilers import Spoilers
from bot.chat import Platform
from bot.lease import Lease
from bot.live.broadcaster import Broadcaster
from bot.live.shows import Shows
from bot.store import Store, broadcasts
from pitwall.core import Core

QUESTION_PATIENCE_SECONDS = 12.0
"""How long a question waits for OpenF1. The fetch goes on without it."""
_RESTART_SECONDS = 5
_EXPIRY_SECONDS = 600


class Live:
    def __init__(
        self,
        core: Core,
        store: Store,
        lease: Lease,
        platforms: Mapping[str, Platform],
        channels: Channels,
        alerts: Alerts,
        serves: Callable[[str], bool],
    ) -> None:
        self._core = core
        self._store = store
        self._listener = core.lookup.sessions.listener
        core.lookup.sessions.patience = QUESTION_PATIENCE_SECONDS
        shows, spoilers = Shows(core), Spoilers(core, store)
        self._broadcasters = [
            Broadcaster(
                one,
                store,
                lease,
                core.clock,
                shows,
                spoilers,
                alerts.pace(name),
                serves,
                channels.forget,
            )
            for name, one in platforms.items()
        ]
        for broadcaster in self._broadcasters:
            channels.replays.on_started.append(partial(broadcaster.wake, claim=True))
            if self._listener:
                self._listener.on_change.append(broadcaster.wake)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            if self._listener:
                tasks.create_task(repeat("Live timing", self._listener.run, _RESTART_SECONDS))
            for broadcaster in self._broadcasters:
                tasks.create_task(broadcaster.run())
            await repeat("Expiry of races", self._expire, _EXPIRY_SECONDS)

    async def _expire(self) -> None:
        await self._store.transact(partial(broadcasts.expire, now=self._core.clock.now()))
