"""The result of `get_race_control`."""

from typing import Annotated

from pydantic import Field

from pitwall.f1.track.flags import Flag
from pitwall.f1.track.stewards import Penalty, Sanction
from pitwall.tools.fields import About, Kind
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic, only
from pitwall.tools.track import TrackFacts


class Announced(Facts):
    driver: Annotated[str, Kind.DRIVER]
    sanction: Annotated[Sanction, Kind.LABEL]
    seconds: Annotated[int | None, Kind.SECONDS]
    places: Annotated[int | None, Kind.PLACES]
    reason: Annotated[str | None, Kind.NOTE]
    announced_on_lap: Annotated[int | None, Kind.LAP]
    penalty: Penalty = Field(exclude=True)


class Interruption(Facts):
    flag: Annotated[Flag, Kind.LABEL]
    from_lap: Annotated[int | None, Kind.LAP]
    to_lap: Annotated[int | None, Kind.LAP]


class Struck(Facts):
    lap: Annotated[int | None, Kind.LAP]
    time: Annotated[str | None, Kind.TIME]
    reason: Annotated[str | None, Kind.NOTE]
    turn: Annotated[int | None, Kind.COUNT]


class Deleted(Facts):
    driver: Annotated[str, Kind.DRIVER]
    count: Annotated[int, Kind.LAPS]
    deleted: list[Struck] | None
    """For drivers who were named."""


class ControlReport(TrackFacts):
    penalties_announced: list[Announced]
    interruptions: Annotated[list[Interruption], About.NEUTRAL]
    deleted_laps: list[Deleted]
    present: tuple[str, ...] = Field(exclude=True)
    """Those who were asked about and took part."""
    grid_drops: dict[str, int | None] = Field(exclude=True)
    """Theirs, by F1DB. None is the back of the grid."""

    def thread_topic(self, focus: str | None) -> Topic:
        given = self.penalties_announced if "penalties" in (focus or "penalties") else ()
        answer = only(one.driver for one in given)
        return self.race_topic(self.session, drivers=self.drivers_asked, answer=answer)
