"""Read which race is to be replayed, and from which lap: `brazil 2024 sprint from lap 5`."""

import re
from dataclasses import dataclass
from datetime import datetime

from bot.commands.words import meaning
from pitwall.archive.track.sessions import Sessions
from pitwall.errors import PitWallError
from pitwall.f1.model import Race
from pitwall.f1.names.places import place_key
from pitwall.f1.track.course import Course
from pitwall.f1.track.rows import Recording, TrackSession
from pitwall.tools.lookup import LAST, Lookup

MAX_LENGTH = 120


@dataclass(frozen=True)
class Wanted:
    race: Race
    session: TrackSession
    lap: int
    recording: Recording
    since: datetime
    """When the leader began that lap."""


def is_stop(text: str) -> bool:
    return [*map(meaning, text.strip(" .!").split())] in (["stop"], ["off"])


async def find(text: str, lookup: Lookup, now: datetime) -> Wanted:
    """Return the race with its recording, or raise why it cannot be replayed."""
    if len(text) > MAX_LENGTH:
        raise _unread(f"a race's name is at most {MAX_LENGTH} characters")
    words = [word for word in re.split(r"[\s,:=\"“”]+", text.strip(" .!")) if word]
    lap, season = _take_lap(words), _take_season(words)
    session: TrackSession = "sprint" if "sprint" in map(meaning, words) else "race"
    words = [word for word in words if meaning(word) not in ("sprint", "race")]
    for end in (0, -1):
        while words and meaning(words[end]) == "filler":
            del words[end]
    name = " ".join(words)
    if not name:
        raise _unread("name a race, such as 'brazil 2024' or 'last'")
    if season is None and not (place_key(name) in LAST or name.isdecimal()):
        run = [race.season for race in (await lookup.venue(name)).races if race.end <= now]
        season = max(run, default=None)
    race = (await lookup.race(season or now.year, None, name, session)).race
    recording = await whole(lookup.sessions, race, session)
    course = Course.of(recording)
    since = course.start if lap == 1 else course.lap_starts.get(lap)
    if since is None:
        raise PitWallError(
            f"the {race.title} has no lap {lap}", "replay.no_lap", race=race, lap=lap
        )
    return Wanted(race, session, lap, recording, since)


async def whole(sessions: Sessions, race: Race, session: TrackSession) -> Recording:
    """With laps missing, a replay would announce retirements that never were."""
    if not (held := await sessions.recorded(race, session)).is_whole:
        raise sessions.lacks(race, session)
    return held.recording


def _take_lap(words: list[str]) -> int:
    at = next((n for n, word in enumerate(words) if meaning(word) == "lap"), None)
    if at is None:
        return 1
    if not re.fullmatch(r"[1-9][0-9]{0,2}", number := "".join(words[at + 1 : at + 2])):
        raise _unread("a lap is a number from 1, as in 'lap 30'")
    del words[at : at + 2]
    while at and meaning(words[at - 1]) == "from":
        del words[(at := at - 1)]
    return int(number)


def _take_season(words: list[str]) -> int | None:
    words[:] = [re.sub(r"^['’](?=[0-9]{2}$)", "20", word) for word in words]
    years = [word for word in words if re.fullmatch(r"(19|20)[0-9]{2}", word)]
    if len({*years}) > 1:
        raise _unread("give one year")
    words[:] = [word for word in words if word not in years and word != "season"]
    return int(years[0]) if years else None


def _unread(advice: str) -> PitWallError:
    return PitWallError(advice, "replay.usage")
