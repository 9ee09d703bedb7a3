"""The chart of stints."""

from collections.abc import Sequence

from pitwall.archive.race_data import RaceData
from pitwall.cards.charts.drawing import (
    Drawing,
    StintsDrawing,
)
from pitwall.cards.wording import Wording
from pitwall.f1.pace.timing import Timing
from pitwall.tools.charting import pit_row, race_frame, stops_in_words
from pitwall.tools.remarks import short_name

STINT_ROWS = 10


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
    alt = [say("chart.stints.alt", race=title), *(stops_in_words(run, say) for run in runs)]
    return StintsDrawing(
        **await race_frame(data, title, say("chart.stints.subtitle"), alt, timing, say),
        rows=tuple(pit_row(run, short_name(run.driver, timing)) for run in runs),
    )
