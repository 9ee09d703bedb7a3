"""The result of `get_pit_stops`."""

from pydantic import Field

from pitwall.f1.pace.timing import Timing
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.remarks import Note
from pitwall.tools.tool import Facts


class TimedStop(Facts):
    driver_id: str
    driver: str
    lap: int
    pit_lane_seconds: str


class DriverStops(Facts):
    driver_id: str
    driver: str
    short_name: str = Field(exclude=True)
    position: int | None
    stops: int
    stop_laps: list[int]
    pit_lane_seconds: list[str] | None
    """Stop by stop, for drivers who were named."""
    best: TimedStop | None = Field(exclude=True)
    red_flag_laps: list[int] | None
    no_stop_laps: list[int] | None


class StopReport(RaceFacts):
    field_stops: int
    field_recorded_visits: int
    field_red_flag_stoppages: int | None
    field_passes_without_stopping: int | None
    quickest_in_race: TimedStop | None
    quickest_of_named: TimedStop | None
    drivers: list[DriverStops]
    notes: list[Note]
    named: bool = Field(exclude=True)
    timing: Timing = Field(exclude=True, repr=False)
