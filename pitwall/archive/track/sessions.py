"""What the tools read of OpenF1."""

import asyncio
import os
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil
from pathlib import Path
from typing import TypeVar

from pitwall.archive.official.credit import note_openf1
from pitwall.archive.official.data import OfficialData
from pitwall.archive.race_data import RaceData
from pitwall.archive.timetable import has_passed
from pitwall.archive.track import matching, shelf
from pitwall.archive.track.fetcher import Fetcher
from pitwall.archive.track.live import Listener
from pitwall.archive.track.shelf import Saved, Shelf, Speeds
from pitwall.archive.track.viewpoint import viewpoint
from pitwall.clock import Clock
from pitwall.errors import NotCovered, NotHeld, NotRunYet, PitWallError
from pitwall.f1.model import Race
from pitwall.f1.track.course import Course
from pitwall.f1.track.rows import FIRST_TRACK_SEASON, RACES, Recording, TimedLap, TrackSession
from pitwall.f1.track.trace import speed_over_distance
from pitwall.openf1.errors import Locked, Unavailable
from pitwall.openf1.limits import LOCK

T = TypeVar("T")

PATIENCE_SECONDS = 90.0
"""Long enough to wait out the minute's allowance. A bot has others to answer, and waits less."""
EXTRAS_SECONDS = 6.0
"""How long an answer that can do without OpenF1 waits for it."""
_ASK_AGAIN = timedelta(minutes=2)
_STILL_COMING = timedelta(days=1)


@dataclass(frozen=True)
class Held:
    recording: Recording
    is_whole: bool
    key: int | None = None
    instant: datetime | None = None
    """Set if the asker is watching it, live or replayed. The recording then stops there."""
    unheard: timedelta = timedelta()
    """How much further the asker has seen, while the feed is interrupted."""

    @property
    def lap(self) -> int | None:
        """The lap that the asker has reached, of a race that is still going for them."""
        course = Course.of(self.recording) if self.instant else None
        return course.lap_at(self.instant) if course and self.instant and not course.flag else None


