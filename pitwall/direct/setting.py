"""What a question takes for granted: the date, the calendar and who is racing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pitwall.direct.reading import Reading
from pitwall.f1.model import Race, SessionKind
from pitwall.tools.lookup import Names

NAMED_RACE = "place round_number last_race nth_race finale recent_day"
RACE_WORDS = f"{NAMED_RACE} latest_edition year race"


@dataclass(frozen=True)
class Setting:
    now: datetime
    names: Names
    calendar: Sequence[Race]
    """This year's."""

    @property
    def year(self) -> int:
        return self.now.year

    @property
    def under_way(self) -> bool:
        sessions = (session for race in self.calendar for session in race.sessions)
        return any(each.start and each.start <= self.now < each.end for each in sessions)

    @property
    def race_weekend(self) -> bool:
        return any(race.sessions[0].day <= self.now.date() <= race.day for race in self.calendar)

    @property
    def season_over(self) -> bool:
        return bool(self.calendar) and self.calendar[-1].end <= self.now

    def active(self, q: Reading, season: int) -> bool:
        """Tell whether everyone named raced in that season."""
        drivers, teams = self.names.drivers, self.names.teams
        return all(
            season in drivers.careers[drivers.find(name, season)[0].id].seasons
            for name in q.names("driver_name")
        ) and all(
            season in teams.careers[teams.find(name, season)[0].id].seasons
            for name in q.names("team_name")
        )

    def retired(self, q: Reading) -> bool:
        return not (self.active(q, self.year) or self.active(q, self.year - 1))

    def seasons_of(self, place: str) -> list[int]:
        """Return the seasons in which a race of that name has been run, the latest first."""
        venue = self.names.places.venue(place)
        held = {race.season for race in venue.races if race.end <= self.now} if venue else ()
        return sorted(held, reverse=True)

    def race(self, q: Reading, session: SessionKind = "race") -> dict[str, Any] | None:
        """Return the arguments for the one race that is meant, or None if that is in doubt.

        A named race may come without a season, which is then asked for.
        """
        year, place, named = q.number("year"), q.text("place"), q.which(NAMED_RACE)
        if len(named) > 1 and named != ["last_race", "recent_day"]:
            return None
        if place and q.has("latest_edition"):
            seasons = self.seasons_of(place)
            return {"season": seasons[0], "race": place} if seasons and not year else None
        # "Senna's last race" is not the last race.
        last = None if self.retired(q) else {"season": self.year, "race": "last"}
        match named[-1] if named else None:
            case "place":
                return {"season": year, "race": place}
            case "round_number" if q.number("round_number"):
                return {"season": year or self.year, "round": q.number("round_number")}
            case "nth_race" if year and not q.has("driver_name team_name"):
                return {"season": year, "round": q.number("nth_race")}
            case "finale" | "last_race" if year and year < self.year:
                return {"season": year, "race": "last"}
            case "last_race" if year in (None, self.year):
                return last
            case "recent_day" if not year and self._just_run(session):
                return last
            case None if not (year or q.has("total") or self.under_way):
                return last
        return None

    def _just_run(self, kind: SessionKind) -> bool:
        sessions = filter(None, (race.session(kind) for race in self.calendar))
        return any(timedelta() <= self.now - each.end < timedelta(days=4) for each in sessions)
