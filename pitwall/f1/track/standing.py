"""How a race stands at one instant."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pitwall.f1.track.course import Course, endings
from pitwall.f1.track.events import events, has_started, order_at, pit_stops
from pitwall.f1.track.flags import Flag, race_periods
from pitwall.f1.track.rows import Compound, Gap, Recording, TyreStint, time_of
from pitwall.f1.track.tyres import fitted

QUIET = timedelta(seconds=120)
"""Even under a red flag the weather comes every minute."""
_STALE_GAP = timedelta(seconds=60)

Phase = Flag | Literal["not_started", "racing", "finished"]


@dataclass(frozen=True)
class Runner:
    position: int
    car: int
    gap: Gap | None
    compound: Compound | None
    is_out: bool
    pit_laps: tuple[int, ...] = ()


@dataclass(frozen=True)
class Standing:
    lap: int
    phase: Phase
    runners: tuple[Runner, ...]


def standing(recording: Recording, instant: datetime) -> Standing:
    so_far = recording.until(instant)
    course, out = Course.of(so_far), set[int]()
    for event in events(so_far):
        is_excluded = event.penalty and event.penalty.sanction == "black_flag"
        if event.at <= instant and (event.kind == "retirement" or is_excluded):
            out.add(event.cars[0])
        elif event.kind == "rejoin":
            out.discard(event.cars[0])
    if course.lap_starts.keys() >= {2, 3}:
        out |= {n for n in so_far.cars if not has_started(so_far.laps_by_car.get(n, ()), course)}
    phase: Phase = "finished" if course.flag else "racing" if course.start else "not_started"
    periods = race_periods(so_far, course)
    stops = [*pit_stops(so_far, course, periods)]
    for period in periods:
        if period.end is None or period.end > instant:
            phase = period.flag
    # Once the flag is out no gap changes, so the last ones stand.
    fresh = (course.flag.at if course.flag else instant) - _STALE_GAP
    gaps = {gap.car: gap for gap in so_far.gaps if gap.at >= fresh}
    runners = (
        Runner(
            position,
            car,
            None if car in out or position == 1 else gaps.get(car),
            stint.compound if (stint := _on_the_car(so_far, car)) else None,
            car in out,
            tuple(stop.lap for stop in stops if stop.car == car),
        )
        for position, car in enumerate(order_at(so_far, instant), 1)
    )
    return Standing(course.lap_at(instant), phase, (*runners,))


def silence(recording: Recording, instant: datetime) -> timedelta | None:
    """Return how long nothing has been heard of an unfinished race, if that is too long."""
    heard = last_heard(recording)
    is_quiet = heard and instant - heard > QUIET and not endings(recording)
    return instant - heard if heard and is_quiet else None


def last_heard(recording: Recording) -> datetime | None:
    timed = (recording.visits, recording.messages, recording.weather, recording.places)
    rows = [*recording.laps, *(row for each in (*timed, recording.gaps) for row in each[-1:])]
    return max(filter(None, map(time_of, rows)), default=None)


def _on_the_car(so_far: Recording, car: int) -> TyreStint | None:
    """After a stop that no stint follows yet, the tyres are unknown."""
    stints = so_far.stints_by_car.get(car, ())
    last_stop = max((visit.lap for visit in so_far.visits if visit.car == car), default=None)
    if not stints or last_stop is None or (stints[-1].first_lap or 0) > last_stop:
        return stints[-1] if stints else None
    return fitted(stints, last_stop)
