"""Describe the charts: lap times, positions and stints in a race, and a season's points."""

from collections.abc import Sequence
from typing import Any

from pitwall.archive.race_data import RaceData
from pitwall.cards.charts.drawing import (
    MAX_HIGHLIGHTED,
    Drawing,
    LapTimesDrawing,
    Line,
    PitRow,
    PointsDrawing,
    PositionsDrawing,
    StintsDrawing,
)
from pitwall.cards.wording import Wording
from pitwall.errors import NotCovered, SourceUnavailable
from pitwall.f1.model import FIRST_LAPS_SEASON, Championship, Driver, Race, Standing
from pitwall.f1.pace.neutralised import periods
from pitwall.f1.pace.order import running_order
from pitwall.f1.pace.timing import Run, Timing
from pitwall.tools.remarks import lap_ranges, short_name
from pitwall.tools.timing import race_timing

FINISHERS_HIGHLIGHTED = 3
LEADERS_DRAWN = 5
STINT_ROWS = 10


async def lap_times_drawing(
    data: RaceData, title: str, timing: Timing, driver_ids: Sequence[str], say: Wording
) -> Drawing | None:
    """Chart these drivers' racing laps, or all their laps if they had none."""
    runs = [run for who in driver_ids if (run := timing.runs.get(who)) and run.laps]
    if not runs:
        return None
    racing = [run.green_laps for run in runs]
    shown = racing if any(racing) else [run.laps for run in runs]
    kind = "all" if not any(racing) else "racing" if timing.has_stops else "no_stops"
    alt = [say("chart.lap_times.alt", race=title, drivers=[run.driver.name for run in runs])]
    if timing.has_stops:
        alt += [_stops_in_words(run, say) for run in runs]
    return LapTimesDrawing(
        **await _race_frame(data, title, say(f"chart.lap_times.{kind}"), alt, timing, say),
        lines=tuple(
            Line(short_name(run.driver, timing), tuple((lap.number, lap.time_ms) for lap in laps))
            for run, laps in zip(runs, shown, strict=True)
        ),
        pit_rows=tuple(
            _pit_row(run, _code(run.driver, timing)) for run in runs if timing.has_stops
        ),
    )


async def stints_drawing(
    data: RaceData, title: str, timing: Timing, driver_ids: Sequence[str], say: Wording
) -> Drawing | None:
    """Chart the top ten's stints between real stops, and those of any other driver named."""
    runs = [
        run
        for place, run in enumerate(timing.runs.values())
        if run.last_lap and (place < STINT_ROWS or run.driver.id in driver_ids)
    ]
    if not runs:
        return None
    alt = [say("chart.stints.alt", race=title), *(_stops_in_words(run, say) for run in runs)]
    return StintsDrawing(
        **await _race_frame(data, title, say("chart.stints.subtitle"), alt, timing, say),
        rows=tuple(_pit_row(run, short_name(run.driver, timing)) for run in runs),
    )


async def positions_drawing(
    data: RaceData, race: Race, driver_ids: Sequence[str], say: Wording
) -> Drawing:
    """Chart the whole field's positions, picking out these drivers or else the podium."""
    timing = await race_timing(data, race)
    order = running_order(timing)
    if not order:
        raise NotCovered.of(race, "laps", FIRST_LAPS_SEASON)
    picked = [who for who in driver_ids if who in order][:MAX_HIGHLIGHTED]
    picked = picked or [*order][:FINISHERS_HIGHLIGHTED]
    title = say.race(race.season, race.name)
    alt = [say("chart.positions.alt", race=title)]
    for who in picked:
        (_, start), (lap, end) = order[who][0], order[who][-1]
        alt.append(
            say(
                "chart.positions.run",
                driver=timing.runs[who].driver.name,
                start=start,
                end=end,
                lap=lap,
            )
        )
    return PositionsDrawing(
        **await _race_frame(data, title, say("chart.positions.subtitle"), alt, timing, say),
        lines=tuple(
            Line(_code(timing.runs[who].driver, timing), places, who in picked)
            for who, places in order.items()
        ),
    )


