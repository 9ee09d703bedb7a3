"""Charts as data. Every word in them is already in the reader's language."""

from dataclasses import dataclass

Span = tuple[int, int]
"""A first and a last lap."""

MAX_HIGHLIGHTED = 6


@dataclass(frozen=True)
class Drawing:
    title: str
    subtitle: str
    alt: str
    credit: str
    x_label: str


@dataclass(frozen=True)
class Livery:
    colour: str
    seat: int = 0
    """Counted from 0 within a team. It chooses the line that tells teammates apart."""


@dataclass(frozen=True)
class Line:
    label: str
    points: tuple[tuple[int, float], ...]
    """The line breaks wherever a lap or round is skipped."""
    highlighted: bool = True
    livery: Livery | None = None
    out: str = ""
    """A mark such as DNF, if the car did not take the flag or lost its result."""


@dataclass(frozen=True)
class TyreBar:
    first_lap: int
    last_lap: int
    letter: str
    """S, M, H, I, W or ?, which also chooses its colour."""
    name: str


@dataclass(frozen=True)
class PitRow:
    label: str
    last_lap: int
    stops: tuple[int, ...]
    red_flags: tuple[int, ...]
    highlighted: bool = True
    livery: Livery | None = None
    out: str = ""
    tyres: tuple[TyreBar, ...] = ()


@dataclass(frozen=True)
class RaceDrawing(Drawing):
    distance: int
    neutralised: tuple[Span, ...]
    neutralised_label: str
    stop_label: str
    red_flag_label: str


@dataclass(frozen=True)
class LapTimesDrawing(RaceDrawing):
    lines: tuple[Line, ...]
    """Lap times in milliseconds."""
    pit_rows: tuple[PitRow, ...]
    """One for each line, or none without pit data."""


@dataclass(frozen=True)
class PositionsDrawing(RaceDrawing):
    lines: tuple[Line, ...]
    """In the order of the classification, which is where each is named. Lap 0 is the grid."""


@dataclass(frozen=True)
class StintsDrawing(RaceDrawing):
    rows: tuple[PitRow, ...]


@dataclass(frozen=True)
class PointsDrawing(Drawing):
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class SeasonDrawing(Drawing):
    grid: Line
    finish: Line
    """Places by round. Each line's label goes in the key."""
    unclassified: tuple[tuple[int, str], ...]
    """Rounds without a position, each with a mark such as DNF."""
    rounds: int
    colours: tuple[tuple[int, str], ...] = ()
    """By round, since a driver can change teams."""


@dataclass(frozen=True)
class Trace:
    label: str
    points: tuple[tuple[int, int], ...]
    """Metres and km/h."""


@dataclass(frozen=True)
class SpeedDrawing(Drawing):
    traces: tuple[Trace, ...]


@dataclass(frozen=True)
class OutlineDrawing(Drawing):
    path: str
    """In SVG's commands."""
