"""The look that all charts share: sized for a phone, on a ground that suits either theme."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from pitwall.cards.charts.drawing import Drawing, Line, Livery, RaceDrawing

WIDTH, HEIGHT, DPI = 6.0, 5.4, 180
"""Inches. At a phone's 360 pixels across, 12 points come out as 10 pixels."""

GROUND = "#1b1e25"
INK = "#f2f3f5"
MUTED = "#aeb4c0"
FAINT = "#596070"
GRID = "#2e333d"
NEUTRALISED = "#4a4220"
RED_FLAG = "#ff4d4d"

RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 12,
    "text.color": INK,
    "text.parse_math": False,
    "text.usetex": False,
    "axes.facecolor": GROUND,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.major.size": 0,
}


@dataclass(frozen=True)
class Pen:
    colour: str
    marker: str
    dashes: str
    hollow: bool = False

    def style(self, size: float = 5, width: float = 1.8) -> dict[str, Any]:
        return {
            "color": self.colour,
            "marker": self.marker,
            "linestyle": self.dashes,
            "linewidth": width,
            "markersize": size,
            "markerfacecolor": GROUND if self.hollow else self.colour,
            "markeredgewidth": 1.2,
        }

    def wearing(self, livery: Livery | None) -> "Pen":
        if livery is None:
            return self
        dashes = SEAT_DASHES[livery.seat % len(SEAT_DASHES)]
        return replace(self, colour=livery.colour, dashes=dashes, hollow=livery.seat > 0)


SEAT_DASHES = ("-", "--", ":", "-.")
PENS = (
    Pen("#56b4f0", "o", "-"),
    Pen("#ff9f2e", "s", "--"),
    Pen("#f2f3f5", "D", "-."),
    Pen("#e583c0", "v", ":"),
    Pen("#2fd0a0", "p", "-"),
    Pen("#f0e442", ">", "--"),
)
"""Each has its own marker, so that colour is never needed. A livery replaces the rest."""


def pens(lines: Sequence[Line]) -> list[Pen]:
    return [pen.wearing(line.livery) for line, pen in zip(lines, PENS, strict=False)]


def dimmed(colour: str, opacity: float) -> str:
    """Return the solid colour that this one has when the ground shows through it."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(GROUND[1:]), strict=True)
    return (
        "#" + bytes(round(own * opacity + under * (1 - opacity)) for own, under in channels).hex()
    )


def sheet(drawing: Drawing) -> Figure:
    """Start a figure with its heading and credit."""
    figure = Figure(figsize=(WIDTH, HEIGHT), dpi=DPI, facecolor=GROUND)
    for text, y, size, colour in (
        (drawing.title, 0.94, 16, INK),
        (drawing.subtitle, 0.89, 12, MUTED),
    ):
        font = FontProperties(size=size, weight="bold" if colour == INK else "normal")
        font.set_size(size * min(1, 0.94 / max(text_width(text, font), 0.01)))
        figure.text(0.03, y, text, color=colour, fontproperties=font)
    figure.text(0.97, 0.015, drawing.credit, color=MUTED, size=8, ha="right")
    return figure


def text_width(text: str, font: FontProperties) -> float:
    """Return the share of the figure's width that the text takes."""
    points, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return points / 72 / WIDTH


def label_width(labels: Sequence[str]) -> float:
    font = FontProperties(size=12, weight="bold")
    return max((text_width(label, font) for label in labels), default=0)


def x_axis(axes: Axes, drawing: Drawing, first: float, last: float) -> None:
    axes.set_xlim(first, last)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.set_xlabel(drawing.x_label, labelpad=2)


def shade(axes: Axes, drawing: RaceDrawing, offset: float = 0.5) -> list[Artist]:
    """Shade the neutralised laps, lap n reaching to n + offset. Return the key's entry."""
    for first, last in drawing.neutralised:
        axes.axvspan(first - 1 + offset, last + offset, color=NEUTRALISED, linewidth=0, zorder=0)
    entry = Patch(color=NEUTRALISED, label=drawing.neutralised_label)
    return [entry] if drawing.neutralised else []


def key(figure: Figure, entries: Sequence[Artist], height: float = 0.03) -> None:
    """Explain the marks in one row under the plot."""
    if entries:
        words = "".join(str(entry.get_label()) for entry in entries)
        # Each entry's mark and spacing is as wide as an M or three.
        width = text_width(words + "MMM" * len(entries), FontProperties(size=10.5))
        figure.legend(
            handles=entries,
            loc="lower left",
            bbox_to_anchor=(0.01, height),
            ncols=len(entries),
            frameon=False,
            fontsize=10.5 * min(1, 0.96 / width),
            labelcolor=MUTED,
            handlelength=1.1,
            handletextpad=0.4,
            columnspacing=1.0,
        )


def spread(heights: Sequence[float], gap: float, top: float) -> list[float]:
    """Move labels down until they are `gap` apart, then up again if they fell below zero."""
    placed = list(heights)
    order = sorted(range(len(placed)), key=lambda index: -placed[index])
    for index in order:
        placed[index] = min(placed[index], top)
        top = placed[index] - gap
    floor = 0.0
    for index in reversed(order):
        placed[index] = max(placed[index], floor)
        floor = placed[index] + gap
    return placed
