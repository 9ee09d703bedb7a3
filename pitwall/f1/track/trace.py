"""A lap's speed over its distance."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from pitwall.f1.track.rows import TimedLap

Sample = tuple[datetime, int]
"""An instant, and the speed in km/h."""

_LONGEST_HOLE_SECONDS = 2.5


def speed_over_distance(lap: TimedLap, samples: Sequence[Sample]) -> list[tuple[float, int]]:
    """Return metres and km/h, or nothing if the samples have a hole. No position is sent."""
    start, end = lap.start, lap.end
    within = sorted(one for one in samples if start and end and start <= one[0] <= end)
    if not (start and end and within):
        return []
    points, metres = [(0.0, within[0][1])], 0.0
    for (then, was), (now, speed) in pairwise(
        [(start, within[0][1]), *within, (end, within[-1][1])]
    ):
        if (seconds := (now - then).total_seconds()) > _LONGEST_HOLE_SECONDS:
            return []
        metres += (was + speed) / 2 / 3.6 * seconds
        points.append((metres, speed))
    return points
