"""A driver or a team, named the same way in every result."""

from typing import Annotated, Any

from pitwall.f1.model import Driver, Team
from pitwall.f1.names.entrants import team_name
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Person
from pitwall.tools.tool import Facts


class Who(Facts):
    driver_id: Annotated[str | None, Kind.ID] = None
    driver: Annotated[str | None, Kind.DRIVER] = None
    team_id: Annotated[str | None, Kind.ID] = None
    team: Annotated[str | None, Kind.TEAM] = None

    @staticmethod
    def fields(who: Driver | Team) -> dict[str, Any]:
        if isinstance(who, Driver):
            return {"driver_id": who.id, "driver": who.name}
        return {"team_id": who.id, "team": team_name(who)}

    @property
    def id(self) -> str:
        return self.driver_id or self.team_id or ""

    @property
    def name(self) -> str:
        return self.driver or self.team or ""

    @property
    def subject(self) -> str:
        """The name as a clause takes it."""
        return Person(self.driver) if self.driver else self.name
