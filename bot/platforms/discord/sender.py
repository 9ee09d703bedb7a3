"""Get a reply into Discord exactly once, in the richest form that it will take."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from bot.chat import CannotPost, DeliveryError, Gone, Incoming, Outgoing, Place, TryLater
from bot.platforms.discord import access, address, limits
from bot.platforms.discord.address import ReplyTo
from bot.platforms.discord.api import Forbidden, NoAccess, Refused, Rest, Token, TokenSpent
from bot.platforms.discord.connection import Connection
from bot.platforms.discord.render import Asked, Page, render, thread_name
from pitwall.cards.wording import wording

log = logging.getLogger(__name__)

T = TypeVar("T")

_MAY_NOT_REPLY = 160002
_THREAD_TRIES = 3

Send = Callable[[Page, str], Awaitable[int]]
"""Sends a page under a nonce, and returns the message's id."""


class Sender:
    def __init__(self, connection: Connection, rest: Rest) -> None:
        self._connection = connection
        self._rest = rest

    async def deliver(self, incoming: Incoming, outgoing: Outgoing) -> Place:
        to = ReplyTo.model_validate(incoming.reply_to)
        outgoing = replace(outgoing, ping=None)
        if to.token and outgoing.private:
            await self._when_deferred(to, partial(self.tell, _token(to), outgoing))
            return incoming.place
        if to.token:
            return await self._answer_interaction(incoming, outgoing, to)
        place = incoming.place
        if incoming.opens_thread and to.message:
            thread = await self._open_thread(place, int(to.message), outgoing)
            if thread != place:
                with suppress(CannotPost, Gone):
                    await self._in_channel(thread, thread.thread, outgoing, incoming.id)
                    return thread
        reply = None if address.is_dm(place) else to.message
        await self._in_channel(place, to.channel, outgoing, incoming.id, reply=reply)
        return place

    async def post(self, place: Place, outgoing: Outgoing) -> Place:
        # The role that shares the server's id is @everyone.
        if outgoing.ping == place.workspace or not (outgoing.ping or "").isdecimal():
            outgoing = replace(outgoing, ping=None)
        reply = outgoing.reply
        cards = [(card.title, card.table, card.notes) for card in reply.cards]
        key = repr((place, outgoing.key or (reply.lead, cards)))
        try:
            first = await self._in_channel(place, str(address.channel_id(place)), outgoing, key)
        except NoAccess:
            await self._check_membership(place)
            raise
        in_channel = not (place.thread or address.is_dm(place))
        if outgoing.open_thread and in_channel and access.allows_threads(self._may(place)):
            return await self._open_thread(place, first, outgoing)
        return place

    async def show(self, place: Place, outgoing: Outgoing, message: str | None) -> str:
        channel = address.channel_id(place)
        if message is None:
            key = repr((place, outgoing.key))
            return str(await self._in_channel(place, str(channel), outgoing, key))
        page, *_ = render(outgoing, embeds=self._may(place).embed_links)
        await self._rest.edit(channel, int(message), page)
        return message

    async def tell(self, token: Token, outgoing: Outgoing) -> None:
        """Fill in a private response."""
        await self._write(
            outgoing,
            key="",
            first=lambda page, _: self._rest.edit_response(token, page),
            more=lambda page, _: self._rest.follow_up(token, page, private=True),
        )

    async def _answer_interaction(
        self, incoming: Incoming, outgoing: Outgoing, to: ReplyTo
    ) -> Place:
        place, token = incoming.place, _token(to)
        asked = Asked(incoming.speaker_name, incoming.text)

        async def edit(page: Page, nonce: str) -> int:
            return await self._when_deferred(to, partial(self._rest.edit_response, token, page))

        async def more(page: Page, nonce: str) -> int:
            try:
                return await self._rest.send(int(to.channel), page, nonce)
            except CannotPost:
                return await self._rest.follow_up(token, page)

        first = None
        if time.time() - to.received < limits.TOKEN_SECONDS:
            link = _link(place, to.channel, outgoing)
            try:
                first = await self._write(outgoing, incoming.id, edit, more, asked, link)
            except TokenSpent:
                log.info("An interaction has lapsed; answering in its channel")
            except CannotPost as error:
                log.warning("Cannot edit a response (%s); answering in its channel", error)
                with suppress(DeliveryError):
                    await self._rest.delete_response(token)
        if first is None:
            first = await self._in_channel(place, to.channel, outgoing, incoming.id, asked)
        return await self._open_thread(place, first, outgoing) if incoming.opens_thread else place

    async def _when_deferred(self, to: ReplyTo, respond: Callable[[], Awaitable[T]]) -> T:
        """The replica that took the interaction may not have deferred it yet."""
        while True:
            try:
                return await respond()
            except TokenSpent:
                if time.time() - to.received > limits.RESPONSE_SECONDS + 1:
                    raise
            await asyncio.sleep(0.5)

    async def _in_channel(
        self,
        place: Place,
        channel: str,
        outgoing: Outgoing,
        key: str,
        asked: Asked | None = None,
        reply: str | None = None,
    ) -> int:
        may = self._may(place)
        send = partial(self._rest.send, int(channel))

        async def first(page: Page, nonce: str) -> int:
            if reply and may.read_message_history:
                try:
                    return await send(page, nonce, reply)
                except Refused as error:
                    # Only a reply that was turned down as such is worth sending bare.
                    if isinstance(error, Forbidden) and error.code != _MAY_NOT_REPLY:
                        raise
            return await send(page, nonce)

        link = _link(place, channel, outgoing)
        return await self._write(
            outgoing, key, first, send, asked, link, may.embed_links, may.attach_files
        )

    async def _write(
        self,
        outgoing: Outgoing,
        key: str,
        first: Send,
        more: Send,
        asked: Asked | None = None,
        link: str = "",
        embeds: bool = True,
        charts: bool = True,
    ) -> int:
        """Send every page, giving up charts and then embeds if refused. Return the first's id."""
        charts = charts and any(card.chart for card in outgoing.reply.cards)
        has_failed = False
        while True:
            try:
                ids = []
                for number, page in enumerate(
                    render(outgoing, asked, embeds=embeds, charts=charts)
                ):
                    page.content = f"{page.content}\n{link}".strip()
                    nonce = hashlib.sha256(f"{key}/{embeds}/{number}".encode()).hexdigest()
                    ids.append(await (more if number else first)(page, nonce[: limits.NONCE]))
                return ids[0]
            except (Refused, TryLater) as error:
                # An outage may be the upload's alone, but a rate limit is not.
                if isinstance(error, TryLater) and (error.seconds or not charts):
                    raise
                if isinstance(error, TryLater) and not has_failed:
                    has_failed = True
                    continue
                # After a 403, only a file is worth leaving out.
                if not (charts or (embeds and not isinstance(error, Forbidden))):
                    raise
                log.warning("Sending without %s: %s", "charts" if charts else "embeds", error)
                embeds, charts = embeds and charts, False

    async def _open_thread(self, place: Place, message: int, outgoing: Outgoing) -> Place:
        """Return the message's thread, or `place` where none can be made."""
        for _ in range(_THREAD_TRIES):
            try:
                await self._rest.open_thread(int(place.channel), message, thread_name(outgoing))
            except DeliveryError as error:
                log.info("No thread: %s", error)
                if not isinstance(error, TryLater) or error.seconds:
                    break
            else:
                return replace(place, thread=str(message))
        return place

    def _may(self, place: Place) -> discord.Permissions:
        return access.worth_trying(access.known_permissions(self._connection.client, place))

    async def _check_membership(self, place: Place) -> None:
        """Raise `Gone` if the bot was removed while it was down, of which Discord says nothing."""
        if not address.is_dm(place) and not self._connection.client.get_guild(int(place.workspace)):
            try:
                await self._rest.check_server(int(place.workspace))
            except NoAccess:
                raise Gone("the bot is no longer in that server") from None


Courier = Sender
"""Its released name."""


def _token(to: ReplyTo) -> Token:
    return Token(int(to.application), to.token or "")


def _link(place: Place, channel: str, outgoing: Outgoing) -> str:
    """Point to the thread from an answer that belongs to it but stands outside."""
    if place.thread in ("", channel):
        return ""
    return address.thread_link(place.thread, wording(outgoing.reply.language))
