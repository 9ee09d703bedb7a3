"""What a fan would shout about, from a race's rows. Live posts and replays both come from here.

An event rests only on rows from before its instant, so a replay gives nothing away. While rows are
still coming, an event whose instant is ahead may yet be withdrawn. Its key does not depend on the
order in which they came.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count, pairwise
from typing import Literal

from pitwall.f1.track.course import AT_THE_LINE, FLAG, Course
from pitwall.f1.track.flags import BACK_IN_THE_PITS, Flag, Period, race_periods
from pitwall.f1.track.rows import Compound, PitVisit, Recording, TimedLap
from pitwall.f1.track.stewards import Penalty, penalties
from pitwall.f1.track.tyres import fitted, laps_completed

EventKind = (
    Flag
    | Literal["start", "ending", "green", "lead", "stop", "penalty", "retirement", "rejoin"]
    | Literal["rain", "flag", "abandoned", "finish"]
)

HOLD = timedelta(seconds=10)
"""Positions flip for a few seconds as a car passes the pit lane."""
LEADERS = 5
TYRES_KNOWN = timedelta(seconds=20)
"""How long a stop's post waits for word of the new tyres."""
LAPS_MISSED = 3
"""A car is out once the leader has begun this many laps since it began one. Two can be a spin."""
DRY_SPELL = timedelta(minutes=15)
POINTS_PLACES = 10
LAST_LAP = timedelta(seconds=150)
"""The longest that the top ten waits for its cars to finish."""

_SETTLED = timedelta(seconds=5)
_LATE_START = timedelta(minutes=2)
_THROUGH_THE_PITS = "THROUGH THE PIT LANE"


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    key: str
    at: datetime
    cars: tuple[int, ...] = ()
    """Whom it is about first. A change of leader has the old one second."""
    lap: int = 0
    flag: Flag | None = None
    """What is ending, or has ended."""
    compound: Compound | None = None
    position: int | None = None
    """Where a car was running before its stop."""
    laps: int | None = None
    """Completed by a car that is out."""
    penalty: Penalty | None = None


def events(recording: Recording) -> list[Event]:
    course = Course.of(recording)
    if (start := course.start) is None:
        return []
    periods, given = race_periods(recording, course), penalties(recording.messages)
    ending = [*_ending(recording, course)]
    found = [
        *_start(recording, course, start),
        *_flags(periods),
        *_leads(recording, course, start),
        *_stops(recording, course, periods),
        *(_penalty(one, start) for one in given),
        *_retirements(recording, course, periods, given, ending),
        *_rain(recording, course),
        *ending,
    ]
    found.sort(key=lambda event: event.at)
    return [replace(event, lap=event.lap or course.lap_at(event.at)) for event in found]


def order_at(recording: Recording, instant: datetime) -> list[int]:
    """Return the cars in the order of the timing screen."""
    latest = {place.car: place for place in recording.places if place.at <= instant}
    # In the midst of a change two cars share a position, which is the later claim's.
    return sorted(latest, key=lambda car: (latest[car].position, instant - latest[car].at))


def final_order(recording: Recording) -> list[int]:
    return order_at(recording, recording.places[-1].at) if recording.places else []


def has_started(laps: Sequence[TimedLap], course: Course) -> bool:
    """A car that never left the grid can be given a first lap at a restart."""
    if not (laps and course.start):
        return False
    return not (len(laps) == 1 and laps[0].start and laps[0].start > course.start + _LATE_START)


def pit_stops(
    recording: Recording, course: Course, periods: Sequence[Period]
) -> Iterator[PitVisit]:
    """Leave out a red flag's wait, and passes through the pit lane behind the safety car."""
    convoys = [m.at for m in recording.messages if m.text.endswith(_THROUGH_THE_PITS)]
    for visit in recording.visits:
        during = [p for p in periods if p.start <= visit.at and visit.entry < (p.end or visit.at)]
        is_no_stop = any(
            p.flag == "red_flag" or any(p.start <= at <= visit.at for at in convoys) for p in during
        )
        if course.is_racing(visit.entry) and not is_no_stop:
            yield visit


def _start(recording: Recording, course: Course, start: datetime) -> Iterator[Event]:
    if course.lap_at(start) <= 2:  # or else the earlier rows are missing
        yield Event("start", "start", start, (*order_at(recording, start)[:1],), lap=1)


def _flags(periods: Sequence[Period]) -> Iterator[Event]:
    for one in periods:
        name = f"{one.flag} {one.start:%H%M%S}"
        yield Event(one.flag, name, one.start, lap=one.first_lap or 0)
        if one.notice and one.flag == "safety_car":
            lap = one.notice.lap or 0
            yield Event("ending", f"ending {name}", one.notice.at, lap=lap, flag=one.flag)
        if one.end and one.is_lifted:
            yield Event("green", f"green {name}", one.end, flag=one.flag)


