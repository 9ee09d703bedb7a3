"""The lead and card of a race's pit stops."""

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.stops.facts import DriverStops, StopReport, TimedStop
from pitwall.subjects.stops.picks import stationary_times
from pitwall.tools.tyres import letter


def lead(result: StopReport, focus: str | None, say: Wording) -> str:
    race = result.title(say)
    best = result.quickest_of_named if result.named else result.quickest_in_race
    absent = [n.said(say) for n in result.notes if n.key in ("not_entered", "did_not_start")]
    if focus == "quickest" and best:
        key = "own" if len(result.drivers) == 1 else "among" if result.named else "race"
        sentences = [_timed(f"stops.quickest.{key}", best, say, race=race)]
        sentences += _standing(result, say)
    elif result.named:
        where = [say("stops.in_race", race=race), *[""] * len(result.drivers)]
        sentences = [_count(row, at, say) for row, at in zip(result.drivers, where, strict=False)]
        sentences += [note.said(say) for note in result.notes if note.key == "tyres"]
    else:
        sentences = [say("stops.field", count=result.field_stops, race=race)]
        sentences += [_count(row, "", say) for row in result.drivers[:1]]
    return " ".join([*sentences, *absent])


def card(result: StopReport, say: Wording) -> Card:
    columns: tuple[Column, ...] = (
        Column(say("column.position"), numeric=True),
        Column(say("column.driver")),
        Column(say("stops.column.stops"), numeric=True),
        Column(say("column.laps")),
        Column(say("stops.column.best"), numeric=True, optional=True),
    )
    rows: tuple[tuple[str, ...], ...] = tuple(
        (
            str(row.position or "–"),
            row.short_name,
            str(row.stops),
            ", ".join(map(str, row.stop_laps)) or "–",
            row.best.pit_lane_seconds if row.best else "–",
        )
        for row in result.drivers
    )
    if any(row.compounds for row in result.drivers):
        columns += (Column(say("track.column.tyres"), optional=True),)
        ran = (result.timing.tyres.get(row.driver_id, ()) for row in result.drivers)
        letters = (" ".join(letter(one.compound) for one in sets) or "–" for sets in ran)
        rows = tuple((*row, own) for row, own in zip(rows, letters, strict=True))
    best = result.quickest_in_race
    notes = [_timed("stops.quickest.note", best, say)] if best else []
    notes += _standing(result, say)
    notes += [note.said(say) for note in result.notes]
    return Card(
        say("stops.title", race=result.title(say)),
        Table(columns, rows) if rows else None,
        (*notes, *result.race_notes(say)),
        _buttons(result, say),
    )


def _standing(result: StopReport, say: Wording) -> list[str]:
    """Give the times standing still, of those named or else the race's shortest."""
    if result.named:
        return [
            say("stops.stationary.own", driver=row.driver, times=stationary_times(row, say))
            for row in result.drivers
            if row.stationary_seconds
        ]
    best = result.least_stationary
    blanks = best and {"driver": best.driver, "time": best.stationary_seconds, "lap": best.lap}
    return [say("stops.stationary.race", **blanks)] if blanks else []


def _count(row: DriverStops, where: str, say: Wording) -> str:
    key = "stops.made" if row.stops else "stops.made_none"
    sentences = [say(key, driver=row.driver, count=row.stops, where=where, laps=row.stop_laps)]
    if laps := row.red_flag_laps:
        sentences.append(say("stops.also_red_flag", laps=laps, count=len(laps)))
    return " ".join(sentences)


def _timed(key: str, stop: TimedStop, say: Wording, **blanks: object) -> str:
    return say(key, driver=stop.driver, time=stop.pit_lane_seconds, lap=stop.lap, **blanks)


def _buttons(result: StopReport, say: Wording) -> tuple[Button, ...]:
    race = result.race_args
    compared = [row.driver_id for row in result.drivers[: 4 if result.named else 3]]
    buttons = []
    if compared and any(run.laps for run in result.timing.runs.values()):
        pace = ToolCall("compare_lap_times", {**race, "drivers": compared, "stint": "all"})
        buttons.append(Button(say("stops.button.pace"), pace))
    if result.named:
        buttons.append(Button(say("stops.button.field"), ToolCall("get_pit_stops", race)))
    return (*buttons, Button(say("pace.button.result"), ToolCall("get_race_results", race)))
