"""The classification of a race or a sprint."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from pitwall.archive.official.data import book_of
from pitwall.cards.charts.painter import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.f1.classification import places_gained, retired, shares_a_car, started, time_gaps
from pitwall.f1.model import Result
from pitwall.f1.names.entrants import marque, team_name
from pitwall.f1.points import Scale, break_down, race_scale, sprint_scale, tidy
from pitwall.f1.times import format_time
from pitwall.subjects.results import view
from pitwall.subjects.results.facts import (
    BestLap,
    Classification,
    Entry,
    Gain,
    LapOf,
    PointsFrom,
    Vote,
)
from pitwall.subjects.results.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.positions_chart import positions_drawing
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.tool import (
    TOP,
    Drivers,
    Limit,
    Name,
    Naming,
    Position,
    RaceName,
    Round,
    Season,
    WantsChart,
)


class RaceResults(RaceTool[Classification]):
    name = "get_race_results"
    command = "results"
    covers = (DataTopic.RESULTS,)
    picks = PICKS

    async def get_race_results(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        session: Annotated[Literal["race", "sprint"], Field(description="Default race")] = "race",
        drivers: Drivers = None,
        team: Annotated[Name | None, Field(description="Team asked about"), Naming.TEAM] = None,
        position: Position = None,
        limit: Limit = TOP,
        chart: WantsChart = False,
    ) -> Classification:
        """Result of one race or sprint (not the championship): winner, a driver's race,
        retirements and their causes, places gained, fastest lap. The chart shows positions by lap.

        `points_from` and `points_note` explain points. The fastest lap paid 1 point in 1950-59 and
        2019-24 (then to the top 10 only).
        """
        choice = await self.lookup.race(season, round, race, session)
        held = choice.race
        if session == "sprint":
            results, scale = await self.data.sprint(held), sprint_scale(held.season)
        else:
            results, scale = await self.data.results(held), race_scale(held.season)

        field = [result.driver for result in results]
        named = await self.lookup.everyone(drivers or (), held.season, field)
        absent = [driver.name for driver in named if driver not in field]
        drivers_asked = tuple(driver.name for driver in named)
        team_points = team_asked = None
        if team:
            wanted = await self.lookup.team(team, held.season, [r.team for r in results])
            cars = [result.driver for result in results if marque(result.team).id == wanted.id]
            named += cars
            team_asked = team_name(wanted)
            team_points = tidy(sum(r.points for r in results if r.driver in cars)) if cars else None
            absent += [] if cars else [team_name(wanted)]
        if position:
            named += [result.driver for result in results if result.position == position]

        book = await book_of(self.data) if results[0].official and session == "race" else None
        course, gaps = book.course(held) if book else None, time_gaps(results)
        margin = next(filter(None, gaps), None)
        missed = [r.driver.name for r in results if r.outcome == "did_not_qualify"]
        return Classification(
            **RaceFacts.header(choice),
            session="sprint" if session == "sprint" else None,
            results=[
                _entry(result, gap, results, scale, asked=result.driver in named)
                for index, (result, gap) in enumerate(zip(results, gaps, strict=True))
                if index < limit or result.driver in named
            ],
            team_points=team_points,
            entries=len(results),
            retirements=sum(map(retired, results)),
            fastest_lap=_fastest_lap(results),
            most_places_gained=_biggest_gains(results),
            did_not_take_part=absent or None,
            nobody_classified_at=None
            if any(result.position == position for result in results)
            else position or None,
            winning_margin=format_time(margin) if margin else None,
            finishers=len({r.position for r in results if r.position and not retired(r)}),
            distance_km=course.distance_km if course else None,
            driver_of_the_day=_vote(results),
            did_not_qualify=missed or None,
            is_official=results[0].official is not None,
            asked_ids=[*dict.fromkeys(driver.id for driver in named)],
            drivers_asked=drivers_asked,
            team_asked=team_asked,
            position_asked=position or None,
            charted=held if chart and session == "race" else None,
        )

    def lead(self, result: Classification, focus: str | None, say: Wording) -> str:
        return view.lead(result, focus, say)

    def card(self, result: Classification, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: Classification, say: Wording) -> Drawing | None:
        if result.charted is None:
            return None
        return await positions_drawing(self.data, result.charted, result.asked_ids, say)


def _entry(
    result: Result, gap: int | None, results: Sequence[Result], scale: Scale, asked: bool
) -> Entry:
    position, best = result.position, result.fastest_lap
    shared = shares_a_car(result, results)
    breakdown = break_down(result, results, scale)
    laps_down = (results[0].laps or 0) - result.laps if position and result.laps else 0
    disqualified = result.outcome == "disqualified"
    car = result.official if asked or position == 1 else None
    return Entry(
        position=position,
        driver_id=result.driver.id,
        driver=result.driver.name,
        team=team_name(result.team),
        grid=result.grid or None,
        from_pole=result.grid == 1 and (result.official is None or result.official.pole),
        pit_lane_start=(result.grid == 0 and bool(result.laps)) or None,
        # The source wipes some disqualified drivers' laps to zero.
        laps=None if disqualified and not result.laps else result.laps,
        status="Disqualified" if disqualified and result.status == "Finished" else result.status,
        outcome=None if position else result.outcome,
        retired_but_classified=(bool(position) and retired(result)) or None,
        stopped=retired(result),
        started=started(result),
        points=tidy(result.points),
        points_from=PointsFrom(
            finish=tidy(breakdown.finish), fastest_lap=tidy(breakdown.fastest_lap)
        )
        if breakdown and breakdown.fastest_lap
        else None,
        adjustment=breakdown and breakdown.adjustment,
        time=format_time(result.time_ms) if position == 1 and result.time_ms else None,
        gap=f"+{format_time(gap)}" if gap else None,
        laps_down=laps_down if laps_down > 0 and not shared else None,
        shared_drive=shared or None,
        places_gained=places_gained(result) if asked or position == 1 else None,
        fastest_lap=best and BestLap(rank=best.rank, lap=best.lap, time=format_time(best.time_ms)),
        engine=car.engine if car else None,
        tyre_maker=car.tyres if car else None,
        pole_was_anothers=any(r.official and r.official.pole for r in results if r is not result),
    )


def _vote(results: Sequence[Result]) -> Vote | None:
    for result in results:
        if result.official and result.official.driver_of_the_day:
            return Vote(driver=result.driver.name, percent=result.official.vote_percent)
    return None


def _fastest_lap(results: Sequence[Result]) -> LapOf | None:
    laps = {r.driver.name: best for r in results if (best := r.fastest_lap) and best.rank == 1}
    if not laps:
        return None
    driver, *others = laps
    time = format_time(laps[driver].time_ms)
    return LapOf(driver=driver, lap=laps[driver].lap, time=time, shared_with=others or None)


def _biggest_gains(results: Sequence[Result]) -> list[Gain] | None:
    most = max((places_gained(result) or 0 for result in results), default=0)
    return [
        Gain(driver=result.driver.name, places=most, grid=result.grid, position=result.position)
        for result in results
        if most > 0 and result.grid and result.position and places_gained(result) == most
    ] or None


TOOLS = (RaceResults,)
