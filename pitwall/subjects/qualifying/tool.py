"""Qualifying, and the grid that came of it."""

from collections.abc import Sequence

from pydantic import Field

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.errors import NotCovered, NotPublished, NotRunYet, SourceUnavailable
from pitwall.f1.classification import pole_sitter
from pitwall.f1.model import QualifyingResult, Race, Result
from pitwall.f1.names.entrants import team_name
from pitwall.f1.times import format_time
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.tool import (
    ALL_ROWS,
    TOP,
    Drivers,
    Facts,
    Limit,
    Position,
    RaceName,
    Round,
    Season,
    Tool,
)
from pitwall.tools.views import DASH, short_names


class Attempt(Facts):
    position: int | None = None
    driver_id: str
    driver: str
    team: str
    q1: str | None = None
    q2: str | None = None
    q3: str | None = None
    gap: str | None = None
    grid: int | None

    @property
    def time(self) -> str | None:
        return self.q3 or self.q2 or self.q1


class Front(Facts):
    driver: str
    time: str | None = None


class Order(RaceFacts):
    fastest_in_qualifying: Front | None
    first_on_grid: Front | None
    qualifying: list[Attempt]
    entries: int
    did_not_take_part: list[str] | None
    note: str | None
    asked_ids: list[str] = Field(exclude=True)


class Qualifying(Tool[Order]):
    name = "get_qualifying"
    command = "qualifying"

    async def get_qualifying(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        position: Position = None,
        limit: Limit = TOP,
    ) -> Order:
        """Grand Prix qualifying, pole and starting grid. Give round or race. The fastest in
        qualifying and the first on the grid can differ: then give both; the data has no reason.
        `gap` is to the best time of the driver's last segment. No sprint qualifying.
        """
        choice = await self.lookup.race(season, round, race, "qualifying")
        timed, starters = await self._sessions(choice.race)
        grid = {result.driver.id: result.grid for result in starters}
        attempts = [_attempt(row, timed, grid.get(row.driver.id)) for row in timed] or [
            Attempt(
                driver_id=r.driver.id, driver=r.driver.name, team=team_name(r.team), grid=r.grid
            )
            for r in starters
        ]
        field = [row.driver for row in timed] or [result.driver for result in starters]
        named = await self.lookup.everyone(drivers or (), choice.race.season, field)
        asked = [driver.id for driver in named]
        asked += [a.driver_id for a in attempts if position and (a.position or a.grid) == position]
        fastest = next((attempt for attempt in attempts if attempt.position == 1), None)
        front = pole_sitter(choice.race, starters)
        return Order(
            **RaceFacts.header(choice),
            fastest_in_qualifying=fastest and Front(driver=fastest.driver, time=fastest.time),
            first_on_grid=front and Front(driver=front.driver.name),
            qualifying=[a for i, a in enumerate(attempts) if i < limit or a.driver_id in asked],
            entries=len(attempts),
            did_not_take_part=[driver.name for driver in named if driver not in field] or None,
            note="the data has this race's grid but no qualifying times"
            if not timed
            else (None if starters else "the grid is known only once the race is published"),
            asked_ids=asked,
        )

    def lead(self, result: Order, focus: str | None, say: Wording) -> str:
        race = result.title(say)
        sentences = [
            _own(attempt, race, say)
            for driver_id in result.asked_ids
            for attempt in result.qualifying
            if attempt.driver_id == driver_id
        ]
        sentences += [
            say("qualifying.absent", driver=who, race=race)
            for who in result.did_not_take_part or ()
        ]
        return " ".join(sentences or _pole(result, race, say))

    def card(self, result: Order, say: Wording) -> Card:
        names = short_names([attempt.driver for attempt in result.qualifying])
        columns = (
            Column(say("column.position"), numeric=True),
            Column(say("column.driver")),
            Column(say("column.time"), numeric=True),
            Column(say("column.grid"), numeric=True),
            Column(say("column.gap"), numeric=True, optional=True),
            Column(say("column.team"), optional=True),
        )
        rows = [
            (a.position, name, a.time, a.grid, a.gap, a.team)
            for a, name in zip(result.qualifying, names, strict=True)
        ]
        kept = [index for index in range(len(columns)) if any(row[index] for row in rows)]
        table = Table(
            tuple(columns[index] for index in kept),
            tuple(tuple(str(row[index] or DASH) for index in kept) for row in rows),
        )
        buttons = []
        if len(rows) < result.entries:
            call = ToolCall(self.name, {**result.race_args, "limit": ALL_ROWS})
            buttons.append(Button(say("button.full_table"), call))
        if result.first_on_grid:
            call = ToolCall("get_race_results", result.race_args)
            buttons.append(Button(say("session.race"), call))
        notes = () if result.fastest_in_qualifying else (say("qualifying.grid_only"),)
        title = say("qualifying.title", race=result.title(say))
        return Card(title, table, notes + result.race_notes(say), tuple(buttons))

    async def _sessions(self, race: Race) -> tuple[Sequence[QualifyingResult], list[Result]]:
        """Return the times and the grid. Old races have only the grid, and Saturday only times."""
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
        return timed, sorted((r for r in results if r.grid), key=lambda r: r.grid or 0)


def _attempt(row: QualifyingResult, timed: Sequence[QualifyingResult], grid: int | None) -> Attempt:
    q1, q2, q3 = (format_time(ms) if ms else None for ms in row.times_ms)
    segment = max((index for index, ms in enumerate(row.times_ms) if ms), default=0)
    own = row.times_ms[segment]
    best = min(filter(None, (other.times_ms[segment] for other in timed)), default=0)
    return Attempt(
        position=row.position,
        driver_id=row.driver.id,
        driver=row.driver.name,
        team=team_name(row.team),
        q1=q1,
        q2=q2,
        q3=q3,
        gap=f"+{format_time(own - best)}" if own and own > best and row.position > 1 else None,
        grid=grid,
    )


def _pole(result: Order, race: str, say: Wording) -> list[str]:
    fastest, front = result.fastest_in_qualifying, result.first_on_grid
    if fastest is None:
        start = [say("qualifying.started_first", driver=front.driver, race=race)] if front else []
        return [*start, say("qualifying.grid_only")]
    time = say("qualifying.with_time", time=fastest.time) if fastest.time else ""
    same = front is not None and front.driver == fastest.driver
    key = "qualifying.pole" if same else "qualifying.fastest"
    sentences = [say(key, driver=fastest.driver, race=race, time=time)]
    if front and not same:
        sentences.append(say("qualifying.but_first", driver=front.driver))
    return sentences


def _own(attempt: Attempt, race: str, say: Wording) -> str:
    grid = say.ordinal(attempt.grid) if attempt.grid else None
    if attempt.position is None:
        return say("qualifying.started", driver=attempt.driver, race=race, grid=grid)
    sentence = say(
        "qualifying.own",
        driver=attempt.driver,
        position=say.ordinal(attempt.position),
        race=race,
        time=say("qualifying.with_time", time=attempt.time) if attempt.time else "",
    )
    return f"{sentence} {say('results.started', grid=grid)}" if grid else sentence
