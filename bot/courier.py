"""Send an answer, wait out a platform's trouble, and record that it went."""

import asyncio
import logging
import math
import random
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.apology import apologise
from bot.channels import Channels
from bot.chat import CannotPost, Gone, Outgoing, Place, Platform, TryLater
from bot.conversation import Response
from bot.lease import Lease
from bot.metrics import Metrics
from bot.store import Store, StoreUnavailable, queue
from bot.store.queue import Claim
from pitwall.clock import Clock

log = logging.getLogger(__name__)

_SENDS_TO_A_CHANNEL = 4
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 15
GIVE_UP_HOURS = 6


@dataclass
class _Gate:
    """The way into one channel. A rate limit shuts it for all who wait there, and nobody else."""

    sends: asyncio.Semaphore = field(
        default_factory=partial(asyncio.Semaphore, _SENDS_TO_A_CHANNEL)
    )
    opens: float = 0

    async def wait(self) -> None:
        while (seconds := self.opens - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(seconds)


class Courier:
    def __init__(
        self,
        store: Store,
        lease: Lease,
        platforms: Mapping[str, Platform],
        alerts: Channels,
        clock: Clock,
        metrics: Metrics,
    ) -> None:
        """`alerts` is the released name for the channels, which an `Alerts` can stand in for."""
        self.sending = 0
        """How many answers have left, or are leaving, and are not yet recorded."""
        self._stopped = False
        self._store = store
        self._lease = lease
        self._platforms = platforms
        self._channels = alerts
        self._clock = clock
        self._metrics = metrics
        self._gates: WeakValueDictionary[tuple[str, ...], _Gate] = WeakValueDictionary()

    def stop(self) -> None:
        """Begin no more sends."""
        self._stopped = True

    def is_crowded(self, place: Place) -> bool:
        """Tell whether an answer for this channel would have to wait."""
        gate = self._gate(place)
        return gate.sends.locked() or gate.opens > time.monotonic()

    async def deliver(self, claim: Claim, response: Response) -> None:
        if not (response.reply.lead or claim.incoming.addressed):
            await self._finish(claim, claim.incoming.place, response.turn)
            self._metrics.silences.labels(claim.incoming.place.platform).inc()
            return
        try:
            outgoing = await self._channels.outgoing(claim.incoming.place, response.reply)
            await self._persist(claim, response, outgoing)
        except StoreUnavailable:
            raise  # The answer is claimed again once the store is back.
        except Exception:
            sorry = Response(
                apologise("Could not send an answer", response.reply.language), "error"
            )
            if not claim.incoming.addressed:
                await self._finish(claim)
                return
            try:
                await self._persist(claim, sorry, Outgoing(sorry.reply))
            except Exception:
                log.exception("Could not send the apology either")
                await self._finish(claim)

    async def _persist(self, claim: Claim, response: Response, outgoing: Outgoing) -> None:
        place = claim.incoming.place
        outgoing = replace(
            outgoing,
            may_be_sent=claim.answer is not None,
            private=bool(claim.incoming.command) or claim.refusal == "too_often",
        )
        gate, pause = self._gate(place), _FIRST_PAUSE
        while True:
            try:
                async with gate.sends:
                    return await self._send_through(gate, claim, response, outgoing)
            except (TryLater, CannotPost, Gone) as error:
                self._metrics.delivery_failures.labels(place.platform, type(error).__name__).inc()
                if not isinstance(error, TryLater) or self._age(claim) > GIVE_UP_HOURS * 3600:
                    log.warning("An answer could not be delivered: %s", error)
                    return await self._finish(claim)
                log.info("An answer will be sent again: %s", error)
                if error.seconds:
                    gate.opens = max(gate.opens, time.monotonic() + error.seconds)
                    continue
            await asyncio.sleep(pause * random.uniform(0.75, 1))
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _send_through(
        self, gate: _Gate, claim: Claim, response: Response, outgoing: Outgoing
    ) -> None:
        await gate.wait()
        if not await self._lease.holds(claim.owner) or self._stopped:
            return
        platform = self._platforms[claim.incoming.place.platform]
        self.sending += 1
        try:
            thread = await self._hand_over(platform, claim, outgoing)
            seconds = self._age(claim)
            await self._finish(claim, thread, response.turn)
        finally:
            self.sending -= 1
        if response.route == "command":
            return
        self._metrics.answers.labels(platform.name, response.route).inc()
        self._metrics.latency.labels(response.route).observe(seconds)
        log.info("Answered", extra={"route": response.route, "seconds": round(seconds, 3)})

    async def _hand_over(self, platform: Platform, claim: Claim, outgoing: Outgoing) -> Place:
        if not claim.incoming.opens_thread:
            return await platform.deliver(claim.incoming, outgoing)
        await self._store.transact(partial(queue.mark_opening, claim=claim, on_the_wire=True))
        try:
            return await platform.deliver(claim.incoming, outgoing)
        except TryLater:
            await self._store.transact(partial(queue.mark_opening, claim=claim, on_the_wire=False))
            raise

    async def _finish(
        self, claim: Claim, thread: Place | None = None, turn: str | None = None
    ) -> None:
        now = self._clock.now().timestamp()
        finish = partial(queue.finish, claim=claim, place=thread, turn=turn, now=now)
        # Urgent: until this is written, a crash would send the answer twice.
        await self._store.transact(finish, patience=math.inf, urgent=True)

    def _gate(self, place: Place) -> _Gate:
        return self._gates.setdefault((place.platform, place.workspace, place.channel), _Gate())

    def _age(self, claim: Claim) -> float:
        return max(0, self._clock.now().timestamp() - claim.received)
