"""Show that a question was heard, when its answer is not instant and the bot is not busy."""

import asyncio
from collections.abc import Mapping
from functools import partial

from bot.background import cancel, survive
from bot.chat import Incoming, Platform
from bot.lease import Lease
from bot.store import Store, queue

_DELAY = 0.2
"""An answer that is ready sooner needs no sign."""
_LONGEST_SHOW = 2
CALM_QUEUE = 30


class Progress:
    def __init__(self, store: Store, lease: Lease, platforms: Mapping[str, Platform]) -> None:
        self.queue_length = 0
        """As last seen."""
        self._store = store
        self._lease = lease
        self._platforms = platforms
        self._signs: dict[int, asyncio.Task[None]] = {}
        self._showing: set[int] = set()

    def begin(self, question: int, incoming: Incoming) -> None:
        # No answer may follow, and only a message ends Discord's typing.
        if not incoming.addressed or incoming.command:
            return
        if question not in self._signs and max(self.queue_length, len(self._signs)) < CALM_QUEUE:
            sign = asyncio.create_task(self._show(question, incoming))
            sign.add_done_callback(lambda _: self._end(question))
            self._signs[question] = sign

    async def settle(self, question: int) -> None:
        """Call off a sign, or let it land, so that it cannot come after the answer."""
        if sign := self._signs.get(question):
            if question in self._showing:
                await asyncio.wait([sign], timeout=_LONGEST_SHOW)
            await cancel([sign])

    async def close(self) -> None:
        await cancel(self._signs.values())

    async def _show(self, question: int, incoming: Incoming) -> None:
        await asyncio.sleep(_DELAY)
        if self.queue_length < CALM_QUEUE:
            await survive("A sign of progress", self._take_and_show(question, incoming))

    async def _take_and_show(self, question: int, incoming: Incoming) -> None:
        take = partial(queue.take_progress, question=question, owner=self._lease.owner)
        # Cancelling in mid-transaction would cost a connection.
        self._showing.add(question)
        if await self._store.transact(take, patience=0):
            await self._platforms[incoming.place.platform].show_progress(incoming)

    def _end(self, question: int) -> None:
        del self._signs[question]
        self._showing.discard(question)
