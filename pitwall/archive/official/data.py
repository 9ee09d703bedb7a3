"""The tools' reads, with F1DB in Jolpica's place for every race that it holds."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pitwall.archive import writer
from pitwall.archive.archive_data import ArchiveData
from pitwall.archive.database import ArchiveError
from pitwall.archive.official.book import Book
from pitwall.archive.official.credit import note_use
from pitwall.archive.official.links import Links, fingerprint, link
from pitwall.archive.official.releases import Releases
from pitwall.archive.race_data import Freshness, RaceData
from pitwall.archive.reader import Reader
from pitwall.archive.timetable import has_begun
from pitwall.archive.top_up import TopUp
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable, check_contested
from pitwall.f1.model import Championship, History, Race, Result, Roster, Standings
from pitwall.jolpica.sheets import Topic

if TYPE_CHECKING:
    from pitwall.archive.track.sessions import Sessions

_LINKS = "f1db_links"


async def book_of(data: RaceData) -> Book | None:
    """Return F1DB for what Jolpica has no word of, such as a birthplace. It is credited."""
    book = await data.book() if isinstance(data, OfficialData) else None
    if book:
        note_use()
    return book


async def outline_of(data: RaceData, layout: str) -> str | None:
    """Return a track's outline as an SVG path, if it is held or can be fetched."""
    return await data.releases.outline(layout) if isinstance(data, OfficialData) else None


class OfficialData(ArchiveData):
    def __init__(self, reader: Reader, top_up: TopUp, clock: Clock, releases: Releases) -> None:
        super().__init__(reader, top_up, clock)
        self.releases = releases
        self.sessions: Sessions | None = None
        self.home = reader.path.parent
        self._joining, self._gathering = asyncio.Lock(), asyncio.Lock()
        self._stamp: object = None
        self._joined: tuple[Book, Roster] | None = None
        self._history: tuple[object, History] | None = None

    async def book(self) -> Book | None:
        """Return the release, once there is a dump whose calendars and ids it can be joined to."""
        if (release := self.releases.shelf.stamp()) is None:
            self._stamp = self._joined = None
        # While one read joins a new release, the others go on with the old one.
        elif not (self._joined and self._joining.locked()):
            async with self._joining:
                if (stamp := (self._reader.refresh(), release)) != self._stamp:
                    roster = await super().roster()
                    self._joined = await asyncio.to_thread(self._join, roster)
                    self._stamp = stamp
        return self._joined[0] if self._joined else None

    async def standings(self, race: Race, championship: Championship) -> Standings:
        check_contested(race.season, championship)
        if (book := await self.book()) and (table := book.standings(race, championship)):
            note_use()
            return table
        return await super().standings(race, championship)

    async def latest_standings(self, season: int, championship: Championship) -> Standings | None:
        book, now = await self.book(), self._clock.now()
        run = [race for race in await self.calendar(season) if has_begun(race, now)] if book else []
        held = [race for race in run if book and book.holds(race, "race")]
        if not held:
            return await super().latest_standings(season, championship)
        if held[-1] != run[-1]:
            with suppress(SourceUnavailable):
                newer = await super().latest_standings(season, championship)
                if newer and newer.round > held[-1].round:
                    return newer
        return await self.standings(held[-1], championship)

    async def roster(self) -> Roster:
        await self.book()
        return self._joined[1] if self._joined else await super().roster()

    async def history(self) -> History:
        if await self.book() is None:
            return await super().history()
        await self._top_up_history()
        async with self._gathering:
            if (book := await book_of(self)) is None:
                return await super().history()
            state = self._reader.refresh(), book
            if self._history is None or self._history[0] != state:
                gather = self._reader.snapshot
                history = await asyncio.to_thread(gather, lambda it: _Overlay(it, book).history())
                self._history = state, history
            return self._history[1]

    async def state(self) -> str:
        """Top up as `history` does, and return what differs whenever the history does."""
        await self._top_up_history()
        book = await book_of(self)
        return f"{self._reader.refresh()} {book.links.made_from if book else ''}"

    async def freshness(self) -> Freshness:
        fresh, book = await super().freshness(), await self.book()
        if book is None or book.latest is None:
            return fresh
        return replace(
            fresh, as_of=max(filter(None, [fresh.as_of, book.latest.day])), official=True
        )

    async def _rows(self, race: Race, topic: Topic) -> tuple[Any, ...]:
        if topic in _SESSIONS and (book := await self.book()) and book.holds(race, topic):
            note_use()
            return _Overlay(self._reader, book).rows(race, topic)
        return await super()._rows(race, topic)

    def _join(self, roster: Roster) -> tuple[Book, Roster] | None:
        if (release := self.releases.shelf.release()) is None:
            return None
        book, made_from = self._joined and self._joined[0], fingerprint(release, roster)
        if not book or (book.links.made_from, book.calendars) != (made_from, roster.races):

            def links(reader: Reader) -> Links | None:
                stored = reader.fact(_LINKS)
                if stored and (found := Links.decode(stored)).made_from == made_from:
                    return found
                if reader.dump_reaches is None:
                    return None
                found = link(release, roster, lambda race: reader.rows(race, "race"))
                with suppress(ArchiveError):  # they are then worked out again next time
                    writer.store_fact(reader.path, _LINKS, found.encode())
                return found

            if (linked := self._reader.snapshot(links)) is None:
                return None
            book = Book(release, linked, roster)
        return (book, book.roster(roster)) if book.latest else None


_SESSIONS = ("race", "sprint", "qualifying")


@dataclass(frozen=True)
class _Overlay:
    reader: Reader
    book: Book

    def history(self) -> History:
        history, book = self.reader.history(self), self.book
        courses = {race.key: course for race in history.races if (course := book.course(race))}
        return replace(history, courses=courses, birthdays=book.birthdays())

    def held(self, race: Race, topic: Topic) -> object:
        return self.book.holds(race, topic) or self.reader.held(race, topic)

    def rows(self, race: Race, topic: Topic) -> tuple[Any, ...]:
        if not (official := self.book.rows(race, topic)):
            return self.reader.rows(race, topic)
        if topic == "sprint":
            return _with_fastest_laps(official, self.reader.rows(race, topic))
        return official

    def standings(self, race: Race, championship: Championship) -> Standings:
        return self.book.standings(race, championship) or self.reader.standings(race, championship)


def _with_fastest_laps(sprint: Sequence[Result], jolpicas: Sequence[Result]) -> tuple[Result, ...]:
    """F1DB has none for sprints."""
    laps = {result.driver.id: result.fastest_lap for result in jolpicas}
    return tuple(replace(result, fastest_lap=laps.get(result.driver.id)) for result in sprint)
