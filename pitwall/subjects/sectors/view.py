"""The card and chart of two qualifying laps."""

from collections.abc import Sequence

from pitwall.cards.charts.drawing import Drawing, SpeedDrawing, Trace
from pitwall.cards.reply import Card, Column, Table
from pitwall.cards.wording import Wording
from pitwall.subjects.sectors.facts import LapComparison
from pitwall.tools.views import DASH, short_names


def card(result: LapComparison, say: Wording) -> Card:
    laps = result.best_laps
    names = short_names([row.driver for row in laps])
    columns = (Column(""), *(Column(name, numeric=True) for name in names))
    rows = [
        (say("sectors.row.segment"), *(row.segment for row in laps)),
        (say("sectors.row.lap"), *(row.time for row in laps)),
        *(
            (
                say("sectors.row.sector", sector=n + 1),
                *(row.sector_times[n] if row.sector_times else DASH for row in laps),
            )
            for n in range(3)
        ),
        (say("sectors.row.trap"), *(str(row.speed_trap_kph or DASH) for row in laps)),
    ]
    return Card(
        say("sectors.title", race=result.title(say)),
        Table(columns, (*rows,)) if laps else None,
        (say("sectors.method"), *result.race_notes(say)),
    )


def drawing(
    result: LapComparison,
    traces: Sequence[Sequence[tuple[float, int]]],
    credit: str,
    say: Wording,
) -> Drawing:
    """Distance is summed from speed and so drifts. Both laps are stretched to one length."""
    length = sum(trace[-1][0] for trace in traces) / len(traces)
    names = short_names([row.driver for row in result.best_laps])
    ranges = [
        say("sectors.chart.range", driver=name, low=min(speeds), high=max(speeds))
        for name, trace in zip(names, traces, strict=True)
        for speeds in [[speed for _, speed in trace]]
    ]
    return SpeedDrawing(
        title=result.title(say),
        subtitle=say("sectors.chart.subtitle"),
        alt=" ".join([say("sectors.chart.alt", race=result.title(say)), *ranges]),
        credit=credit,
        x_label=say("sectors.chart.distance"),
        traces=tuple(
            Trace(
                f"{name} {row.time} ({row.segment})",
                tuple((round(metres * length / trace[-1][0]), speed) for metres, speed in trace),
            )
            for name, row, trace in zip(names, result.best_laps, traces, strict=True)
        ),
    )
