"""Career totals and all-time records."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from pitwall.archive.race_data import RaceData
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.clock import Clock
from pitwall.errors import BadArguments, NotCovered, UnknownName
from pitwall.f1 import records
from pitwall.f1.model import Driver, History, Team
from pitwall.f1.names.entrants import find_nationality, team_name
from pitwall.f1.points import tidy
from pitwall.f1.records import FIRST_FASTEST_LAPS_SEASON, Feat, Scope, Stat
from pitwall.subjects.records import view
from pitwall.subjects.records.facts import RULES, Career, Holder, Mode, Occasion, Record
from pitwall.subjects.records.picks import PICKS
from pitwall.tools.championship import finished_seasons
from pitwall.tools.coverage import DataTopic
from pitwall.tools.lookup import Lookup
from pitwall.tools.tool import TOP, Limit, Name, Naming, Tool
from pitwall.tools.who import Who

_Feats = Mapping[Driver | Team, Sequence[Feat]]
_Year = Annotated[int | None, Field(ge=1950, le=2100, description="Only if the user gave a year")]
_CACHED_COUNTS = 24


class Records(Tool[Record]):
    name = "get_records"
    command = "records"
    covers = (DataTopic.RECORDS,)
    picks = PICKS

    def __init__(self, data: RaceData, lookup: Lookup, clock: Clock) -> None:
        super().__init__(data, lookup, clock)
        self._history: History | None = None
        self._feats = lru_cache(_CACHED_COUNTS)(records.feats)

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
        Quote `rule` when it matters. Fastest laps are held only from 2004, so are never an earlier
        driver's total.
        """
        if from_season and to_season and from_season > to_season:
            raise BadArguments("from_season is after to_season")
        ages = mode in ("youngest", "oldest")
        if by == "teams" and (ages or driver):
            raise BadArguments("by=teams goes with no driver, and teams have no age")
        if stat == "titles" and (circuit or mode == "best_season"):
            raise BadArguments("titles take no circuit, and have no best_season")
        history = await self.data.history()
        if history is not self._history:
            self._history = history
            self._feats.cache_clear()
        season = from_season if from_season == to_season else None
        person = await self.lookup.driver(driver, season) if driver else None
        marque = await self.lookup.team(team, season) if team else None
        venue = await self.lookup.venue(circuit) if circuit else None
        country = nationality and find_nationality(nationality)
        if nationality and not country:
            raise UnknownName(f"unknown nationality {nationality!r}", "error.unknown_nationality")
        about_a_team = by is None and not person and mode != "rank" and not ages
        of_teams = by == "teams" or (marque is not None and about_a_team)
        subject = marque if of_teams else person
        scope = Scope(
            of_teams=of_teams,
            team_id=marque.id if marque and not of_teams else None,
            nationality=country,
            races=venue.races if venue else None,
            first_season=from_season,
            last_season=to_season,
        )
        asked = scope
        if stat == "fastest_laps":
            scope = replace(scope, first_season=max(from_season or 0, FIRST_FASTEST_LAPS_SEASON))
        latest = history.races[-1]
        if stat == "titles":
            scope = await finished_seasons(self.data, history, scope)

        def count() -> Record:
            feats = self._feats(history, stat, scope)
            starts = self._feats(history, "starts", asked).get(subject, []) if subject else []
            earliest = starts[0].race.season if starts else from_season or 0
            partial = stat == "fastest_laps" and earliest < FIRST_FASTEST_LAPS_SEASON
            last = starts[-1].race.season if starts else to_season or latest.season
            if partial and last < FIRST_FASTEST_LAPS_SEASON:
                raise NotCovered(
                    "fastest laps are held only from 2004, so there is no figure for this",
                    "error.no_fastest_laps",
                )
            named = subject is not None and mode != "rank"
            return Record(
                stat=stat,
                mode=mode,
                for_team=team_name(marque) if marque and not of_teams else None,
                at=venue and venue.name,
                nationality=country,
                from_season=scope.first_season if partial else from_season,
                to_season=to_season,
                career=subject and _career(history, stat, scope, subject, feats, starts),
                all_together=tidy(sum(map(records.total, feats.values())))
                if (country or scope.team_id) and not subject
                else None,
                different_holders=None if subject else len(feats),
                ranking=None if named else _ranking(feats, stat, mode, limit),
                rule=RULES[stat] + (RULES["streak"] if mode == "streak" else ""),
                incomplete="only from 2004: not a career total or an all-time record"
                if partial
                else None,
                up_to=Occasion(season=latest.season, race=latest.name),
                rests_on=latest.key
                if (last if named else to_season or latest.season) >= latest.season
                else None,
                of_teams=of_teams,
                at_kind=venue and venue.kind,
            )

        return await asyncio.to_thread(count)

    def lead(self, result: Record, focus: str | None, say: Wording) -> str:
        return view.lead(result, focus, say)

    def card(self, result: Record, say: Wording) -> Card:
        return view.card(result, say)


