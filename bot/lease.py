"""This process's right to the questions that it has claimed.

Each replica counts heartbeats in the store and watches the others' counts. No clocks are
compared, and time without the database is held against nobody.
"""

import asyncio
import logging
import secrets
import time
from functools import partial

from bot.background import survive
from bot.store import Store, replicas

log = logging.getLogger(__name__)

LEASE_SECONDS = 10.0


class Lease:
    def __init__(self, store: Store, seconds: float = LEASE_SECONDS) -> None:
        self.owner = secrets.token_hex(8)
        self._store = store
        self._seconds = seconds
        self._renewed = float("-inf")
        self._beaten = asyncio.Event()
        self._watched: dict[tuple[str, int], float] = {}

    @property
    def valid(self) -> bool:
        """Whether it is too soon for another replica to have given this one up for dead."""
        return time.monotonic() - self._renewed < self._seconds * 0.7

    async def holds(self, owner: str) -> bool:
        """Tell whether a claim made as `owner` still stands, waiting for the store if need be."""
        while not self.valid:
            self._beaten.clear()
            await self._beaten.wait()
        return owner == self.owner

    async def acquire(self) -> None:
        started = time.monotonic()
        await self._store.transact(partial(replicas.join, replica=self.owner), urgent=True)
        self._renewed = started

    async def keep(self) -> None:
        while True:
            await survive("The heartbeat", self._beat())
            await asyncio.sleep(self._seconds / 10)

    async def give_up(self) -> None:
        await self._store.transact(partial(replicas.leave, replica=self.owner), patience=1)

    async def _beat(self) -> None:
        watched, self._watched = self._watched, {}
        started = time.monotonic()
        beat = partial(replicas.beat, replica=self.owner)
        beats = await self._store.transact(beat, patience=0, urgent=True)
        if beats.pop(self.owner, None) is None:
            log.warning("This replica was silent for too long; others took over its questions")
            self.owner = secrets.token_hex(8)
            self._renewed = float("-inf")
            await self.acquire()
        now = time.monotonic()
        if now - started > self._seconds / 2:
            # The database was slow, and may have been as slow for the others.
            watched = {}
        self._renewed = started
        self._beaten.set()
        self._watched = {seen: watched.get(seen, now) for seen in beats.items()}
        for (replica, count), since in self._watched.items():
            bury = partial(replicas.bury, replica=replica, last_beat=count)
            if now - since > self._seconds and await self._store.transact(bury, patience=0):
                log.warning("Taking over the questions of a process that stopped without warning")
