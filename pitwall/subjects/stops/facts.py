"""The result of `get_pit_stops`."""

from typing import Annotated, Literal

from pydantic import Field

from pitwall.f1.pace.timing import Timing
from pitwall.f1.track.rows import Compound
from pitwall.tools.fields import About, Honour, Kind
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.remarks import Note
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic


class TimedStop(Facts):
    driver_id: Annotated[str, Kind.ID]
    driver: Annotated[str, Kind.DRIVER]
    lap: Annotated[int, Kind.LAP]
    pit_lane_seconds: Annotated[str, Kind.SECONDS]
    team: str = Field(default="", exclude=True)
    stationary_seconds: Annotated[str | None, Kind.SECONDS] = None


class DriverStops(Facts):
    driver_id: Annotated[str, Kind.ID]
    driver: Annotated[str, Kind.DRIVER]
    short_name: str = Field(exclude=True)
    position: Annotated[int | None, Kind.POSITION]
    stops: Annotated[int, Kind.STOPS]
    stop_laps: Annotated[list[int], Kind.LAP, About.STOPS]
    pit_lane_seconds: Annotated[list[str] | None, Kind.SECONDS]
    """Stop by stop, for drivers who were named."""
    stationary_seconds: Annotated[list[str] | None, Kind.SECONDS] = None
    """Likewise, where OpenF1 has any of them."""
    compounds: Annotated[list[Compound | Literal["unknown"]] | None, Kind.LABEL] = None
    best: TimedStop | None = Field(exclude=True)
    red_flag_laps: Annotated[list[int] | None, Kind.LAP, About.NEUTRAL, About.RED_FLAG]
    no_stop_laps: Annotated[list[int] | None, Kind.LAP, About.NEUTRAL]


class StopReport(RaceFacts):
    field_stops: Annotated[int, Kind.STOPS]
    field_recorded_visits: Annotated[int, Kind.STOPS]
    field_red_flag_stoppages: Annotated[int | None, Kind.STOPS, About.NEUTRAL, About.RED_FLAG]
    field_passes_without_stopping: Annotated[int | None, Kind.STOPS]
    quickest_in_race: Annotated[TimedStop | None, About.STOPS, Honour.FASTEST]
    quickest_of_named: Annotated[TimedStop | None, About.STOPS, Honour.FASTEST]
    least_stationary: Annotated[TimedStop | None, About.STOPS] = None
    drivers: list[DriverStops]
    notes: Annotated[list[Note], Kind.NOTE]
    named: bool = Field(exclude=True)
    timing: Timing = Field(exclude=True, repr=False)
    drivers_asked: tuple[str, ...] = Field(default=(), exclude=True)

    def thread_topic(self, focus: str | None) -> Topic:
        best = self.quickest_in_race if focus == "quickest" else None
        answer = best and best.driver
        return self.race_topic(drivers=self.drivers_asked, statistic=Kind.STOPS, answer=answer)
