"""Where Jolpica's figure is not the official one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pitwall.f1.model import Championship, Standing, Standings


class Correction(NamedTuple):
    season: int
    championship: Championship
    who: str
    points: Mapping[int, float]
    """The total from each of these rounds on."""
    source: str


_F1DB = "F1DB (github.com/f1db/f1db, CC BY 4.0): the season's final standings"
_API = "Jolpica's API in 2025, as recorded by TracingInsights-Archive/Stats"
_BOTH = f"{_API}, and {_F1DB}"

CORRECTIONS = (
    Correction(1961, "constructors", "ferrari", {8: 40}, _F1DB),
    Correction(1967, "constructors", "brabham-repco", {11: 63}, _F1DB),
    Correction(1973, "constructors", "team_lotus", {15: 92}, _F1DB),
    Correction(1974, "constructors", "mclaren", {15: 73}, _F1DB),
    Correction(1976, "constructors", "ferrari", {16: 83}, _F1DB),
    Correction(1977, "constructors", "ferrari", {17: 95}, _F1DB),
    Correction(1995, "constructors", "benetton", {17: 137}, _F1DB),
    # The dump leaves out a shared third place in Argentina.
    Correction(1955, "drivers", "trintignant", {2: 11.33}, _BOTH),
    Correction(1955, "drivers", "farina", {2: 6.33, 4: 10.33}, _BOTH),
    # In these seasons it drops the wrong number of a driver's worst results.
    Correction(1967, "drivers", "jack_brabham", {11: 46}, _API),
    Correction(1976, "drivers", "hunt", {16: 69}, _BOTH),
    Correction(1976, "drivers", "lauda", {7: 52, 9: 61, 13: 64, 15: 68}, _BOTH),
    Correction(1976, "drivers", "scheckter", {15: 49}, _BOTH),
    Correction(1977, "drivers", "lauda", {15: 72}, _API),
    Correction(1977, "drivers", "reutemann", {17: 42}, _API),
)


def corrected(table: Standings, championship: Championship) -> Standings:
    """Put the official points in a table, and rank it by them."""
    official = {
        fix.who: float(points)
        for fix in CORRECTIONS
        if (fix.season, fix.championship) == (table.season, championship)
        for first_round, points in fix.points.items()
        if first_round <= table.round
    }
    if not official:
        return table

    def mend(row: Standing) -> Standing:
        points = official.get(row.who.id, row.points)
        return row if points == row.points else replace(row, points=points, corrected=True)

    rows = sorted(map(mend, table.rows), key=lambda row: (row.position is None, -row.points))
    places = (row.position for row in table.rows)
    return replace(table, rows=tuple(replace(row, position=next(places)) for row in rows))