def _leads(recording: Recording, course: Course, start: datetime) -> Iterator[Event]:
    firsts = [place for place in recording.places if place.position == 1]
    leader = next((place.car for place in reversed(firsts) if place.at <= start), None)
    for n, place in enumerate(firsts):
        held = place.at + HOLD
        is_a_flicker = any(p.car != place.car and p.at <= held for p in firsts[n + 1 :])
        if place.car != leader and course.is_racing(place.at) and not is_a_flicker:
            cars = (place.car,) if leader is None else (place.car, leader)
            yield Event("lead", f"lead {place.car} {place.at:%H%M%S}", held, cars)
            leader = place.car


def _stops(recording: Recording, course: Course, periods: Sequence[Period]) -> Iterator[Event]:
    for visit in pit_stops(recording, course, periods):
        position = _position_before(recording, visit)
        if position and position <= LEADERS:
            stint = fitted(recording.stints_by_car.get(visit.car, ()), visit.lap)
            yield Event(
                "stop",
                f"stop {visit.car} {visit.lap}",
                visit.at + TYRES_KNOWN,
                (visit.car,),
                compound=stint.compound if stint else None,
                position=position,
            )


def _position_before(recording: Recording, visit: PitVisit) -> int | None:
    """Look back a little: a car that slows for the pit lane is passed before it is in it."""
    instant = visit.entry - HOLD
    own = (p for p in reversed(recording.places) if p.car == visit.car and p.at <= instant)
    return next((place.position for place in own), None)


def _penalty(one: Penalty, start: datetime) -> Event:
    key = f"penalty {one.car} {one.sanction} {one.at:%H%M%S} {one.reason}"
    return Event("penalty", key, max(one.at, start), (one.car,), one.lap or 0, penalty=one)


def _retirements(
    recording: Recording,
    course: Course,
    periods: Sequence[Period],
    given: Sequence[Penalty],
    ending: Sequence[Event],
) -> Iterator[Event]:
    """Nothing announces one, so a car is out when it begins no more laps."""
    assert course.start
    marks = [*course.lap_starts.values(), *(e.at for e in ending if e.kind == "flag")]
    # At these the field has come in, so one lap fewer is proof enough.
    roll_calls = [p.start + BACK_IN_THE_PITS for p in periods if p.flag == "red_flag"]
    roll_calls += [event.at for event in ending if event.kind == "finish"]
    over = _finishers(recording, course)
    over |= {one.car: one.at for one in given if one.sanction == "black_flag"}
    for car, laps in recording.laps_by_car.items():
        if not has_started(laps, course):
            continue
        begun = {lap.number: lap.start for lap in laps if lap.start}
        if laps[0].number == 1:
            begun = {1: course.start} | begun
        for number, back in zip(begun, [*[*begun.values()][1:], None], strict=False):
            at = _given_up(begun[number], marks, roll_calls)
            if at is None or (back and back <= at) or over.get(car, at) < at:
                continue
            done = number - 1 if back else laps_completed(recording, car)
            yield Event("retirement", f"retirement {car} {number}", at, (car,), laps=done)
            if back:
                yield Event("rejoin", f"rejoin {car} {number}", back, (car,))


def _given_up(
    since: datetime, marks: Sequence[datetime], roll_calls: Sequence[datetime]
) -> datetime | None:
    """Return when a lap that began at `since` would be past waiting for."""
    all_but_one = bisect_right(marks, since) + LAPS_MISSED - 2
    if all_but_one >= len(marks):
        return None
    calls = [at for at in roll_calls if at > marks[all_but_one]]
    return min([*marks[all_but_one + 1 : all_but_one + 2], *calls], default=None)


def _rain(recording: Recording, course: Course) -> Iterator[Event]:
    """One wet reading may be a stray, so it takes two in a row."""
    last_wet, showers = None, count(1)
    for before, reading in pairwise(recording.weather):
        if before.is_raining and reading.is_raining and course.is_racing(reading.at):
            if last_wet is None or reading.at - last_wet > DRY_SPELL:
                yield Event("rain", f"rain {next(showers)}", reading.at)
            last_wet = reading.at


def _ending(recording: Recording, course: Course) -> Iterator[Event]:
    if (flag := course.flag) is None:
        return
    lap = flag.lap or course.lap_at(flag.at)
    kind: EventKind = "flag" if flag.text == FLAG else "abandoned"
    yield Event(kind, "flag", flag.at, (*order_at(recording, flag.at)[:1],), lap)
    crossings = sorted(_finishers(recording, course).values())[POINTS_PLACES - 1 :]
    at = min([flag.at + LAST_LAP, *(crossed + _SETTLED for crossed in crossings[:1])])
    yield Event("finish", "finish", at, (*order_at(recording, at)[:POINTS_PLACES],), lap)


def _finishers(recording: Recording, course: Course) -> dict[int, datetime]:
    """Return when each car took the flag."""
    if course.flag is None:
        return {}
    shown = course.flag.at - AT_THE_LINE
    ends = ((lap.car, lap.end) for lap in reversed(recording.laps))
    return {car: end for car, end in ends if end and end >= shown}
