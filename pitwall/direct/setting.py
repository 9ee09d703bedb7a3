"""What a question takes for granted: the date, the calendar and the thread so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct.reading import Reading
from pitwall.f1.model import Race, SessionKind
from pitwall.tools.lookup import Names
from pitwall.turns import StoredCall, Turn

RACE_WORDS = (
    "place year round_number last_race latest_edition nth_race finale there recent_day race"
)


@dataclass(frozen=True)
class Setting:
    now: datetime
    names: Names
    calendar: Sequence[Race]
    """This year's."""
    history: Sequence[Turn]

    @property
    def previous(self) -> StoredCall | None:
        """The call behind the last answer, if there was just one, or the one that awaits a year."""
        if self.history and (pending := self.history[-1].pending):
            call = ToolCall.decode(pending)
            return StoredCall(name=call.name, args=dict(call.args), result={}, focus=call.focus)
        tools = self.history[-1].tools if self.history else ()
        return tools[0] if len(tools) == 1 else None

    @property
    def names_someone(self) -> bool:
        """The last question may have been about a particular driver or team."""
        if self.previous is None:
            return bool(self.history)
        return any(key.startswith(("driver", "team", "contender")) for key in self.previous.args)

    @property
    def thread_season(self) -> int | None:
        calls = next((turn.tools for turn in reversed(self.history) if turn.tools), ())
        seasons = {call.result.get("season") or call.args.get("season") for call in calls}
        season = seasons.pop() if len(seasons) == 1 else None
        return int(season) if season and str(season).isdigit() else None

    @property
    def thread_race(self) -> dict[str, Any] | None:
        """The arguments that name the race which the thread is about."""
        if self.history and self.history[-1].pending and self.previous:
            return {"season": None, "race": self.previous.args.get("race")}
        for turn in reversed(self.history):
            races = {
                (call.result["season"], weekend["race"])
                for call in turn.tools
                if "round" in (weekend := call.result.get("weekend", call.result))
            }
            if len(races) == 1:
                return dict(zip(("season", "race"), races.pop(), strict=True))
            if races or not turn.tools or any("error" in call.result for call in turn.tools):
                break
        return None

    @property
    def under_way(self) -> bool:
        sessions = (session for race in self.calendar for session in race.sessions)
        return any(
            session.start and session.start <= self.now < session.end for session in sessions
        )

    @property
    def race_weekend(self) -> bool:
        return any(race.sessions[0].day <= self.now.date() <= race.day for race in self.calendar)

    @property
    def season_over(self) -> bool:
        return bool(self.calendar) and self.calendar[-1].end <= self.now

    def active(self, reading: Reading, season: int) -> bool:
        """Tell whether everyone named raced in that season."""
        drivers, teams = self.names.drivers, self.names.teams
        return all(
            season in drivers.careers[drivers.find(name, season)[0].id].seasons
            for name in reading.names("driver_name")
        ) and all(
            season in teams.careers[teams.find(name, season)[0].id].seasons
            for name in reading.names("team_name")
        )

    def seasons_of(self, place: str) -> list[int]:
        """Return the seasons in which a race of that name has been run, the latest first."""
        venue = self.names.places.venue(place)
        held = {race.season for race in venue.races if race.end <= self.now} if venue else ()
        return sorted(held, reverse=True)

    def race(self, reading: Reading, session: SessionKind = "race") -> dict[str, Any] | None:
        """Return the arguments for the one race that is meant, or None if that is in doubt.

        A named race may come without a season, which is then asked for.
        """
        year, place = reading.number("year"), reading.text("place")
        named = reading.which("place round_number last_race nth_race finale there recent_day")
        if len(named) > 1 and named != ["last_race", "recent_day"]:
            return None
        if place and reading.has("latest_edition"):
            seasons = self.seasons_of(place)
            return {"season": seasons[0], "race": place} if seasons and not year else None
        match named[-1] if named else None:
            case "place":
                return {"season": year or self.thread_season, "race": place}
            case "round_number":
                season = year or self.thread_season or self.now.year
                return {"season": season, "round": reading.number("round_number")}
            case "nth_race" if year and not reading.has("driver_name team_name"):
                return {"season": year, "round": reading.number("nth_race")}
            case "finale" | "last_race" if year and year < self.now.year:
                return {"season": year, "race": "last"}
            case "last_race" if year in (None, self.now.year):
                return self._last(reading)
            case "recent_day" if not year and self._just_run(session):
                return self._last(reading)
            case "there" if race := self.thread_race:
                return {**race, "season": year or race["season"]}
            case None if not year:
                about_the_future = self.previous and self.previous.name == "get_schedule"
                if self.thread_race and not about_the_future:
                    return self.thread_race
                unclear = self.history and self.thread_season != self.now.year
                return None if unclear else self._last(reading)
        return None

    def _last(self, reading: Reading) -> dict[str, Any] | None:
        # "Senna's last race" is not the last race.
        year = self.now.year
        current = self.active(reading, year) or self.active(reading, year - 1)
        return {"season": year, "race": "last"} if current else None

    def _just_run(self, kind: SessionKind) -> bool:
        sessions = filter(None, (race.session(kind) for race in self.calendar))
        return any(
            timedelta() <= self.now - session.end < timedelta(days=4) for session in sessions
        )
