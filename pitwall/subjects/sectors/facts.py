"""The result of `compare_best_laps`."""

from typing import Annotated

from pydantic import Field, SkipValidation

from pitwall.archive.track.sessions import Held
from pitwall.f1.track.timesheet import BestLap
from pitwall.tools.fields import Kind
from pitwall.tools.tool import Facts
from pitwall.tools.track import TrackFacts


class Flying(Facts):
    driver: Annotated[str, Kind.DRIVER]
    segment: Annotated[str, Kind.LABEL]
    time: Annotated[str, Kind.TIME]
    gap: Annotated[str | None, Kind.TIME_GAP]
    sector_times: Annotated[list[str] | None, Kind.TIME]
    speed_trap_kph: Annotated[int | None, Kind.COUNT]
    best: BestLap = Field(exclude=True)


class SectorGap(Facts):
    sector: Annotated[int, Kind.COUNT]
    quicker: Annotated[str | None, Kind.RIVAL]
    by_seconds: Annotated[str, Kind.TIME_GAP]


class LapComparison(TrackFacts):
    best_laps: list[Flying]
    """The quicker first."""
    sector_gaps: list[SectorGap] | None
    set_no_time: Annotated[list[str] | None, Kind.NOTE]
    held: SkipValidation[Held] = Field(exclude=True, repr=False)
