"""Career totals and all-time records."""

import asyncio
from typing import Annotated, Any, Literal

from pydantic import Field

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import BadArguments, NotCovered
from pitwall.f1.model import FIRST_FASTEST_LAPS_SEASON
from pitwall.f1.names.entrants import team_name
from pitwall.stats.filters import OPEN_ENDED
from pitwall.stats.lines import race_id
from pitwall.subjects.records import view
from pitwall.subjects.records.counting import Counting
from pitwall.subjects.records.facts import OFFICIAL_RULES, RULES, Mode, Occasion, Record, Stat
from pitwall.subjects.records.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.tool import TOP, Limit, Name, Naming, Tool

_Year = Annotated[int | None, Field(ge=1950, le=2100, description="Only if given")]


class Records(Tool[Record]):
    name = "get_records"
    command = "records"
    covers = (DataTopic.RECORDS,)
    picks = PICKS

    async def get_records(
        self,
        stat: Annotated[Stat, Field(description="What to count")],
        mode: Annotated[Mode, Field(description="Default count")] = "count",
        driver: Annotated[
            Name | None, Field(description="One driver's record"), Naming.DRIVER
        ] = None,
        team: Annotated[
            Name | None, Field(description="A team's, or for that team"), Naming.TEAM
        ] = None,
        by: Annotated[Literal["drivers", "teams"] | None, Field(description="Whom to rank")] = None,
        circuit: Annotated[
            Name | None, Field(description="Circuit, country or GP"), Naming.CIRCUIT
        ] = None,
        nationality: Annotated[Name | None, Field(description="Such as Brazilian")] = None,
        from_season: _Year = None,
        to_season: _Year = None,
        limit: Limit = TOP,
    ) -> Record:
        """Career totals and all-time records. With a driver or team: its total, first and last
        (with start number and age), streak and best season. With neither: a ranking by `mode`.

        Quote `rule` and `incomplete`.
        """
        if from_season and to_season and from_season > to_season:
            raise BadArguments("from_season is after to_season")
        ages = mode in ("youngest", "oldest")
        if by == "teams" and (ages or driver):
            raise BadArguments("by=teams goes with no driver, and teams have no age")
        if stat == "titles" and (circuit or mode == "best_season"):
            raise BadArguments("titles take no circuit, and have no best_season")
        tables = await self.lookup.tables()
        is_official = (await self.data.freshness()).official
        season = from_season if from_season == to_season else None
        person = await self.lookup.driver(driver, season) if driver else None
        marque = await self.lookup.team_of(team, season, filter(None, [person])) if team else None
        venue = await self.lookup.venue(circuit) if circuit else None
        country = self.lookup.nationality(nationality) if nationality else None
        about_a_team = by is None and not person and mode != "rank" and not ages
        of_teams = by == "teams" or (marque is not None and about_a_team)
        subject = marque if of_teams else person
        filters: dict[str, Any] = {
            "teams": marque and not of_teams and frozenset([marque.id]),
            "team_nationality" if of_teams else "nationality": country,
            "circuit": venue and frozenset(map(race_id, venue.races)),
            "season": (from_season or to_season) and (from_season or 0, to_season or OPEN_ENDED),
        }
        counting = Counting(tables, stat, of_teams, {k: v for k, v in filters.items() if v})

        def count() -> Record:
            latest = tables.races[tables.latest("race")]
            starts = counting.starts(subject) if subject else []
            earliest = starts[0] // 100 if starts else from_season or 0
            last = starts[-1] // 100 if starts else to_season or latest.season
            lacks_some = stat == "fastest_laps" and not is_official
            partial = lacks_some and earliest < FIRST_FASTEST_LAPS_SEASON
            if partial and last < FIRST_FASTEST_LAPS_SEASON:
                raise NotCovered(
                    "fastest laps are held only from 2004, so there is no figure for this",
                    "error.no_fastest_laps",
                )
            named = subject is not None and mode != "rank"
            rules = RULES | OFFICIAL_RULES if is_official else RULES
            return Record(
                stat=stat,
                mode=mode,
                for_team=team_name(marque) if marque and not of_teams else None,
                at=venue and venue.name,
                nationality=country,
                from_season=max(from_season or 0, FIRST_FASTEST_LAPS_SEASON)
                if partial
                else from_season,
                to_season=to_season,
                career=subject and counting.career(subject, starts),
                all_together=counting.together() if (country or marque) and not subject else None,
                different_holders=None if subject else len(counting.totals),
                ranking=None if named else counting.ranking(mode, limit),
                rule=rules[stat] + (RULES["streak"] if mode == "streak" else ""),
                incomplete="only from 2004: not a career total or an all-time record"
                if partial
                else None,
                up_to=Occasion(season=latest.season, race=latest.name),
                rests_on=tables.races[tables.latest("race", *["sprint"] * (stat == "points"))].key
                if (last if named else to_season or latest.season) >= latest.season
                else None,
                of_teams=of_teams,
                at_kind=venue and venue.kind,
                is_official=is_official,
            )

        return await asyncio.to_thread(count)

    def lead(self, result: Record, focus: str | None, say: Wording) -> str:
        return view.lead(result, focus, say)

    def card(self, result: Record, say: Wording) -> Card:
        return view.card(result, say)


TOOLS = (Records,)
