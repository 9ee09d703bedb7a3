"""Infer which laps ran under safety car, virtual safety car or red flag.

A neutralisation slows the whole field at once and releases it at once. Rain eases off lap by
lap, and cars pass each other in it. docs/pace.md has the method and its known failures.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import median

from pitwall.f1.model import Lap
from pitwall.f1.pace.field import CRAWL, ENOUGH_CARS, CarLap, FieldLap, field_laps

STEP = 1.07
"""Weather seldom moves the field's pace by this much from one lap to the next."""
DRIFT = 1.01
"""How much slower the track itself may get on each slow lap, unless the field is held up."""
FOLLOW = 1.02
"""Racing pace follows the field no faster, or a partly neutralised lap would hide a step."""
TIME_LOST = 0.28
"""The share of each neutralised second that a car loses: VSC laps are about 1.4 times as long."""
OUTLIERS = 0.15
STOPPED = 3.0
"""A lap this many times too long holds a red-flag stoppage."""
PASSES = 3
"""When this many cars lose a place on a lap, more is going on than a spin."""

_Field = Mapping[int, FieldLap]


def neutralised_laps(
    laps: Mapping[str, Sequence[Lap]], pit_laps: Mapping[str, Collection[int]]
) -> tuple[int, ...]:
    """Take each driver's laps, in order, and recorded pit laps.

    Lap 1 is slow anyway, so it is named only for a red flag.
    """
    field = field_laps(laps, pit_laps)
    start = field.pop(1, None)
    if not field:
        return ()
    usual = sorted(lap.pace for lap in field.values())[len(field) // 4]
    order = sorted(field)
    slow = _steps_up(field, order, usual) & _steps_up(field, order[::-1], usual)
    found = {1} if start and start.pace > usual * STOPPED else set()
    for first, last in periods(slow):
        if not _weather(first, last, field):
            found.update(_with_edges(first, last, field, usual))
    # A single lap between two neutralisations, with the field still in a queue, was not raced.
    found.update([n for n, lap in field.items() if lap.queued and {n - 1, n + 1} <= found])
    return tuple(sorted(found))


def periods(laps: Iterable[int]) -> list[tuple[int, int]]:
    """Return the first and last lap of each unbroken run of laps."""
    numbers = set(laps)
    firsts = sorted(lap for lap in numbers if lap - 1 not in numbers)
    lasts = sorted(lap for lap in numbers if lap + 1 not in numbers)
    return list(zip(firsts, lasts, strict=True))


def _steps_up(field: _Field, order: Sequence[int], usual: float) -> set[int]:
    """Walk the laps, and return those well off the pace of the last racing lap passed."""
    opening = field[order[0]].pace
    racing = usual if opening > usual * CRAWL else opening
    slow = set()
    for number in order:
        if field[number].pace > racing * STEP:
            slow.add(number)
            held_up = field[number].queued and field[number].pace > racing * CRAWL
            racing *= 1 if held_up else DRIFT
        else:
            racing = min(field[number].pace, racing * FOLLOW)
    return slow


def _weather(first: int, last: int, field: _Field) -> bool:
    """Tell a shower: cars kept passing, or it lasted without ever bringing them to a crawl."""
    inside = [field[number] for number in range(first, last + 1)]
    passes = [lap.passes for lap in inside]
    # A short VSC can fall across the laps so that most of them were partly raced.
    short = len(inside) <= 3
    if median(passes) >= PASSES and not field[last].queued and not (short and min(passes) <= 1):
        return True
    around = max((field[n].pace for n in (first - 1, last + 1) if n in field), default=0)
    return max(lap.pace for lap in inside) < around * (1 if short else CRAWL)


def _with_edges(first: int, last: int, field: _Field, usual: float) -> range:
    """Add the laps that were only partly neutralised, and take away the restart of a race."""

    def stoppage(lap: int) -> bool:
        return lap in field and field[lap].pace > usual * STOPPED

    if _spills_over(field, first, -1):
        first -= 1
    if stoppage(last - 1):
        last -= 1
    # A safety car leaves at the end of a lap, with a queue behind it. A VSC ends anywhere.
    elif not (field[last].queued or stoppage(last)) and _spills_over(field, last, +1):
        last += 1
    # The wait under a red flag is often timed as part of the next lap, on which the race resumed.
    if stoppage(last) and field[last].out_lap:
        first, last = min(first, last - 1), last - 1
    return range(first, last + 1)


def _spills_over(field: _Field, edge: int, side: int) -> bool:
    """Tell whether most cars were neutralised for part of the lap before (-1) or after (+1).

    The time that a car lost says how far into its lap the neutralisation reached, and so when it
    began or ended. That also counts the cars which were caught too briefly to show it.
    """
    beside = edge + side
    racing = [field[n].pace for n in (beside + side, beside + 2 * side) if n in field]
    if beside not in field or not racing:
        return False

    def inner_end(car: CarLap) -> float:
        """Return the end of the lap that faces the neutralisation, measured outwards from it."""
        return car.start if side > 0 else -car.end

    reaches = sorted(
        inner_end(car) + min((car.pace - min(racing)) / TIME_LOST, car.end - car.start)
        for number in (edge - 1, edge, edge + 1)
        if number in field
        for car in field[number].cars
        if car.pace and STEP < car.pace / min(racing) < STOPPED
    )
    if len(reaches) < ENOUGH_CARS:
        return False
    # A car that was slowed all lap only bounds the instant, and the furthest few are accidents.
    reach = reaches[-1 - int(len(reaches) * OUTLIERS)]
    cars = field[beside].cars
    return sum(inner_end(car) < reach for car in cars) * 2 > len(cars)
