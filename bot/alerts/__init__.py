"""What the bot says unasked, and each channel's settings."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from bot.alerts import outbox
from bot.alerts.dispatcher import Dispatcher
from bot.alerts.outbox import Alert, Claim, Message
from bot.alerts.reminders import Reminders
from bot.alerts.results import Results
from bot.background import repeat, running, survive
from bot.channels import changes, orders
from bot.channels.spoilers import Spoilers
from bot.chat import CannotPost, Command, DeliveryError, Gone, Outgoing, Place, Platform
from bot.commands.help import help_reply, welcome, written
from bot.languages import retell
from bot.lease import Lease
from bot.store import Store, channels, schema
from bot.store.sql import lock
from pitwall.cards.reply import Reply
from pitwall.cards.wording import Wording, wording
from pitwall.core import Core

TICK_SECONDS = 2.0
_EXPIRY_SECONDS = 600
_REMEMBER_SECONDS = 2
"""How late a language or time zone that was set through another replica may be noticed."""
_LOOK_SECONDS = 2
_WELCOME = "welcome"
_WELCOME_LIFE = timedelta(hours=1)
_PATIENCE = 20


@dataclass(frozen=True)
class Preferences:
    language: str | None = None
    timezone: str | None = None


class Alerts:
    def __init__(
        self,
        core: Core,
        store: Store,
        platforms: Mapping[str, Platform],
        serves: Callable[[str], bool] = lambda workspace: True,
    ) -> None:
        """`platforms` is keyed by name, and `serves` is the allow-list of workspaces."""
        self._core = core
        self._store = store
        self._platforms = platforms
        self._lease = Lease(store)
        self._spoilers = Spoilers(core, store)
        self._reminders = Reminders(core, store)
        self._results = Results(core, store)
        self._dispatchers = [
            Dispatcher(one, store, self._lease, core.clock, self._spoilers, self._offered, serves)
            for one in platforms.values()
        ]
        self._remembered: dict[str, Preferences] = {}
        self._forget_at = 0.0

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
                for dispatcher in self._dispatchers:
                    tasks.create_task(dispatcher.run())
                await repeat("Expiry of alerts", self.expire, _EXPIRY_SECONDS)

    async def expire(self) -> None:
        await self._store.transact(partial(outbox.expire, now=self._core.clock.now()))

    async def command(self, command: Command) -> Reply:
        """Answer any command but `forget`. An empty question gets the `help` of this."""
        channel = await self._store.transact(partial(channels.load, place=command.place))
        say = wording(channel.language or command.language)
        if command.name == "help":
            return help_reply(self._core.toolbox.commands(), command.place.platform, say)
        try:
            return await self._configure(command, channel, say)
        except orders.BadOrder as error:
            return _reply(say, changes.complaint(error, command, say))
        except (CannotPost, Gone) as error:
            return _reply(say, say("alerts.cannot_post", cause=retell(say, [*error.args])))
        except DeliveryError:
            return _reply(say, say("alerts.cannot_check"))

    async def preferences(self, place: Place) -> Preferences | None:
        """Return the settings of the place's channel. Asked for every question."""
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + _REMEMBER_SECONDS
        remembered, key = self._remembered, channels.key(place)
        if key not in remembered:
            channel = await self._store.transact(partial(channels.load, place=place))
            remembered[key] = Preferences(channel.language, channel.timezone)
        return remembered[key] if remembered[key] != Preferences() else None

    async def outgoing(self, place: Place, reply: Reply) -> Outgoing:
        """Hide a reply that falls in the channel's spoiler window. Asked for every answer."""
        return await self._spoilers.wrap(place, reply)

    async def reveal(self, place: Place, key: str) -> Reply | None:
        return await self._spoilers.reveal(place, key)

    async def joined(self, place: Place, language: str | None) -> None:
        expires = self._core.clock.now() + _WELCOME_LIFE

        def greet(connection: Connection) -> None:
            lock(connection, channels.LOCK)
            channel = channels.load(connection, place)
            channels.save(connection, replace(channel, locale=channel.locale or language))
            here = schema.channels.c.key == channels.key(place)
            outbox.queue(connection, _WELCOME, _WELCOME, here, expires, urgent=True)

        await self._store.transact(greet, patience=_PATIENCE)
        self._wake()

    async def channel_gone(self, place: Place) -> None:
        """A channel was deleted or archived; if `place.thread` is set, only that thread."""
        await self._store.transact(partial(channels.erase, place=place), patience=_PATIENCE)
        self._remembered = {}

    async def removed(self, platform: str, workspace: str) -> None:
        erase = partial(channels.erase_workspace, platform=platform, workspace=workspace)
        await self._store.transact(erase, patience=_PATIENCE)
        self._remembered = {}

    async def _configure(self, command: Command, before: channels.Channel, say: Wording) -> Reply:
        platform = command.place.platform
        if command.name == "settings" and not (command.words.strip() or command.options):
            hint = say("alerts.shown.hint", example=written(platform, "settings", spoilers="12"))
            return _reply(say, say("alerts.shown.opening"), *changes.describe(before, say), hint)
        if not command.may_manage:
            return _reply(say, say("alerts.not_allowed"))
        wanted = orders.read(command, self._core.lookup.zone)
        after = changes.changed(before, command, wanted)
        if command.name == "unsubscribe" and not before.follows_anything:
            return _reply(say, say("alerts.not_subscribed"))
        if command.name != "unsubscribe" and after.follows_anything:
            await self._platforms[platform].check_channel(after.place)
            # A result that is already out must be on record before this channel can be owed it.
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._results.look()
        save = partial(
            changes.carry_out, command=command, wanted=wanted, now=self._core.clock.now()
        )
        after = await self._store.transact(save)
        self._remembered = {}
        say = wording(after.language or command.language)
        if command.name == "unsubscribe" and not after.follows_anything:
            return _reply(say, say("alerts.unsubscribed"))
        done = "alerts.subscribed" if command.name == "subscribe" else "alerts.saved"
        return _reply(say, say(done), *changes.describe(after, say))

    async def _tick(self, watch: Reminders | Results) -> None:
        if await self._store.transact(channels.any_subscribed):
            await watch.look()
            self._wake()

    def _offered(self) -> Mapping[str, Alert]:
        return {_WELCOME: Alert(_write_welcome), **self._reminders.alerts, **self._results.alerts}

    def _wake(self) -> None:
        for dispatcher in self._dispatchers:
            dispatcher.wake()


async def _write_welcome(claim: Claim) -> Message:
    return Message(welcome(wording(claim.channel.speaks)))


def _reply(say: Wording, *lines: str) -> Reply:
    return Reply("\n".join(lines), language=say.language)
