"""What each car has done so far in a race that is on."""

from dataclasses import dataclass
from typing import NamedTuple

from pitwall.f1.track.course import Course
from pitwall.f1.track.events import order_at
from pitwall.f1.track.rows import Message, Recording
from pitwall.f1.track.stewards import deletions


class Timed(NamedTuple):
    time_ms: int
    lap: int


@dataclass(frozen=True)
class Progress:
    started: int | None = None
    """Its place on the timing screen as the lights went out."""
    last_lap: Timed | None = None
    best_lap: Timed | None = None
    latest_note: Message | None = None
    """Race control's, on an incident or a penalty."""


def progress(so_far: Recording) -> dict[int, Progress]:
    course, struck = Course.of(so_far), deletions(so_far.messages)
    order = order_at(so_far, course.start) if course.start else ()
    grid = {car: place for place, car in enumerate(order, 1)}
    notes = [
        one._replace(lap=one.lap or course.lap_at(one.at))
        for one in so_far.messages
        if "INCIDENT" in one.text or "PENALTY" in one.text
    ]

    def of(car: int) -> Progress:
        laps = {
            Timed(lap.time_ms, lap.number): lap
            for lap in so_far.laps_by_car.get(car, ())
            if lap.time_ms
        }
        stood = [
            timed for timed, lap in laps.items() if not any(one.strikes(lap) for one in struck)
        ]
        return Progress(
            grid.get(car),
            next(reversed(laps), None),
            min(stood, default=None),
            next((one for one in reversed(notes) if f" {car} (" in one.text), None),
        )

    return {car: of(car) for car in {place.car for place in so_far.places}}
