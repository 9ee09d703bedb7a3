"""Keep the archive filled and fresh without being asked."""

import asyncio
import hashlib
import logging
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO

from pitwall.archive import writer
from pitwall.archive.database import ArchiveError, Damaged, discard
from pitwall.archive.official.data import OfficialData
from pitwall.archive.reader import Reader
from pitwall.archive.source import Progress
from pitwall.archive.timetable import DAY, HOUR, MINUTE, RECENT, doubling, has_passed
from pitwall.archive.top_up import Asker, TopUp
from pitwall.clock import Clock
from pitwall.dump_zip import DumpError
from pitwall.errors import PitWallError, SourceUnavailable
from pitwall.f1.model import Race
from pitwall.jolpica.sheets import TOPICS, Topic

log = logging.getLogger(__name__)

TICK_SECONDS = 15
_FOLLOW_SECONDS = 1
VERIFY_SECONDS = 5
_LAST_RACES = 3
"""With fewer than this left in a season, the next calendar is looked for."""
# Results first, so that an alert never waits behind the pages of an earlier race's laps.
_STAGES: tuple[tuple[Topic, ...], ...] = (
    ("race", "sprint", "qualifying"),
    ("drivers", "constructors"),
    ("laps", "pit_stops"),
)


@dataclass(frozen=True)
class Contents:
    path: Path
    seasons: list[int]
    weekends: dict[Topic, int]
    """How many weekends have each topic."""
    latest: Race | None
    """The last race with a result."""
    awaited: list[Race]
    """Later races that have been run, by the clock."""
    imported: datetime | None


@dataclass(frozen=True)
class ReleaseContents:
    """What is held of F1DB."""

    tag: str | None
    imported: datetime
    races: int
    latest: Race | None
    """None until there is a dump to join it to."""
    outlines: int


@dataclass(frozen=True)
class SyncReport:
    dump_failure: str | None
    api_failure: str | None
    is_up_to_date: bool
    """Also true when no new dump could be looked for, and the API topped up the one held."""
    release_failure: str | None = None
    """Why F1DB was not renewed. If it could not even be looked for, the rest is up to date."""


