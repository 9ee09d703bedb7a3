"""When Jolpica is worth asking again. These waits keep a race weekend under 150 requests."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pitwall.archive.reader import Attempt, Held
from pitwall.f1.model import Race, Session
from pitwall.jolpica.sheets import Topic

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
RECENT = 14 * DAY
"""For this long after a session, its data may still appear or change."""


def has_begun(race: Race, now: datetime) -> bool:
    start = race.sessions[-1].start
    return start <= now if start else race.day <= now.date()


def session_of(race: Race, topic: Topic) -> Session:
    """Return the session whose end a topic waits for."""
    return next((s for s in race.sessions if s.kind == topic), race.sessions[-1])


def poll_is_due(race: Race, topic: Topic, last: Attempt | None, now: datetime) -> bool:
    """Back off while something that should be out is not."""
    if last is None or not last.misses:
        return True
    age = last.at - session_of(race, topic).end
    if topic == "race":
        wait = _clamp(age / 3, 5 * MINUTE, HOUR if age < DAY else age / 8)
    elif topic in ("sprint", "qualifying") and _overtaken(race, topic, last.at):
        wait = max(6 * HOUR, age / 2)
    else:
        wait = _clamp(age / 2, 10 * MINUTE, 3 * HOUR if age < DAY else age / 4)
    return has_passed(min(wait, doubling(2 * MINUTE, last.misses)), last.at, now)


def recheck_is_due(race: Race, topic: Topic, held: Held, now: datetime) -> bool:
    """Look again, ever more rarely, at what the stewards may yet change."""
    if held.checked is None or topic == "laps":
        return False
    age = held.checked - session_of(race, topic).end
    if age > RECENT:
        return False
    if topic == "race":
        return now - held.checked >= _clamp(age / 4, 30 * MINUTE, DAY)
    return now - held.checked >= _clamp(age * 2, 3 * HOUR, 7 * DAY)


def laps_are_due(race: Race, held: Held, now: datetime) -> bool:
    """For laps that came incomplete. They take a dozen requests, and are cached for an hour."""
    if held.checked is None or (age := held.checked - race.end) > RECENT:
        return False
    return now - held.checked >= _clamp(age, HOUR, 3 * DAY)


def calendar_lifetime(calendar: Sequence[Race], now: datetime) -> timedelta:
    """How long a calendar is trusted: briefly before a start that people are reminded of."""
    lead = next_start(calendar, now) - now
    if lead <= 90 * MINUTE:
        return 30 * MINUTE
    if lead <= 6 * HOUR:
        return HOUR
    return 6 * HOUR if lead <= 2 * DAY else DAY


def next_start(calendar: Sequence[Race], now: datetime) -> datetime:
    starts = (
        session.start
        for race in calendar
        for session in race.sessions
        if session.start and session.kind in ("qualifying", "sprint", "race")
    )
    return min((start for start in starts if start > now), default=now + 365 * DAY)


def doubling(first: timedelta, misses: int, longest: timedelta = 7 * DAY) -> timedelta:
    return min(first * (1 << min(max(misses - 1, 0), 16)), longest)


def has_passed(wait: timedelta, since: datetime, now: datetime) -> bool:
    # A clock that was set back must not silence us until it catches up.
    return abs(now - since) >= wait


def _overtaken(race: Race, topic: Topic, at: datetime) -> bool:
    """A later session is being polled, and Jolpica publishes a weekend's sessions together."""
    end = session_of(race, topic).end
    return any(
        end < s.end <= at for s in race.sessions if s.kind in ("qualifying", "sprint", "race")
    )


def _clamp(wait: timedelta, shortest: timedelta, longest: timedelta) -> timedelta:
    return max(shortest, min(wait, longest))
