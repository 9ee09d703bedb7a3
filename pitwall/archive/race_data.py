"""What the tools read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, Protocol

from pitwall.f1.model import (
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


@dataclass(frozen=True)
class Freshness:
    as_of: date | None
    """The day of the latest session held or, without a dump, of Jolpica's last answer."""
    complete: bool
    """A dump has been imported, so all of history is held."""
    invented: bool = False
    """The archive holds the invented season, not real races."""
    unreachable: bool = False
    """The last attempt to reach Jolpica failed or was throttled."""
    official: bool = False
    """F1DB is held too, and overrules Jolpica."""
    lack: Literal["offline", "loading", "unreachable", "partial"] | None = None
    """Why the archive may not know a name."""


class RaceData(Protocol):
    """Read the archive, fetching and keeping what it lacks.

    A read never comes back empty in place of an error: it raises `NotRunYet`, `NotPublished`,
    `NotCovered`, `NotHeld` or `SourceUnavailable`.
    """

    async def calendar(self, season: int) -> Sequence[Race]:
        """Return a season's races in order; none if its calendar is not out."""

    async def results(self, race: Race) -> Sequence[Result]: ...

    async def sprint(self, race: Race) -> Sequence[Result]: ...

    async def qualifying(self, race: Race) -> Sequence[QualifyingResult]: ...

    async def standings(self, race: Race, championship: Championship) -> Standings:
        """Return the table after this Grand Prix."""

    async def latest_standings(self, season: int, championship: Championship) -> Standings | None:
        """Return the table after the season's latest published Grand Prix; None before one."""

    async def laps(self, race: Race) -> Sequence[Lap]:
        """Return the whole field's race laps."""

    async def pit_stops(self, race: Race) -> Sequence[PitStop]: ...

    async def roster(self) -> Roster:
        """Return what is held, with no request. The same object until the archive changes."""

    async def history(self) -> History:
        """Return all results; the same object until the archive changes. Needs a dump."""

    async def freshness(self) -> Freshness: ...