def _career(
    history: History,
    stat: Stat,
    scope: Scope,
    who: Driver | Team,
    feats: _Feats,
    starts: Sequence[Feat],
) -> Career:
    own = feats.get(who, ())
    total = records.total(own)
    alone = replace(scope, team_id=who.id) if scope.of_teams else replace(scope, driver_id=who.id)
    wanted = stat != "titles" and (not own or stat == "podiums")
    best = records.best_finish(history, alone) if wanted else None

    def occasion(feat: Feat) -> Occasion:
        before = sum(start.race.key < feat.race.key for start in starts)
        counted = {} if stat == "titles" else {"start_number": before + 1, "starts_before": before}
        return _occasion(feat, who, stat).model_copy(update=counted)

    return Career(
        **Who.fields(who),
        **{stat: tidy(total)} | {"starts": len(starts)},
        rank=1 + sum(records.total(other) > total for other in feats.values()) if own else None,
        seasons=[feat.race.season for feat in own] if own and stat == "titles" else None,
        first=occasion(own[0]) if own else None,
        last=occasion(own[-1]) if own else None,
        longest_streak=_streak(who, own, stat, named=False) if own else None,
        best_season=_season(who, max(records.by_season(own), key=records.total), stat, named=False)
        if own and stat != "titles"
        else None,
        best_finish=best and Occasion(season=best[1].season, race=best[1].name, position=best[0]),
    )


def _ranking(feats: _Feats, stat: Stat, mode: Mode, limit: int) -> list[Holder]:
    rows: list[tuple[tuple[float, ...], Driver | Team, Sequence[Feat]]] = []
    for who, own in feats.items():
        if mode == "best_season":
            rows += [((-records.total(year),), who, year) for year in records.by_season(own)]
        elif mode == "streak":
            rows.append(((-len(records.longest_streak(own)),), who, own))
        elif mode in ("count", "rank"):
            rows.append(((-records.total(own),), who, own))
        else:
            early = mode in ("first", "youngest")
            feat = own[0] if early else own[-1]
            born = who.born if isinstance(who, Driver) else None
            if mode in ("first", "last"):
                order = (feat.race.day.toordinal(), 0)
            elif born:
                order = records.age(born, feat.race.day)
            else:
                continue
            rows.append((order if early else (-order[0], -order[1]), who, [feat]))
    rows.sort(key=lambda row: row[0])
    keys = [row[0] for row in rows[:limit]]
    return [
        _holder(who, own, stat, mode).model_copy(update={"rank": keys.index(key) + 1})
        for key, who, own in rows[:limit]
    ]


def _holder(who: Driver | Team, own: Sequence[Feat], stat: Stat, mode: Mode) -> Holder:
    if mode == "streak":
        return _streak(who, own, stat)
    if mode == "best_season":
        return _season(who, own, stat)
    if mode in ("count", "rank"):
        return Holder.model_validate({**Who.fields(who), stat: tidy(records.total(own))})
    return Holder(**Who.fields(who), when=_occasion(own[0], who, stat))


def _streak(who: Driver | Team, own: Sequence[Feat], stat: Stat, named: bool = True) -> Holder:
    run = records.longest_streak(own)
    start, end = (
        Occasion(season=feat.race.season, race=None if stat == "titles" else feat.race.name)
        for feat in (run[0], run[-1])
    )
    return Holder(**(Who.fields(who) if named else {}), in_a_row=len(run), start=start, end=end)


def _season(who: Driver | Team, year: Sequence[Feat], stat: Stat, named: bool = True) -> Holder:
    figures = {stat: tidy(records.total(year)), "season": year[0].race.season}
    return Holder.model_validate((Who.fields(who) if named else {}) | figures)


def _occasion(feat: Feat, who: Driver | Team, stat: Stat) -> Occasion:
    born = who.born if isinstance(who, Driver) else None
    years, days = records.age(born, feat.race.day) if born else (None, None)
    return Occasion(
        season=feat.race.season,
        race=None if stat == "titles" else feat.race.name,
        team=team_name(feat.team) if feat.team and isinstance(who, Driver) else None,
        driver=feat.driver.name if feat.driver and isinstance(who, Team) else None,
        age_years=years,
        age_days=days,
    )


TOOLS = (Records,)
