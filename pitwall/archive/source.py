"""Where the archive gets the rows that it lacks."""

from collections.abc import Callable, Sequence
from typing import IO, Protocol

from pitwall.f1.model import Race
from pitwall.jolpica.sheets import DumpOffer, Sheet, Topic

Progress = Callable[[int, int], None]
"""Hears the bytes done and the bytes in all."""


class RaceDataSource(Protocol):
    """Each call raises `SourceUnavailable` if it cannot be answered."""

    async def calendar(self, season: int, *, background: bool = False) -> Sequence[Race]: ...

    async def sheet(self, race: Race, topic: Topic, *, background: bool = False) -> Sheet | None:
        """Return the sheet of the source's round of that number, which may be another race."""

    async def season_results(
        self, season: int, topic: Topic, *, background: bool = False
    ) -> Sequence[Sheet]: ...

    async def dump_offer(self, *, background: bool = False) -> DumpOffer: ...

    async def download(self, offer: DumpOffer, file: IO[bytes], progress: Progress | None) -> None:
        """Write the dump to a file, or raise `DumpError`."""
