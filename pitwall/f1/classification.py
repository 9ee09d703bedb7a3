"""What can soundly be read from a classification."""

from collections.abc import Sequence

from pitwall.f1.model import Result

# Longer than any lap of the Nordschleife or Pescara: a car this far back was not on the lead lap.
_LONGEST_GAP_MS = 15 * 60 * 1000


def time_gaps(results: Sequence[Result]) -> list[int | None]:
    """Return each line's gap to the winner, where it has one.

    The source also times lapped cars, and some of its times are junk.
    """
    winner, previous = results[0], 0
    gaps: list[int | None] = []
    for result in results:
        gap = None
        on_lead_lap = result.position not in (None, 1) and result.laps == winner.laps
        if on_lead_lap and result.time_ms and winner.time_ms:
            behind = result.time_ms - winner.time_ms
            if previous <= behind < _LONGEST_GAP_MS:
                gap = previous = behind
        gaps.append(gap)
    return gaps


def places_gained(result: Result) -> int | None:
    """Return grid minus finish. A pit-lane start has no grid slot to count from."""
    return result.grid - result.position if result.grid and result.position else None


def started(result: Result) -> bool:
    return result.outcome not in ("did_not_start", "did_not_qualify") or bool(result.laps)
