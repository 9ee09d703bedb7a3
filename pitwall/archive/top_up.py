"""Fetch what the archive lacks and keep it. Questions and the keeper share every wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from pitwall.archive import timetable, writer
from pitwall.archive.database import ArchiveError
from pitwall.archive.reader import Reader
from pitwall.archive.source import RaceDataSource
from pitwall.archive.timetable import DAY, MINUTE, RECENT, doubling, has_passed
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.f1.model import (
    FIRST_CONSTRUCTORS_SEASON,
    FIRST_LAPS_SEASON,
    FIRST_PIT_STOPS_SEASON,
    FIRST_SEASON,
    Race,
    Standing,
)
from pitwall.jolpica.sheets import Sheet, Topic

log = logging.getLogger(__name__)

Asker = Literal["question", "keeper", "operator"]
"""A question will not wait long, the keeper leaves room for questions, an operator skips waits."""

FIRST_SEASONS: dict[Topic, int] = {
    "qualifying": 1994,
    "constructors": FIRST_CONSTRUCTORS_SEASON,
    "laps": FIRST_LAPS_SEASON,
    "pit_stops": FIRST_PIT_STOPS_SEASON,
}
AFTER_THE_RESULT: tuple[Topic, ...] = ("drivers", "constructors", "laps", "pit_stops")
PATIENCE_SECONDS = 15.0
"""How long a question waits for what is missing. The fetch carries on for the next one."""
RECHECK_PATIENCE_SECONDS = 2.0


class TopUp:
    """Each public coroutine raises `SourceUnavailable` if it had to ask and could not."""

    def __init__(
        self, reader: Reader, clock: Clock, connect: Callable[[], Awaitable[RaceDataSource]] | None
    ) -> None:
        self._reader = reader
        self._clock = clock
        self._connect = connect
        self._running: dict[str, asyncio.Task[None]] = {}
        self.unreachable = False

    @property
    def is_offline(self) -> bool:
        return self._connect is None or self._reader.fact("invented") is not None

    async def source(self) -> RaceDataSource:
        if self._connect is None or self.is_offline:
            raise SourceUnavailable("Pit Wall is offline")
        return await self._connect()

    async def close(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def calendar(self, season: int, asker: Asker) -> None:
        if self._calendar_is_due(season, asker):
            is_held = bool(self._reader.calendar(season))
            await self._share(
                f"{season}/calendar", lambda: self._fetch_calendar(season, asker), asker, is_held
            )

    async def sheet(self, race: Race, topic: Topic, asker: Asker) -> None:
        if not self._sheet_is_due(race, topic, asker):
            return
        if topic in AFTER_THE_RESULT and not self._reader.held(race, "race"):
            # Until the result is out, a round's standings are those after its sprint or qualifying.
            await self.sheet(race, "race", asker)
            if not self._reader.held(race, "race") or not self._sheet_is_due(race, topic, asker):
                return
        is_held = self._reader.held(race, topic) is not None
        await self._share(
            self._task(race, topic), lambda: self._fetch_sheet(race, topic, asker), asker, is_held
        )

    async def season_results(self, season: int, topic: Topic, asker: Asker) -> None:
        """Read a season's results again, as an appeal can change one months later."""

        async def fetch() -> None:
            source = await self.source()
            found = await source.season_results(season, topic, background=asker == "keeper")
            now = self._clock.now()
            await self._keep(
                [
                    replace(sheet, race=race)
                    for sheet in found
                    if (race := self._reader.current(sheet.race))
                    and timetable.session_of(race, topic).end <= now
                ]
            )

        await self._share(f"{season}/{topic}", fetch, asker)

    def is_settled(self, race: Race) -> bool:
        """A dump made well after this race holds all that there will ever be of it."""
        reaches = self._reader.dump_reaches
        return reaches is not None and race.end < reaches

    def found_empty(self, race: Race, topic: Topic) -> bool:
        last = self._reader.attempt(self._task(race, topic))
        return last is not None and last.misses > 0

    def _calendar_is_due(self, season: int, asker: Asker) -> bool:
        now, reader = self._clock.now(), self._reader
        if not FIRST_SEASON <= season <= now.year + 1:
            return False
        races, held = reader.calendar(season), reader.held_calendar(season)
        if races and (season < now.year or self.is_settled(races[-1])):
            return False
        if not races and (reaches := reader.dump_reaches) and season < reaches.year:
            return False
        if asker == "operator":
            return True
        last = reader.attempt(f"{season}/calendar")
        if last and last.misses:
            return has_passed(doubling(10 * MINUTE, last.misses, DAY), last.at, now)
        if held is None:
            return True
        lifetime = timetable.calendar_lifetime(races, now)
        if asker == "question" and timetable.next_start(races, now) - now > 7 * DAY:
            # Far from a race, a question about an old one should cost no request.
            known = held.checked or datetime.fromisoformat(reader.fact("imported") or str(now))
            return now < races[-1].end and now - known > RECENT
        return held.checked is None or has_passed(lifetime, held.checked, now)

    def _sheet_is_due(self, race: Race, topic: Topic, asker: Asker) -> bool:
        now, reader = self._clock.now(), self._reader
        held = reader.held(race, topic)
        end = timetable.session_of(race, topic).end
        if held:
            again = asker == "operator" and topic != "laps" and now - end < RECENT
            if not (held.stale or again or timetable.recheck_is_due(race, topic, held, now)):
                return False
        elif (
            self.is_settled(race)
            or race.season < FIRST_SEASONS.get(topic, FIRST_SEASON)
            or (topic == "sprint" and not race.session("sprint"))
        ):
            return False
        if now < end:
            return False
        last = reader.attempt(self._task(race, topic))
        if asker == "operator" or timetable.poll_is_due(race, topic, last, now):
            return True
        # A weekend's sessions often come out together, so news of the race ends the wait once.
        news = reader.attempt(self._task(race, "race"))
        return bool(last and news and not news.misses and last.at < news.at <= now)

    async def _fetch_calendar(self, season: int, asker: Asker) -> None:
        source = await self.source()
        races = await source.calendar(season, background=asker == "keeper")
        if races:
            path, now = self._reader.path, self._clock.now()
            await asyncio.to_thread(writer.store_calendar, path, races, now)
        await self._record(f"{season}/calendar", missed=not races)

    async def _fetch_sheet(self, race: Race, topic: Topic, asker: Asker) -> None:
        task, was_held = self._task(race, topic), self._reader.held(race, topic)
        sheet = await self._ask(race, topic, asker)
        if sheet is False:
            # The rounds were renumbered, and that number is now another race's.
            await self._fetch_calendar(race.season, asker)
            sheet = await self._ask(race, topic, asker)
        if sheet and topic in ("drivers", "constructors"):
            sheet = self._after_the_race(sheet)
        if sheet:
            await self._keep([sheet])
        if not sheet or not was_held or self.found_empty(race, topic):
            await self._record(task, missed=not sheet)

    async def _ask(self, race: Race, topic: Topic, asker: Asker) -> Sheet | Literal[False] | None:
        if (current := self._reader.current(race)) is None:
            return None
        source = await self.source()
        sheet = await source.sheet(current, topic, background=asker == "keeper")
        if sheet is None:
            return None
        return self._reader.current(sheet.race) == current and replace(sheet, race=current)

    def _after_the_race(self, table: Sheet) -> Sheet | None:
        race = table.race
        wins = sum(row.wins for row in table.rows)
        if wins < race.round and self._clock.now() - race.end < RECENT:
            return None  # a cached answer from before the Grand Prix: it lacks a win
        if table.topic == "constructors":
            return table
        so_far = [r for r in self._reader.calendar(race.season) if r.round <= race.round]
        results = [self._reader.rows(r, "race") for r in so_far]
        driven: dict[str, list[str]] = {}
        teams = {}
        for result in (result for sheet in results for result in sheet):
            driven.setdefault(result.driver.id, []).append(result.team.id)
            teams[result.team.id] = result.team

        def with_teams(row: Standing) -> Standing:
            seen = list(reversed(dict.fromkeys(reversed(driven.get(row.who.id, [])))))
            listed = [team.id for team in row.teams]
            if all(results) and seen:
                listed = []
            elif seen and seen[-1] in listed:
                listed = listed[: listed.index(seen[-1])]
            known = teams | {team.id: team for team in row.teams}
            ids = [id for id in listed if id not in seen] + seen
            return replace(row, teams=tuple(known[id] for id in ids))

        return replace(table, rows=tuple(map(with_teams, table.rows)))

    async def _keep(self, sheets: Sequence[Sheet]) -> None:
        if sheets:
            calendar = self._reader.calendar(sheets[0].race.season)
            path, now = self._reader.path, self._clock.now()
            await asyncio.to_thread(writer.store_sheets, path, sheets, calendar, now)

    async def _record(self, task: str, *, missed: bool) -> None:
        path, now = self._reader.path, self._clock.now()
        await asyncio.to_thread(writer.record_attempt, path, task, now, missed=missed)
        self._reader.refresh()

    def _task(self, race: Race, topic: Topic) -> str:
        return f"{race.season}/{self._reader.venue(race)}/{topic}"

    async def _share(
        self, name: str, fetch: Callable[[], Awaitable[None]], asker: Asker, is_held: bool = False
    ) -> None:
        """Run a fetch once, however many wait for it or give up on it."""
        if self.is_offline:
            raise SourceUnavailable("Pit Wall is offline")
        if name not in self._running:
            self._running[name] = asyncio.create_task(self._run(name, fetch))
            # The failure is logged in `_run`, and those who asked may all have left.
            self._running[name].add_done_callback(lambda t: t.cancelled() or t.exception())
        patience = RECHECK_PATIENCE_SECONDS if is_held else PATIENCE_SECONDS
        task = self._running[name]
        await asyncio.wait([task], timeout=patience if asker == "question" else None)
        self._reader.refresh()
        if not task.done():
            self.unreachable = True
            raise SourceUnavailable("Jolpica is slow to answer")
        task.result()

    async def _run(self, name: str, fetch: Callable[[], Awaitable[None]]) -> None:
        try:
            await fetch()
            self.unreachable = False
        except SourceUnavailable as error:
            if not self.unreachable:
                log.warning("Cannot fetch %s: %s", name, error.reason)
            self.unreachable = True
            raise
        except ArchiveError as error:
            log.warning("Cannot keep %s: %s", name, error)
            raise SourceUnavailable("the archive cannot be written") from error
        finally:
            del self._running[name]
