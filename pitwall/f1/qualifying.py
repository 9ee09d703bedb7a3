"""What can soundly be read from a qualifying session."""

from collections.abc import Sequence

from pitwall.f1.model import QualifyingResult

FIRST_KNOCKOUT_SEASON = 2006
FIRST_GRID_PENALTIES_SEASON = 2004
"""F1DB has only a few from before."""
NOT_CLASSIFIED = "Not classified"
_IN_Q3 = 10
# Two elimination sessions opened 2016, with eight cars in their last part.
_SMALLER_Q3 = {(2016, 1): 8, (2016, 2): 8}


def segments_reached(key: tuple[int, int], rows: Sequence[QualifyingResult]) -> list[int | None]:
    """Return each row's last segment, 1 to 3. One who got there and set no time got there too."""
    timed = [max((n for n, ms in enumerate(row.times_ms, 1) if ms), default=0) for row in rows]
    if key[0] < FIRST_KNOCKOUT_SEASON or max(timed, default=0) < 2:
        return [None] * len(rows)
    places = {3: _SMALLER_Q3.get(key, _IN_Q3), 2: _IN_Q3 + (len(rows) + 1 - _IN_Q3) // 2}
    # The untimed rows of those who were thrown out do not show how far they got.
    reached = [
        own or (1 if row.status in (None, NOT_CLASSIFIED) else None)
        for own, row in zip(timed, rows, strict=True)
    ]
    for segment in range(2, max(timed) + 1):
        untaken = places[segment] - sum(own >= segment for own in timed)
        last_timed = max(
            row.position
            for own, row in zip(timed, rows, strict=True)
            if own >= segment and not row.status
        )
        for index, row in enumerate(rows):
            if timed[index] < segment and not row.status and untaken > 0:
                untaken -= 1
                if row.position <= max(places[segment], last_timed):
                    reached[index] = segment
    return reached


def best_time(row: QualifyingResult) -> int | None:
    """Return the time that counted: that of his last segment."""
    return next(filter(None, reversed(row.times_ms)), None)


def against_the_best(
    row: QualifyingResult, rows: Sequence[QualifyingResult]
) -> tuple[int, int | None, int | None]:
    """Return the last segment in which he set a time, that time, and the best that stood in it."""
    index = max((index for index, ms in enumerate(row.times_ms) if ms), default=0)
    best = min(filter(None, (one.times_ms[index] for one in rows if not one.status)), default=None)
    return index + 1, row.times_ms[index], best


def gap_between(one: QualifyingResult, other: QualifyingResult) -> int | None:
    """Compare the last segment in which both set a time. Below zero, the first was quicker."""
    both = [(a, b) for a, b in zip(one.times_ms, other.times_ms, strict=True) if a and b]
    if not both:
        return None
    own, rivals = both[-1]
    # Beyond 107% it was no real attempt.
    return own - rivals if max(own, rivals) * 100 <= min(own, rivals) * 107 else None


def is_aggregate(key: tuple[int, int]) -> bool:
    """Tell the sessions whose times add two laps together."""
    return (2005, 1) <= key <= (2005, 6)
