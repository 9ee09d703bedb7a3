"""Getting a reply into Slack, by whichever way is open."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.chat import CannotPost, Gone, Outgoing, TryLater
from bot.platforms.slack import limits
from bot.platforms.slack.address import Address
from bot.platforms.slack.api import Api, ContentRefused, Json, NotTaken
from bot.platforms.slack.chores import Chores, patiently
from bot.platforms.slack.marks import Doubts, mark_of, marked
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
        self._doubts = Doubts(api)
        self._uploads = asyncio.Semaphore(_UPLOADS_AT_ONCE)

    async def openly(self, to: Address, outgoing: Outgoing, asked: str = "") -> str:
        """Post for all to see. Return the first message's `ts`, or "" where Slack gives none."""
        first, *rest = messages = render(outgoing, asked)
        key = mark_of(to.channel, to.thread, outgoing.key or uuid.uuid4())
        if outgoing.may_be_sent:
            self._doubts.add(key)
        out: list[str] = []
        try:
            ts = await _send(partial(self._post, to, key, out), [first])
        except (CannotPost, Gone):
            if not to.response_url:
                raise
            return await _send(partial(self._respond, to, "in_channel"), messages)
        below = to if to.is_dm else replace(to, thread=to.thread or ts)
        try:
            await _send(partial(self._post, below, key, out), rest, begun=True)
        except TryLater:
            self._doubts.add(key)
            raise
        self._doubts.clear(key)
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
        except (CannotPost, Gone, TryLater) as error:
            if len(ways) == 1:
                raise
            try:
                await _send(ways[1], messages)
            except (CannotPost, Gone) as refusal:
                raise error if isinstance(error, TryLater) else refusal from None

    async def _post(self, to: Address, key: str, earlier: list[str], message: Json) -> str:
        """`earlier` is the parts that are out, and gains this one."""
        mark = mark_of(key, earlier[-1:], "blocks" in message)
        if (ts := await self._doubts.find(key, to, mark)) is None:
            where = {"channel": to.channel, **_in_thread(to)}
            try:
                async with self._pacer.turn(to.channel):
                    posted = await self._api.post("chat.postMessage", where | marked(message, mark))
            except TryLater as error:
                if earlier or not isinstance(error, NotTaken):
                    self._doubts.add(key)
                raise
            ts = str(posted.get("ts", ""))
        earlier.append(ts)
        return ts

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
            await self._api.upload(png, title, alt, to.channel, to.thread)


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
