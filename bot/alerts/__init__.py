"""What the bot says unasked: reminders, debriefs and its welcome."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from functools import partial

from aiolimiter import AsyncLimiter
from sqlalchemy import Connection

from bot.alerts import outbox
from bot.alerts.dispatcher import Dispatcher
from bot.alerts.outbox import Alert, Claim, Message
from bot.alerts.reminders import Reminders
from bot.alerts.results import Results
from bot.background import repeat, running, survive
from bot.channels import Channels, Preferences
from bot.channels.spoilers import Spoilers
from bot.chat import Command, Outgoing, Place, Platform
from bot.clerk import Clerk
from bot.commands.help import welcome
from bot.lease import Lease
from bot.store import Store, schema
from bot.store.channels import LOCK, any_subscribed, key
from bot.store.sql import lock
from bot.threads import Threads
from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording
from pitwall.core import Core

__all__ = ["Alerts", "Preferences"]

TICK_SECONDS = 2.0
_EXPIRY_SECONDS = 600
_LOOK_SECONDS = 2
_WELCOME = "welcome"
_WELCOME_LIFE = timedelta(hours=1)
_PATIENCE = 20


class Alerts:
    def __init__(
        self,
        core: Core,
        store: Store,
        platforms: Mapping[str, Platform],
        serves: Callable[[str], bool] = lambda workspace: True,
        channels: Channels | None = None,
    ) -> None:
        """`platforms` is keyed by name, and `serves` is the allow-list of workspaces."""
        self._core = core
        self._store = store
        self._channels = channels or Channels(core, store, platforms)
        self._channels.on_joined.append(self._greet)
        self._channels.before_subscribing.append(self._note_results)
        self._lease = Lease(store)
        self._reminders = Reminders(core, store)
        self._results = Results(core, store)
        spoilers = Spoilers(core, store)
        self._dispatchers = {
            name: Dispatcher(one, store, self._lease, core.clock, spoilers, self._offered, serves)
            for name, one in platforms.items()
        }

    def pace(self, platform: str) -> AsyncLimiter:
        """Return the limit on what is posted there unasked."""
        return self._dispatchers[platform].pace

    async def run(self) -> None:
        """Send alerts until cancelled. It is started again if it raises."""
        async with AsyncExitStack() as stack:
            await self._lease.acquire()
            stack.push_async_callback(lambda: survive("Leaving the outbox", self._lease.give_up()))
            await stack.enter_async_context(running(self._lease.keep()))
            stack.push_async_callback(self._results.close)
            async with asyncio.TaskGroup() as tasks:
                # Apart, so that a reminder never waits while a result is being fetched.
                for name, watch in ("Reminders", self._reminders), ("Debriefs", self._results):
                    tasks.create_task(repeat(name, partial(self._tick, watch), TICK_SECONDS))
                for dispatcher in self._dispatchers.values():
                    tasks.create_task(dispatcher.run())
                await repeat("Expiry of alerts", self.expire, _EXPIRY_SECONDS)

    async def expire(self) -> None:
        await self._store.transact(partial(outbox.expire, now=self._core.clock.now()))

    # Released here, and done by the channels and the clerk.

    async def command(self, command: Command) -> Reply:
        return await Clerk(self._core, Threads(self._store), self._channels).carry_out(command)

    async def preferences(self, place: Place) -> Preferences | None:
        return await self._channels.preferences(place)

    async def outgoing(self, place: Place, reply: Reply) -> Outgoing:
        return await self._channels.outgoing(place, reply)

    async def reveal(self, place: Place, key: str) -> Reply | None:
        return await self._channels.reveal(place, key)

    async def joined(self, place: Place, language: str | None) -> None:
        await self._channels.joined(place, language)

    async def channel_gone(self, place: Place) -> None:
        await self._channels.channel_gone(place)

    async def removed(self, platform: str, workspace: str) -> None:
        await self._channels.removed(platform, workspace)

    async def _greet(self, place: Place) -> None:
        here, expires = schema.channels.c.key == key(place), self._core.clock.now() + _WELCOME_LIFE

        def queue(connection: Connection) -> None:
            lock(connection, LOCK)
            outbox.queue(connection, _WELCOME, _WELCOME, here, expires, urgent=True)

        await self._store.transact(queue, patience=_PATIENCE)
        self._wake()

    async def _write_welcome(self, claim: Claim) -> Message:
        return Message(welcome(wording(claim.channel.speaks), self._core.toolbox.commands()))

    async def _note_results(self) -> None:
        """A result that is already out must be on record before a new channel can be owed it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):
                await self._results.look()

    async def _tick(self, watch: Reminders | Results) -> None:
        if await self._store.transact(any_subscribed):
            await watch.look()
            self._wake()

    def _offered(self) -> Mapping[str, Alert]:
        hello = Alert(self._write_welcome)
        return {_WELCOME: hello, **self._reminders.alerts, **self._results.alerts}

    def _wake(self) -> None:
        for dispatcher in self._dispatchers.values():
            dispatcher.wake()
