"""Which messages are for the bot, and what they say without markup."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import discord

from bot.chat import DeliveryError, Desk, Incoming, Place
from bot.platforms.discord import places
from bot.platforms.discord.connection import FAILURES, Connection
from bot.platforms.discord.courier import ReplyTo
from bot.platforms.discord.pages import Page
from bot.platforms.discord.rest import Rest
from pitwall.cards.wording import wording

_MENTION = re.compile(r"<(@!?|@&|#)(\d{1,20})>")
_OPENING_MENTION = re.compile(
    r"\s*(?:(?:hey|hi|oi|ei|cc)\W*?)?(?:<@|@everyone|@here)", re.IGNORECASE
)
_EMOJI = re.compile(r"<a?:\w+:\d+>")
_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::\w)?>")
_EMPHASIS = re.compile(r"\|\||\*+|~~|__|`+|^>+ ", re.MULTILINE)
_CHATTER = re.compile(
    r"(?:(?:thanks?|you|thx|ty|cheers|ok|okay|cool|nice|great|wow|lol|lmao|(?:ha)+h?|a lot|"
    r"obrigad[oa]|valeu|vlw|legal|boa|top|k{2,}|(?:rs)+)(?:\s+|\Z))*"
)
_NEW_THREAD_SECONDS = 2


class Messages:
    def __init__(self, desk: Desk, connection: Connection, rest: Rest) -> None:
        self._desk = desk
        self._connection = connection
        self._rest = rest
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def handle(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        # Each event has its own task, and a channel's questions must be stored in order.
        async with self._turns.setdefault(message.channel.id, asyncio.Lock()):
            incoming = await self._read(message)
            if incoming and incoming.text:
                try:
                    await self._desk.submit(incoming)
                except Exception:
                    await self._say(message, "discord.not_taken")
                    raise
        if incoming and not incoming.text:
            await self._say(message, "discord.ask_me" if message.content else "discord.unreadable")

    async def _read(self, message: discord.Message) -> Incoming | None:
        """Return the question in a message, with no text if it calls us and says nothing."""
        client, guild = self._connection.client, message.guild
        assert client.user
        ours = {client.user.id, *([guild.self_role.id] if guild and guild.self_role else [])}
        text = plain_text(message.content, guild, message.mentions, drop=ours)
        named = any(int(id) in ours for _, id in _MENTION.findall(message.content)) or any(
            role.id in ours for role in message.role_mentions
        )
        quoted = message.reference.resolved if message.reference else None
        ours_quoted = isinstance(quoted, discord.Message) and quoted.author == client.user
        channel: object = message.channel
        if not named:
            if not guild and isinstance(channel, discord.DMChannel):
                named = bool(text)
            elif not message.content:
                # Without the Message Content intent, a reply to a command's answer is empty.
                named = ours_quoted and not (
                    client.intents.message_content or message.attachments or message.stickers
                )
            elif _for_someone_else(message, text, client.user):
                return None
            else:
                named = ours_quoted
            if not named and not (text and _may_be_thread(channel)):
                return None

        if isinstance(channel, discord.PartialMessageable):
            with suppress(*FAILURES, discord.InvalidData):
                channel = await client.fetch_channel(channel.id)
        guild_id = guild.id if guild else getattr(message.channel, "guild_id", None)
        place = places.place_of(channel, message.channel.id, guild_id, message.author.id)
        if not named and not await self._is_our_thread(channel, place):
            return None
        if ours_quoted and isinstance(quoted, discord.Message):
            place = await places.conversation_of(quoted, place, self._desk)
        may = places.worth_trying(places.known_permissions(client, place))
        return Incoming(
            id=str(message.id),
            place=place,
            speaker=str(message.author.id),
            text=text,
            speaker_name=message.author.display_name,
            opens_thread=not ours_quoted and places.can_start_thread(channel, may),
            reply_to=ReplyTo(channel=str(message.channel.id), message=str(message.id)).model_dump(),
        )

    async def _is_our_thread(self, channel: object, place: Place) -> bool:
        """One mention in a thread that someone else made does not make it ours."""
        me = self._connection.client.user
        if not (isinstance(channel, discord.Thread) and me and channel.owner_id == me.id):
            return False
        # The desk learns of a thread a moment after Discord shows it.
        for _ in range(4 * _NEW_THREAD_SECONDS):
            if await self._desk.knows(place):
                return True
            age = discord.utils.utcnow() - (channel.created_at or discord.utils.utcnow())
            if age.total_seconds() > 60:
                break
            await asyncio.sleep(0.25)
        return False

    async def _say(self, message: discord.Message, key: str) -> None:
        say = wording(message.guild.preferred_locale.value if message.guild else None)
        with suppress(DeliveryError):
            await self._rest.send(message.channel.id, Page(say(key)), nonce=str(message.id))


def plain_text(
    content: str,
    guild: discord.Guild | None,
    users: Iterable[discord.abc.User] = (),
    drop: Iterable[int] = (),
) -> str:
    """Turn mentions into names, leaving out those in `drop`, and take away other markup."""
    names = {user.id: user.display_name for user in users} | dict.fromkeys(drop, "")

    def name(mention: re.Match[str]) -> str:
        id = int(mention[2])
        found = guild and (guild.get_role(id) or guild.get_channel_or_thread(id))
        return names.get(id, found.name if found else "")

    def instant(timestamp: re.Match[str]) -> str:
        return f"{datetime.fromtimestamp(int(timestamp[1]), UTC):%Y-%m-%d %H:%M} UTC"

    text = _TIMESTAMP.sub(instant, _MENTION.sub(name, _EMOJI.sub("", _EMPHASIS.sub("", content))))
    return " ".join(text.split()).lstrip(",: ")


def _may_be_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread | discord.PartialMessageable)


def _for_someone_else(message: discord.Message, text: str, me: discord.ClientUser) -> bool:
    quoted = message.reference.resolved if message.reference else None
    if isinstance(quoted, discord.Message) and quoted.author.id not in (me.id, message.author.id):
        return True
    words = " ".join(re.findall(r"\w+", text.casefold()))
    return bool(_OPENING_MENTION.match(message.content) or _CHATTER.fullmatch(words))
