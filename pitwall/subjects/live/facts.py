"""The result of `get_live_order`."""

from typing import Annotated

from pydantic import Field

from pitwall.f1.track.rows import Compound, Recording
from pitwall.f1.track.standing import Phase, Runner
from pitwall.tools.fields import Kind
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic
from pitwall.tools.track import TrackFacts


class OnTrack(Facts):
    position: Annotated[int, Kind.POSITION]
    driver: Annotated[str, Kind.DRIVER]
    seconds_behind_leader: Annotated[float | None, Kind.TIME_GAP]
    laps_behind_leader: Annotated[int | None, Kind.LAPS_GAP]
    compound: Annotated[Compound | None, Kind.LABEL]
    is_out: bool | None
    pitted_on_laps: Annotated[list[int] | None, Kind.LAP] = None

    @classmethod
    def of(cls, runner: Runner, recording: Recording) -> "OnTrack":
        seconds = runner.gap.seconds if runner.gap else None
        return cls(
            position=runner.position,
            driver=recording.driver(runner.car).name,
            seconds_behind_leader=round(seconds, 1) if seconds else None,
            laps_behind_leader=runner.gap.laps if runner.gap else None,
            compound=runner.compound,
            is_out=runner.is_out or None,
            pitted_on_laps=[*runner.pit_laps] or None,
        )


class RunningOrder(TrackFacts):
    lap: Annotated[int, Kind.LAP]
    phase: Annotated[Phase, Kind.LABEL]
    running_order: list[OnTrack]
    out_of_the_race: Annotated[list[str] | None, Kind.RIVAL]
    silent_minutes: Annotated[int | None, Kind.COUNT]
    """How long the feed has been quiet, if it has."""
    position_asked: int | None = Field(default=None, exclude=True)

    @property
    def asked(self) -> list[OnTrack]:
        if self.drivers_asked:
            return [row for row in self.running_order if row.driver in self.drivers_asked]
        return [row for row in self.running_order if row.position == (self.position_asked or 1)]

    def thread_topic(self, focus: str | None) -> Topic:
        answer = self.asked[0].driver if self.asked else None
        return self.race_topic(self.session, drivers=self.drivers_asked, answer=answer)
