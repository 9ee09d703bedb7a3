"""Tell quickly whether a thread is one of the bot's, and erase threads."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from bot.chat import Place
from bot.store import Store, queue, threads
from pitwall.shared_tasks import SharedTasks

T = TypeVar("T")

_WARM_SECONDS = 10
"""How long a thread is taken as ours unchecked; another replica may erase it meanwhile."""
_OPENING_SECONDS = 2.5
"""A message may wait this long to be recognised, and Slack wants it acknowledged within three."""


class Threads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._warm: OrderedDict[Place, float] = OrderedDict()
        self._lookups = SharedTasks()

    async def knows(self, place: Place) -> bool:
        """Callers who ask about one thread resume in the order in which they asked."""
        if not place.thread:
            return False
        if place not in self._lookups and self._warm.get(place, 0) > time.monotonic():
            return True
        return await self._lookups.get(place, lambda: self._look_up(place))

    def note(self, place: Place) -> None:
        """Take a thread as ours, even before the store has it."""
        now = time.monotonic()
        self._warm[place] = now + _WARM_SECONDS
        self._warm.move_to_end(place)
        while next(iter(self._warm.values())) < now:
            self._warm.popitem(last=False)

    def reset(self) -> None:
        self._warm.clear()

    async def erase(self, work: Callable[[Connection], T]) -> T:
        """Run a transaction that deletes threads, and leave no trace of them."""
        result = await self._store.transact(work, patience=20)
        self.reset()
        await self._store.scrub()
        return result

    async def await_openings(self, place: Place) -> None:
        """Wait for the answers that are starting a thread in this channel right now.

        A platform tells us which thread it made only after people can write in it.
        """
        deadline = time.monotonic() + _OPENING_SECONDS
        opening = partial(queue.opening, place=place)
        awaited = await self._store.transact(opening)
        while awaited and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
            awaited &= await self._store.transact(opening)

    async def _look_up(self, place: Place) -> bool:
        def look(connection: Connection) -> bool | None:
            # In this order, a thread that is opened between the two reads is not missed.
            opening = queue.opening(connection, place)
            return threads.exists(connection, place) or (None if opening else False)

        known = await self._store.transact(look, patience=20, urgent=True)
        if known is None:
            await self.await_openings(place)
            known = await self._store.transact(look, patience=20, urgent=True)
        if known:
            self.note(place)
        return bool(known)
