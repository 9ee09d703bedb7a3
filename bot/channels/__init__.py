"""Each channel's settings, and the spoilers that they hide."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from bot.channels import changes, orders
from bot.channels.replays import PER_WORKSPACE, Replays
from bot.channels.spoilers import Spoilers
from bot.chat import CannotPost, Command, DeliveryError, Gone, Outgoing, Place, Platform
from bot.commands.help import written
from bot.languages import retell
from bot.store import Store, broadcasts, channels
from bot.store.sql import lock
from pitwall.archive.track.viewpoint import Viewpoint
from pitwall.cards.reply import Reply
from pitwall.cards.wording import Wording, wording
from pitwall.core import Core

T = TypeVar("T")

_REMEMBER_SECONDS = 2
"""How late a language or time zone that was set through another replica may be noticed."""
_PATIENCE = 20


@dataclass(frozen=True)
class Preferences:
    language: str | None = None
    timezone: str | None = None
    delay: int = 0
    replays: Mapping[str, Viewpoint] = field(default_factory=dict, hash=False)
    """By thread."""

    def viewpoint(self, place: Place) -> Viewpoint:
        replay = self.replays.get(place.thread)
        return replace(replay, delay=self.delay) if replay else Viewpoint(self.delay)


class Channels:
    def __init__(
        self,
        core: Core,
        store: Store,
        platforms: Mapping[str, Platform],
        most_replays: int = PER_WORKSPACE,
    ) -> None:
        self.replays = Replays(core, store, platforms, most_replays)
        self.on_joined: list[Callable[[Place], Awaitable[None]]] = []
        self.before_subscribing: list[Callable[[], Awaitable[None]]] = []
        self._core = core
        self._store = store
        self._platforms = platforms
        self._spoilers = Spoilers(core, store)
        self._remembered: dict[str, Preferences] = {}
        self._forget_at = 0.0

    async def preferences(self, place: Place) -> Preferences | None:
        """Return the settings of the place's channel. Asked for every question."""
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + _REMEMBER_SECONDS
        remembered, key = self._remembered, channels.key(place)
        if key not in remembered:
            remembered[key] = await self._store.transact(partial(_preferences, place=place))
        return remembered[key] if remembered[key] != Preferences() else None

    def forget(self) -> None:
        """Read the settings afresh for the next question."""
        self._remembered = {}

    async def outgoing(self, place: Place, reply: Reply) -> Outgoing:
        """Hide a reply that falls in the channel's spoiler window. Asked for every answer."""
        return await self._spoilers.wrap(place, reply)

    async def reveal(self, place: Place, key: str) -> Reply | None:
        return await self._spoilers.reveal(place, key)

    async def command(self, command: Command) -> Reply:
        """Show or change a channel's settings, for someone who has the right to."""
        channel = await self._store.transact(partial(channels.load, place=command.place))
        say = wording(channel.language or command.language)
        try:
            if command.name == "replay":
                done = await self.replays.command(command, say)
                self.forget()
                return _reply(say, done)
            return await self._configure(command, channel, say)
        except orders.BadOrder as error:
            return _reply(say, changes.complaint(error, command, say))
        except (CannotPost, Gone) as error:
            return _reply(say, say("alerts.cannot_post", cause=retell(say, [*error.args])))
        except DeliveryError:
            return _reply(say, say("alerts.cannot_check"))

    async def joined(self, place: Place, language: str | None) -> None:
        def note(connection: Connection) -> None:
            lock(connection, channels.LOCK)
            channel = channels.load(connection, place)
            channels.save(connection, replace(channel, locale=channel.locale or language))

        await self._change(note, patience=_PATIENCE)
        for listener in self.on_joined:
            await listener(place)

    async def channel_gone(self, place: Place) -> None:
        """A channel was deleted or archived; if `place.thread` is set, only that thread."""
        await self._change(partial(channels.erase, place=place), patience=_PATIENCE)

    async def removed(self, platform: str, workspace: str) -> None:
        erase = partial(channels.erase_workspace, platform=platform, workspace=workspace)
        await self._change(erase, patience=_PATIENCE)

    async def _configure(self, command: Command, before: channels.Channel, say: Wording) -> Reply:
        platform = command.place.platform
        if command.name == "settings" and command.is_bare:
            hint = say("alerts.shown.hint", example=written(platform, "settings", spoilers="12"))
            return _reply(say, say("alerts.shown.opening"), *changes.describe(before, say), hint)
        wanted = orders.read(command, self._core.lookup.zone)
        after = changes.changed(before, command, wanted)
        if after.live and wanted.get("live") and self._core.lookup.sessions.listener is None:
            return _reply(
                say, say("alerts.needs_account", replay=written(platform, "replay", race="last"))
            )
        if command.name == "unsubscribe" and not before.follows_anything:
            return _reply(say, say("alerts.not_subscribed"))
        if command.name != "unsubscribe" and after.follows_anything:
            await self._platforms[platform].check_channel(after.place)
            for listener in self.before_subscribing:
                await listener()
        save = partial(
            changes.carry_out, command=command, wanted=wanted, now=self._core.clock.now()
        )
        after = await self._change(save)
        say = wording(after.language or command.language)
        if command.name == "unsubscribe" and not after.follows_anything:
            return _reply(say, say("alerts.unsubscribed"))
        done = "alerts.subscribed" if command.name == "subscribe" else "alerts.saved"
        return _reply(say, say(done), *changes.describe(after, say))

    async def _change(self, work: Callable[[Connection], T], patience: float = 5) -> T:
        result = await self._store.transact(work, patience=patience)
        self.forget()
        return result


def _preferences(connection: Connection, place: Place) -> Preferences:
    channel, replays = channels.load(connection, place), broadcasts.replays(connection, place)
    return Preferences(channel.language, channel.timezone, channel.delay, replays)


def _reply(say: Wording, *lines: str) -> Reply:
    return Reply("\n".join(lines), language=say.language)
