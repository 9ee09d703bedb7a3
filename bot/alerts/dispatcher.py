"""Send one platform's share of the outbox, at a pace that leaves room for answers."""

import asyncio
import logging
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Any

from aiolimiter import AsyncLimiter

from bot.alerts import outbox
from bot.alerts.outbox import Alert, Claim, Message
from bot.background import rest, survive, wind_up
from bot.channels.spoilers import Spoilers
from bot.chat import CannotPost, Gone, Outgoing, Platform, TryLater
from bot.lease import Lease
from bot.store import Store, StoreUnavailable, channels
from pitwall.clock import Clock

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pace:
    posts_a_second: float
    chart_burst: int = 1000
    charts_a_minute: float = 60_000


PACES = {
    # A few hundred posts and 100 uploads a minute for a workspace.
    "slack": Pace(4, chart_burst=40, charts_a_minute=50),
    # 50 requests a second, and a debrief takes two.
    "discord": Pace(15),
}
OTHER_PACE = Pace(10)
AT_ONCE = 8
SLOW_SECONDS = 1.0
"""After this, a send that waits on its own channel's limit makes way for the next channel."""
MOST_IN_HAND = 200
POLL_SECONDS = 1.0
MAX_REFUSALS = 6
_BURST = 5
_LONGEST_PAUSE = 60


class Dispatcher:
    def __init__(
        self,
        platform: Platform,
        store: Store,
        lease: Lease,
        clock: Clock,
        spoilers: Spoilers,
        offered: Callable[[], Mapping[str, Alert]],
        serves: Callable[[str], bool],
    ) -> None:
        """`offered` gives the alerts that may be sent now, by event."""
        self._platform = platform
        self._store = store
        self._lease = lease
        self._clock = clock
        self._spoilers = spoilers
        self._offered = offered
        self._serves = serves
        pace = PACES.get(platform.name, OTHER_PACE)
        self.pace = AsyncLimiter(_BURST, _BURST / pace.posts_a_second)
        self._charts = AsyncLimiter(pace.chart_burst, 60 * pace.chart_burst / pace.charts_a_minute)
        self._jobs: dict[int, asyncio.Task[None]] = {}
        self._quick: set[int] = set()
        self._on_the_wire: set[int] = set()
        self._in_doubt = False
        self._woken = asyncio.Event()
        self._record = partial(store.transact, patience=math.inf, urgent=True)

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        try:
            while True:
                self._woken.clear()
                await survive("Claiming alerts", self._fill())
                await rest(self._woken, POLL_SECONDS)
        finally:
            await wind_up(self._jobs, self._on_the_wire)
            self._quick.clear()

    async def _fill(self) -> None:
        name = self._platform.name
        while self._lease.valid and len(self._quick) < AT_ONCE and len(self._jobs) < MOST_IN_HAND:
            owner, offered = self._lease.owner, self._offered()
            ours: dict[str, Any] = {"owner": owner, "platform": name, "but": [*self._jobs]}
            if self._in_doubt:
                await self._store.transact(partial(outbox.release, **ours), patience=0)
            may_chart = self._charts.has_capacity()
            events = [event for event, alert in offered.items() if may_chart or not alert.charted]
            take = partial(outbox.claim, **ours, events=events, now=self._clock.now())
            self._in_doubt = True
            claim = await self._store.transact(take, patience=0)
            self._in_doubt = False
            if claim is None:
                return
            if offered[claim.event].charted:
                await self._charts.acquire(min(claim.senders, _BURST))
            self._quick.add(claim.id)
            self._jobs[claim.id] = asyncio.create_task(
                survive("Sending an alert", self._see_through(claim, owner, offered[claim.event]))
            )

    async def _see_through(self, claim: Claim, owner: str, alert: Alert) -> None:
        try:
            await self._send(claim, owner, alert)
        except Gone as error:
            log.info("An alert's channel or thread is gone: %s", error, extra=_where(claim))
            place = replace(claim.channel.place, thread=claim.told.thread if claim.told else "")
            await self._record(partial(channels.erase, place=place))
            await self._put_back(claim, owner, 0)
        except (TryLater, StoreUnavailable) as error:
            log.info("An alert will be sent again: %s", error, extra=_where(claim))
            asked = error.seconds if isinstance(error, TryLater) else None
            pause = asked or min(2 ** min(claim.failures, 10), _LONGEST_PAUSE)
            await self._put_back(claim, owner, pause, failures=0 if asked else 1)
        except Exception as error:
            if isinstance(error, CannotPost):
                log.warning("An alert was refused: %s", error, extra=_where(claim))
                place, now = claim.channel.place, self._clock.now()
                await self._record(partial(outbox.note_refusal, place=place, now=now))
            else:
                log.exception("Could not send an alert", extra=_where(claim))
            # Sparingly: Discord shuts out a bot that is refused too often.
            again = claim.failures + 1 < MAX_REFUSALS
            await self._put_back(claim, owner, 15 * 4**claim.failures if again else None, 1)
        finally:
            del self._jobs[claim.id]
            self._on_the_wire.discard(claim.id)
            self._make_way(claim.id)

    async def _send(self, claim: Claim, owner: str, alert: Alert) -> None:
        place = claim.channel.place
        message = await alert.write(claim) if self._serves(place.workspace) else None
        if message is None:
            return await self._put_back(claim, owner, None)
        outgoing = await self._wrap(claim, message)
        await self.pace.acquire(min(claim.senders, _BURST))
        if not await self._lease.holds(owner):
            return None
        latest = self._offered().get(claim.event)
        overtaken = latest is None or latest.edition != alert.edition
        if overtaken or self._clock.now().timestamp() >= claim.expires:
            return await self._put_back(claim, owner, 0)
        self._on_the_wire.add(claim.id)
        slow = asyncio.get_running_loop().call_later(SLOW_SECONDS, self._make_way, claim.id)
        try:
            where = await self._platform.post(replace(place, thread=message.thread), outgoing)
        finally:
            slow.cancel()
        now = self._clock.now()
        await self._record(
            partial(outbox.mark_sent, claim=claim, message=message, where=where, now=now)
        )
        log.info("Sent an alert", extra=_where(claim))
        return None

    async def _wrap(self, claim: Claim, message: Message) -> Outgoing:
        return replace(
            await self._spoilers.wrap(claim.channel.place, message.reply),
            heading=message.heading,
            ping=message.ping,
            open_thread=message.opens_thread,
            key=claim.event,
            may_be_sent=claim.failures > 0,
        )

    async def _put_back(
        self, claim: Claim, owner: str, seconds: float | None, failures: int = 0
    ) -> None:
        due = None if seconds is None else self._clock.now() + timedelta(seconds=seconds)
        await self._record(
            partial(outbox.put_back, claim=claim, owner=owner, due=due, failures=failures)
        )

    def _make_way(self, row: int) -> None:
        self._quick.discard(row)
        self.wake()


def _where(claim: Claim) -> dict[str, str]:
    place = claim.channel.place
    return {
        "alert": claim.event,
        "platform": place.platform,
        "workspace": place.workspace,
        "channel": place.channel,
    }
