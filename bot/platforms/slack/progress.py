"""A reaction on a question while it waits for its answer."""

import asyncio
import logging
import time
from contextlib import suppress
from contextvars import Context

from bot.chat import CannotPost, DeliveryError, Gone, Incoming
from bot.platforms.slack.address import ReplyTo
from bot.platforms.slack.api import Api, RateLimited
from bot.platforms.slack.chores import Chores, patiently

logger = logging.getLogger(__name__)

_REACTION = "eyes"
# Slack removes about 20 reactions a minute, so more than this could not be cleared promptly.
_MOST_SHOWING = 20
_TAKEOVER_SECONDS = 5
_LONGEST_SECONDS = 600


class Progress:
    def __init__(self, api: Api, chores: Chores) -> None:
        self._api = api
        self._chores = chores
        self._started = time.time()
        self._showing: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._guesses = 0
        self._paused_until = 0.0

    def show(self, incoming: Incoming) -> None:
        message = incoming.place.channel, ReplyTo.model_validate(incoming.reply_to).ts
        if message[1] and message not in self._showing and self._has_room(len(self._showing)):
            self._showing[message] = self._chores.start("react", self._add(*message))
            # A question that another replica takes over must not keep its place here for ever.
            # In the task's own context, the timer would keep all of that alive until then.
            asyncio.get_running_loop().call_later(
                _LONGEST_SECONDS, self._showing.pop, message, None, context=Context()
            )

    def clear(self, incoming: Incoming) -> None:
        to = ReplyTo.model_validate(incoming.reply_to)
        message = incoming.place.channel, to.ts
        if message in self._showing:
            self._chores.start("clear a reaction", self._remove(*message))
        elif to.ts and self._may_be_left_over(to) and self._has_room(self._guesses):
            self._guesses += 1
            self._chores.start("clear a reaction", self._remove_left_over(*message))

    def _may_be_left_over(self, to: ReplyTo) -> bool:
        """A process that has died may have reacted: this one before a restart, or a replica."""
        return to.heard < max(self._started, time.time() - _TAKEOVER_SECONDS)

    def _has_room(self, in_hand: int) -> bool:
        return in_hand < _MOST_SHOWING and time.monotonic() >= self._paused_until

    async def _add(self, channel: str, ts: str) -> None:
        try:
            await self._call("reactions.add", channel, ts)
        except DeliveryError as error:
            logger.debug("No sign of progress: %s", error)

    async def _remove(self, channel: str, ts: str) -> None:
        try:
            if adding := self._showing.get((channel, ts)):
                await adding
            with suppress(CannotPost, Gone):
                await patiently(lambda: self._call("reactions.remove", channel, ts))
        finally:
            self._showing.pop((channel, ts), None)

    async def _remove_left_over(self, channel: str, ts: str) -> None:
        with suppress(DeliveryError):
            await self._call("reactions.remove", channel, ts)
        self._guesses -= 1

    async def _call(self, method: str, channel: str, ts: str) -> None:
        try:
            await self._api.call(method, channel=channel, timestamp=ts, name=_REACTION)
        except RateLimited as error:
            self._paused_until = time.monotonic() + error.seconds
            raise
