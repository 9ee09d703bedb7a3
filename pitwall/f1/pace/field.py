"""What the field as a whole did on each lap."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import median

from pitwall.f1.model import Lap

CRAWL = 1.2
"""A whole lap behind a safety car, real or virtual, is at least this slow."""
QUEUE_MS = 2_000
"""Cars that are lined up behind a safety car are closer than this."""
CLOSING = 0.8
"""Gaps shrink at least this fast while the field catches a safety car."""
ENOUGH_CARS = 3


@dataclass(frozen=True, slots=True)
class CarLap:
    start: int
    end: int
    """Both in milliseconds from the start of the race."""
    pace: float | None
    """The lap time, as if in an average car. None on an in-lap or an out-lap."""


@dataclass(frozen=True, slots=True)
class FieldLap:
    pace: float
    """The lap time of an average car that kept out of the pits."""
    queued: bool
    passes: int
    out_lap: bool
    """Most cars began it in the pit lane, and did not end it there."""
    cars: Sequence[CarLap]


def field_laps(
    laps: Mapping[str, Sequence[Lap]], pit_laps: Mapping[str, Collection[int]]
) -> dict[int, FieldLap]:
    """Take each driver's laps, in order, and recorded pit laps."""
    times: dict[int, dict[str, int]] = defaultdict(dict)
    clocks: dict[int, dict[str, int]] = defaultdict(dict, {0: dict.fromkeys(laps, 0)})
    for driver, run in laps.items():
        for lap in run:
            times[lap.number][driver] = lap.time_ms
            if driver in clocks[lap.number - 1]:
                clocks[lap.number][driver] = clocks[lap.number - 1][driver] + lap.time_ms
    typical = {number: median(each.values()) for number, each in times.items()}
    # Without this, the pace would move whenever the quick cars or the slow ones are in the pits.
    handicap = {
        driver: median(lap.time_ms / typical[lap.number] for lap in run)
        for driver, run in laps.items()
        if run
    }
    field = {}
    for number, cars in times.items():
        now, earlier = clocks[number], clocks[number - 1]
        coming_in = {car for car in cars if number in pit_laps.get(car, ())}
        going_out = {car for car in cars if number - 1 in pit_laps.get(car, ())} - coming_in
        paces = {car: time / handicap[car] for car, time in cars.items()}
        on_track = {car: paces[car] for car in cars if car not in coming_in | going_out}
        pace = median((on_track if len(on_track) >= ENOUGH_CARS else paces).values())
        order = sorted((car for car in on_track if car in now), key=earlier.__getitem__)
        gap = _median_gap(now.values())
        # Cars that are catching a safety car lap almost at full speed: only the leaders crawl.
        closing = gap < max(QUEUE_MS, _median_gap(earlier.values()) * CLOSING)
        if closing and order and order[:2] == sorted(order, key=now.__getitem__)[:2]:
            leaders = min(cars[car] for car in order[:2])
            pace = leaders if leaders > pace * CRAWL else pace
        field[number] = FieldLap(
            pace,
            queued=gap < QUEUE_MS,
            passes=sum(now[ahead] > now[behind] for ahead, behind in pairwise(order)),
            out_lap=len(going_out) * 2 > len(cars),
            cars=[CarLap(earlier[car], now[car], on_track.get(car)) for car in now],
        )
    return field


def _median_gap(clocks: Iterable[int]) -> float:
    return median([behind - ahead for ahead, behind in pairwise(sorted(clocks))] or [inf])
