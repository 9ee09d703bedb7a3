"""The result of `get_qualifying`."""

from pydantic import Field

from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.tool import (
    Facts,
)


class Attempt(Facts):
    position: int | None = None
    driver_id: str
    driver: str
    team: str
    q1: str | None = None
    q2: str | None = None
    q3: str | None = None
    gap: str | None = None
    grid: int | None

    @property
    def time(self) -> str | None:
        return self.q3 or self.q2 or self.q1


class Front(Facts):
    driver: str
    time: str | None = None


class Order(RaceFacts):
    fastest_in_qualifying: Front | None
    first_on_grid: Front | None
    qualifying: list[Attempt]
    entries: int
    did_not_take_part: list[str] | None
    note: str | None
    asked_ids: list[str] = Field(exclude=True)
