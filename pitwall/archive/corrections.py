"""Where Jolpica's figure is not the official one."""

from dataclasses import replace
from typing import NamedTuple

from pitwall.f1.model import Standings


class Correction(NamedTuple):
    team_id: str
    points: float
    source: str


_F1DB = "F1DB (github.com/f1db/f1db at 6a5845b, CC BY 4.0), constructors' standings of"

CHAMPIONS_POINTS = {
    1961: Correction("ferrari", 40.0, f"{_F1DB} 1961"),
    1967: Correction("brabham-repco", 63.0, f"{_F1DB} 1967"),
    1973: Correction("team_lotus", 92.0, f"{_F1DB} 1973"),
    1974: Correction("mclaren", 73.0, f"{_F1DB} 1974"),
    1976: Correction("ferrari", 83.0, f"{_F1DB} 1976"),
    1977: Correction("ferrari", 95.0, f"{_F1DB} 1977"),
    1995: Correction("benetton", 137.0, f"{_F1DB} 1995"),
}


def corrected(final_table: Standings) -> Standings:
    """Give a season's champion constructor its official points."""
    fix = CHAMPIONS_POINTS.get(final_table.season)
    if fix is None:
        return final_table
    rows = tuple(
        replace(row, points=fix.points, corrected=True)
        if row.who.id == fix.team_id and row.points != fix.points
        else row
        for row in final_table.rows
    )
    return replace(final_table, rows=rows)
