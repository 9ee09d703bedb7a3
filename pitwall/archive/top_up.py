"""Fetch what the archive lacks and keep it. Questions and the keeper share every wait."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from pitwall.archive import timetable, writer
from pitwall.archive.driver_teams import with_teams_so_far
from pitwall.archive.fetches import Fetches
from pitwall.archive.holes import with_dates, with_points
from pitwall.archive.reader import Held, Reader
from pitwall.archive.source import RaceDataSource
from pitwall.archive.timetable import DAY, HOUR, MINUTE, RECENT, doubling, has_passed
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.f1.model import (
    FIRST_CONSTRUCTORS_SEASON,
    FIRST_LAPS_SEASON,
    FIRST_PIT_STOPS_SEASON,
    FIRST_SEASON,
    Race,
)
from pitwall.jolpica.sheets import Sheet, Topic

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
RECHECK_PATIENCE_SECONDS = 3.0
_NEARLY_ALL = 0.98
_TABLES = ("drivers", "constructors")
_OFFLINE = "Pit Wall is set to work offline"


class TopUp:
    """Each public coroutine raises `SourceUnavailable` if it had to ask and could not."""

    def __init__(
        self, reader: Reader, clock: Clock, connect: Callable[[], Awaitable[RaceDataSource]] | None
    ) -> None:
        self._reader = reader
        self._clock = clock
        self._connect = connect
        self.fetches = Fetches(clock)
        self.is_taking_dump = False

    @property
    def is_offline(self) -> bool:
        return self._connect is None or self._reader.fact("invented") is not None

    async def source(self) -> RaceDataSource:
        if self._connect is None or self.is_offline:
            raise SourceUnavailable(_OFFLINE)
        return await self._connect()

    async def calendar(self, season: int, asker: Asker) -> None:
        if self._calendar_is_due(season, asker):
            is_held = bool(self._reader.calendar(season))
            await self._share(
                f"{season}/calendar", lambda: self._fetch_calendar(season, asker), asker, is_held
            )

    async def sheet(self, race: Race, topic: Topic, asker: Asker) -> None:
        current = self._reader.current(race)
        if current is None or not self._sheet_is_due(race := current, topic, asker):
            return
        if topic in AFTER_THE_RESULT and not self._reader.held(race, "race"):
            # Until the result is out, a round's standings are those after its sprint or qualifying.
            await self.sheet(race, "race", asker)
            if self._reader.held(race, "race"):
                await self.sheet(race, topic, asker)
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
            sheets = [
                with_points(replace(sheet, race=race), self._reader)
                for sheet in found
                if (race := self._reader.current(sheet.race))
                and timetable.session_of(race, topic).end <= now
            ]
            await self._keep([*filter(None, sheets)])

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
            return now < races[-1].end and self._calendar_age(season) > RECENT
        return held.checked is None or has_passed(lifetime, held.checked, now)

    def _calendar_age(self, season: int) -> timedelta:
        held, imported = self._reader.held_calendar(season), self._reader.fact("imported")
        known = (held and held.checked) or (imported and datetime.fromisoformat(imported))
        return self._clock.now() - known if known else timedelta.max

    def _sheet_is_due(self, race: Race, topic: Topic, asker: Asker) -> bool:
        now, held = self._clock.now(), self._reader.held(race, topic)
        end = timetable.session_of(race, topic).end
        if now < end:
            return False
        if held:
            again = asker == "operator" and topic != "laps" and now - end < RECENT
            if not (again or self._may_have_changed(race, topic, held)):
                return False
        elif (
            self.is_settled(race)
            or race.season < FIRST_SEASONS.get(topic, FIRST_SEASON)
            or (topic == "sprint" and not race.session("sprint"))
        ):
            return False
        last = self._reader.attempt(self._task(race, topic))
        if asker == "operator" or timetable.poll_is_due(race, topic, last, now):
            return True
        # A weekend's sessions often come out together, so news of the race ends the wait once.
        news = self._news_of(race)
        return bool(last and news and last.at < news <= now)

    def _may_have_changed(self, race: Race, topic: Topic, held: Held) -> bool:
        now = self._clock.now()
        if held.stale or timetable.recheck_is_due(race, topic, held, now):
            return True
        if topic == "laps":
            return timetable.laps_are_due(race, held, now) and self._lacks_laps(race)
        if topic not in _TABLES or held.checked is None or held.checked - race.end > RECENT:
            return False
        # Jolpica caches each answer for an hour, so a table can lag that long behind a result.
        news = self._news_of(race)
        return news is not None and held.checked < news + HOUR <= now

    def _lacks_laps(self, race: Race) -> bool:
        """A few go untimed in any race, but one can also be published with laps to come."""
        run = [result.laps or 0 for result in self._reader.rows(race, "race")]
        laps = self._reader.rows(race, "laps")
        is_short = max((lap.number for lap in laps), default=0) < max(run, default=0)
        return is_short or len(laps) < sum(run) * _NEARLY_ALL

    def _news_of(self, race: Race) -> datetime | None:
        """Return when the race's result last came out or changed."""
        last = self._reader.attempt(self._task(race, "race"))
        return last.at if last and not last.misses else None

    async def _fetch_calendar(self, season: int, asker: Asker) -> None:
        source = await self.source()
        races = await source.calendar(season, background=asker == "keeper")
        if races := with_dates(races, self._reader.calendar(season)):
            path, now = self._reader.path, self._clock.now()
            await asyncio.to_thread(writer.store_calendar, path, races, now)
        await self._record(f"{season}/calendar", missed=not races)

    async def _fetch_sheet(self, race: Race, topic: Topic, asker: Asker) -> None:
        task = self._task(race, topic)
        sheet = await self._ask(race, topic, asker)
        is_another_race = sheet is not None and self._reader.current(sheet.race) != race
        is_overdue = sheet is None and topic == "race" and self._calendar_age(race.season) > DAY
        if is_another_race or is_overdue:
            # The race may have been moved, and the rounds renumbered.
            await self._fetch_calendar(race.season, asker)
            moved = self._reader.current(race)
            sheet = None
            if moved and moved.round != race.round:
                race, sheet = moved, await self._ask(moved, topic, asker)
        if sheet and (current := self._reader.current(sheet.race)) and current.key == race.key:
            sheet = with_points(replace(sheet, race=current), self._reader)
            sheet = sheet and self._after_the_race(sheet)
        else:
            sheet = None
        is_news = sheet is not None and await self._keep([sheet])
        if not sheet or is_news or self.found_empty(race, topic):
            await self._record(task, missed=not sheet)

    async def _ask(self, race: Race, topic: Topic, asker: Asker) -> Sheet | None:
        source = await self.source()
        return await source.sheet(race, topic, background=asker == "keeper")

    def _after_the_race(self, sheet: Sheet) -> Sheet | None:
        if sheet.topic not in _TABLES:
            return sheet
        race = sheet.race
        wins = sum(row.wins for row in sheet.rows)
        if wins < race.round and self._clock.now() - race.end < RECENT:
            return None  # a cached table from before the Grand Prix: it lacks a win
        if sheet.topic == "constructors":
            return sheet
        so_far = [r for r in self._reader.calendar(race.season) if r.round <= race.round]
        results = [self._reader.rows(r, "race") for r in so_far]
        return replace(sheet, rows=with_teams_so_far(sheet.rows, results))

    async def _keep(self, sheets: Sequence[Sheet]) -> bool:
        if not sheets:
            return False
        calendar = self._reader.calendar(sheets[0].race.season)
        path, now = self._reader.path, self._clock.now()
        return await asyncio.to_thread(writer.store_sheets, path, sheets, calendar, now)

    async def _record(self, task: str, *, missed: bool) -> None:
        path, now = self._reader.path, self._clock.now()
        await asyncio.to_thread(writer.record_attempt, path, task, now, missed=missed)
        self._reader.refresh()

    def _task(self, race: Race, topic: Topic) -> str:
        return f"{race.season}/{self._reader.venue(race)}/{topic}"

    async def _share(
        self, name: str, fetch: Callable[[], Awaitable[None]], asker: Asker, is_held: bool = False
    ) -> None:
        if self.is_offline:
            raise SourceUnavailable(_OFFLINE)
        patience = RECHECK_PATIENCE_SECONDS if is_held else PATIENCE_SECONDS
        try:
            await self.fetches.run(name, fetch, patience if asker == "question" else None)
        finally:
            self._reader.refresh()
