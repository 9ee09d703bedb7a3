"""The result of `get_schedule`."""

import datetime
from typing import Literal

from pydantic import Field

from pitwall.f1.model import SessionKind
from pitwall.tools.tool import Facts, ToolResult

Wanted = Literal["race", "qualifying", "sprint", "sprint_qualifying", "fp1", "fp2", "fp3"]


class Slot(Facts):
    session: SessionKind
    weekday: str
    date: datetime.date
    time: str | None
    state: Literal["over", "under way; there is no live timing"] | None
    start: datetime.datetime | None = Field(exclude=True)


class Weekend(Facts):
    round: int
    race: str
    circuit: str
    city: str
    country: str
    sprint_weekend: bool
    race_week: bool
    days_until_race: int | None
    sessions: list[Slot]
    other_races_there: list[str] | None


class Fixture(Facts):
    round: int
    race: str
    date: datetime.date
    sprint: bool | None


class Timetable(ToolResult):
    season: int
    timezone: str
    rounds: int
    rounds_left: int
    weekend: Weekend | None = None
    sprints: int | None = None
    calendar: list[Fixture] | None = None
    wanted: Wanted = Field(exclude=True)
    zone: str | None = Field(exclude=True)
