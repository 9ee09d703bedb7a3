"""A reaction on a question while it waits for its answer."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic

from bot.chat import CannotPost, DeliveryError, Gone
from bot.platforms.slack.api import Api, RateLimited
from bot.platforms.slack.chores import Chores, patiently

logger = logging.getLogger(__name__)

_REACTION = "eyes"
# Slack removes about 20 reactions a minute, so more than this could not be cleared promptly.
_MOST_SHOWING = 20
_FORGET_SECONDS = 120


class Progress:
    def __init__(self, api: Api, chores: Chores) -> None:
        self._api = api
        self._chores = chores
        self._showing: dict[tuple[str, str], tuple[float, asyncio.Task[None]]] = {}
        self._paused_until = 0.0

    def show(self, channel: str, ts: str) -> None:
        now = monotonic()
        if len(self._showing) >= _MOST_SHOWING:
            # Another replica may have answered some, and then nothing here clears them.
            for key, (since, _) in list(self._showing.items()):
                if now - since > _FORGET_SECONDS:
                    del self._showing[key]
                    self.clear(*key, unless_unknown=False)
        if now < self._paused_until or len(self._showing) >= _MOST_SHOWING:
            return
        if (channel, ts) not in self._showing:
            self._showing[channel, ts] = now, self._chores.start("react", self._add(channel, ts))

    def clear(self, channel: str, ts: str, *, unless_unknown: bool = True) -> None:
        if (channel, ts) in self._showing or not unless_unknown:
            self._chores.start("clear a reaction", self._remove(channel, ts))

    async def _add(self, channel: str, ts: str) -> None:
        try:
            await self._call("reactions.add", channel, ts)
        except DeliveryError as error:
            logger.debug("No sign of progress: %s", error)

    async def _remove(self, channel: str, ts: str) -> None:
        try:
            if showing := self._showing.get((channel, ts)):
                await showing[1]
            with suppress(CannotPost, Gone):
                await patiently(lambda: self._call("reactions.remove", channel, ts))
        finally:
            self._showing.pop((channel, ts), None)

    async def _call(self, method: str, channel: str, ts: str) -> None:
        try:
            await self._api.call(method, channel=channel, timestamp=ts, name=_REACTION)
        except RateLimited as error:
            self._paused_until = monotonic() + error.seconds
            raise
