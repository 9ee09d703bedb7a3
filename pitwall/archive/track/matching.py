"""Join OpenF1's sessions and cars to the calendar and the drivers of the other sources."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import get_args

from pitwall.f1.model import Driver, Race, Roster, Session
from pitwall.f1.names.index import fold
from pitwall.f1.track.rows import FIRST_TRACK_SEASON, Car, TrackSession

_OF_LATE = FIRST_TRACK_SEASON - 6
"""A driver whose last race was before this shares a code only by chance."""


def planned(race: Race, session: TrackSession) -> Session | None:
    """Return the calendar's entry. In 2023, sprint qualifying was called the shootout."""
    is_shootout = session == "sprint_qualifying"
    return race.session(session) or (race.session("sprint_shootout") if is_shootout else None)


def sessions_of(race: Race) -> Iterator[tuple[TrackSession, Session]]:
    return ((kind, held) for kind in get_args(TrackSession) if (held := planned(race, kind)))


def find(
    listed: Sequence[tuple[int, TrackSession, datetime]], race: Race, session: TrackSession
) -> tuple[int, datetime] | None:
    """Return a session's key and start. Only dates can be trusted, and a day apart at that."""
    first, last = race.day - timedelta(days=3), race.day + timedelta(days=1)
    found = [
        (key, at) for key, kind, at in listed if kind == session and first <= at.date() <= last
    ]
    return max(found, key=lambda one: one[1], default=None)


def linked(car: Car, roster: Roster) -> Car:
    """Give a car its driver as we know him. A stand-in keeps OpenF1's name.

    Numbers change hands, and names come without accents, shortened, or the other way round.
    """
    words, code = {*fold(car.driver.name).split()}, car.driver.code
    for driver, theirs in _of_late(roster):
        if words == theirs or (code and driver.code == code and words & theirs):
            return car._replace(driver=driver)
    return car


@lru_cache(maxsize=1)
def _of_late(roster: Roster) -> list[tuple[Driver, set[str]]]:
    known = (one.who for one in roster.drivers if max(one.seasons, default=_OF_LATE) >= _OF_LATE)
    return [(driver, {*fold(driver.name).split()}) for driver in known]
