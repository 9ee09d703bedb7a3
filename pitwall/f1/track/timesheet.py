"""The best laps of a practice or a qualifying session, and the order that they make."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pitwall.f1.track.course import segments
from pitwall.f1.track.events import final_order
from pitwall.f1.track.rows import Line, Recording, TimedLap
from pitwall.f1.track.stewards import deletions


class BestLap(NamedTuple):
    lap: TimedLap
    time_ms: int
    segment: int
    """Counted from 1."""


def best_laps(recording: Recording, car: int) -> Iterator[BestLap]:
    """Yield a car's best in each segment, of the laps that began in time and were not deleted."""
    struck = deletions(recording.messages)
    flying = [
        (lap.time_ms, lap.start, lap)
        # The last lap, and one before an out-lap, ended in the pits.
        for lap, following in pairwise(recording.laps_by_car.get(car, ()))
        if lap.time_ms and lap.start and not (lap.is_out_lap or following.is_out_lap)
        if not any(one.strikes(lap) for one in struck)
    ]
    for number, (opened, flag) in enumerate(segments(recording), 1):
        within = [(ms, at, lap) for ms, at, lap in flying if opened <= at <= flag]
        if within:
            time_ms, _, lap = min(within)
            yield BestLap(lap, time_ms, number)


def timesheet(recording: Recording) -> list[Line]:
    """Return the published result, or else the screen's last order if the laps bear it out."""
    if _is_published(recording):
        return sorted(recording.result, key=lambda line: line.position or len(recording.result) + 1)
    parts, lines = segments(recording), []
    if not (parts and recording.places):
        return []
    for position, car in enumerate(final_order(recording), 1):
        times = {best.segment: best.time_ms for best in best_laps(recording, car)}
        lines.append(Line(car, position, (*map(times.get, range(1, len(parts) + 1)),)))
    for part in range(len(parts)):
        # Those whose last time is from this segment stand in the order of those times.
        ms = [
            t for line in lines if (t := line.times_ms[part]) and not any(line.times_ms[part + 1 :])
        ]
        if ms != sorted(ms):
            return []
    return lines


def _is_published(recording: Recording) -> bool:
    """With one row missing, everyone below it would move up."""
    places = sorted(line.position for line in recording.result if line.position)
    has_everyone = {lap.car for lap in recording.laps if lap.time_ms} <= {
        line.car for line in recording.result
    }
    return bool(places) and places == [*range(1, len(places) + 1)] and has_everyone
