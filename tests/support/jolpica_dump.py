"""The invented season in the form of Jolpica's dump."""

import csv
import io
import zipfile
from collections import defaultdict

from pitwall.archive.invented import invented_season
from pitwall.f1.times import format_time

TYPES = {
    "sprint_qualifying": ["SQ1"],
    "sprint": ["SR"],
    "qualifying": ["Q1", "Q2", "Q3"],
    "race": ["R"],
}


def invented_dump(rounds=5):
    return pack(invented_tables(rounds))


def pack(tables, line_end="\r\n"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, rows in tables.items():
            text = io.StringIO()
            columns = list(dict.fromkeys(column for row in rows for column in row))
            writer = csv.DictWriter(text, columns, lineterminator=line_end)
            writer.writeheader()
            writer.writerows(rows)
            packed.writestr(zipfile.ZipInfo(f"formula_one_{name}.csv"), text.getvalue())
    return file.getvalue()


def invented_tables(rounds=5):
    """Return each table as a list of dictionaries, to be spoiled or packed."""
    tables = defaultdict(dict)

    def add(table, id=None, **row):
        id = id or str(len(tables[table]))
        tables[table][id] = {"id": id, **row}
        return id

    def enter(race, type, row, **figures):
        driver, team = row.driver, row.team
        add(
            "driver",
            driver.id,
            reference=driver.id,
            forename=driver.given_name,
            surname=driver.family_name,
            abbreviation=driver.code,
            date_of_birth=driver.born,
            nationality=driver.nationality,
        )
        add("team", team.id, reference=team.id, name=team.name, nationality=team.nationality)
        add("teamdriver", driver.id, driver_id=driver.id, team_id=team.id)
        car = add("roundentry", f"{race.round}{driver.id}", team_driver_id=driver.id)
        session = f"{race.round}{type}"
        return add(
            "sessionentry", session + driver.id, session_id=session, round_entry_id=car, **figures
        )

    def lap(entry, number, time_ms, **more):
        id = f"{entry}/{number}"
        row = {"is_deleted": "f", "is_entry_fastest_lap": "f", **tables["lap"].get(id, {}), **more}
        row |= {"id": id, "session_entry_id": entry, "number": number, "time": format_time(time_ms)}
        add("lap", **row)

    races, sheets = invented_season()
    for race in races:
        _schedule(add, race)
    for sheet in (sheet for sheet in sheets if sheet.race.round <= rounds):
        race, topic = sheet.race, sheet.topic
        for row in sheet.rows:
            if topic == "qualifying":
                for type, time_ms in zip(TYPES[topic], filter(None, row.times_ms), strict=False):
                    entry = enter(race, type, row, position=row.position)
                    lap(entry, None, time_ms, is_entry_fastest_lap="t")
            elif topic in ("race", "sprint"):
                entry = enter(race, TYPES[topic][0], row, **_finish(row))
                lap(entry, row.fastest_lap.lap, row.fastest_lap.time_ms, is_entry_fastest_lap="t")
            elif topic == "laps":
                lap(f"{race.round}R{row.driver_id}", row.number, row.time_ms, position=row.position)
            elif topic == "pit_stops":
                entry, duration = f"{race.round}R{row.driver_id}", format_time(row.duration_ms)
                add(
                    "pitstop",
                    session_entry_id=entry,
                    lap_id=f"{entry}/{row.lap}",
                    duration=duration,
                )
            else:
                who = "driver" if topic == "drivers" else "team"
                add(
                    f"{who}championship",
                    session_id=f"{race.round}R",
                    points=row.points,
                    win_count=row.wins,
                    position=row.position,
                    adjustment_type=0,
                    **{f"{who}_id": row.who.id},
                )
    return {name: list(rows.values()) for name, rows in tables.items()}


def _schedule(add, race):
    circuit = race.circuit
    add(
        "round",
        str(race.round),
        season_id=add("season", "1", year=race.season),
        circuit_id=add(
            "circuit",
            circuit.id,
            reference=circuit.id,
            name=circuit.name,
            locality=circuit.locality,
            country=circuit.country,
        ),
        number=race.round,
        name=race.name,
        date=race.day,
        is_cancelled="f",
    )
    parts = [(t, s.start) for s in race.sessions for t in TYPES.get(s.kind, [s.kind.upper()])]
    for number, (type, start) in enumerate(parts, 1):
        times = {"timestamp": start, "has_time_data": "t", "is_cancelled": "f"}
        add(
            "session", f"{race.round}{type}", round_id=race.round, type=type, number=number, **times
        )


def _finish(result):
    return {
        "position": result.order,
        "is_classified": "t" if result.position else "f",
        "status": 0 if result.position else 11,
        "detail": result.status,
        "points": result.points,
        "laps_completed": result.laps,
        "grid": result.grid,
        "time": result.time_ms and format_time(result.time_ms),
        "fastest_lap_rank": result.fastest_lap.rank,
    }