async def points_drawing(
    data: RaceData,
    season: int,
    championship: Championship,
    through_round: int,
    ids: Sequence[str],
    say: Wording,
) -> Drawing:
    """Chart these entrants' points after each round, or else the leaders'."""
    races = [race for race in await data.calendar(season) if race.round <= through_round]
    tables = [await data.standings(race, championship) for race in races]
    latest = tables[-1].rows if tables else ()
    rows = [row for row in latest if row.who.id in ids][:MAX_HIGHLIGHTED] or latest[:LEADERS_DRAWN]
    if not rows:
        raise SourceUnavailable(f"it holds no {season} table to round {through_round}")
    lines = []
    for row in rows:
        points = [(0, 0.0)]
        for race, table in zip(races, tables, strict=True):
            held = (each.points for each in table.rows if each.who.id == row.who.id)
            points.append((race.round, next(held, points[-1][1])))
        lines.append(Line(f"{_label(row, rows)} {say.number(row.points)}", tuple(points)))
    title = say(f"chart.points.{championship}", season=season)
    totals = [f"{row.who.name} {say.number(row.points)}" for row in rows]
    return PointsDrawing(
        title,
        say("chart.points.subtitle"),
        say("chart.points.alt", title=title, round=races[-1].round, totals=totals),
        await _credit(data, say),
        say("chart.round"),
        tuple(lines),
    )


async def _race_frame(
    data: RaceData, title: str, subtitle: str, alt: Sequence[str], timing: Timing, say: Wording
) -> dict[str, Any]:
    if timing.neutralised:
        alt = [*alt, say("chart.shaded", laps=lap_ranges(timing.neutralised))]
    return {
        "title": title,
        "subtitle": subtitle,
        "alt": _within_alt_limit(alt),
        "credit": await _credit(data, say),
        "x_label": say("chart.lap"),
        "distance": timing.distance,
        "neutralised": tuple(periods(timing.neutralised)),
        "neutralised_label": say("chart.neutralised"),
        "stop_label": say("chart.stop"),
        "red_flag_label": say("chart.red_flag"),
    }


def _within_alt_limit(sentences: Sequence[str]) -> str:
    """Keep whole sentences within the 1,000 characters that both Slack and Discord take."""
    text = " ".join(sentences)
    return text if len(text) <= 1000 else _within_alt_limit(sentences[:-1])


async def _credit(data: RaceData, say: Wording) -> str:
    return say("chart.invented" if (await data.freshness()).invented else "chart.credit")


def _pit_row(run: Run, label: str) -> PitRow:
    return PitRow(label, run.last_lap, tuple(run.laps_of("stop")), tuple(run.laps_of("red_flag")))


def _stops_in_words(run: Run, say: Wording) -> str:
    laps = run.laps_of("stop")
    key = "chart.stopped" if laps else "chart.no_stop"
    return say(key, driver=run.driver.family_name, laps=laps, count=len(laps))


def _code(driver: Driver, timing: Timing) -> str:
    """Return three letters that nobody else in the race goes by, or else the name."""

    def letters(who: Driver) -> str:
        return who.code or who.family_name.replace(" ", "")[:3].upper()

    same = [run for run in timing.runs.values() if letters(run.driver) == letters(driver)]
    return letters(driver) if len(same) == 1 else f"{driver.given_name[:1]}.{letters(driver)}"


def _label(row: Standing, rows: Sequence[Standing]) -> str:
    if not isinstance(row.who, Driver):
        return row.who.name.removesuffix(" F1 Team")
    families = [each.who.family_name for each in rows if isinstance(each.who, Driver)]
    initial = f"{row.who.given_name[:1]}. " if families.count(row.who.family_name) > 1 else ""
    return initial + row.who.family_name
