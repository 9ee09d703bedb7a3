"""Fetch a session from OpenF1, check it, and keep it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from pitwall.archive.race_data import RaceData
from pitwall.archive.timetable import has_passed
from pitwall.archive.track import matching, shelf
from pitwall.archive.track.shelf import Listing, Saved, Shelf, Speeds
from pitwall.clock import Clock
from pitwall.errors import PitWallError
from pitwall.f1.model import Race
from pitwall.f1.track.completeness import has_gaps, is_whole
from pitwall.f1.track.rows import RACES, Recording, Row, TimedLap, TrackSession, key_of
from pitwall.f1.track.trace import Sample, speed_over_distance
from pitwall.openf1.errors import Unavailable
from pitwall.shared_tasks import SharedTasks

if TYPE_CHECKING:
    from pitwall.openf1.client import OpenF1Client

log = logging.getLogger(__name__)

Connect = Callable[[], Awaitable["OpenF1Client"]]

_RELIST = timedelta(minutes=10)
_RESULT_DUE = timedelta(hours=3)
"""Until this long after its end, a session with no result yet is not taken for whole."""


class Fetcher:
    """Each call raises `Unavailable` if OpenF1 cannot answer it."""

    def __init__(self, files: Shelf, data: RaceData, clock: Clock, connect: Connect) -> None:
        self.connect = connect
        self.tasks = SharedTasks()
        self._files = files
        self._data = data
        self._clock = clock

    async def listed(
        self, race: Race, session: TrackSession, *, background: bool = False, fresh: bool = False
    ) -> tuple[int, datetime] | None:
        """Return a session's key and start. `fresh` rereads a list that has it, as times move."""
        path = self._files.listing(race.season)
        held = await asyncio.to_thread(shelf.load, path, Listing)
        found = matching.find(held.sessions, race, session) if held else None
        if held and (
            (found and not fresh) or not has_passed(_RELIST, held.fetched, self._clock.now())
        ):
            return found

        async def relist() -> Listing:
            sessions = await (await self.connect()).sessions(race.season, background=background)
            listing = Listing(
                self._clock.now(), [(one.key, one.session, one.start) for one in sessions]
            )
            await asyncio.to_thread(shelf.save, path, listing)
            return listing

        return matching.find((await self.tasks.get(path, relist)).sessions, race, session)

    async def session(
        self, race: Race, session: TrackSession, *, background: bool = False
    ) -> Saved:
        """One caller giving up does not stop the fetch, so the next finds the session held."""
        path = self._files.session(race, session)
        return await self.tasks.get(path, lambda: self._fetch(race, session, background))

    async def speeds(self, key: int, lap: TimedLap) -> list[Sample]:
        async def fetch() -> list[Sample]:
            assert lap.start and lap.end
            samples = await (await self.connect()).speeds(key, lap.car, lap.start, lap.end)
            if speed_over_distance(lap, samples):
                await asyncio.to_thread(shelf.save, path, Speeds(samples))
            return samples

        return await self.tasks.get(path := self._files.speeds(key, lap), fetch)

    async def _fetch(self, race: Race, session: TrackSession, background: bool) -> Saved:
        path, rows = self._files.session(race, session), list[Row]()
        if listed := await self.listed(race, session, background=background):
            client = await self.connect()
            for topic in _topics(session):
                # The gaps are by far the largest answer, and only a replay's board shows them.
                with suppress(*([Unavailable] if topic == "intervals" else [])):
                    rows += await client.rows(topic, listed[0], background=background)
                if not rows and topic == "drivers":
                    break  # It has nothing of this session yet.
        recording = await asyncio.to_thread(_recording, rows)
        whole = is_whole(recording, session, await self._distance(race, session))
        now, held = self._clock.now(), await asyncio.to_thread(shelf.load, path, Saved)
        if session not in RACES and not recording.result:
            whole = whole and now - recording.messages[-1].at > _RESULT_DUE
        if not whole:
            log.info("OpenF1's %s of the %s is not whole", session, race.title)
        if held and not whole and (held.is_whole or _size(held.recording) > _size(recording)):
            whole, recording = held.is_whole, held.recording
        key = listed[0] if listed else None
        saved = Saved(key, now, whole, recording, has_gaps(recording, session))
        await asyncio.to_thread(shelf.save, path, saved)
        return saved

    async def _distance(self, race: Race, session: TrackSession) -> int | None:
        if session in RACES:
            with suppress(PitWallError):
                read = self._data.sprint if session == "sprint" else self._data.results
                return (await read(race))[0].laps
        return None


def _topics(session: TrackSession) -> list[str]:
    shared = ["race_control", "drivers", "laps", "stints", "position", "weather"]
    return [*shared, "pit", "intervals"] if session in RACES else [*shared, "session_result"]


def _recording(rows: list[Row]) -> Recording:
    return Recording.of({key_of(row): row for row in rows}.values())


def _size(recording: Recording) -> int:
    return len(recording.laps) + len(recording.messages) + len(recording.stints)
