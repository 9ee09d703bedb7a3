"""Qualifying, and the grid that came of it."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import NotCovered, NotPublished, NotRunYet, SourceUnavailable
from pitwall.f1.classification import pole_holder, pole_sitter
from pitwall.f1.model import QualifyingResult, Race, Result
from pitwall.f1.names.entrants import team_name
from pitwall.f1.qualifying import (
    FIRST_GRID_PENALTIES_SEASON,
    against_the_best,
    is_aggregate,
    segments_reached,
)
from pitwall.f1.times import format_time
from pitwall.subjects.qualifying import view
from pitwall.subjects.qualifying.facts import Attempt, Front, Order, Penalty
from pitwall.subjects.qualifying.picks import PICKS
from pitwall.tools import provisional
from pitwall.tools.coverage import DataTopic
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.tool import (
    TOP,
    Drivers,
    Limit,
    Position,
    RaceName,
    Round,
    Season,
)
from pitwall.tools.who import Who


class Qualifying(RaceTool[Order]):
    name = "get_qualifying"
    command = "qualifying"
    session = "qualifying"
    covers = (DataTopic.QUALIFYING,)
    picks = PICKS

    async def get_qualifying(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        position: Position = None,
        limit: Limit = TOP,
        grid: Annotated[bool, Field(description="The whole grid, in starting order")] = False,
    ) -> Order:
        """Grand Prix qualifying, pole, starting grid and grid penalties.

        The fastest, the pole and the first on the grid can differ. `gap` is to the best time of
        the driver's last segment.
        """
        choice = await self.lookup.race(season, round, race, "qualifying")
        is_provisional = False
        try:
            timed, results = await self._sessions(choice.race)
        except (NotPublished, SourceUnavailable):
            timed, results = (
                await provisional.qualifying(self.lookup.sessions, choice.race, "qualifying"),
                (),
            )
            if not (is_provisional := bool(timed)):
                raise
        on_the_grid = sorted((r for r in results if r.grid), key=lambda r: r.grid or 0)
        starters = on_the_grid + [r for r in results if r.grid == 0 and r.laps]
        attempts = _attempts(timed, segments_reached(choice.race.key, timed), results, starters)
        out = {n: [a.driver for a in attempts if a.segment == n] or None for n in (1, 2)}
        is_official = bool(results and results[0].official)
        pole = pole_holder(choice.race, results) if is_official else None
        in_grid_order = grid and bool(starters)
        if in_grid_order:
            starting = (a for a in attempts if a.grid or a.pit_lane_start)
            attempts = sorted(starting, key=lambda a: a.grid or math.inf)
        field = [row.driver for row in timed] + [result.driver for result in starters]
        named = await self.lookup.everyone(drivers or (), choice.race.season, field)
        asked = [driver.id for driver in named]
        if position and (in_grid_order or not timed):
            asked += [a.driver_id for a in attempts if a.grid == position]
        elif position and not grid:
            asked += [a.driver_id for a in attempts if a.position == position]
        fastest = next((row for row in timed if row.position == 1), None)
        front = pole_sitter(choice.race, starters)
        entries = len(attempts if in_grid_order else timed or attempts)
        rows = entries if grid else min(limit, entries)
        return Order(
            **RaceFacts.header(choice),
            fastest_in_qualifying=fastest
            and Front(driver=fastest.driver.name, time=_attempt(fastest, timed).time),
            first_on_grid=front and Front(driver=front.driver.name),
            qualifying=[a for i, a in enumerate(attempts) if i < rows or a.driver_id in asked],
            entries=entries,
            did_not_take_part=[driver.name for driver in named if driver not in field] or None,
            note="the data has this race's grid but no qualifying times"
            if not timed
            else (None if starters else "the grid is known only once the race is published"),
            provisional=is_provisional or None,
            official_pole=pole and Front(driver=pole.driver.name),
            out_in_q1=out[1],
            out_in_q2=out[2] if any(row.times_ms[2] for row in timed) else None,
            grid_penalties=_penalties(results) or None,
            has_penalties=is_official and choice.race.season >= FIRST_GRID_PENALTIES_SEASON,
            is_aggregate=is_official and is_aggregate(choice.race.key),
            asked_ids=asked,
            drivers_asked=tuple(driver.name for driver in named),
            position_asked=position or None,
            grid_asked=grid,
            has_grid=bool(starters),
        )

    def lead(self, result: Order, focus: str | None, say: Wording) -> str:
        return " ".join([view.lead(result, focus, say), *result.warnings(say)])

    def card(self, result: Order, say: Wording) -> Card:
        return view.card(result, say)

    async def _sessions(self, race: Race) -> tuple[Sequence[QualifyingResult], Sequence[Result]]:
        """Return the times and the race. Old races may have no times, and Saturday no race."""
        try:
            timed = await self.data.qualifying(race)
        except NotCovered:
            timed = ()
        try:
            results = await self.data.results(race)
        except (NotRunYet, NotPublished, SourceUnavailable):
            if not timed:
                raise
            results = ()
        return timed, results


def _penalties(results: Sequence[Result]) -> list[Penalty]:
    return [
        Penalty(
            driver=result.driver.name,
            places=own.grid_penalty,
            back_of_the_grid=own.sent_to_the_back or None,
        )
        for result in results
        if (own := result.official) and (own.grid_penalty or own.sent_to_the_back)
    ]


def _attempts(
    timed: Sequence[QualifyingResult],
    segments: Sequence[int | None],
    results: Sequence[Result],
    starters: Sequence[Result],
) -> list[Attempt]:
    """Return those who qualified, in order, and then those who started without doing so."""
    missed = {r.driver.id: r.status for r in results if r.outcome == "did_not_qualify"}
    qualified: dict[str, Attempt] = {}
    for row, segment in zip(timed, segments, strict=True):
        known = {"segment": segment, "status": missed.get(row.driver.id) or row.status}
        qualified.setdefault(row.driver.id, _attempt(row, timed).model_copy(update=known))
    others = []
    for result in starters:
        start: dict[str, Any] = {
            "grid": result.grid or None,
            "pit_lane_start": not result.grid or None,
        }
        if own := qualified.get(result.driver.id):
            qualified[own.driver_id] = own.model_copy(update=start)
        else:
            others.append(
                Attempt(**Who.fields(result.driver), team=team_name(result.team), **start)
            )
    return [*qualified.values(), *others]


def _attempt(row: QualifyingResult, timed: Sequence[QualifyingResult]) -> Attempt:
    q1, q2, q3 = (format_time(ms) if ms else None for ms in row.times_ms)
    _, own, best = against_the_best(row, timed)
    gap = own - best if own and best and row.position > 1 else 0
    return Attempt(
        position=None if row.status else row.position,
        driver_id=row.driver.id,
        driver=row.driver.name,
        team=team_name(row.team),
        q1=q1,
        q2=q2,
        q3=q3,
        gap=f"+{format_time(gap)}" if gap > 0 else None,
        grid=None,
    )


TOOLS = (Qualifying,)
