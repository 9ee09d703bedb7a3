"""Discord behind the chat contract: events in, replies out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import Any

import discord

from bot.chat import DeliveryError, Desk, Incoming, Outgoing, Place
from bot.commands.registry import Schema
from bot.platforms.discord import access, address
from bot.platforms.discord.address import ReplyTo
from bot.platforms.discord.api import Rest
from bot.platforms.discord.commands import definition, subcommands
from bot.platforms.discord.connection import Connection
from bot.platforms.discord.interactions import Interactions
from bot.platforms.discord.messages import Messages
from bot.platforms.discord.sender import Sender
from bot.platforms.discord.settings import DiscordSettings
from pitwall.cards.reply import Button

log = logging.getLogger(__name__)

_JUST_JOINED = timedelta(minutes=10)


class DiscordPlatform:
    name = address.NAME

    def __init__(self, settings: DiscordSettings, tools: Mapping[str, Schema]) -> None:
        self._tools = tools
        self._receiving = False
        self._handling: set[asyncio.Task[Any]] = set()
        listeners = [getattr(self, name) for name in dir(type(self)) if name.startswith("on_")]
        self._connection = Connection(settings, listeners)
        self._rest = Rest(self._connection, settings.share)
        self._sender = Sender(self._connection, self._rest)

    @property
    def ready(self) -> bool:
        return self._receiving and self._connection.ready

    def attach(self, desk: Desk) -> discord.Client:
        """Hand events to a desk from now on, and return the client that they come from."""
        self._desk = desk
        self._interactions = Interactions(desk, self._sender, self._tools)
        self._messages = Messages(desk, self._connection, self._rest)
        self._receiving = True
        return self._connection.client

    async def start(self, desk: Desk) -> None:
        self.attach(desk)
        await self._connection.start()

    async def stop_receiving(self) -> None:
        self._receiving = False
        if self._handling:
            await asyncio.wait(self._handling, timeout=5)

    async def close(self) -> None:
        self._receiving = False
        await self._connection.close()

    async def show_progress(self, incoming: Incoming) -> None:
        to = ReplyTo.model_validate(incoming.reply_to)
        # A deferred interaction already shows that the bot is thinking.
        if to.message:
            await self._rest.show_typing(int(to.channel))

    async def deliver(self, incoming: Incoming, outgoing: Outgoing) -> Place:
        await self._interactions.deferred(incoming.id)
        return await self._sender.deliver(incoming, outgoing)

    async def post(self, place: Place, outgoing: Outgoing) -> Place:
        return await self._sender.post(place, outgoing)

    async def show(self, place: Place, outgoing: Outgoing, message: str | None) -> str:
        return await self._sender.show(place, outgoing, message)

    async def check_channel(self, place: Place) -> None:
        await access.check_channel(self._connection.client, self._rest, place)

    async def on_login(self) -> None:
        # Overwriting a command that exists is not a creation, so no daily limit applies.
        # `CommandTree` takes options only from a function's signature, and ours are schemas.
        command: Any = definition(subcommands(self._tools))
        application = self._connection.client.application_id or 0
        try:
            await self._rest.call(
                lambda http: http.bulk_upsert_global_commands(application, [command])
            )
        except DeliveryError as error:
            log.warning("Cannot register /f1, so Discord keeps what it had: %s", error)

    async def on_message(self, message: discord.Message) -> None:
        await self._receive(lambda: self._messages.handle(message))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self._receive(lambda: self._messages.handle_edit(event.message))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._receive(lambda: self._interactions.handle(interaction))

    async def on_tool_button(self, interaction: discord.Interaction, button: Button) -> None:
        await self._receive(lambda: self._interactions.press(interaction, button))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        # discord.py also reports a join for some servers at start-up, or after an outage.
        joined = self.ready and guild.me and guild.me.joined_at
        if not joined or discord.utils.utcnow() - joined > _JUST_JOINED:
            return
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            if channel.permissions_for(guild.me).send_messages:
                place = Place(self.name, str(guild.id), str(channel.id))
                await self._desk.joined(place, guild.preferred_locale.value)
                return

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._desk.removed(self.name, str(guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._desk.channel_gone(Place(self.name, str(channel.guild.id), str(channel.id)))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        place = Place(self.name, str(event.guild_id), str(event.parent_id), str(event.thread_id))
        if await self._desk.knows(place):
            await self._desk.channel_gone(place)

    async def _receive(self, handle: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.current_task()
        if self._receiving and task:
            self._handling.add(task)
            task.add_done_callback(self._handling.discard)
            await handle()
