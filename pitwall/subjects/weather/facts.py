"""The result of `get_weather`."""

from typing import Annotated

from pitwall.tools.fields import Kind
from pitwall.tools.tool import Facts
from pitwall.tools.track import TrackFacts


class Range(Facts):
    low: Annotated[float, Kind.COUNT]
    high: Annotated[float, Kind.COUNT]


class Conditions(TrackFacts):
    air_celsius: Range | None
    track_celsius: Range | None
    humidity_percent: Range | None
    wind_kph: Range | None
    readings: Annotated[int, Kind.COUNT]
    """One a minute."""
    readings_with_rain: Annotated[int, Kind.COUNT]
    rain_on_laps: Annotated[list[int] | None, Kind.LAP]
    rain_before_the_start: bool
    is_raining_now: bool | None = None
    """Set while the asker is watching. The ranges are then the latest reading's."""
