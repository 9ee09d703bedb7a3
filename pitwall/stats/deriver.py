"""Keep the tables in step with the sources, and on disk for the next process."""

import asyncio
import logging
import zlib
from pathlib import Path

from pitwall.archive.files import replace_file
from pitwall.archive.official.data import OfficialData, book_of
from pitwall.archive.race_data import RaceData
from pitwall.f1.model import History, Roster
from pitwall.stats.tables import Tables

log = logging.getLogger(__name__)

TABLES_FILE = "tables.cache"
_VERSION = 5
"""Raise this when a line comes out differently, so that older files are not used."""


class Deriver:
    def __init__(self, data: RaceData) -> None:
        self._data = data
        self._held: tuple[object, Tables] | None = None
        self._deriving = asyncio.Lock()
        self._is_catching_up = False

    async def tables(self) -> Tables:
        """Raise `SourceUnavailable` if there is no dump to derive them from."""
        # While they are brought up to date, questions go on with the old ones.
        if self._held and (self._is_catching_up or self._deriving.locked()):
            await book_of(self._data)  # For its credit.
            return self._held[1]
        return await self.current()

    async def current(self) -> Tables:
        """Wait for the new ones, as whoever sets them beside the history must."""
        data = self._data
        state = await data.state() if isinstance(data, OfficialData) else await data.history()
        if self._held and self._held[0] == state:
            return self._held[1]
        async with self._deriving:
            if self._held is None or self._held[0] != state:
                self._held = state, await self._make(state)
            return self._held[1]

    async def catch_up(self) -> None:
        """Follow a change in the sources before anyone asks, if the tables are in use."""
        if self._held:
            self._is_catching_up = True
            try:
                await self.current()
            finally:
                self._is_catching_up = False

    async def _make(self, state: object) -> Tables:
        data, label = self._data, f"{_VERSION} {state if isinstance(state, str) else ''}"
        path = data.home / TABLES_FILE if isinstance(data, OfficialData) else None
        if path and (image := await asyncio.to_thread(_load, path, label)):
            return await asyncio.to_thread(Tables, await data.roster(), image)
        history = await data.history()
        # Taken after the history, so that it names everyone in it.
        tables = await asyncio.to_thread(self._derive, history, await data.roster())
        if path:
            await asyncio.to_thread(_save, path, label, tables)
        return tables

    def _derive(self, history: History, roster: Roster) -> Tables:
        tables = Tables(roster)
        tables.derive(history, self._held[1] if self._held else None)
        return tables


def _load(path: Path, label: str) -> bytes | None:
    try:
        header, _, image = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    is_sound = header == _header(label, image)
    if not is_sound and header.startswith(label.encode()):
        log.warning("%s is damaged, and will be derived again", path)
    return image if is_sound else None


def _save(path: Path, label: str, tables: Tables) -> None:
    image = tables.image()
    try:
        replace_file(path, _header(label, image) + b"\n" + image)
    except OSError as error:
        log.warning("Cannot keep the derived tables in %s: %s", path, error.strerror)


def _header(label: str, image: bytes) -> bytes:
    return f"{label} {zlib.crc32(image)}".encode()
