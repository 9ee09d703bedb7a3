"""The lead and card of a pace comparison."""

from collections.abc import Sequence

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.pace.facts import PaceComparison, StintPace
from pitwall.tools.remarks import lap_ranges
from pitwall.tools.tyres import letter

_NOTES_IN_LEAD = (
    "no_pit_data",
    "not_entered",
    "no_laps",
    "fewer_stints",
    "no_clean_lap",
    "disagree",
    "few_laps",
    "apart",
    "tyres",
)


def lead(result: PaceComparison, focus: str | None, say: Wording) -> str:
    race = result.title(say)
    notes = {note.said(say): note.key for note in result.notes if note.key in _NOTES_IN_LEAD}
    overall = _verdict(result.whole_race, say("pace.over.race", race=race), say, green=True)
    verdict = None
    if result.compared != "all":
        over = say(f"pace.over.{result.scope}", race=race, stint=result.compared)
        verdict = _verdict(result.rows, over, say)
    # A stint cut short by a late safety car says little, so the whole race is offered too.
    thin = result.stints and {"no_clean_lap", "few_laps"} & {*notes.values()}
    if verdict is None:
        sentences = [overall, *notes]
    elif any(row.green_flag_median for row in result.rows):
        sentences = [verdict, *notes, overall if thin else None]
    else:
        sentences = [overall if thin else None, *notes, verdict]
    return " ".join(filter(None, sentences))


def card(result: PaceComparison, say: Wording) -> Card:
    rows = [row for row in result.rows if row.median or result.compared != "all"]
    pit_laps = [
        say("pace.pit_laps", driver=each.driver, laps=each.pit_laps, count=len(each.pit_laps))
        for each in result.drivers
        if each.pit_laps
    ]
    method = say("pace.method" if result.stints is not None else "pace.method_no_stops")
    notes = [*pit_laps, *(note.said(say) for note in result.notes), method]
    return Card(
        say(f"pace.title.{result.scope}", race=result.title(say), stint=result.compared),
        _table(rows, result.compared == "all", say) if rows else None,
        (*notes, *result.race_notes(say)),
        _buttons(result, say),
    )


def _verdict(rows: Sequence[StintPace], over: str, say: Wording, green: bool = False) -> str | None:
    timed = [
        (row, median, row.green_flag_gap_seconds if green else row.gap_seconds)
        for row in rows
        if (median := row.green_flag_median if green else row.median)
    ]
    if not timed:
        return None
    (best, time, _), *rest = timed
    blanks = {
        "driver": best.driver,
        "over": over,
        "time": time,
        "median": say("pace.green_median" if green else "pace.median"),
    }
    if not rest:
        return say("pace.alone", count=best.green_flag_laps if green else best.clean_laps, **blanks)
    second, _, gap = rest[0]
    if gap is None:
        return say("pace.level", other=second.driver, **blanks)
    others = [say("pace.other", driver=row.driver, time=median) for row, median, _ in rest]
    key = "pace.quicker" if len(rest) == 1 else "pace.quickest"
    return say(key, gap=gap, others=others, **blanks)


def _table(rows: Sequence[StintPace], by_driver: bool, say: Wording) -> Table:
    if by_driver:
        order = [row.driver_id for row in rows]
        rows = sorted(rows, key=lambda row: order.index(row.driver_id))
    span = Column(say("column.laps"), numeric=True, optional=not by_driver)
    median = Column(say("pace.column.median"), numeric=True)
    gap = Column(say("column.gap"), numeric=True, optional=True)
    green = Column(say("pace.column.green"), numeric=True, optional=True)
    green_gap = Column(say("pace.column.green_gap"), numeric=True, optional=True)
    counts = Column(say("pace.column.counts"), numeric=True, optional=True)
    name = Column(say("column.driver"))
    columns: tuple[Column, ...] = (name, median, gap, green, green_gap, span, counts)
    if by_driver:
        columns = (name, span, median, gap, green, green_gap, counts)
    tyres = Column(say("track.column.tyres"))
    if any(row.compound for row in rows):
        columns = (name, tyres, *columns[1:])
    cells = [
        {
            name: row.short_name,
            tyres: letter(row.compound),
            span: lap_ranges(range(row.first_lap, row.last_lap + 1))[0],
            median: row.median,
            gap: row.gap_seconds and f"+{row.gap_seconds}",
            green: row.green_flag_median,
            green_gap: row.green_flag_gap_seconds and f"+{row.green_flag_gap_seconds}",
            counts: f"{row.clean_laps}/{row.green_flag_laps}",
        }
        for row in rows
    ]
    return Table(columns, tuple(tuple(row[column] or "–" for column in columns) for row in cells))


def _buttons(result: PaceComparison, say: Wording) -> tuple[Button, ...]:
    args = {**result.race_args, "drivers": [each.driver_id for each in result.drivers]}
    classification = Button(
        say("pace.button.result"), ToolCall("get_race_results", result.race_args)
    )
    if result.stints is None:
        return (classification,)
    other = "final" if result.compared == "all" else "all"
    return (
        Button(
            say(f"pace.button.{other}"), ToolCall("compare_lap_times", {**args, "stint": other})
        ),
        Button(say("pace.button.stops"), ToolCall("get_pit_stops", args)),
        classification,
    )
