"""The chart of stints."""

from collections.abc import Sequence
from dataclasses import replace

from pitwall.archive.race_data import RaceData
from pitwall.cards.charts.drawing import (
    Drawing,
    StintsDrawing,
)
from pitwall.cards.wording import Wording
from pitwall.f1.pace.timing import Timing
from pitwall.tools.charting import out_mark, pit_row, race_frame, race_liveries, stops_in_words
from pitwall.tools.remarks import short_name
from pitwall.tools.tyres import tyre_bars

STINT_ROWS = 10


async def stints_drawing(
    data: RaceData,
    title: str,
    timing: Timing,
    driver_ids: Sequence[str],
    say: Wording,
    season: int | None = None,
) -> Drawing | None:
    """Chart the top ten's stints between real stops, and pick out the drivers named."""
    runs = [
        run
        for place, run in enumerate(timing.runs.values())
        if run.last_lap and (place < STINT_ROWS or run.driver.id in driver_ids)
    ]
    if not runs:
        return None
    alt = [say("chart.stints.alt", race=title), *(stops_in_words(run, say) for run in runs)]
    liveries = await race_liveries(data, season, timing)
    picked = [run for run in runs if run.driver.id in driver_ids] or runs
    return StintsDrawing(
        **await race_frame(
            data,
            title,
            say("chart.tyres" if timing.tyres else "chart.stints.subtitle"),
            alt,
            timing,
            say,
        ),
        rows=tuple(
            replace(
                pit_row(
                    run,
                    short_name(run.driver, timing),
                    liveries.get(run.driver.id),
                    out_mark(run, say),
                    run in picked,
                ),
                tyres=tyre_bars(timing.tyres.get(run.driver.id, ()), say),
            )
            for run in runs
        ),
    )
