"""Turn a drawing into a cached PNG."""

import asyncio
import hashlib
import logging
import os
import uuid
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.charts.studio import Studio
from pitwall.cards.reply import Chart
from pitwall.fair_lock import FairLock
from pitwall.shared_tasks import SharedTasks

__all__ = ["Drawing", "Painter"]

log = logging.getLogger(__name__)

FILES_KEPT = 300
LOOK = 3
"""Raise this when the charts' look changes, so that older files are not served."""


class Painter:
    def __init__(
        self, folder: Path, files_kept: int = FILES_KEPT, studio: Studio | None = None
    ) -> None:
        """With no studio it draws in this process, which suits one that answers one person."""
        self._folder = folder
        self._files_kept = files_kept
        self._studio = studio
        self.turns = FairLock()
        self._easel = ThreadPoolExecutor(1, "charts")
        self._painting = SharedTasks()

    async def paint(self, drawing: Drawing) -> Chart:
        name = hashlib.sha256(f"{LOOK}{drawing!r}".encode()).hexdigest()[:20]
        path = await asyncio.to_thread(self._reuse, name)
        return Chart(
            path or await self._painting.get(name, lambda: self._draw(drawing, name)), drawing.alt
        )

    async def _draw(self, drawing: Drawing, name: str) -> Path:
        async with self.turns.turn():
            return await asyncio.wrap_future(self._easel.submit(self._save, drawing, name))

    def _save(self, drawing: Drawing, name: str) -> Path:
        if path := self._reuse(name):
            return path
        png = self._studio.png(drawing) if self._studio else _png(drawing)
        self._folder.mkdir(parents=True, exist_ok=True)
        path, draft = self._path(name, png), self._folder / f"{uuid.uuid4().hex}.part"
        try:
            draft.write_bytes(png)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        self._prune()
        return path

    def _reuse(self, name: str) -> Path | None:
        """Return a chart's file, marked as just used, if it is there and sound."""
        with suppress(FileNotFoundError):
            for path in self._folder.glob(f"{name}-*.png"):
                if path == self._path(name, path.read_bytes()):
                    os.utime(path)
                    return path
                log.warning("%s is damaged, and will be drawn again", path)
                path.unlink()
        return None

    def _path(self, name: str, png: bytes) -> Path:
        return self._folder / f"{name}-{zlib.crc32(png):08x}.png"

    def _prune(self) -> None:
        used = {}
        for path in self._folder.iterdir():
            # Another process may share the folder.
            with suppress(FileNotFoundError):
                if path.suffix in (".png", ".part"):
                    used[path] = path.stat().st_mtime_ns
        for path in sorted(used, key=used.__getitem__)[: -self._files_kept]:
            path.unlink(missing_ok=True)


def _png(drawing: Drawing) -> bytes:
    from pitwall.cards.charts.figures import png

    return png(drawing)