class Keeper:
    def __init__(
        self, reader: Reader, top_up: TopUp, clock: Clock, official: OfficialData | None = None
    ) -> None:
        self._official = official
        self._reader = reader
        self._top_up = top_up
        self._clock = clock
        self._taking_dump = asyncio.Lock()
        self.followers: list[Callable[[], Awaitable[None]]] = []
        """What `follow` calls once either source has changed."""
        self.chores: list[Callable[[], Awaitable[None]]] = []
        """What else `run` does at every tick."""
        self._followed: object = None
        self._verified: object = None
        self._was_filled = False

    async def run(self) -> None:
        # Apart, so that a result never waits behind a download from F1DB.
        chores = map(_repeat, [self.tick, self.renew_release, *self.chores])
        quick = _repeat(self.follow, _FOLLOW_SECONDS), _repeat(self.mend, VERIFY_SECONDS)
        await asyncio.gather(*chores, *quick)

    @property
    def is_damaged(self) -> bool:
        """Whether a source that was held is damaged or lost, and not yet fetched again."""
        try:
            self._reader.refresh()
            is_filled = self._reader.dump_reaches is not None
        except ArchiveError:
            return True
        self._was_filled |= is_filled or self._reader.fact("lost") is not None
        is_spoilt = self._official is not None and self._official.releases.shelf.is_damaged
        return is_spoilt or (self._was_filled and not is_filled)

    async def mend(self) -> None:
        """Check the archive if its file has changed, and fill it again if it is lost."""
        was_damaged = self.is_damaged
        await self._verify()
        if self._official:
            await self._official.releases.held()
        is_lost = (was_damaged or self.is_damaged) and not self._reader.dump_reaches
        if is_lost and not self._top_up.is_offline:
            await self._take_dump("keeper")

    async def _verify(self) -> None:
        path = self._reader.path
        if not path.exists():
            await asyncio.to_thread(discard, path, FileNotFoundError("its file is gone"))
            await asyncio.to_thread(writer.store_fact, path, "lost", "yes")
        with suppress(FileNotFoundError, Damaged):
            status = path.stat()
            if (stamp := (status.st_ino, status.st_mtime_ns)) != self._verified:
                await asyncio.to_thread(self._reader.snapshot, Reader.verify)
                self._verified = stamp

    async def follow(self) -> None:
        state = self._reader.refresh(), self._official and self._official.releases.shelf.stamp()
        if state != self._followed:
            self._followed = state
            for follower in self.followers:
                await follower()

    async def renew_release(self) -> None:
        """Take F1DB's latest release, if it is time to look, and join it before anyone asks."""
        if self._official is None:
            return
        if failure := await self._official.releases.renew():
            log.warning("Cannot take a new release of F1DB: %s", _cause(failure))
        await self._official.book()

    async def ensure_release(self, progress: Progress | None = None) -> str | None:
        """Download F1DB if it is not held. Return the cause if that failed just now."""
        return _cause(await self._official.releases.ensure(progress)) if self._official else None

    async def tick(self) -> None:
        """Do whatever is due by the clock."""
        self._reader.refresh()
        if self._top_up.is_offline:
            return
        if not self._reader.dump_reaches:
            await self._take_dump("keeper")
        await self._catch_up("keeper")
        if self._reader.dump_reaches and self._dump_is_due():
            await self._take_dump("keeper")

    async def ensure_dump(self, progress: Progress | None = None) -> str | None:
        """Download the dump if there is none. Return the cause if that failed, now or lately."""
        self._reader.refresh()
        if self._reader.dump_reaches or self._top_up.is_offline:
            return None
        failure = await self._take_dump("question", progress)
        return _cause(failure)

    async def sync(
        self, progress: Progress | None = None, release_progress: Progress | None = None
    ) -> SyncReport:
        """Bring everything up to date now. Offline, raise `SourceUnavailable`."""
        await self._top_up.source()
        await self._verify()
        self._reader.refresh()
        dump = await self._take_dump("operator", progress)
        failures = await self._catch_up("operator")
        is_unlisted = isinstance(dump, SourceUnavailable) and self._reader.dump_reaches is not None
        official = self._official
        release = await official.releases.renew(release_progress, now=True) if official else None
        is_spoilt = isinstance(release, DumpError)
        return SyncReport(
            dump_failure=_cause(dump),
            api_failure=failures[0].reason if failures else None,
            is_up_to_date=not failures and (dump is None or is_unlisted) and not is_spoilt,
            release_failure=_cause(release),
        )

    async def import_zip(self, path: Path) -> None:
        """Load either source's zip, or raise `DumpError` or `ArchiveError` and change nothing."""

        def load() -> None:
            with path.open("rb") as file:
                if not (self._official and self._official.releases.import_zip(file)):
                    import_dump(file, self._reader.path, self._clock.now())

        await self._verify()
        try:
            await asyncio.to_thread(load)
        except OSError as error:
            raise DumpError(f"cannot read {path}: {error.strerror}") from error

    async def release_contents(self) -> ReleaseContents | None:
        if self._official is None or (release := await self._official.releases.held()) is None:
            return None
        book = await self._official.book()
        outlines = await asyncio.to_thread(self._official.releases.shelf.outlines_held)
        races, latest = (book.races_held, book.latest) if book else (0, None)
        return ReleaseContents(release.tag, release.imported, races, latest, outlines)

    def contents(self) -> Contents:
        reader = self._reader
        reader.refresh()
        seasons, counts, imported = reader.seasons(), reader.counts(), reader.fact("imported")
        latest, awaited = None, list[Race]()
        for race in (r for season in reversed(seasons) for r in reversed(reader.calendar(season))):
            if reader.held(race, "race"):
                latest = race
                break
            if race.end <= self._clock.now():
                awaited.insert(0, race)
        return Contents(
            reader.path,
            seasons,
            {topic: counts.get(topic, 0) for topic in TOPICS},
            latest,
            awaited,
            datetime.fromisoformat(imported) if imported else None,
        )

    async def _catch_up(self, asker: Asker) -> list[SourceUnavailable]:
        """Make every fetch that is due. One that fails does not hold up the rest."""
        failures = []
        for fetch in self._fetches(asker):
            try:
                await fetch
            except SourceUnavailable as error:
                failures.append(error)
        return failures

    def _fetches(self, asker: Asker) -> Iterator[Awaitable[None]]:
        now, reader, top_up = self._clock.now(), self._reader, self._top_up
        reaches = reader.dump_reaches
        seasons = range(min(reaches.year, now.year) if reaches else now.year, now.year + 1)
        for season in seasons:
            yield top_up.calendar(season, asker)
        # With no dump to build on, older races are fetched only when somebody asks.
        since = reaches or now - RECENT
        races = [r for season in seasons for r in reader.calendar(season) if r.end >= since]
        for topics in _STAGES:
            for race in races:
                if topics is _STAGES[0] or reader.held(race, "race"):
                    yield from (top_up.sheet(race, topic, asker) for topic in topics)
        if sum(race.end > now for race in reader.calendar(now.year)) < _LAST_RACES:
            yield top_up.calendar(now.year + 1, asker)
        if asker == "operator" or self._is_due("appeals", 7 * DAY):
            yield self._look_for_appeals(asker)

    async def _look_for_appeals(self, asker: Asker) -> None:
        if (latest := self.contents().latest) is None:
            return
        for topic in ("race", "sprint"):
            await self._top_up.season_results(latest.season, topic, asker)
        await self._record("appeals")
        for race in reversed(self._reader.calendar(latest.season)):
            for table in ("drivers", "constructors"):
                if (held := self._reader.held(race, table)) and held.stale:
                    await self._top_up.sheet(race, table, asker)

    def _dump_is_due(self) -> bool:
        last = self._reader.attempt("dump")
        failed = last and last.misses
        is_lost = self._was_filled and not self._reader.dump_reaches
        first, longest = (MINUTE / 4, 10 * MINUTE) if is_lost else (10 * MINUTE, 6 * HOUR)
        return self._is_due("dump", doubling(first, failed, longest) if failed else DAY)

    async def _take_dump(
        self, asker: Asker, progress: Progress | None = None
    ) -> PitWallError | None:
        async with self._taking_dump:
            if asker != "operator" and not self._dump_is_due():
                last = self._reader.attempt("dump")
                return DumpError(last.cause) if last and last.cause else None
            failure: PitWallError | None = None
            try:
                self._top_up.is_taking_dump = True
                await self._download_if_new(asker, progress)
            except (SourceUnavailable, DumpError, ArchiveError) as error:
                failure = error
            except OSError as error:
                failure = DumpError(f"cannot save the download: {error.strerror}")
            finally:
                self._top_up.is_taking_dump = False
            if failure and asker == "keeper":
                log.warning("Cannot take a new dump: %s", _cause(failure))
            await self._record("dump", _cause(failure))
            return failure

    async def _download_if_new(self, asker: Asker, progress: Progress | None) -> None:
        source, path = await self._top_up.source(), self._reader.path
        can_wait = asker == "keeper" and self._reader.dump_reaches is not None
        offer = await source.dump_offer(background=can_wait)
        if offer.sha256 == self._reader.fact("dump_hash"):
            return
        # The file has no name, so even `kill -9` leaves nothing behind.
        with tempfile.TemporaryFile(dir=path.parent) as file:
            await source.download(offer, file, progress)
            await asyncio.to_thread(import_dump, file, path, self._clock.now(), offer.uploaded)
        log.info("Imported Jolpica's dump %s", offer.sha256[:12])

    def _is_due(self, task: str, wait: timedelta) -> bool:
        last = self._reader.attempt(task)
        return last is None or has_passed(wait, last.at, self._clock.now())

    async def _record(self, task: str, cause: str | None = None) -> None:
        path, now = self._reader.path, self._clock.now()
        with suppress(ArchiveError):  # on a full disk, the cause still has to reach the caller
            await asyncio.to_thread(
                writer.record_attempt, path, task, now, missed=bool(cause), cause=cause
            )
        self._reader.refresh()


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float | None = None) -> None:
    while True:
        try:
            await chore()
        except Damaged:
            pass  # It has been logged, and `mend` sees to it.
        except Exception:
            log.exception("Keeping the archive fresh failed; it will be tried again")
        await asyncio.sleep(seconds or TICK_SECONDS)


def _cause(failure: PitWallError | None) -> str | None:
    if failure is None:
        return None
    return failure.reason if isinstance(failure, SourceUnavailable) else str(failure)


def import_dump(file: IO[bytes], path: Path, now: datetime, taken: datetime | None = None) -> None:
    """Read and check a whole dump, and only then write it to the archive at `path`."""
    from pitwall.jolpica.dump import Dump

    dump = Dump(file)
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    writer.store_dump(path, dump.races, dump.sheets(), now, digest=digest, taken=taken)
