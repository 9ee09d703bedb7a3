"""Draw what comes from OpenF1: tyres on a stint chart, and speed over a lap."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from pitwall.cards.charts import canvas
from pitwall.cards.charts.canvas import GROUND, INK, Pen
from pitwall.cards.charts.drawing import PitRow, SpeedDrawing

COMPOUNDS = {
    "S": "#ff5a52",
    "M": "#ffd93b",
    "H": "#f2f3f5",
    "I": "#4cc65a",
    "W": "#4a9fff",
    "?": "#8a91a0",
}
"""Pirelli's colours, lightened for the dark ground. Each bar has its letter too."""
_DIMMED = 0.7
"""Any fainter, and a hard tyre would pass for an unknown one."""
_PENS = (Pen(INK, "", "-"), Pen("#e583c0", "", "--"))
"""Two that are no team's, and that differ as much between teammates."""
_CHARACTER = 0.028
"""The share of the plot's width that one character of a bar's label takes."""


def tyre_row(axes: Axes, place: int, row: PitRow, distance: int) -> None:
    for bar in row.tyres:
        laps, colour = bar.last_lap - bar.first_lap + 1, COMPOUNDS[bar.letter]
        fill = colour if row.highlighted else canvas.dimmed(colour, _DIMMED)
        axes.barh(place, laps, 0.66, bar.first_lap - 1, color=fill, edgecolor=GROUND, linewidth=1.5)
        labels = (f"{bar.letter} {laps}", bar.letter)
        label = next((text for text in labels if laps / distance > _CHARACTER * len(text)), "")
        axes.text(
            bar.last_lap - laps / 2,
            place,
            label,
            color=GROUND,
            weight="bold",
            size=11,
            ha="center",
            va="center_baseline",
        )


def tyre_key(rows: Sequence[PitRow]) -> list[Artist]:
    names = {bar.letter: bar.name for row in rows for bar in row.tyres}
    return [Patch(color=COMPOUNDS[each], label=names[each]) for each in COMPOUNDS if each in names]


def speed(figure: Figure, drawing: SpeedDrawing) -> None:
    axes = figure.add_axes((0.1, 0.15, 0.87, 0.6))
    for trace, pen in zip(drawing.traces, _PENS, strict=False):
        metres, speeds = zip(*trace.points, strict=True)
        axes.plot(metres, speeds, pen.dashes, color=pen.colour, linewidth=1.7, label=trace.label)
    figure.legend(loc="upper left", bbox_to_anchor=(0.01, 0.88), frameon=False, labelspacing=0.3)
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")
    canvas.x_axis(axes, drawing, 0, drawing.traces[0].points[-1][0])
