"""What a question takes for granted: the date, the calendar and who is racing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from pitwall.direct import meanings as m
from pitwall.direct.meanings import NAMED_RACE, RACE_WORDS, Meanings
from pitwall.direct.reading import Reading
from pitwall.direct.vocabulary import Word
from pitwall.f1.model import Career, Race, SessionKind
from pitwall.f1.names.entrants import Entrants
from pitwall.f1.names.index import fold
from pitwall.tools.lookup import Names

__all__ = ["NAMED_RACE", "RACE_WORDS", "Setting"]


@dataclass(frozen=True)
class Setting:
    now: datetime
    names: Names
    calendar: Sequence[Race]
    """This year's."""
    on_air: tuple[Race, SessionKind] | None = None
    """The race or sprint that the asker is watching, live or replayed."""

    @property
    def year(self) -> int:
        return self.now.year

    @property
    def under_way(self) -> bool:
        sessions = (session for race in self.calendar for session in race.sessions)
        return any(each.start and each.start <= self.now < each.end for each in sessions)

    @property
    def race_weekend(self) -> bool:
        return self.this_weekend is not None

    @property
    def this_weekend(self) -> Race | None:
        today = self.now.date()
        return next((r for r in self.calendar if r.sessions[0].day <= today <= r.day), None)

    @property
    def season_over(self) -> bool:
        return bool(self.calendar) and self.calendar[-1].end <= self.now

    @property
    def preseason(self) -> bool:
        """No race has been run this year, and one was run last year."""
        run = (race.season for race in self.names.roster.races if race.end <= self.now)
        return max(run, default=None) == self.year - 1

    def active(self, q: Reading, season: int) -> bool:
        """Tell whether everyone named raced in that season."""
        return all(each and season in each.seasons for each in self._careers(q, season))

    def is_a_rookie(self, q: Reading) -> bool:
        careers = self._careers(q, self.year) if q.has(m.DRIVER_NAME) else []
        return len(careers) == 1 and all(each and each.seasons == {self.year} for each in careers)

    def has_won(self, q: Reading) -> bool:
        return any(each and each.wins for each in self._careers(q, self.year))

    def _careers(self, q: Reading, season: int) -> list[Career[Any] | None]:
        indexes: dict[Meanings, Entrants[Any]] = {
            m.DRIVER_NAME: self.names.drivers,
            m.TEAM_NAME: self.names.teams,
        }
        return [
            next((index.careers[who.id] for who in index.find(name, season)), None)
            for meaning, index in indexes.items()
            for name in q.names(meaning)
        ]

    def in_the_field(self, q: Reading, season: int) -> bool:
        """Like `active`, but last year's field stands for this year's until it has raced."""
        return self.active(q, season) or (
            season == self.year and self.preseason and self.active(q, season - 1)
        )

    def unclear(self, q: Reading, season: int | None) -> bool:
        """Tell a shared first name, such as Kimi. For a shared surname, the tool asks which."""
        found = {name: self.names.drivers.find(name, season) for name in q.names(m.DRIVER_NAME)}
        return any(len(who) > 1 and name != fold(who[0].family_name) for name, who in found.items())

    def on_todays_grid(self, q: Reading) -> Reading:
        """Give a shared first name to its bearer who is racing now."""

        def today(word: Word) -> Word:
            found = self.names.drivers.find(word.text, self.year)
            is_shared = self.unclear(Reading([word]), None)
            return replace(word, text=found[0].name) if is_shared and len(found) == 1 else word

        return replace(q, words=[w if w.meaning != m.DRIVER_NAME else today(w) for w in q.words])

    def could_be(self, q: Reading, driver: str) -> bool:
        """Tell whether the one name is a first name that this driver shares with another."""
        names = q.names(m.DRIVER_NAME)
        bearers = self.names.drivers.find(names[0]) if len(names) == 1 else ()
        return self.unclear(q, None) and any(each.name == driver for each in bearers)

    def is_to_come(self, place: str | None, season: int | None = None) -> bool:
        """Tell whether a race of that name has yet to be run, in that season or in this one."""
        calendar = [r for r in self.names.roster.races if r.season == (season or self.year)]
        races = self.names.places.find(place, calendar).races if place else ()
        return any(race.end > self.now for race in races)

    def asks_for_lap_times(self, q: Reading) -> bool:
        """Once a weekend is over, "FP3 times" are no timetable."""
        place = q.text(m.PLACE)
        is_over = bool(place and self.is_recent(place) and not self.is_to_come(place))
        is_bare = q.has(m.PRACTICE) and q.only(m.PRACTICE | m.PLACE)
        of_a_session = is_bare or (q.has(m.PLURAL_TIMES) and q.has(m.PRACTICE | m.QUALIFYING))
        return is_over and of_a_session and not q.has(m.TIMING | m.ZONE | m.START | m.YEAR)

    def _had_a_sprint(self, race: Mapping[str, Any]) -> bool:
        season = race["season"] or self.year
        run = [r for r in self.names.roster.races if r.season == season and r.end <= self.now]
        if race.get("race", "last") == "last":
            meant: Sequence[Race] = [r for r in run if r.round == race.get("round", len(run))]
        else:
            meant = self.names.places.find(race["race"], run).races
        return any(each.session("sprint") for each in meant)

    def hosts(self, place: str | None) -> bool:
        return bool(place and self.names.places.find(place, self.calendar).races)

    def is_on(self, place: str | None) -> bool:
        race = self.on_air[0] if self.on_air else self.this_weekend
        return bool(place and race and self.names.places.find(place, [race]).races)

    def is_watched(self, where: Mapping[str, Any]) -> bool:
        """Tell whether these arguments name the weekend that the asker is watching."""
        race = self.on_air and self.on_air[0]
        if race is None or where["season"] != race.season:
            return False
        return where.get("round") == race.round or self.is_on(where.get("race"))

    def is_another_session(self, q: Reading) -> bool:
        """Tell a question about the sprint while something else is on."""
        sprint = self.this_weekend and self.this_weekend.session("sprint")
        is_due = bool(sprint and sprint.start and sprint.start <= self.now < sprint.end)
        is_on = self.on_air[1] == "sprint" if self.on_air else is_due or q.has(m.LIVE)
        return q.has(m.SPRINT) and not is_on

    def is_latest(self, place: str | None) -> bool:
        run = [race for race in self.calendar if race.end <= self.now][-1:]
        return bool(place and self.names.places.find(place, run).races)

    def is_next(self, place: str | None) -> bool:
        coming = [race for race in self.calendar if race.end > self.now][:1]
        return bool(place and self.names.places.find(place, coming).races)

    def day_of(self, place: str, season: int) -> date | None:
        """Return when that race was run in that season, or with 0 most recently."""
        venue = self.names.places.venue(place)
        run = [race for race in venue.races if race.end <= self.now] if venue else []
        return max((race.day for race in run if season in (0, race.season)), default=None)

    def is_recent(self, place: str) -> bool:
        """Tell whether this year's race of that name is under way or under 29 days old."""
        today, races = self.now.date(), self.names.places.find(place, self.calendar).races
        return any(r.sessions[0].day <= today <= r.day + timedelta(days=28) for r in races)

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
        found = self._race(q, session)
        # A weekend's points include its sprint's, which no one result holds.
        is_summed = q.has(m.WHOLE_WEEKEND) and q.has(m.POINTS) and not q.has(m.SPRINT)
        return None if found and is_summed and self._had_a_sprint(found) else found

    def _race(self, q: Reading, session: SessionKind) -> dict[str, Any] | None:
        year, place, named = q.number(m.YEAR), q.text(m.PLACE), q.which(m.NAMED_RACE)
        if named == [m.PLACE, m.RECENT_DAY] and self.is_latest(place) and self._just_run(session):
            named, year = [m.PLACE], year or self.year
        if len(named) > 1 and named != [m.LAST_RACE, m.RECENT_DAY]:
            return None
        if place and q.has(m.LATEST_EDITION):
            seasons = self.seasons_of(place)
            return {"season": seasons[0], "race": place} if seasons and not year else None
        # "Senna's last race" is not the last race.
        last = None if self.retired(q) else {"season": self.year, "race": "last"}
        match named[-1] if named else None:
            case m.PLACE:
                return {"season": year, "race": place}
            case m.ROUND_NUMBER if q.number(m.ROUND_NUMBER):
                return {"season": year or self.year, "round": q.number(m.ROUND_NUMBER)}
            case m.NTH_RACE if year and not q.has(m.DRIVER_NAME | m.TEAM_NAME):
                return {"season": year, "round": q.number(m.NTH_RACE)}
            case m.FINALE | m.LAST_RACE if year and year < self.year:
                return {"season": year, "race": "last"}
            case m.LAST_RACE if year in (None, self.year):
                return last
            case m.RECENT_DAY if not year and self._just_run(session):
                return last
            case None if not (year or q.has(m.TOTAL) or self.under_way):
                return last
        return None

    def _just_run(self, kind: SessionKind) -> bool:
        sessions = filter(None, (race.session(kind) for race in self.calendar))
        return any(timedelta() <= self.now - each.end < timedelta(days=4) for each in sessions)
