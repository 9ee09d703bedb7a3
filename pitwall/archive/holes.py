"""Fill what one row of the API's answer lacks, from what is held."""

from collections.abc import Sequence
from dataclasses import replace
from math import isnan

from pitwall.archive.reader import Reader
from pitwall.f1.model import Race
from pitwall.f1.points import race_scale, sprint_scale
from pitwall.jolpica.sheets import Calendar, Sheet


def with_dates(races: Sequence[Race], held: Sequence[Race]) -> Sequence[Race]:
    """A race that has lost its date is still to be run, and still has points on offer."""
    undated = races.undated if isinstance(races, Calendar) else {}
    known = {race.circuit.id: race for race in held}
    kept = [replace(known[at], round=round) for round, at in undated.items() if at in known]
    return sorted([*races, *kept], key=lambda race: race.round)


def with_points(sheet: Sheet, reader: Reader) -> Sheet | None:
    """Return None for a table in which a total is missing and cannot be worked out."""
    if sheet.topic not in ("race", "sprint", "drivers", "constructors") or not any(
        isnan(row.points) for row in sheet.rows
    ):
        return sheet
    if sheet.topic in ("race", "sprint"):
        scale = (race_scale if sheet.topic == "race" else sprint_scale)(sheet.race.season)
        held = {
            (row.driver.id, row.order): row.points for row in reader.rows(sheet.race, sheet.topic)
        }
        due = [held.get((row.driver.id, row.order), scale.pays(row.order)) for row in sheet.rows]
    elif (totals := _totals(sheet, reader)) is None:
        return None
    else:
        due = [totals.get(row.who.id, 0) for row in sheet.rows]
    rows = zip(sheet.rows, due, strict=True)
    return replace(
        sheet, rows=tuple(replace(r, points=p) if isnan(r.points) else r for r, p in rows)
    )


def _totals(sheet: Sheet, reader: Reader) -> dict[str, float] | None:
    """Add the weekend's points to the table before it."""
    race = sheet.race
    earlier = [one for one in reader.calendar(race.season) if one.round < race.round][-1:]
    before = reader.rows(earlier[0], sheet.topic) if earlier else ()
    sprint = reader.rows(race, "sprint")
    if (earlier and not before) or (race.session("sprint") and not sprint):
        return None
    totals = {row.who.id: row.points for row in before}
    for row in (*sprint, *reader.rows(race, "race")):
        who = row.driver.id if sheet.topic == "drivers" else row.team.id
        totals[who] = totals.get(who, 0) + row.points
    return totals
