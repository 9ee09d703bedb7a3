"""The result of `get_schedule`."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from pitwall.f1.model import SessionKind
from pitwall.tools.fields import About, Kind
from pitwall.tools.tool import Facts, ToolResult
from pitwall.tools.topic import Scale, Topic

Wanted = Literal["race", "qualifying", "sprint", "sprint_qualifying", "fp1", "fp2", "fp3"]
ABOUT_A_SPRINT = ("sprint", "say.is_sprint_weekend")
"""Each focus that asks whether a weekend has one."""


class Slot(Facts):
    session: Annotated[SessionKind, Kind.LABEL]
    weekday: Annotated[str, Kind.NOTE]
    date: datetime.date
    time: Annotated[str | None, Kind.TIME]
    state: Annotated[Literal["over", "under way; there is no live timing"] | None, Kind.NOTE]
    start: datetime.datetime | None = Field(exclude=True)

    @property
    def tense(self) -> str:
        return {None: "coming", "over": "over"}.get(self.state, "under_way")


class Weekend(Facts):
    round: Annotated[int, Kind.ROUND]
    race: Annotated[str, Kind.PLACE]
    circuit: Annotated[str, Kind.PLACE]
    city: Annotated[str, Kind.PLACE]
    country: Annotated[str, Kind.PLACE]
    sprint_weekend: bool
    race_week: bool
    days_until_race: Annotated[int | None, Kind.DAYS]
    minutes_until_session: Annotated[int | None, Kind.COUNT] = None
    sessions: list[Slot]
    other_races_there: Annotated[list[str] | None, Kind.PLACE]


class Fixture(Facts):
    round: Annotated[int, Kind.ROUND]
    race: Annotated[str, Kind.PLACE]
    date: datetime.date
    sprint: bool | None


class Timetable(ToolResult):
    season: Annotated[int, Kind.YEAR]
    timezone: Annotated[str, Kind.NOTE]
    rounds: Annotated[int, Kind.SEASON_LENGTH]
    rounds_left: Annotated[int, Kind.RACES, About.LEFT]
    weekend: Weekend | None = None
    sprints: Annotated[int | None, Kind.SPRINTS] = None
    calendar: list[Fixture] | None = None
    wanted: Wanted = Field(exclude=True)
    zone: str | None = Field(exclude=True)

    def thread_topic(self, focus: str | None) -> Topic:
        if self.weekend is None:
            return Topic(scale=Scale.CALENDAR, season=self.season)
        of_its_sprint = focus in ABOUT_A_SPRINT and self.weekend.sprint_weekend
        return Topic(
            scale=Scale.WEEKEND,
            season=self.season,
            race=self.weekend.race,
            round=self.weekend.round,
            session="sprint" if of_its_sprint else self.wanted,
        )
