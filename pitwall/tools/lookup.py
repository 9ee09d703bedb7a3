"""Turn the names in a tool's arguments into races, drivers and teams, or say why not."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from pitwall.archive.race_data import RaceData
from pitwall.archive.track.sessions import sessions_in
from pitwall.clock import Clock
from pitwall.errors import AmbiguousName, BadArguments, NotHeld, NotRunYet, UnknownName
from pitwall.f1.model import Career, Driver, Entrant, Race, Roster, SessionKind, Team
from pitwall.f1.names.entrants import (
    Entrants,
    find_nationality,
    index_drivers,
    index_teams,
    marque,
    team_name,
)
from pitwall.f1.names.index import aliases, fold
from pitwall.f1.names.places import Places, Venue, place_key
from pitwall.f1.names.zones import find_zone, zone_labels
from pitwall.stats.deriver import Deriver
from pitwall.tools.dictionary import is_ordinary

LAST: frozenset[str] = frozenset(aliases("places")["last"])
NEXT: frozenset[str] = frozenset(aliases("places")["next"])
MAX_SUGGESTIONS = 25


@dataclass(frozen=True)
class RaceChoice:
    race: Race
    others: Sequence[Race] = ()
    """Races of that season that could have been meant."""


class Names:
    """The indexes over one roster."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.drivers = index_drivers(roster.drivers)
        self.teams = index_teams(roster.teams)
        self.places = Places(roster.races)


