"""A driver or a team, named the same way in every result."""

from typing import Any

from pitwall.f1.model import Driver, Team
from pitwall.f1.names.entrants import team_name
from pitwall.tools.tool import Facts


class Who(Facts):
    driver_id: str | None = None
    driver: str | None = None
    team_id: str | None = None
    team: str | None = None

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
