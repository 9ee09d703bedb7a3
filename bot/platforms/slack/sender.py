"""Getting a reply into Slack, by whichever way is open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.chat import CannotPost, Gone, Outgoing
from bot.platforms.slack import limits
from bot.platforms.slack.address import Address
from bot.platforms.slack.api import Api, ContentRefused, Json, RateLimited
from bot.platforms.slack.chores import Chores, patiently
from bot.platforms.slack.markup import literal, shorten
from bot.platforms.slack.pacer import Pacer
from bot.platforms.slack.render import Message, render
from pitwall.cards.reply import Chart, Reply
from pitwall.cards.wording import wording

logger = logging.getLogger(__name__)

_NO_LINKS = {"parse": "none", "unfurl_links": False, "unfurl_media": False}
_UPLOADS_AT_ONCE = 8

Way = Callable[[Json], Awaitable[str]]
"""Sends one message, and returns its `ts` if it has one."""


class Sender:
    def __init__(self, api: Api, chores: Chores) -> None:
        self._api = api
        self._chores = chores
        self._pacer = Pacer()
        self._uploads = asyncio.Semaphore(_UPLOADS_AT_ONCE)

    async def openly(self, to: Address, outgoing: Outgoing, asked: str = "") -> str:
        """Post for all to see. Return the first message's `ts`, or "" where Slack gives none."""
        first, *rest = messages = render(outgoing, asked)
        try:
            ts = await _send(partial(self._post, to), [first])
        except (CannotPost, Gone):
            if not to.response_url:
                raise
            return await _send(partial(self._respond, to, "in_channel"), messages)
        below = to if to.is_dm else replace(to, thread=to.thread or ts)
        await _send(partial(self._post, below), rest, begun=True)
        for card in outgoing.reply.cards:
            if card.chart and outgoing.spoiler is None:
                self._chores.start("share a chart", self._share(below, card.title, card.chart))
        return ts

    async def update(self, channel: str, ts: str, outgoing: Outgoing) -> None:
        async def update(message: Json) -> str:
            # Without blocks of its own, the message would keep those that it has.
            await self._api.post(
                "chat.update", {"channel": channel, "ts": ts, "blocks": []} | message
            )
            return ts

        await _send(update, render(outgoing)[:1])

    async def privately(self, to: Address, outgoing: Outgoing) -> None:
        if to.is_dm and not to.response_url:
            await self.openly(to, outgoing)
            return
        messages = render(replace(outgoing, reply=_charts_in_words(outgoing.reply)))
        ways: list[Way] = [partial(self._whisper, to)]
        if to.response_url:
            # Only chat.postEphemeral is sure to land in a thread.
            ways.insert(1 if to.thread else 0, partial(self._respond, to, "ephemeral"))
        try:
            await _send(ways[0], messages)
        except (CannotPost, Gone):
            if len(ways) == 1:
                raise
            await _send(ways[1], messages)

    async def _post(self, to: Address, message: Json) -> str:
        async with self._pacer.turn(to.channel):
            posted = await self._api.post(
                "chat.postMessage", {"channel": to.channel, **_in_thread(to), **message}
            )
        return str(posted.get("ts", ""))

    async def _whisper(self, to: Address, message: Json) -> str:
        where = {"channel": to.channel, "user": to.user, **_in_thread(to)}
        await self._api.post("chat.postEphemeral", where | message)
        return ""

    async def _respond(self, to: Address, kind: str, message: Json) -> str:
        # A button's response would otherwise replace the message that holds the button.
        how = {"response_type": kind, "replace_original": False, **_in_thread(to)}
        await self._api.respond(to.response_url, how | message)
        return ""

    async def _share(self, to: Address, title: str, chart: Chart) -> None:
        title, alt = (
            shorten(literal(title), limits.FILE_TITLE),
            shorten(literal(chart.alt), limits.ALT_TEXT),
        )
        async with self._uploads:
            png = await asyncio.to_thread(chart.path.read_bytes)
            # After any failure but a rate limit, the chart may have been shared already.
            upload = partial(self._api.upload, png, title, alt, to.channel, to.thread)
            await patiently(upload, retry=RateLimited)


async def _send(way: Way, messages: list[Message], *, begun: bool = False) -> str:
    """Send messages in order, and return the first one's `ts`."""
    stamps: list[str] = []

    async def send(content: Json) -> None:
        attempt = partial(way, content | _NO_LINKS)
        # Once a part is out, waiting here is better than having the caller send it all again.
        stamps.append(await (patiently(attempt) if begun or stamps else attempt()))

    for message in messages:
        try:
            await send({"text": message.text, "blocks": message.blocks, "mrkdwn": False})
        except ContentRefused as error:
            logger.warning("Sending plain text in place of blocks: %s", error)
            for text in message.plain:
                await send({"text": text})
    return stamps[0] if stamps else ""


def _in_thread(to: Address) -> Json:
    return {"thread_ts": to.thread} if to.thread else {}


def _charts_in_words(reply: Reply) -> Reply:
    say = wording(reply.language)
    cards = (
        replace(card, notes=(*card.notes, say("slack.chart", alt=card.chart.alt)))
        if card.chart
        else card
        for card in reply.cards
    )
    return replace(reply, cards=tuple(cards))
