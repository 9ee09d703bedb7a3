"""A practice or a qualifying session from OpenF1, while no other source has it."""

from pitwall.archive.official.credit import note_openf1
from pitwall.archive.track.sessions import Sessions
from pitwall.errors import PitWallError
from pitwall.f1.model import PracticeResult, QualifyingResult, Race, Team
from pitwall.f1.track.completeness import is_over
from pitwall.f1.track.rows import Car, Line, TrackSession
from pitwall.f1.track.timesheet import timesheet
from pitwall.openf1.errors import Locked


async def practice(sessions: Sessions, race: Race, session: TrackSession) -> list[PracticeResult]:
    return [
        PracticeResult(car.driver, _team(car), place, next(iter(line.times_ms), None), line.laps)
        for place, (car, line) in enumerate(await _lines(sessions, race, session), 1)
    ]


async def qualifying(
    sessions: Sessions, race: Race, session: TrackSession
) -> list[QualifyingResult]:
    rows = []
    for place, (car, line) in enumerate(await _lines(sessions, race, session), 1):
        q1, q2, q3, *_ = *line.times_ms, None, None, None
        status = (
            "Disqualified" if line.is_disqualified else None if line.position else "Not classified"
        )
        rows.append(QualifyingResult(car.driver, _team(car), place, (q1, q2, q3), status))
    return rows


async def _lines(sessions: Sessions, race: Race, session: TrackSession) -> list[tuple[Car, Line]]:
    """Return nothing if OpenF1 has no result either. Only its lock is worth telling of."""
    try:
        recording = (await sessions.recorded(race, session, is_needed=False)).recording
    except Locked:
        raise
    except PitWallError:
        return []
    # A result could be published part by part.
    has_q3 = any(all(line.times_ms[2:3] or [None]) for line in recording.result)
    lines = timesheet(recording) if has_q3 or is_over(recording, session) else []
    if not lines or any(line.car not in recording.cars for line in lines):
        return []
    note_openf1()
    return [(recording.cars[line.car], line) for line in lines]


def _team(car: Car) -> Team:
    return Team(car.team, car.team)
