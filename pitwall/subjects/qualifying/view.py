"""The lead and card of qualifying."""

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.qualifying.facts import Attempt, Order
from pitwall.tools.tool import (
    ALL_ROWS,
)
from pitwall.tools.views import DASH, short_names


def lead(result: Order, focus: str | None, say: Wording) -> str:
    race = result.title(say)
    sentences = [
        _own(attempt, race, say)
        for driver_id in result.asked_ids
        for attempt in result.qualifying
        if attempt.driver_id == driver_id
    ]
    sentences += [
        say("qualifying.absent", driver=who, race=race) for who in result.did_not_take_part or ()
    ]
    return " ".join(sentences or _pole(result, race, say))


def card(result: Order, say: Wording) -> Card:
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
        call = ToolCall("get_qualifying", {**result.race_args, "limit": ALL_ROWS})
        buttons.append(Button(say("button.full_table"), call))
    if result.first_on_grid:
        call = ToolCall("get_race_results", result.race_args)
        buttons.append(Button(say("session.race"), call))
    notes = () if result.fastest_in_qualifying else (say("qualifying.grid_only"),)
    title = say("qualifying.title", race=result.title(say))
    return Card(title, table, notes + result.race_notes(say), tuple(buttons))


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
