"""A race as every channel hears it: worked out once, and worded once for each language."""

import asyncio
from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime, timedelta

from pitwall.archive.track.live_race import LiveRace
from pitwall.cards.reply import Card, Reply
from pitwall.cards.wording import Wording
from pitwall.f1.model import Race
from pitwall.f1.track.events import Event, events
from pitwall.f1.track.rows import Recording, TrackSession
from pitwall.f1.track.standing import QUIET, standing
from pitwall.shared_tasks import Once
from pitwall.subjects.live import view
from pitwall.subjects.live.commentary import comment, summary
from pitwall.subjects.live.facts import OnTrack
from pitwall.tools.track import session_title

_BOARD_SHARED_SECONDS = 10
"""Channels whose order is edited within this span get the same one."""


class Show:
    """Of a race that is over."""

    def __init__(self, race: Race, session: TrackSession) -> None:
        self.race = race
        self.session = session
        self.recording = Recording()
        self.events: Sequence[Event] = ()
        self._words: dict[tuple[object, str], str] = {}
        self._boards, self._boards_span = Once(), 0.0

    async def take(self, recording: Recording) -> None:
        self.recording, self.events = recording, await asyncio.to_thread(events, recording)

    def title(self, say: Wording) -> str:
        return session_title(self.race.season, self.race.name, self.session, say)

    def instant(self, now: datetime, behind: float) -> datetime:
        return now - timedelta(seconds=behind)

    def due(self, now: datetime, behind: float) -> Sequence[Event]:
        reached = bisect_right(self.events, self.instant(now, behind), key=lambda event: event.at)
        return self.events[:reached]

    def is_quiet(self, now: datetime, behind: float) -> bool:
        return False

    def words(self, event: Event, say: Wording) -> str:
        if (key := (event, say.language)) not in self._words:
            self._words[key] = comment(event, self.recording, say)
        return self._words[key]

    def summed_up(self, old: Sequence[Event], say: Wording) -> str:
        if (key := ((*old,), say.language)) not in self._words:
            self._words[key] = summary(old, self.recording, say)
        return self._words[key]

    async def board(self, now: datetime, behind: float, say: Wording) -> Reply | None:
        """Return the lap, the order, gaps and tyres."""
        if (span := now.timestamp() // _BOARD_SHARED_SECONDS) != self._boards_span:
            self._boards, self._boards_span = Once(), span
        instant = self.instant(now, behind)
        return await self._boards.get((behind, say.language), lambda: self._board(instant, say))

    async def _board(self, instant: datetime, say: Wording) -> Reply | None:
        recording = await self._with_gaps()
        now = await asyncio.to_thread(standing, recording, instant)
        if not now.runners:
            return None
        table = view.table([OnTrack.of(runner, recording) for runner in now.runners], say)
        card = Card(say("live.order"), table, source=say("source.openf1"))
        lead = view.heading(self.title(say), now.lap, now.phase, say)
        return Reply(lead, (card,), language=say.language, rests_on=self.race.key)

    async def _with_gaps(self) -> Recording:
        return self.recording


class LiveShow(Show):
    def __init__(self, live: LiveRace) -> None:
        super().__init__(live.race, live.session)
        self.live = live
        self._revision = -1
        self._known_until = live.known_until
        self._refreshing = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._refreshing:
            revision, known_until = self.live.revision, self.live.known_until
            if self._revision != revision:
                await self.take(await self.live.recording(gaps=False))
            self._revision, self._known_until = revision, known_until

    def instant(self, now: datetime, behind: float) -> datetime:
        """Time stands still while rows may be missing: a flicker would pass for a new leader."""
        limits = (self.live.instant(now, behind), self._known_until, self.live.known_until)
        return min(filter(None, limits))

    def is_quiet(self, now: datetime, behind: float) -> bool:
        heard = min(self.live.heard, self.live.known_until or self.live.heard)
        return not self.live.flag and now - timedelta(seconds=behind) - heard > QUIET

    async def _with_gaps(self) -> Recording:
        return await self.live.recording()