class Sessions:
    def __init__(
        self,
        files: Shelf,
        data: RaceData,
        clock: Clock,
        fetcher: Fetcher | None = None,
        listener: Listener | None = None,
    ) -> None:
        """Offline there is no fetcher, and with no account no listener."""
        self.files = files
        self.fetcher = fetcher
        self.listener = listener
        self.patience = PATIENCE_SECONDS
        self._data = data
        self._clock = clock
        self._opened = clock.now()

    async def read(self, race: Race, session: TrackSession) -> Held:
        """Return what there is of a session, fetching it if need be, or raise the reason."""
        held = await self._as_watched(race, session) or await self.recorded(race, session)
        note_openf1()
        return held

    async def extras(
        self, race: Race, session: TrackSession = "race", fetch: bool = True
    ) -> Held | None:
        """Return a finished session for an answer that stands without it. This never fails."""
        if race.season >= FIRST_TRACK_SEASON:
            with suppress(PitWallError):
                source = self if fetch else Sessions(self.files, self._data, self._clock)
                return await source.recorded(race, session, is_needed=False)
        return None

    async def recorded(self, race: Race, session: TrackSession, is_needed: bool = True) -> Held:
        """Like `read`, but all of it, whatever the asker has seen."""
        now, details = self._clock.now(), {"race": race, "subject": _subject(session)}
        if race.season < FIRST_TRACK_SEASON:
            message = f"tyres, race control, weather and sectors start in {FIRST_TRACK_SEASON}"
            raise NotCovered(message, "track.error.too_early", first=FIRST_TRACK_SEASON, race=race)
        if (planned := matching.planned(race, session)) is None:
            raise NotHeld(f"the {race.title} has no {session}", "track.error.not_held", **details)
        saved = await asyncio.to_thread(shelf.load, self.files.session(race, session), Saved)
        if saved is None and planned.start and now < planned.start:
            message = f"the {race.title} {session} has not been run yet; it is on {planned.day}"
            raise NotRunYet(message, "track.error.not_run_yet", day=planned.day, **details)
        if saved is None or self._is_worth_asking(saved, planned.end, is_needed):
            try:
                fetch = self._fetcher().session(race, session)
                saved = await self._within(self.patience if is_needed else EXTRAS_SECONDS, fetch)
            except Unavailable:
                if saved is None or not saved.recording.cars:
                    raise
        if not saved.recording.cars:
            raise self.lacks(race, session)
        roster = await self._data.roster()
        cars = {n: matching.linked(car, roster) for n, car in saved.recording.cars.items()}
        return Held(replace(saved.recording, cars=cars), saved.is_whole, saved.key)

    def lacks(self, race: Race, session: TrackSession) -> NotCovered:
        """Return the error for a session of which OpenF1 does not have what was asked."""
        planned = matching.planned(race, session) or race.sessions[-1]
        is_recent = self._clock.now() - planned.end < _STILL_COMING
        return NotCovered(
            f"OpenF1 does not have this of the {race.title} {session}" + " yet" * is_recent,
            "track.error.not_yet" if is_recent else "track.error.missing",
            race=race,
            subject=_subject(session),
        )

    async def on_air(self, may_ask: bool = False) -> tuple[Race, TrackSession] | None:
        """Return the race that the asker is watching. Without `may_ask` this takes no time."""
        view = viewpoint()
        if view.replay:
            key, session = view.replay
            races = (await self._data.roster()).races
            return next(((race, session) for race in reversed(races) if race.key == key), None)
        if self.listener is None:
            return None
        live = self.listener.on_air
        if may_ask:
            live = await self._within(self.patience, self.listener.current())
        is_on = live and (may_ask or live.has_begun or live.start <= self._clock.now())
        return (live.race, live.session) if live and is_on else None

    async def trace(self, held: Held, lap: TimedLap) -> list[tuple[float, int]]:
        """Return a lap's speed over its distance, or nothing if that cannot be had."""
        assert held.key is not None
        kept = await asyncio.to_thread(shelf.load, self.files.speeds(held.key, lap), Speeds)
        samples = kept.samples if kept else []
        if kept is None:
            with suppress(Unavailable):
                samples = await self._within(self.patience, self._fetcher().speeds(held.key, lap))
        return speed_over_distance(lap, samples)

    async def _as_watched(self, race: Race, session: TrackSession) -> Held | None:
        view, now = viewpoint(), self._clock.now()
        if view.replay == (race.key, session):
            recording = (await self.recorded(race, session)).recording
            instant = reached = now - timedelta(seconds=view.behind)
        elif self.listener and session in RACES and abs(race.day - now.date()).days <= 2:
            live = await self._within(self.patience, self.listener.current())
            if not (live and (live.race.key, live.session) == (race.key, session)):
                return None
            recording = await live.recording()
            reached = live.instant(now, view.delay if view.replay else view.behind)
            instant = min(reached, live.known_until or reached)
        else:
            return None
        so_far = await asyncio.to_thread(recording.until, instant)
        return Held(so_far, False, instant=instant, unheard=reached - instant)

    def _is_worth_asking(self, saved: Saved, end: datetime, is_needed: bool) -> bool:
        if saved.is_whole:
            return is_needed and is_due_again(saved, end, self._clock.now())
        if is_needed:
            return saved.fetched <= self._opened or has_passed(
                _ASK_AGAIN, saved.fetched, self._clock.now()
            )
        return is_due_again(saved, end, self._clock.now())

    def _fetcher(self) -> Fetcher:
        if self.fetcher is None:
            raise Unavailable("PITWALL_OFFLINE is set", "track.error.offline")
        return self.fetcher

    async def _within(self, seconds: float, work: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(seconds):
                return await work
        except TimeoutError:
            raise Unavailable("it is still being fetched", "track.error.fetching") from None
        except Locked:
            raise Locked(await self._minutes_of_lock()) from None

    async def _minutes_of_lock(self) -> int | None:
        """Go by the calendar. None means that the lock has overrun it."""
        now = opens = self._clock.now()
        races = (await self._data.roster()).races
        for session in (
            each for race in races if race.season == now.year for each in race.sessions
        ):
            if session.start and session.start - LOCK <= opens < session.end + LOCK:
                opens = session.end + LOCK
        return ceil((opens - now).total_seconds() / 60) or None


def sessions_in(data: RaceData) -> Sessions:
    """A program's own `RaceData` holds none."""
    held = data.sessions if isinstance(data, OfficialData) else None
    return held or Sessions(Shelf(Path(os.devnull)), data, Clock())


def is_due_again(saved: Saved, end: datetime, now: datetime) -> bool:
    """A session that came incomplete is asked for less often as it ages."""
    wait = min(max((saved.fetched - end) / 4, _ASK_AGAIN), timedelta(days=30))
    return (saved.has_gaps or not saved.is_whole) and has_passed(wait, saved.fetched, now)


def _subject(session: TrackSession) -> str:
    """Return its key among the catalogues' `subject`s, where the race is the result."""
    return "grand_prix" if session == "race" else session
