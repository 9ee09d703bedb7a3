"""The result of `get_practice`."""

from typing import Annotated, Literal

from pydantic import Field

from pitwall.f1.model import SessionKind
from pitwall.tools.fields import Kind
from pitwall.tools.race_facts import TimedFacts
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic, only

Session = Literal["fp1", "fp2", "fp3", "fp4", "sprint_qualifying"]


def on_the_calendar(session: Session) -> SessionKind:
    """The calendars lack the fourth practice of 2004 and 2005, which followed the third."""
    return "fp3" if session == "fp4" else session


class Run(Facts):
    position: Annotated[int | None, Kind.POSITION]
    driver_id: Annotated[str, Kind.ID]
    driver: Annotated[str, Kind.DRIVER]
    team: Annotated[str, Kind.TEAM]
    time: Annotated[str | None, Kind.TIME]
    segment: Annotated[str | None, Kind.LABEL] = None
    gap: Annotated[str | None, Kind.TIME_GAP]
    laps: Annotated[int | None, Kind.LAPS] = None
    status: Annotated[str | None, Kind.STATUS] = None


class Timesheet(TimedFacts):
    session: Annotated[Session, Kind.LABEL]
    times: list[Run]
    entries: Annotated[int, Kind.ENTRANTS]
    did_not_take_part: Annotated[list[str] | None, Kind.NOTE]
    asked_ids: list[str] = Field(exclude=True)
    drivers_asked: tuple[str, ...] = Field(exclude=True)
    position_asked: int | None = Field(exclude=True)

    def thread_topic(self, focus: str | None) -> Topic:
        placed = (row for row in self.times if row.position == (self.position_asked or 1))
        return self.race_topic(
            on_the_calendar(self.session),
            drivers=self.drivers_asked,
            position=self.position_asked,
            answer=only(row.driver for row in placed),
        )
