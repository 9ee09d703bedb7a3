"""Tell whether a recording holds a whole session. Answers can be cut short with no sign of it."""

from pitwall.f1.track.course import Course, endings, segments
from pitwall.f1.track.rows import RACES, Recording, TrackSession
from pitwall.f1.track.tyres import laps_completed


def is_over(recording: Recording, session: TrackSession) -> bool:
    """Tell whether race control's messages run from the session's start to its end."""
    if session in RACES:
        return bool(endings(recording)) and (recording.messages[0].lap or 1) == 1
    return len(segments(recording)) >= (3 if session.endswith("qualifying") else 1)


def is_whole(recording: Recording, session: TrackSession, distance: int | None = None) -> bool:
    """`distance` is the winner's laps, where another source has the result."""
    has_all = recording.cars and recording.laps and recording.stints and recording.places
    if not (has_all and is_over(recording, session)) or unnamed_cars(recording):
        return False
    if session not in RACES:
        last_opened, _ = segments(recording)[-1]
        return any(lap.start and lap.start > last_opened for lap in recording.laps)
    flag = Course.of(recording).flag
    timed = max(laps_completed(recording, car) for car in recording.laps_by_car)
    listed = max(stint.last_lap or 0 for stint in recording.stints)
    return min(timed, listed + 1) >= (distance or (flag and flag.lap) or 1)


def has_gaps(recording: Recording, session: TrackSession) -> bool:
    """Tell whether a session lacks rows that most answers can do without."""
    if session not in RACES:
        return not recording.weather
    is_unshod = recording.laps_by_car.keys() - recording.stints_by_car.keys()
    has_stops = recording.visits or len(recording.stints) == len(recording.stints_by_car)
    return bool(is_unshod) or not (recording.weather and recording.gaps and has_stops)


def unnamed_cars(recording: Recording) -> set[int]:
    return recording.laps_by_car.keys() - recording.cars.keys()
