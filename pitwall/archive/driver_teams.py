"""A driver's teams up to a round. The API's list has no promised order, and can run past it."""

from collections.abc import Sequence
from dataclasses import replace

from pitwall.f1.model import Result, Standing, Team


def with_teams_so_far(
    table: Sequence[Standing], results: Sequence[Sequence[Result]]
) -> tuple[Standing, ...]:
    """Mend a table's teams from each round's results, which are empty where they are not held."""
    driven: dict[str, dict[Team, None]] = {}
    for result in (result for race in results for result in race):
        teams = driven.setdefault(result.driver.id, {})
        teams[result.team] = teams.pop(result.team, None)

    def teams_of(row: Standing) -> tuple[Team, ...]:
        seen = tuple(driven.get(row.who.id, ()))
        if not seen or all(results):
            return seen or row.teams
        listed = row.teams[: row.teams.index(seen[-1])] if seen[-1] in row.teams else ()
        return *(team for team in listed if team not in seen), *seen

    return tuple(replace(row, teams=teams_of(row)) for row in table)
