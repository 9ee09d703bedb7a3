"""The profile of a driver, a team or a circuit, or a season's grid."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from pitwall.archive.official.data import book_of
from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import BadArguments, NotHeld, NotPublished, NotRunYet
from pitwall.f1.model import Championship, Driver, Team
from pitwall.f1.names.index import aliases, fold
from pitwall.subjects.profiles import chart, circuits, view
from pitwall.subjects.profiles.entrants import Entrants
from pitwall.subjects.profiles.facts import Profile
from pitwall.subjects.profiles.picks import PICKS
from pitwall.tools.championship import find_stage
from pitwall.tools.tool import AnySeason, Name, Naming, Tool
from pitwall.voice.leads import lead_of

_WITHOUT_F1DB = "births, numbers, families, cars and track layouts need F1DB, which is not held"


class Profiles(Tool[Profile]):
    name = "get_profile"
    command = "profile"
    picks = PICKS

    async def get_profile(
        self,
        driver: Annotated[Name | None, Field(description="Name"), Naming.DRIVER] = None,
        team: Annotated[Name | None, Field(description="Name"), Naming.TEAM] = None,
        circuit: Annotated[Name | None, Field(description="Or its GP"), Naming.CIRCUIT] = None,
        season: AnySeason = None,
    ) -> Profile:
        """One driver, team or circuit, in all or in a season. With none: the season's grid
        and teammate battles. Shows a season chart or track map.
        """
        if sum(map(bool, (driver, team, circuit))) > 1:
            raise BadArguments("give one of driver, team or circuit; call again for each")
        if circuit:
            return await self._circuit(circuit, season)
        if driver:
            return await self._entrant(await self.lookup.driver(driver, season), season)
        if team:
            return await self._entrant(await self.lookup.team(team, season), season)
        return await self._grid(season)

    def lead(self, result: Profile, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: Profile, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: Profile, say: Wording) -> Drawing | None:
        return await chart.drawing(self.data, result, say)

    async def _entrants(self, season: int | None) -> Entrants:
        history, tables = await self.data.history(), await self.lookup.deriver.current()
        return Entrants(history, tables, await book_of(self.data), season)

    async def _entrant(self, who: Driver | Team, season: int | None) -> Profile:
        entrants, names = await self._entrants(season), await self.lookup.names()
        if season:
            championship: Championship = "drivers" if isinstance(who, Driver) else "constructors"
            with suppress(NotHeld, NotRunYet, NotPublished):
                stage = await find_stage(
                    self.data, self.lookup, self.clock.now(), season, championship, None, None
                )
                entrants = replace(entrants, standings=stage.rows)
        seasons = (
            (names.drivers if isinstance(who, Driver) else names.teams).careers[who.id].seasons
        )
        latest, today = entrants.history.races[-1], self.clock.now().date()
        is_running = latest != (await self.data.calendar(latest.season))[-1]

        def gather() -> Profile:
            entries = entrants.entries(who, seasons)
            last = entries[-1][0]
            driver = entrants.driver(who, entries, today) if isinstance(who, Driver) else None
            family = {relative.driver for relative in (driver and driver.family) or ()}
            racing = {result.driver.name for result in entrants.history.results[latest.key]}
            is_current = last.season == latest.season or bool(family & racing)
            weekend = entrants.tables.races[entrants.tables.latest("race", "sprint")]
            return Profile(
                season=season,
                driver_profile=driver,
                team_profile=entrants.team(who, entries) if isinstance(who, Team) else None,
                note=None if entrants.book else _WITHOUT_F1DB,
                is_official=entrants.book is not None,
                is_past=last.season < latest.season or bool(season and not is_running),
                rests_on=weekend.key if is_current else last.key,
            )

        return await asyncio.to_thread(gather)

    async def _circuit(self, text: str, season: int | None) -> Profile:
        layouts = aliases("places")["layouts"]
        season = season or next(
            (layouts[word] for word in fold(text).split() if word in layouts), None
        )
        race = circuits.edition(await self.lookup.venue(text), text, season)
        tables, book = await self.lookup.tables(), await book_of(self.data)
        found = await asyncio.to_thread(circuits.circuit, race, season, tables, book)
        won = found.recent_winners[:1]
        shown = (
            r.key
            for r in tables.races.values()
            for win in won
            if (r.season, r.name) == (win.season, win.race)
        )
        return Profile(
            season=season,
            circuit_profile=found,
            note=None if book else _WITHOUT_F1DB,
            is_official=book is not None,
            rests_on=next(shown, None),
        )

    async def _grid(self, season: int | None) -> Profile:
        entrants = await self._entrants(season)
        latest = entrants.history.races[-1].season
        if not (races := [r for r in entrants.history.races if r.season == (season or latest)]):
            raise NotRunYet(
                f"no race of {season} is in the data, so its grid is not known",
                "profiles.no_grid",
                season=season,
            ).offering({str(latest): {"season": latest}})
        return Profile(
            season=races[-1].season,
            line_ups=await asyncio.to_thread(entrants.grid, races),
            is_official=entrants.book is not None,
            rests_on=races[-1].key,
        )


TOOLS = (Profiles,)
