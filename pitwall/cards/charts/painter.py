"""Turn a drawing into a cached PNG."""

from pathlib import Path
from typing import Protocol

from pitwall.cards.reply import Chart


class Drawing(Protocol):
    """A chart as data."""

    @property
    def alt(self) -> str: ...


class Painter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def paint(self, drawing: Drawing) -> Chart:
        raise NotImplementedError
