"""Keep the archive filled and fresh without being asked."""

import asyncio
import hashlib
import logging
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO

from pitwall.archive import writer
from pitwall.archive.database import ArchiveError
from pitwall.archive.reader import Reader
from pitwall.archive.source import Progress
from pitwall.archive.timetable import DAY, HOUR, MINUTE, RECENT, doubling, has_passed
from pitwall.archive.top_up import Asker, TopUp
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.f1.model import Race
from pitwall.jolpica.dump_zip import DumpError
from pitwall.jolpica.sheets import TOPICS, Topic

log = logging.getLogger(__name__)

TICK_SECONDS = 15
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


class Keeper:
    def __init__(self, reader: Reader, top_up: TopUp, clock: Clock) -> None:
        self._reader = reader
        self._top_up = top_up
        self._clock = clock
        self._taking_dump = asyncio.Lock()

    async def run(self) -> None:
        while True:
            try:
                await self.tick()
            except Exception:
                log.exception("Keeping the archive fresh failed; it will be tried again")
            await asyncio.sleep(TICK_SECONDS)

    async def tick(self) -> None:
        """Do whatever is due by the clock."""
        self._reader.refresh()
        if self._top_up.is_offline:
            return
        await self.ensure_dump()
        with suppress(SourceUnavailable):  # TopUp has logged it
            await self._catch_up("keeper")
            await self._look_for_appeals("keeper")
        if self._reader.dump_reaches and self._dump_is_due():
            await self._take_dump("keeper")

    async def ensure_dump(self, progress: Progress | None = None) -> str | None:
        """Download the dump if there is none. Return the cause if that failed, now or lately."""
        self._reader.refresh()
        if self._reader.dump_reaches or self._top_up.is_offline:
            return None
        return await self._take_dump("question", progress)

    async def sync(self, progress: Progress | None = None) -> str | None:
        """Bring everything up to date now. Return the cause if the dump could not be had.

        Raises `SourceUnavailable` if the API cannot be asked.
        """
        await self._top_up.source()
        cause = await self._take_dump("operator", progress)
        await self._catch_up("operator")
        await self._look_for_appeals("operator")
        return cause

    async def import_zip(self, path: Path) -> None:
        """Load a dump from a file, or raise `DumpError` or `ArchiveError` and change nothing."""
        try:
            with await asyncio.to_thread(path.open, "rb") as file:
                await asyncio.to_thread(import_dump, file, self._reader.path, self._clock.now())
        except OSError as error:
            raise DumpError(f"cannot read {path}: {error.strerror}") from error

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

    async def _catch_up(self, asker: Asker) -> None:
        now, reader = self._clock.now(), self._reader
        reaches = reader.dump_reaches
        seasons = range(min(reaches.year, now.year) if reaches else now.year, now.year + 1)
        for season in seasons:
            await self._top_up.calendar(season, asker)
        races = [race for season in seasons for race in reader.calendar(season)]
        if not reaches and asker == "keeper":
            races = [race for race in races if now - race.end < RECENT]
        for topics in _STAGES:
            for race in races:
                if topics is _STAGES[0] or reader.held(race, "race"):
                    for topic in topics:
                        await self._top_up.sheet(race, topic, asker)
        if asker == "operator" or sum(race.end > now for race in reader.calendar(now.year)) < 3:
            await self._top_up.calendar(now.year + 1, asker)

    async def _look_for_appeals(self, asker: Asker) -> None:
        if (latest := self.contents().latest) is None:
            return
        if asker == "keeper" and not self._is_due("appeals", 7 * DAY):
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
        return self._is_due("dump", doubling(10 * MINUTE, failed, 6 * HOUR) if failed else DAY)

    async def _take_dump(self, asker: Asker, progress: Progress | None = None) -> str | None:
        async with self._taking_dump:
            if asker != "operator" and not self._dump_is_due():
                last = self._reader.attempt("dump")
                return last.cause if last else None
            cause = None
            try:
                await self._download_if_new(asker, progress)
            except SourceUnavailable as error:
                cause = error.reason
            except (DumpError, ArchiveError) as error:
                cause = str(error)
            except OSError as error:
                cause = f"cannot save the download: {error.strerror}"
            if cause:
                log.log(
                    logging.WARNING if asker == "keeper" else logging.INFO, "No dump: %s", cause
                )
            await self._record("dump", cause)
            return cause

    async def _download_if_new(self, asker: Asker, progress: Progress | None) -> None:
        source, path = await self._top_up.source(), self._reader.path
        offer = await source.dump_offer(background=asker == "keeper")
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


def import_dump(file: IO[bytes], path: Path, now: datetime, taken: datetime | None = None) -> None:
    from pitwall.jolpica.dump import Dump

    dump = Dump(file)
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[arg-type]
    writer.store_dump(path, dump.races, dump.sheets(), now, digest=digest, taken=taken)
