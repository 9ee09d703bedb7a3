"""Tell races into one platform's threads, each channel in its turn."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from aiolimiter import AsyncLimiter
from sqlalchemy import Connection

from bot.background import rest, survive, wind_up
from bot.channels.spoilers import Spoilers
from bot.chat import CannotPost, Editor, Gone, Outgoing, Platform, TryLater
from bot.lease import Lease
from bot.live import posts
from bot.live.show import Show
from bot.live.shows import Shows
from bot.store import Store, StoreUnavailable, broadcasts
from bot.store.broadcasts import Broadcast
from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording
from pitwall.clock import Clock
from pitwall.errors import PitWallError

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
CLAIM_SECONDS = 2.0
CHANNEL_SECONDS = 1.0
"""Both platforms take about one message a second in a channel."""
BOARD_EVERY = timedelta(seconds=30)
EDITS_A_MINUTE = {"slack": 40}
"""Slack allows a workspace about 50. Discord counts an edit like any request."""
AT_ONCE = 24
MAX_REFUSALS = 3

_ROUND_SECONDS = 5
"""If serving every channel once takes longer, a post tells all that is waiting."""
_TAKEOVER_SECONDS = 5
"""A row that is older than this when it is claimed may have had another owner."""
_LONGEST_PAUSE = 30
_MOST_SENDERS = 5


@dataclass
class _Feed:
    row: Broadcast
    show: Show | None
    board_due: datetime
    board: Reply | None = None
    not_before: float = 0
    failures: int = 0
    refusals: int = 0
    may_edit: bool = True
    is_inherited: bool = False
    """Its last owner may have had a post on the wire."""
    unsent: posts.Post | None = None
    """It is tried again as it was, so that the platform can tell if it has it already."""


class Broadcaster:
    def __init__(
        self,
        platform: Platform,
        store: Store,
        lease: Lease,
        clock: Clock,
        shows: Shows,
        spoilers: Spoilers,
        pace: AsyncLimiter,
        serves: Callable[[str], bool],
        on_replay: Callable[[], None],
    ) -> None:
        """`pace` is shared with the alerts, so that together they leave room for answers.

        `on_replay` is called once a replay has a thread, or has ended.
        """
        self._on_replay = on_replay
        self._platform = platform
        self._store = store
        self._lease = lease
        self._clock = clock
        self._shows = shows
        self._spoilers = spoilers
        self._pace = pace
        self._serves = serves
        edits = EDITS_A_MINUTE.get(platform.name)
        self._edits = AsyncLimiter(_MOST_SENDERS, 60 * _MOST_SENDERS / edits) if edits else pace
        self._feeds: dict[int, _Feed] = {}
        """Whoever was served longest ago is first."""
        self._jobs: dict[int, asyncio.Task[None]] = {}
        self._on_the_wire: set[int] = set()
        self._senders = 1
        self._claimed: tuple[float, bool] = (-math.inf, False)
        self._woken = asyncio.Event()
        self._record = partial(store.transact, patience=math.inf, urgent=True)

    def wake(self, claim: bool = False) -> None:
        if claim:
            self._claimed = (-math.inf, False)
        self._woken.set()

    async def run(self) -> None:
        try:
            while True:
                self._woken.clear()
                await survive("Following a race", self._step())
                await rest(self._woken, TICK_SECONDS if self._feeds else CLAIM_SECONDS)
        finally:
            await wind_up(self._jobs, self._on_the_wire)

    async def _step(self) -> None:
        live, now = await self._shows.live(), self._clock.now()
        due = live.due(now, 0) if live else ()
        is_stale = any(one.kind == "finish" and now - one.at > posts.STALE for one in due)
        opens = bool(due) and not is_stale
        if time.monotonic() - self._claimed[0] > CLAIM_SECONDS or opens != self._claimed[1]:
            self._claimed = time.monotonic(), opens
            await self._claim(live, opens, now)
        free = [
            feed
            for id, feed in self._feeds.items()
            if id not in self._jobs and feed.not_before <= time.monotonic()
        ]
        for feed in free:
            if len(self._jobs) >= AT_ONCE or not self._lease.valid:
                return
            if feed.show is None:
                self._start(feed, self._load)
            elif posts.is_owed(feed.row, feed.show, now):
                self._start(feed, self._tell)
        # The order is for when no news is waiting.
        stale = [f for f in free if f.row.id not in self._jobs and f.row.thread is not None]
        oldest = min(stale, key=lambda feed: feed.board_due, default=None)
        has_room = self._edits.has_capacity(self._senders) and self._pace.has_capacity(
            _MOST_SENDERS / 2
        )
        if oldest and oldest.board_due <= now and has_room:
            self._start(oldest, self._show_order)

    async def _claim(self, live: Show | None, opens: bool, now: datetime) -> None:
        name, owner, held = self._platform.name, self._lease.owner, {*self._feeds}
        following = (live.race.key, live.session) if live else None

        def claim(connection: Connection) -> broadcasts.Claimed:
            if following and opens:
                broadcasts.open_live(connection, name, *following, now)
            return broadcasts.claim(connection, owner, name, following, held, now)

        claimed = await self._store.transact(claim, patience=0)
        self._senders = min(claimed.senders, _MOST_SENDERS)
        self._feeds = {id: feed for id, feed in self._feeds.items() if id in claimed.ids}
        for row in claimed.new:
            # Whoever had it before may have edited it a moment ago.
            due = now + BOARD_EVERY if row.board else now
            self._feeds[row.id] = _Feed(row, live if row.replay_behind is None else None, due)
            is_old = now.timestamp() - row.opened > _TAKEOVER_SECONDS
            self._feeds[row.id].is_inherited = is_old or row.thread is not None

    def _start(self, feed: _Feed, work: Callable[[_Feed], Awaitable[None]]) -> None:
        id = feed.row.id
        self._feeds[id] = self._feeds.pop(id)
        self._jobs[id] = asyncio.create_task(
            survive("Telling a race", self._see_through(feed, work))
        )

    async def _see_through(self, feed: _Feed, work: Callable[[_Feed], Awaitable[None]]) -> None:
        place = feed.row.place
        where = {"platform": place.platform, "workspace": place.workspace, "channel": place.channel}
        try:
            await (work if self._serves(place.workspace) else self._end)(feed)
        except Gone as error:
            log.info("A race's channel or thread is gone: %s", error, extra=where)
            await self._end(feed)
        except (TryLater, StoreUnavailable, PitWallError) as error:
            log.info("A race's post will be tried again: %s", error, extra=where)
            asked = error.seconds if isinstance(error, TryLater) else None
            feed.failures += not asked
            feed.not_before = time.monotonic() + (
                asked or min(2 ** min(feed.failures - 1, 10), _LONGEST_PAUSE)
            )
        except Exception as error:
            log.warning(
                "A race's post failed: %s",
                error,
                extra=where,
                exc_info=not isinstance(error, CannotPost),
            )
            # Sparingly: Discord shuts out a bot that is refused too often.
            feed.refusals += 1
            feed.not_before = time.monotonic() + _LONGEST_PAUSE * feed.refusals
            if feed.refusals >= MAX_REFUSALS:
                await self._end(feed)
        finally:
            del self._jobs[feed.row.id]
            self._on_the_wire.discard(feed.row.id)
            self.wake()

    async def _load(self, feed: _Feed) -> None:
        feed.show = await self._shows.replay(feed.row.race, feed.row.session)

    async def _tell(self, feed: _Feed) -> None:
        await self._pace.acquire(self._senders)
        show, now = feed.show, self._clock.now()
        if not (show and (row := await self._reload(feed)) and posts.is_owed(row, show, now)):
            return
        if row.thread is None:
            outgoing, turn = posts.opening(row, show)
            self._on_the_wire.add(row.id)
            opening = replace(outgoing, may_be_sent=feed.is_inherited)
            thread = await self._platform.post(row.place, opening)
            feed.row = replace(row, thread=thread.thread)
            await self._record(partial(broadcasts.record_opening, row=feed.row, turn=turn, now=now))
            if row.replay_behind is not None:
                self._on_replay()
        elif post := feed.unsent or posts.next_post(row, show, now, together=self._is_crowded()):
            feed.unsent = post
            outgoing = await self._wrapped(row, post.reply, " ".join(post.keys))
            outgoing = replace(outgoing, may_be_sent=feed.is_inherited)
            self._on_the_wire.add(row.id)
            await self._platform.post(row.place, outgoing)
            feed.unsent, feed.is_inherited = None, False
            feed.row = replace(row, told=(*row.told, *post.keys))
            await self._record(partial(broadcasts.record, row=feed.row))
        feed.failures = feed.refusals = 0
        feed.not_before = time.monotonic() + CHANNEL_SECONDS

    async def _show_order(self, feed: _Feed) -> None:
        show, now = feed.show, self._clock.now()
        feed.board_due = now + BOARD_EVERY
        if not (show and (row := await self._reload(feed))):
            return
        board = await show.board(now, row.behind, wording(row.channel.speaks))
        if board and board != feed.board and isinstance(self._platform, Editor) and feed.may_edit:
            await (self._edits if row.board else self._pace).acquire(self._senders)
            outgoing = await self._wrapped(row, board, "order")
            outgoing = replace(outgoing, may_be_sent=feed.is_inherited)
            self._on_the_wire.add(row.id)
            try:
                message = await self._platform.show(row.place, outgoing, row.board)
            except CannotPost as error:  # Someone has deleted it, and the posts go on.
                log.info("The order is no longer shown: %s", error)
                feed.may_edit = False
                return
            feed.row, feed.board = replace(row, board=message), board
            feed.board_due = self._clock.now() + BOARD_EVERY
            if not row.board:
                await self._record(partial(broadcasts.record, row=feed.row))
                feed.not_before = time.monotonic() + CHANNEL_SECONDS
        is_played_out = len(show.due(now, row.behind)) == len(show.events)
        if row.replay_behind is not None and is_played_out and not posts.is_owed(row, show, now):
            await self._end(feed)

    async def _reload(self, feed: _Feed) -> Broadcast | None:
        """It may have been stopped, its channel's settings changed, or another replica given it."""
        owner = self._lease.owner
        row = await self._store.transact(partial(broadcasts.reload, id=feed.row.id, owner=owner))
        if row is None or not await self._lease.holds(owner):
            self._feeds.pop(feed.row.id, None)
            return None
        feed.row = row
        return row

    async def _wrapped(self, row: Broadcast, reply: Reply, key: str) -> Outgoing:
        hides = row.channel.spoilers
        outgoing = await self._spoilers.wrap(row.place, reply) if hides else Outgoing(reply)
        return replace(outgoing, key=f"{row.id} {key}")

    async def _end(self, feed: _Feed) -> None:
        await self._record(partial(broadcasts.end, id=feed.row.id))
        self._feeds.pop(feed.row.id, None)
        self._on_replay()

    def _is_crowded(self) -> bool:
        a_second = self._pace.max_rate / self._pace.time_period / self._senders
        return len(self._feeds) > a_second * _ROUND_SECONDS
