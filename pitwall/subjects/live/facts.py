"""The result of `get_live_order`."""

from typing import Annotated

from pydantic import Field, InstanceOf

from pitwall.f1.track.progress import Progress
from pitwall.f1.track.rows import Compound, Recording
from pitwall.f1.track.standing import Phase, Runner
from pitwall.tools.fields import Kind
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic
from pitwall.tools.track import TrackFacts

NEIGHBOURS = {"car_ahead_now": -1, "car_behind_now": 1}
"""The facts that bring a second car into question, and which way it is."""


class OnTrack(Facts):
    position: Annotated[int, Kind.POSITION]
    driver: Annotated[str, Kind.DRIVER]
    seconds_behind_leader: Annotated[float | None, Kind.TIME_GAP]
    laps_behind_leader: Annotated[int | None, Kind.LAPS_GAP]
    compound: Annotated[Compound | None, Kind.LABEL]
    is_out: bool | None
    pitted_on_laps: Annotated[list[int] | None, Kind.LAP] = None
    so_far: InstanceOf[Progress] = Field(default=Progress(), exclude=True)

    @classmethod
    def of(cls, runner: Runner, recording: Recording, so_far: Progress | None = None) -> "OnTrack":
        seconds = runner.gap.seconds if runner.gap else None
        return cls(
            position=runner.position,
            driver=recording.driver(runner.car).name,
            seconds_behind_leader=round(seconds, 1) if seconds else None,
            laps_behind_leader=runner.gap.laps if runner.gap else None,
            compound=runner.compound,
            is_out=runner.is_out or None,
            pitted_on_laps=[*runner.pit_laps] or None,
            so_far=so_far or Progress(),
        )

    @property
    def gained(self) -> int | None:
        return self.so_far.started and self.so_far.started - self.position


class RunningOrder(TrackFacts):
    lap: Annotated[int, Kind.LAP]
    phase: Annotated[Phase, Kind.LABEL]
    running_order: list[OnTrack]
    out_of_the_race: Annotated[list[str] | None, Kind.RIVAL]
    silent_minutes: Annotated[int | None, Kind.COUNT]
    """How long the feed has been quiet, if it has."""
    position_asked: int | None = Field(default=None, exclude=True)
    field: list[OnTrack] = Field(default=[], exclude=True)
    planned_laps: int | None = Field(default=None, exclude=True)

    @property
    def asked(self) -> list[OnTrack]:
        if self.drivers_asked:
            return [row for row in self.running_order if row.driver in self.drivers_asked]
        return [row for row in self.running_order if row.position == (self.position_asked or 1)]

    @property
    def running(self) -> list[OnTrack]:
        return [row for row in self.field if not row.is_out]

    @property
    def fastest(self) -> list[OnTrack]:
        timed = [row for row in self.field if row.so_far.best_lap]
        return sorted(timed, key=lambda row: row.so_far.best_lap or ())[:1]

    @property
    def most_gained(self) -> list[OnTrack]:
        most = max((row.gained or 0 for row in self.running), default=0)
        return [row for row in self.running if row.gained == most]

    def beside(self, step: int) -> list[OnTrack]:
        """Return the one who was asked about and the next car that way, in their order."""
        rows = self.running
        at = next((at for at, row in enumerate(rows) if row in self.asked), None)
        return (
            self.asked if at is None else rows[max(min(at, at + step), 0) : max(at, at + step) + 1]
        )

    def thread_topic(self, focus: str | None) -> Topic:
        fact, drivers = (focus or "").rpartition(".")[2], self.drivers_asked
        if step := NEIGHBOURS.get(fact):
            drivers = tuple(row.driver for row in self.beside(step))
        answer = self.asked[0].driver if self.asked else None
        return self.race_topic(self.session, drivers=drivers, answer=answer)
