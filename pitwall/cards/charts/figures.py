"""Draw each kind of chart with matplotlib."""

import io
import threading
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, nan
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from pitwall.cards.charts import canvas, track
from pitwall.cards.charts.canvas import FAINT, GROUND, INK, MUTED, RED_FLAG, Pen
from pitwall.cards.charts.drawing import (
    Drawing,
    LapTimesDrawing,
    Line,
    OutlineDrawing,
    PitRow,
    PointsDrawing,
    PositionsDrawing,
    RaceDrawing,
    SeasonDrawing,
    SpeedDrawing,
    StintsDrawing,
)
from pitwall.cards.charts.profiles import outline, season
from pitwall.f1.pace.stints import ENOUGH_LAPS
from pitwall.f1.times import format_time

BOTTOM, TOP, RIGHT = 0.2, 0.86, 0.97
STINT = "#8fcdf5"
"""For a row without a livery. A row has one colour, so that nobody reads tyre compounds into it."""
DIMMED = 0.4
"""The opacity of whoever was not asked about."""
OUT_MARK: dict[str, Any] = {
    "marker": "x",
    "markersize": 8,
    "markeredgewidth": 2,
    "linestyle": "",
    "clip_on": False,
    "zorder": 5,
}
STOP_MARK: dict[str, Any] = {
    "marker": "v",
    "markersize": 11,
    "markeredgecolor": GROUND,
    "linestyle": "",
    "clip_on": False,
}

# matplotlib's settings and font cache are global.
_ONE_AT_A_TIME = threading.Lock()


def png(drawing: Drawing) -> bytes:
    with _ONE_AT_A_TIME, rc_context(canvas.RC):
        buffer = io.BytesIO()
        draw(drawing).canvas.print_figure(
            buffer, format="png", dpi=canvas.DPI, facecolor=GROUND, metadata={"Software": None}
        )
    return buffer.getvalue()


def draw(drawing: Drawing) -> Figure:
    figure = canvas.sheet(drawing)
    match drawing:
        case LapTimesDrawing():
            _lap_times(figure, drawing)
        case PositionsDrawing():
            _positions(figure, drawing)
        case StintsDrawing():
            _stints(figure, drawing)
        case PointsDrawing():
            _points(figure, drawing)
        case SeasonDrawing():
            season(figure, drawing)
        case SpeedDrawing():
            track.speed(figure, drawing)
        case OutlineDrawing():
            outline(figure, drawing)
        case _:
            raise TypeError(f"no way to draw a {type(drawing).__name__}")
    return figure


def _lap_times(figure: Figure, drawing: LapTimesDrawing) -> None:
    left = 0.15
    legend_rows = 1 if len(drawing.lines) < 3 else 2
    top = TOP - 0.055 * legend_rows
    strip = 0.038 * len(drawing.pit_rows)
    axes = figure.add_axes((left, BOTTOM, RIGHT - left, top - strip - BOTTOM - 0.015))
    pens = canvas.pens(drawing.lines)
    ceiling, shelf = _time_axis(axes, drawing.lines)
    handles = []
    for place, (line, pen) in enumerate(zip(drawing.lines, pens, strict=False)):
        laps, times = _broken(line)
        heights = [shelf if ms > ceiling else ms for ms in times]
        label = f"{line.label} ✕ {line.out}" if line.out else line.label
        shown = [ms <= ceiling for ms in times]
        handles += axes.plot(laps, heights, label=label, markevery=shown, **pen.style(4, 1.6))
        if clipped := [lap for lap, ms in line.points if ms > ceiling]:
            # Each is smaller than the one before, which would otherwise be hidden on a shared lap.
            style: dict[str, Any] = pen.style(11 * 0.72**place + 1.5) | {
                "marker": "^",
                "linestyle": "",
            }
            axes.plot(clipped, [shelf] * len(clipped), clip_on=False, zorder=3, **style)
        if line.out and laps and not drawing.pit_rows:
            axes.plot(laps[-1], heights[-1], color=INK, **OUT_MARK)
    figure.legend(
        handles=handles[::2] + handles[1::2],  # filled by column, read by row
        loc="upper left",
        bbox_to_anchor=(0.01, TOP + 0.025),
        ncols=2,
        frameon=False,
        handlelength=2.8,
        markerscale=1.7,
        labelspacing=0.3,
    )
    canvas.x_axis(axes, drawing, 0.2, drawing.distance + 0.8)
    entries = canvas.shade(axes, drawing)
    if drawing.pit_rows:
        lane = figure.add_axes((left, top - strip, RIGHT - left, strip), xlim=axes.get_xlim())
        canvas.shade(lane, drawing)
        entries = [*_pit_lane(lane, drawing, pens), *entries]
    canvas.key(figure, entries)