class Lookup:
    def __init__(self, data: RaceData, clock: Clock) -> None:
        self._data = data
        self._clock = clock
        self._names: Names | None = None
        self.sessions = sessions_in(data)
        self.deriver = Deriver(data)
        self.tables = self.deriver.tables

    async def names(self) -> Names:
        roster = await self._data.roster()
        if self._names is None or self._names.roster is not roster:
            self._names = await asyncio.to_thread(Names, roster)
        return self._names

    async def calendar(self, season: int) -> Sequence[Race]:
        if races := await self._data.calendar(season):
            return races
        raise NotRunYet(f"the data has no {season} calendar", "error.no_calendar", season=season)

    async def race(
        self, season: int, round: int | None, race: str | None, session: SessionKind = "race"
    ) -> RaceChoice:
        """Find a race in a season. "last" and "next" go by the clock and by `session`."""
        if (round is None) == (race is None):
            mend = "; call again without round" if race else ""
            raise BadArguments(f"provide exactly one of round or race{mend}")
        skipped = (str(season), *aliases("places")["numbered"])
        words = [word for word in fold(race or "").split() if word not in skipped]
        key = place_key(" ".join(words))
        if key in LAST:
            return RaceChoice(await self._last(season, session))
        if key in NEXT:
            return RaceChoice(await self.next(season, session))
        calendar = await self.calendar(season)
        if key.isascii() and key.isdigit():
            round = int(key)
        if round is None:
            return await self._named(" ".join(words), season, calendar)
        found = next((held for held in calendar if held.round == round), None)
        if found is None:
            raise NotHeld(
                f"{season} has rounds 1 to {len(calendar)}",
                "error.no_round",
                season=season,
                rounds=len(calendar),
            )
        return RaceChoice(found, [r for r in calendar if r.circuit == found.circuit and r != found])

    async def next(self, season: int, session: SessionKind = "race") -> Race:
        """Return the weekend of the next such session: today's, until it ends."""
        now = self._clock.now()
        for year in (season, season + 1) if season == now.year else (season,):
            for race in await self._data.calendar(year):
                if (held := race.session(session)) and held.end > now:
                    return race
        await self.calendar(season)
        raise NotRunYet(
            f"no {session} is left on the {season} calendar, and the data has no later one",
            "error.nothing_next",
            season=season,
        )

    async def drivers(
        self, text: str, season: int | None = None, among: Iterable[Driver] = ()
    ) -> list[Driver]:
        """Return everyone whom the name may mean, the likeliest first."""
        present = {driver.id: driver for driver in among}
        index = (await self.names()).drivers
        if not present.keys() <= index.careers.keys():
            index = index_drivers(_joined(index, present.values()))
        return await _known(index, text, season, present, "driver")

    async def driver(
        self, text: str, season: int | None = None, among: Iterable[Driver] = ()
    ) -> Driver:
        found = await self.drivers(text, season, among)
        if len(found) > 1:
            raise AmbiguousName(text, [driver.name for driver in found[:6]])
        return found[0]

    async def everyone(
        self, texts: Iterable[str], season: int, field: Sequence[Driver]
    ) -> list[Driver]:
        """Return all in the field whom the names may mean, for a tool that can show them all."""
        named: list[Driver] = []
        for text in texts:
            found = await self.drivers(text, season, field)
            named += found if found[0] in field else [await self.driver(text, season)]
        return [*dict.fromkeys(named)]

    async def team(self, text: str, season: int | None = None, among: Iterable[Team] = ()) -> Team:
        """Return the marque: compare it with `marque(row.team)`."""
        present = {marque(team).id: marque(team) for team in among}
        index = (await self.names()).teams
        if not present.keys() <= index.careers.keys():
            index = index_teams(_joined(index, present.values()))
        found = await _known(index, text, season, present, "team")
        # "Sauber" is also a name for Alfa Romeo, but asking back would offer "Sauber" again.
        found = [team for team in found if fold(team_name(team)) == fold(text)] or found
        if len(found) > 1:
            raise AmbiguousName(text, [team_name(team) for team in found[:6]])
        return found[0]

    async def team_of(self, text: str, season: int | None, drivers: Iterable[Driver]) -> Team:
        """Of the teams that share a name, such as Lotus, take the one of these drivers' day."""
        names = await self.names()
        careers = filter(None, (names.drivers.careers.get(each.id) for each in drivers))
        years = {year for career in careers for year in career.seasons} if season is None else ()
        rivals = (each.who for each in names.teams.careers.values() if each.seasons & {*years})
        return await self.team(text, season, rivals)

    async def venue(self, text: str) -> Venue:
        if venue := await asyncio.to_thread((await self.names()).places.venue, text):
            return venue
        raise UnknownName(f"no circuit or Grand Prix is called {text!r}", "error.unknown_race")

    def nationality(self, text: str) -> str:
        if nationality := find_nationality(text):
            return nationality
        raise UnknownName(f"unknown nationality {text!r}", "error.unknown_nationality")

    def zone(self, text: str) -> ZoneInfo:
        if zone := find_zone(text):
            return zone
        raise UnknownName(f"unknown time zone {text!r}; use an IANA name", "error.unknown_zone")

    async def suggest(self, argument: str, typed: str, season: int | None) -> list[str]:
        """Complete an argument from what is held. In a list, complete the last item."""
        names = await self.names()
        done, _, start = typed[:200].rpartition(",")
        found: list[str] = []
        if "race" in argument or argument == "circuit":
            races = [r for r in reversed(names.roster.races) if season in (None, r.season)]
            latest = {race.name: race for race in reversed(races)}
            recent = sorted(latest.values(), key=lambda race: (-race.season, race.round))
            found += [word for word in ("last", "next") if word.startswith(start)]
            found = found if "race" in argument else []
            found += [race.name for race in names.places.complete(start, recent)]
        if argument.startswith(("driver", "contender")):
            found += [driver.name for driver in names.drivers.complete(start, season)]
        if argument.startswith(("team", "contender")):
            found += [team_name(team) for team in names.teams.complete(start, season)]
        if argument == "timezone":
            found += [
                zone for label, zone in zone_labels().items() if label.startswith(fold(start))
            ]
        unique = [*dict.fromkeys(found)][:MAX_SUGGESTIONS]
        return [f"{done}, {name}" if done else name for name in unique]

    async def _last(self, season: int, session: SessionKind) -> Race:
        now = self._clock.now()
        for year in (season, season - 1) if season == now.year else (season,):
            for race in reversed(await self._data.calendar(year)):
                # Old calendars list no qualifying, although every race had one.
                held = race.session(session) or (session != "sprint" and race.sessions[-1])
                if held and held.end <= now:
                    return race
        raise NotHeld(f"no {session} has been run in {season}", "error.nothing_run", season=season)

    async def _named(self, text: str, season: int, calendar: Sequence[Race]) -> RaceChoice:
        search = (await self.names()).places.find(text, calendar)
        if len(search.races) == 1:
            return RaceChoice(search.races[0], search.related)
        options = search.races or search.related
        choices = {race.name: {"race": str(race.round)} for race in options}
        if search.races:
            raise AmbiguousName(text, [race.title for race in options]).offering(choices)
        if not search.known:
            names = ", ".join(race.name.removesuffix(" Grand Prix") for race in calendar)
            raise UnknownName(
                f"no race is called {text!r}; {season} had: {names}", "error.unknown_race"
            )
        instead = "; held there instead: " + ", ".join(choices) if choices else ""
        raise NotHeld(
            f"no such race as {text!r} was held in {season}{instead}",
            "error.not_held_but" if options else "error.not_held",
            name=search.label.title(),
            season=season,
            others=options,
        ).offering(choices)


def _joined(index: Entrants[Entrant], present: Iterable[Entrant]) -> list[Career[Entrant]]:
    """Add those who were fetched from the API a moment ago and have no race in the archive."""
    careers: dict[str, Career[Entrant]] = {
        who.id: Career(who, frozenset(), 0, 0) for who in present
    }
    careers.update(index.careers)
    return list(careers.values())


async def _known(
    index: Entrants[Entrant], text: str, season: int | None, among: Collection[str], kind: str
) -> list[Entrant]:
    found, typed = index.find(text, season, among), fold(text)
    if not found or (typed not in index.labels and await asyncio.to_thread(is_ordinary, typed)):
        raise UnknownName(f"no {kind} is called {text!r}; check the name", f"error.unknown_{kind}")
    return found
