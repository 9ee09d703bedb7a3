"""The card and chart of a race's tyres."""

from pitwall.cards.charts.drawing import Drawing, PitRow, StintsDrawing
from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.tyres.facts import TyreReport
from pitwall.tools.charting import within_alt_limit
from pitwall.tools.tool import TOP
from pitwall.tools.tyres import letter, set_in_words, tyre_bars
from pitwall.tools.views import DASH, short_names


def card(result: TyreReport, say: Wording) -> Card:
    notes = [say("tyres.key" if not result.drivers_asked else "tyres.age")]
    shown = {row.driver for row in result.strategies}
    if unknown := [name for name in result.tyres_unknown_for or () if name in shown]:
        notes.append(say("tyres.gaps", drivers=unknown))
    buttons = []
    if result.drivers_asked:
        whole = ToolCall("get_tyres", {**result.race_args, "session": result.session})
        buttons.append(Button(say("tyres.button"), whole))
    if result.session == "race" and result.field[0].position:
        buttons.append(
            Button(say("pace.button.stops"), ToolCall("get_pit_stops", result.race_args))
        )
    table = (_by_stint if result.drivers_asked else _by_driver)(result, say)
    return Card(
        say("tyres.title", race=result.title(say)),
        table if table.rows else None,
        (*notes, *result.race_notes(say)),
        tuple(buttons),
    )


def drawing(result: TyreReport, credit: str, say: Wording) -> Drawing | None:
    """Chart the top ten, and pick out whom the question was about."""
    picked = {row.driver for row in result.strategies}
    names = short_names([row.driver for row in result.field])
    rows = {
        name: row
        for place, (name, row) in enumerate(zip(names, result.field, strict=True))
        if row.sets and (place < TOP or row.driver in picked)
    }
    if not (distance := max((row.sets[-1].last_lap for row in rows.values()), default=0)):
        return None
    alt = [say("tyres.alt", race=result.title(say))]
    alt += [
        f"{name}: {say.join(set_in_words(s, say) for s in r.sets)}." for name, r in rows.items()
    ]
    return StintsDrawing(
        title=result.title(say),
        subtitle=say("chart.tyres"),
        alt=within_alt_limit(alt),
        credit=credit,
        x_label=say("chart.lap"),
        distance=distance,
        neutralised=result.neutralised,
        neutralised_label=say("chart.announced"),
        stop_label="",
        red_flag_label="",
        rows=tuple(
            PitRow(
                name,
                row.sets[-1].last_lap,
                (),
                (),
                highlighted=row.driver in picked or not picked,
                out="" if row.outcome == "classified" else say(f"outcome.{row.outcome}"),
                tyres=tyre_bars(row.sets, say),
            )
            for name, row in rows.items()
        ),
    )


def _by_stint(result: TyreReport, say: Wording) -> Table:
    columns = (
        Column(say("column.driver")),
        Column(say("track.column.tyres")),
        Column(say("column.laps"), numeric=True),
        Column(say("tyres.column.age"), numeric=True),
    )
    names = short_names([row.driver for row in result.strategies])
    rows = (
        (
            name,
            say(f"track.compound.{one.compound or 'unknown'}"),
            "–".join(dict.fromkeys(map(str, (one.first_lap, one.last_lap or one.first_lap)))),
            DASH if one.age is None else str(one.age),
        )
        for name, row in zip(names, result.strategies, strict=True)
        for one in row.sets
    )
    return Table(columns, (*rows,))


def _by_driver(result: TyreReport, say: Wording) -> Table:
    columns = (Column(say("column.driver")), Column(say("track.column.tyres")))
    names = short_names([row.driver for row in result.strategies])
    rows = (
        (name, " ".join(f"{letter(one.compound)}{one.laps}" for one in row.sets) or DASH)
        for name, row in zip(names, result.strategies, strict=True)
    )
    return Table(columns, (*rows,))
