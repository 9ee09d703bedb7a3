"""While the archive is empty, say that, and not that a name is unknown."""

from pitwall.archive.race_data import RaceData
from pitwall.errors import PitWallError

_FOR_WANT_OF_DATA = {
    *(f"error.unknown_{kind}" for kind in ("driver", "team", "race", "nationality")),
    "error.source_unavailable",
    "error.no_calendar",
    "error.archive.loading",
}


async def true_cause(data: RaceData, error: PitWallError) -> PitWallError:
    if error.key not in _FOR_WANT_OF_DATA or (lack := (await data.freshness()).lack) is None:
        return error
    if lack in ("unreachable", "partial") and not error.key.startswith("error.unknown"):
        return error
    message = f"the archive is not filled yet ({lack}); no call can mend that"
    return PitWallError(message, f"error.archive.{lack}")
