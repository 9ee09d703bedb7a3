"""Claim questions from the store as there is room for them, and see each one through."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection
from structlog.contextvars import bind_contextvars

from bot.background import LAST_SENDS_SECONDS, cancel, rest, running, survive
from bot.conversation import Conversation
from bot.courier import Courier
from bot.lease import Lease
from bot.progress import Progress
from bot.store import Store, StoreUnavailable, queue
from bot.store.queue import Claim, Lane
from pitwall.fair_lock import take_turns_as

log = logging.getLogger(__name__)

_QUICK_LANE = 8
_QUICK_SECONDS = 0.25
"""After this, a question that waits on Jolpica or a platform stops taking up the quick lane."""
_SPARE_ONE_IN = 8
"""Of the model's lane, so that a workspace need not wait for another's turns to end."""
_POLL_SECONDS = 0.5
"""How soon work that another replica stored or gave back is noticed."""


class Worker:
    def __init__(
        self,
        store: Store,
        lease: Lease,
        conversation: Conversation,
        courier: Courier,
        progress: Progress,
        platforms: Collection[str],
        model_concurrency: int,
        occupied: Callable[[], Collection[str]] = tuple,
    ) -> None:
        """`occupied` gives the users who wait for a chart. Starting on more of their questions
        would answer none sooner, and take the processor from other people's.
        """
        self._occupied = occupied
        self._store = store
        self._lease = lease
        self._conversation = conversation
        self._courier = courier
        self._progress = progress
        self._platforms = platforms
        self._model_concurrency = model_concurrency
        self._jobs: dict[asyncio.Task[None], Claim] = {}
        self._lanes: dict[Lane, set[int]] = {"quick": set(), "model": set(), "suspect": set()}
        self._woken = asyncio.Event()
        self._next_sweep = 0.0
        self.claimed = 0

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    def wake(self) -> None:
        self._woken.set()

    async def run(self, stop: asyncio.Event) -> None:
        async with running(stop.wait()) as stopping:
            stopping.add_done_callback(lambda _: self.wake())
            while not stop.is_set():
                await self._round()
                await rest(self._woken, _POLL_SECONDS)

    async def drain(self) -> None:
        """Answer what is in the queue now. Later questions are left to other replicas."""
        last = await self._store.transact(queue.newest)
        while True:
            idle = self._lease.valid and not self._jobs
            await self._round(last)
            if idle and not self._jobs:
                return
            await rest(self._woken, _POLL_SECONDS)

    async def close(self) -> None:
        """Drop the questions in hand, but give answers that are on the wire a moment to land."""
        self._courier.stop()
        deadline = time.monotonic() + LAST_SENDS_SECONDS
        while self._courier.sending and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await cancel(self._jobs)
        await self._progress.close()

    async def _round(self, last: int | None = None) -> None:
        self._woken.clear()
        # The heartbeat reports an absent store.
        if self._lease.valid:
            await survive("Claiming questions", self._claim(last))

    async def _claim(self, last: int | None) -> None:
        owner = self._lease.owner
        quick_room = _QUICK_LANE - len(self._lanes["quick"])
        model_room = self._model_concurrency - len(self._lanes["model"] | self._lanes["suspect"])
        suspect_room = int(model_room > 0 and not self._lanes["suspect"])
        sweep = time.monotonic() > self._next_sweep
        if sweep:
            self._next_sweep = time.monotonic() + _POLL_SECONDS
        elif not quick_room:
            return
        in_hand = [claim.id for claim in self._jobs.values()] if sweep else []

        occupied = self._occupied()

        def take(connection: Connection) -> list[Claim]:
            claim = partial(queue.claim, connection, owner, self._platforms, last)
            suspects = []
            if sweep:
                # A question dropped during an outage of the store would otherwise stay ours.
                queue.release(connection, owner, but=in_hand)
                self._progress.queue_length = queue.length(connection)
                suspects = claim("suspect", suspect_room)
            quick = claim("quick", quick_room, but=occupied)
            # A model's turn takes many times the processor of a direct answer. While the quick
            # lane has a backlog, the model's lane only trickles.
            room = model_room - len(suspects)
            if len(quick) == quick_room:
                room = min(room, int(sweep))
            spare = self._model_concurrency // _SPARE_ONE_IN
            usual = claim("model", min(room, model_room - len(suspects) - spare))
            is_full = len(suspects) + len(usual) + spare >= model_room
            spared = claim("model", room - len(usual), spare=True) if is_full else []
            return suspects + quick + usual + spared

        with suppress(StoreUnavailable):
            for claim in await self._store.transact(take, patience=0):
                self._start(claim)

    def _start(self, claim: Claim) -> None:
        self.claimed += 1
        self._lanes[claim.lane].add(claim.id)
        job = asyncio.create_task(survive("Answering", self._see_through(claim)))
        self._jobs[job] = claim
        job.add_done_callback(self._end)

    async def _see_through(self, claim: Claim) -> None:
        place = claim.incoming.place
        bind_contextvars(
            question=claim.id,
            platform=place.platform,
            workspace=place.workspace,
            channel=place.channel,
        )
        take_turns_as(place.workspace, claim.incoming.speaker)
        if claim.lane == "quick":
            asyncio.get_running_loop().call_later(_QUICK_SECONDS, self._leave, "quick", claim.id)
        if not claim.refusal and not claim.answer:
            self._progress.begin(claim.id, claim.incoming)
        if response := await self._conversation.respond(claim):
            if claim.lane != "quick" or self._courier.is_crowded(place):
                self._leave(claim.lane, claim.id)
            await self._progress.settle(claim.id)
            await self._courier.deliver(claim, response)

    def _leave(self, lane: Lane, question: int) -> None:
        if question in self._lanes[lane]:
            self._lanes[lane].remove(question)
            self.wake()

    def _end(self, job: asyncio.Task[None]) -> None:
        claim = self._jobs.pop(job)
        self._lanes[claim.lane].discard(claim.id)
        self.wake()
