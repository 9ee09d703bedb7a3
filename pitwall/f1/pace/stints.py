"""Split a driver's race at the pit laps, and measure the pace of each part."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from pitwall.f1.model import Driver, Lap
from pitwall.f1.times import median_ms

ENOUGH_LAPS = 5
"""With fewer, one lap in traffic moves a median by more than the usual gap between cars."""


@dataclass(frozen=True, slots=True)
class Pace:
    median_ms: int
    best_ms: int
    laps: int

    @classmethod
    def of(cls, laps: Iterable[Lap]) -> "Pace | None":
        times = [lap.time_ms for lap in laps]
        return cls(median_ms(times), min(times), len(times)) if times else None


@dataclass(frozen=True, slots=True)
class Stint:
    number: int | None
    """None when this is the driver's whole race."""
    first_lap: int
    last_lap: int
    clean: Pace | None
    green: Pace | None


def split_stints(
    laps: Sequence[Lap], pit_laps: Collection[int], neutralised: Collection[int]
) -> list[Stint]:
    """Return the stints of one driver's laps, given in order. A stint ends on a pit lap."""
    if not laps:
        return []
    finish = laps[-1].number
    ends = sorted({lap for lap in pit_laps if 0 < lap < finish} | {finish})
    return [
        _measure(number, previous + 1, last, laps, pit_laps, neutralised)
        for number, (previous, last) in enumerate(zip([0, *ends], ends, strict=False), start=1)
    ]


def whole_race(
    laps: Sequence[Lap], pit_laps: Collection[int], neutralised: Collection[int]
) -> Stint | None:
    return _measure(None, 1, laps[-1].number, laps, pit_laps, neutralised) if laps else None


def clean_laps(laps: Iterable[Lap], pit_laps: Collection[int]) -> list[Lap]:
    """Leave out in-laps and out-laps."""
    return [lap for lap in laps if lap.number not in pit_laps and lap.number - 1 not in pit_laps]


def green_laps(laps: Iterable[Lap], neutralised: Collection[int]) -> list[Lap]:
    """Leave out the standing start and neutralised laps."""
    return [lap for lap in laps if lap.number > 1 and lap.number not in neutralised]


def quickest(paces: Mapping[Driver, Pace | None]) -> Driver | None:
    """Return whose median is lowest; the first named, if level."""
    medians = {who: pace.median_ms for who, pace in paces.items() if pace}
    return min(medians, key=medians.__getitem__, default=None)


def barely_overlap(one: Stint, other: Stint) -> bool:
    """Tell whether most of the longer stint was run on other laps, and so on another fuel load."""
    shared = min(one.last_lap, other.last_lap) - max(one.first_lap, other.first_lap) + 1
    longer = max(stint.last_lap - stint.first_lap + 1 for stint in (one, other))
    return shared * 2 < longer


def _measure(
    number: int | None,
    first: int,
    last: int,
    laps: Sequence[Lap],
    pit_laps: Collection[int],
    neutralised: Collection[int],
) -> Stint:
    clean = [lap for lap in clean_laps(laps, pit_laps) if first <= lap.number <= last]
    return Stint(number, first, last, Pace.of(clean), Pace.of(green_laps(clean, neutralised)))