def _time_axis(axes: Axes, lines: Sequence[Line]) -> tuple[float, float]:
    """Return the slowest time on the scale, and the height above it at which slower laps go."""
    low, high = _time_scale(lines)
    ceiling = ceil(high / 100) * 100
    step = (ceiling - low) * 0.05
    shelf = ceiling + step
    is_clipped = any(ms > ceiling for line in lines for _, ms in line.points)
    last_tick = ceiling - step if is_clipped else ceiling
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, ceiling)
    ticks = [tick for tick in ticks if low <= tick <= last_tick]
    whole = all(tick % 1000 == 0 for tick in ticks)
    labels = {tick: format_time(round(tick))[: -4 if whole else -2] for tick in ticks}
    if is_clipped:
        labels[shelf] = f">{format_time(ceiling)[:-2]}"
        axes.axhline(ceiling, color=MUTED, linewidth=0.8, linestyle=":")
    axes.set_yticks([*labels], [*labels.values()])
    axes.set_ylim(low, shelf + step * 0.7 if is_clipped else ceiling)
    axes.grid(axis="y")
    return ceiling, shelf


def _time_scale(lines: Sequence[Line]) -> tuple[float, float]:
    """Fit the axis to racing laps. A spin or an unrecorded stop is left above it."""
    runs = [sorted(ms for _, ms in line.points) for line in lines]
    ordered = sorted(ms for run in runs for ms in run)
    # A slower driver who retired early has few of the laps, and must still be in the picture.
    typical = [run[len(run) // 2] for run in runs if len(run) >= ENOUGH_LAPS]
    low, high = ordered[0], max([ordered[len(ordered) * 85 // 100], *typical])
    high = max(ms for ms in ordered if ms <= high + (high - low) * 0.6)
    margin = max((high - low) * 0.06, 300)
    return low - margin, high + margin


def _pit_lane(axes: Axes, drawing: LapTimesDrawing, pens: Sequence[Pen]) -> list[Artist]:
    rows = drawing.pit_rows
    for place, (row, pen) in enumerate(zip(rows, pens, strict=False)):
        axes.plot([1, row.last_lap], [place, place], color=FAINT, linewidth=1)
        axes.plot(row.stops, [place] * len(row.stops), color=pen.colour, **STOP_MARK)
        if row.out:
            axes.plot(row.last_lap, place, color=INK, **OUT_MARK)
    _name_rows(axes, rows)
    for label, pen in zip(axes.get_yticklabels(), pens, strict=False):
        label.set_color(pen.colour)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    stop = Line2D([], [], color=INK, label=drawing.stop_label, **STOP_MARK)
    return [*([stop] if any(row.stops for row in rows) else []), *_red_flags(axes, drawing, rows)]


def _positions(figure: Figure, drawing: PositionsDrawing) -> None:
    names = canvas.label_width([line.label for line in drawing.lines])
    right = RIGHT - 0.025 - names - 0.7 * canvas.label_width([line.out for line in drawing.lines])
    axes = figure.add_axes((0.09, BOTTOM, right - 0.09, TOP - BOTTOM))
    field = int(max(len(drawing.lines), *(at for line in drawing.lines for _, at in line.points)))
    size = min(12, 230 / field)
    pens = iter(canvas.pens([line for line in drawing.lines if line.highlighted]))
    for rank, line in enumerate(drawing.lines, start=1):
        if line.highlighted:
            pen = next(pens)
            every = max(1, drawing.distance // 12)
            axes.plot(*_broken(line), markevery=every, zorder=3, clip_on=False, **pen.style(6, 2.6))
            axes.plot(drawing.distance, rank, zorder=3, clip_on=False, **pen.style(7))
        else:
            pen = Pen(MUTED, "", "-").wearing(line.livery)
            axes.plot(*_broken(line), alpha=DIMMED, **pen.style(width=0.9))
        if line.out:
            cross: dict[str, Any] = OUT_MARK | {"markersize": 10 if line.highlighted else 6}
            axes.plot(*line.points[-1], color=INK if line.highlighted else pen.colour, **cross)
        name = axes.text(
            1.03,
            rank,
            line.label,
            color=pen.colour,
            alpha=1 if line.highlighted else 0.8,
            size=size,
            weight="bold" if line.highlighted else "normal",
            va="center_baseline",
            transform=axes.get_yaxis_transform(),
        )
        if line.out:
            axes.annotate(
                f" {line.out}", (1, 0.5), xycoords=name, color=MUTED, size=size * 0.7, va="center"
            )
    axes.set_ylim(field + 0.6, 0.4)
    axes.set_yticks([1, *range(5, field + 1, 5)])
    canvas.x_axis(axes, drawing, 0, drawing.distance)
    canvas.key(figure, [*_out_key(drawing.lines), *canvas.shade(axes, drawing, offset=0)])


def _stints(figure: Figure, drawing: StintsDrawing) -> None:
    left = 0.045 + canvas.label_width([row.label for row in drawing.rows])
    compounds = track.tyre_key(drawing.rows)
    bottom = BOTTOM + 0.04 * bool(compounds)
    axes = figure.add_axes((left, bottom, RIGHT - left, TOP - bottom))
    for place, row in enumerate(drawing.rows):
        track.tyre_row(axes, place, row, drawing.distance)
        ends = [] if row.tyres else sorted({0, row.last_lap, *row.stops, *row.red_flags})
        # Beside compounds, a team's colour would pass for one.
        colour = track.COMPOUNDS["?"] if compounds else row.livery.colour if row.livery else STINT
        fill = colour if row.highlighted else canvas.dimmed(colour, DIMMED)
        if row.out:
            axes.plot(row.last_lap, place, color=INK, **OUT_MARK)
        for start, end in pairwise(ends):
            axes.barh(place, end - start, 0.66, start, color=fill, edgecolor=GROUND, linewidth=3)
            if (end - start) / drawing.distance > 0.028 * len(str(end - start)) + 0.01:
                axes.text(
                    (start + end) / 2,
                    place,
                    str(end - start),
                    color=GROUND if row.highlighted else INK,
                    weight="bold",
                    size=11,
                    ha="center",
                    va="center_baseline",
                )
    _name_rows(axes, drawing.rows)
    for label, row in zip(axes.get_yticklabels(), drawing.rows, strict=True):
        if not row.highlighted:
            label.set(color=MUTED, fontweight="normal")
    axes.set_ylim(max(len(drawing.rows), 4) - 0.4, -0.6)
    canvas.x_axis(axes, drawing, 0, drawing.distance)
    flags = _red_flags(axes, drawing, drawing.rows, lift=0.33)
    marks = [*flags, *_out_key(drawing.rows), *canvas.shade(axes, drawing, offset=0)]
    canvas.key(figure, marks)
    canvas.key(figure, compounds, height=0.075 if marks else 0.03)


def _points(figure: Figure, drawing: PointsDrawing) -> None:
    right = RIGHT - 0.045 - canvas.label_width([line.label for line in drawing.lines])
    axes = figure.add_axes((0.11, BOTTOM - 0.06, right - 0.11, TOP - BOTTOM + 0.06))
    top = max(1, *(points for line in drawing.lines for _, points in line.points)) * 1.05
    rounds = max(line.points[-1][0] for line in drawing.lines)
    heights = canvas.spread([line.points[-1][1] for line in drawing.lines], top * 0.06, top)
    for line, pen, height in zip(drawing.lines, canvas.pens(drawing.lines), heights, strict=False):
        axes.plot(*_broken(line), clip_on=False, **pen.style(4.5))
        beside = axes.get_yaxis_transform()
        axes.plot(1.04, height, transform=beside, clip_on=False, **pen.style(7))
        axes.text(
            1.075,
            height,
            line.label,
            color=pen.colour,
            weight="bold",
            size=11.5,
            va="center_baseline",
            transform=beside,
        )
    axes.set_ylim(0, top)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")
    canvas.x_axis(axes, drawing, 0, rounds)


def _name_rows(axes: Axes, rows: Sequence[PitRow]) -> None:
    axes.set_yticks(range(len(rows)), [row.label for row in rows], color=INK, weight="bold")
    axes.set_ylim(len(rows) - 0.5, -0.5)


def _out_key(cars: Sequence[Line | PitRow]) -> list[Artist]:
    marks = sorted({car.out for car in cars if car.out})
    return [Line2D([], [], color=INK, label=", ".join(marks), **OUT_MARK)] if marks else []


def _red_flags(
    axes: Axes, drawing: RaceDrawing, rows: Sequence[PitRow], lift: float = 0
) -> list[Artist]:
    marks = [(lap, place - lift) for place, row in enumerate(rows) for lap in row.red_flags]
    if not marks:
        return []
    return [
        *axes.plot(
            *zip(*marks, strict=True),
            "X",
            color=RED_FLAG,
            markeredgecolor=GROUND,
            markersize=11,
            label=drawing.red_flag_label,
            clip_on=False,
            zorder=4,
        )
    ]


def _broken(line: Line) -> tuple[list[int], list[float]]:
    values = dict(line.points)
    steps = list(range(min(values, default=0), max(values, default=-1) + 1))
    return steps, [values.get(step, nan) for step in steps]
