"""The sessions around now, under names that outlast changes to the calendar."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from pitwall.archive.database import venues
from pitwall.archive.race_data import RaceData
from pitwall.errors import SourceUnavailable
from pitwall.f1.model import Race, Session

_FOLLOWED_AS = {
    "fp1": "practice",
    "fp2": "practice",
    "fp3": "practice",
    "sprint_shootout": "sprint_qualifying",
}


@dataclass(frozen=True)
class Fixture:
    name: str
    """Such as `2026/hungaroring/race`: the same whatever its round or its start."""
    race: Race
    session: Session

    @property
    def followed_as(self) -> str:
        return _FOLLOWED_AS.get(self.session.kind, self.session.kind)


async def fixtures(data: RaceData, first: datetime, last: datetime) -> list[Fixture]:
    """Return every session of the seasons in which these instants fall, in order."""
    found = []
    for season in range(first.year, last.year + 1):
        # The archive has logged why, and will try again.
        with suppress(SourceUnavailable):
            calendar = await data.calendar(season)
            venue = venues(calendar)
            found += [
                Fixture(f"{season}/{venue[race.round]}/{session.kind}", race, session)
                for race in calendar
                for session in race.sessions
            ]
    return found
