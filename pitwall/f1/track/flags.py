"""The safety cars and red flags of a session. The feed has messages, and no track status."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from pitwall.f1.track.course import PIT_EXIT_OPEN, STARTED, Course
from pitwall.f1.track.rows import Message, Recording

Flag = Literal["safety_car", "vsc", "red_flag"]

_BEGINS: dict[str, Flag] = {
    "SAFETY CAR DEPLOYED": "safety_car",
    "VIRTUAL SAFETY CAR DEPLOYED": "vsc",
    "VSC DEPLOYED": "vsc",
    "RED FLAG": "red_flag",
}
_ENDING: dict[str, Flag] = {
    "SAFETY CAR IN THIS LAP": "safety_car",
    "VIRTUAL SAFETY CAR ENDING": "vsc",
    "VSC ENDING": "vsc",
}
_CLEAR = "TRACK CLEAR"
_LED_AWAY = re.compile(r"START(ED)? BEHIND THE SAFETY CAR")
_LET_GO = re.compile(r"(ROLLING|STANDING) START")
_VSC_NOTICE = timedelta(seconds=15)
"""The track goes green 10 to 15 seconds after "VSC ending"."""
BACK_IN_THE_PITS = timedelta(minutes=5)
"""By this long after a red flag, every car that can move is in the pit lane."""


class Period(NamedTuple):
    flag: Flag
    start: datetime
    first_lap: int | None
    end: datetime | None = None
    last_lap: int | None = None
    notice: Message | None = None
    """Word that it was about to end."""
    is_lifted: bool = False
    """Racing followed it, and not another flag or the finish."""


def race_periods(recording: Recording, course: Course) -> list[Period]:
    """Return a race's, with the leader's laps as race control counted them."""
    messages = [m for m in recording.messages if course.is_racing(m.at)]
    periods = [*_at_the_start(recording, course, messages)]
    for message in messages:
        flag, last = _begun_by(message), periods[-1] if periods else None
        if flag is None:
            continue
        if last and (last.end is None or last.end > message.at):
            if flag == last.flag and not (last.notice and last.notice.at < message.at):
                continue
            periods[-1] = _cut_short(last, message, course)
        period = Period(flag, message.at, message.lap or course.lap_at(message.at))
        periods.append(_lifted(period, [m for m in messages if m.at > message.at], course))
    if periods and periods[-1].end is None and course.flag:
        periods[-1] = _cut_short(periods[-1], course.flag, course)
    return periods


def flagged_laps(recording: Recording) -> list[int]:
    """Return the leader's laps under any flag, up to the present if one is still out."""
    course = Course.of(recording)
    latest = max(course.lap_starts, default=1)
    spans = (
        range(p.first_lap or 1, (p.last_lap or latest) + 1) for p in race_periods(recording, course)
    )
    return sorted({lap for span in spans for lap in span})


def session_flags(recording: Recording) -> list[Period]:
    """Return those of a practice or a qualifying session, which has no laps in common."""
    return [Period(flag, m.at, None) for m in recording.messages if (flag := _begun_by(m))]


def slowed_laps(recording: Recording, periods: Sequence[Period], car: int) -> Iterator[int]:
    """Yield a car's laps that a period touched, which need not be the leader's."""
    for lap in recording.laps_by_car.get(car, ()):
        start, end = lap.start, lap.end
        if start and end and any(p.start < end and start < (p.end or end) for p in periods):
            yield lap.number


def _begun_by(message: Message) -> Flag | None:
    """From 2026 a reason can follow: "RED FLAG - RACE SUSPENDED"."""
    return _BEGINS.get(message.text.partition(" - ")[0])


def _at_the_start(
    recording: Recording, course: Course, racing: Sequence[Message]
) -> Iterator[Period]:
    """A safety car that leads the field away is never "deployed".

    The same announcement is made for formation laps, which are not raced. So it counts only if
    the kind of start is called once the race is running.
    """
    start = course.start
    if start and any(m.at <= start and _LED_AWAY.search(m.text) for m in recording.messages):
        called = next((m for m in racing if _begun_by(m) or _LET_GO.match(m.text)), None)
        if called and not _begun_by(called):
            end = min((at for at in course.lap_starts.values() if at > called.at), default=None)
            last_lap = course.lap_at(called.at) if end else None
            yield Period("safety_car", start, 1, end, last_lap, called, is_lifted=bool(end))


def _lifted(period: Period, later: Sequence[Message], course: Course) -> Period:
    notice = next((m for m in later if _ENDING.get(m.text) == period.flag), None)
    laps = course.lap_starts.values()
    if period.flag == "red_flag":
        signs = [m.at for m in later if m.text in (*STARTED, PIT_EXIT_OPEN)]
        signs += [at for at in laps if at > period.start + BACK_IN_THE_PITS]
    else:
        signs = [m.at for m in later if m.text == _CLEAR]
        if notice and period.flag == "vsc":
            signs.append(notice.at + _VSC_NOTICE)
        elif notice:
            signs += [at for at in laps if at > notice.at]
    if (end := min(signs, default=None)) is None:
        return period._replace(notice=notice)
    notice = notice if notice and notice.at <= end else None
    closing = notice or next((m for m in later if m.at == end), None)
    last = (closing and closing.lap) or course.lap_at(end - timedelta(seconds=1))
    # The cars cross the line as they come in, so the wait is counted as part of the next lap.
    last_lap = period.first_lap if period.flag == "red_flag" else last
    return period._replace(end=end, last_lap=last_lap, notice=notice, is_lifted=True)


def _cut_short(period: Period, by: Message, course: Course) -> Period:
    lap = period.first_lap if period.flag == "red_flag" else by.lap or course.lap_at(by.at)
    notice = period.notice if period.notice and period.notice.at < by.at else None
    return period._replace(end=by.at, last_lap=lap, notice=notice, is_lifted=False)
