"""The tools' reads: from the archive, topped up on a miss, or an error that says why not."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, Literal, TypeVar, cast

from pitwall.archive.race_data import Freshness
from pitwall.archive.reader import Reader
from pitwall.archive.timetable import RECENT, has_begun, session_of
from pitwall.archive.top_up import FIRST_SEASONS, PATIENCE_SECONDS, TopUp
from pitwall.clock import Clock
from pitwall.errors import (
    NotCovered,
    NotHeld,
    NotPublished,
    NotRunYet,
    PitWallError,
    SourceUnavailable,
    Subject,
    check_contested,
)
from pitwall.f1.model import (
    FIRST_SEASON,
    Championship,
    History,
    Lap,
    PitStop,
    QualifyingResult,
    Race,
    Result,
    Roster,
    Standings,
)
from pitwall.jolpica.sheets import Topic

T = TypeVar("T")
_LAST_SEASON = 9999


class ArchiveData:
    """The archive's `RaceData`."""

    def __init__(self, reader: Reader, top_up: TopUp, clock: Clock) -> None:
        self._reader = reader
        self._top_up = top_up
        self._clock = clock
        self._built: dict[object, tuple[str | None, Any]] = {}
        self._building = {Reader.roster: asyncio.Lock(), Reader.history: asyncio.Lock()}

    async def calendar(self, season: int) -> Sequence[Race]:
        if not FIRST_SEASON <= season <= _LAST_SEASON:
            return ()
        reader = self._reader
        reader.refresh()
        try:
            await self._top_up.calendar(season, "question")
        except SourceUnavailable:
            if not (reader.calendar(season) or reader.dump_reaches):
                raise
        return reader.calendar(season)

    async def results(self, race: Race) -> Sequence[Result]:
        return await self._rows(race, "race")

    async def sprint(self, race: Race) -> Sequence[Result]:
        return await self._rows(race, "sprint")

    async def qualifying(self, race: Race) -> Sequence[QualifyingResult]:
        return await self._rows(race, "qualifying")

    async def laps(self, race: Race) -> Sequence[Lap]:
        return await self._rows(race, "laps")

    async def pit_stops(self, race: Race) -> Sequence[PitStop]:
        return await self._rows(race, "pit_stops")

    async def standings(self, race: Race, championship: Championship) -> Standings:
        check_contested(race.season, championship)
        await self._rows(race, championship)
        return self._reader.standings(self._reader.current(race) or race, championship)

    async def latest_standings(self, season: int, championship: Championship) -> Standings | None:
        check_contested(season, championship)
        now, failure = self._clock.now(), None
        for race in reversed(await self.calendar(season)):
            if not has_begun(race, now):
                continue
            if failure is None:
                try:
                    await self._top_up.sheet(race, championship, "question")
                except SourceUnavailable as error:
                    failure = error
            if self._reader.held(race, championship):
                return self._reader.standings(self._reader.current(race) or race, championship)
        if failure and not self._reader.dump_reaches:
            raise failure
        return None

    async def roster(self) -> Roster:
        return await self._build(Reader.roster)

    async def history(self) -> History:
        await self._top_up_history()
        return await self._build(Reader.history)

    async def _top_up_history(self) -> None:
        self._reader.refresh()
        if (reaches := self._reader.dump_reaches) is None:
            raise SourceUnavailable("records need the whole history: run `pitwall data sync`")
        if not self._top_up.is_offline:
            with suppress(SourceUnavailable, TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    for season in range(reaches.year, self._clock.now().year + 1):
                        await self._top_up_results(season)

    async def freshness(self) -> Freshness:
        reader = self._reader
        reader.refresh()
        complete = reader.dump_reaches is not None
        day = reader.fact("latest_day" if complete else "answered")
        return Freshness(
            as_of=date.fromisoformat(day) if day else None,
            complete=complete,
            invented=reader.fact("invented") is not None,
            unreachable=self._top_up.fetches.unreachable,
            lack=None if complete else self._lack(),
        )

    def _lack(self) -> Literal["offline", "loading", "unreachable", "partial"] | None:
        """With no dump to be had, the API supplies each season as it is asked about."""
        top_up, dump = self._top_up, self._reader.attempt("dump")
        is_empty = not self._reader.counts().keys() - {"calendar", "tally"}
        if top_up.is_offline:
            return "offline" if is_empty else None
        if top_up.is_taking_dump:
            return "loading"
        if top_up.fetches.unreachable:
            return "unreachable"
        if dump and dump.misses:
            return "unreachable" if is_empty else "partial"
        return "loading" if is_empty or self._reader.fact("lost") else None

    async def _rows(self, race: Race, topic: Topic) -> tuple[Any, ...]:
        reader, failure = self._reader, None
        reader.refresh()
        if not reader.calendar(race.season):
            await self.calendar(race.season)
        try:
            await self._top_up.sheet(race, topic, "question")
        except SourceUnavailable as error:
            failure = error
        if rows := reader.rows(race, topic):
            return rows
        if (current := reader.current(race)) is None:
            raise NotHeld(f"the {race.title} is not on the calendar", "archive.dropped", race=race)
        raise await self._why_missing(current, topic, failure)

    async def _why_missing(
        self, race: Race, topic: Topic, failure: SourceUnavailable | None
    ) -> PitWallError:
        subject: Subject = "standings" if topic in ("drivers", "constructors") else topic
        first_season = FIRST_SEASONS.get(topic, FIRST_SEASON)
        age = self._clock.now() - session_of(race, topic).end
        if topic == "sprint" and not race.session("sprint"):
            return NotHeld(f"the {race.title} has no sprint", "archive.no_sprint", race=race)
        if age.total_seconds() < 0:
            return NotRunYet.of(race, subject, self._clock.now())
        if race.season < first_season or self._top_up.is_settled(race):
            return NotCovered.of(race, subject, first_season)
        is_optional = topic in ("qualifying", "laps", "pit_stops")
        if age > RECENT and is_optional and self._top_up.found_empty(race, topic):
            with suppress(SourceUnavailable):
                await self._top_up.sheet(race, "race", "question")
            if self._reader.held(race, "race"):
                return NotCovered.of(race, subject, first_season)
        if failure and age > RECENT and not self._reader.dump_reaches:
            return failure
        return NotPublished(race, subject)

    async def _top_up_results(self, season: int) -> None:
        topics: tuple[Topic, ...] = ("race", "sprint", "qualifying")
        for race in await self.calendar(season):
            if self._top_up.is_settled(race):
                continue
            for topic in topics:
                await self._top_up.sheet(race, topic, "question")
            if not self._reader.held(race, "race"):
                break
        for championship in ("drivers", "constructors"):
            await self.latest_standings(season, championship)

    async def _build(self, read: Callable[[Reader], T]) -> T:
        async with self._building[read]:
            revision = self._reader.refresh()
            if read not in self._built or self._built[read][0] != revision:
                self._built[read] = revision, await asyncio.to_thread(self._reader.snapshot, read)
            return cast(T, self._built[read][1])
