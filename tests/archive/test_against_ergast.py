"""Every table against the same history in Ergast's layout, built from recorded API answers.

Left out: elapsed times, status texts and the ranks of those with no points, which Jolpica has since
changed. Both sides' laps come from the same recordings, so they prove only the loading.

Results: the dump shares Britain 1954's fastest-lap point among seven, and drops a non-starter in
Italy 1961 and Belgium 1974. Three placed cars in USA 2023 and Belgium 2024 read as disqualified.

Sprints and qualifying: the dump has Bottas in slot 19 in Austria 2023, and Williams's
disqualifications in Singapore 2025.

Standings: before 1961, ties are ordered differently, 1954 has that shared point, and the old tables
count Fangio's second shared car at Monaco in 1956. For 1958-78 they add up all of a team's cars,
where only the best one scored.

Times: the old API garbled some whole-second fastest laps and stops, and had no stops for
Australia 2026.
"""

import csv
import gzip
from collections import defaultdict

import pytest

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.reader import Reader
from pitwall.f1.times import parse_time
from tests.support.shared import shared


def ergast(table):
    with gzip.open(shared(f"f1/ergast/{table}.csv.gz"), "rt", encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def whole(text):
    return int(text) if text.isdigit() else None


def ms(text):
    return None if text in ("\\N", "") else parse_time(text)


@pytest.fixture(scope="module")
def archive(real_template):
    reader = Reader(real_template / ARCHIVE_FILE)
    yield reader
    reader.close()


@pytest.fixture(scope="module")
def compare(archive):
    """Return a function that finds, for each race, the rows that only one side has."""
    keys = {row["raceId"]: (int(row["year"]), int(row["round"])) for row in ergast("races")}
    drivers = {row["driverId"]: row["driverRef"] for row in ergast("drivers")}
    teams = {row["constructorId"]: row["constructorRef"] for row in ergast("constructors")}

    races = archive.roster().races

    def our_rows(race, topic):
        return (
            archive.standings(race, topic).rows if topic == "drivers" else archive.rows(race, topic)
        )

    def differences(table, topic, their_row, our_row):
        theirs = defaultdict(set)
        for row in ergast(table):
            row["driver"] = drivers.get(row.get("driverId"))
            row["team"] = teams.get(row.get("constructorId"))
            if value := their_row(row):
                theirs[keys[row["raceId"]]].add(value)
        assert theirs
        found = {}
        for race in races:
            ours = set(filter(None, map(our_row, our_rows(race, topic))))
            if ours != theirs[race.key]:
                found[race.key] = theirs[race.key] - ours, ours - theirs[race.key]
        return found

    return differences


def test_calendars_agree_to_the_minute(archive):
    columns = {"race": "", "qualifying": "quali_", "sprint_shootout": "sprint_quali_"}
    columns["sprint_qualifying"] = "sprint_quali_"
    circuits = {row["circuitId"]: row["circuitRef"] for row in ergast("circuits")}
    theirs = {
        (int(row["year"]), int(row["round"]), row["name"], circuits[row["circuitId"]]): {
            name: text
            for name, text in row.items()
            if name[-4:] in ("date", "time") and text != "\\N"
        }
        for row in ergast("races")
    }
    ours = defaultdict(dict)
    for race in archive.roster().races:
        for session in race.sessions:
            prefix = columns.get(session.kind, f"{session.kind}_")
            times = ours[*race.key, race.name, race.circuit.id]
            times[f"{prefix}date"] = str(session.day)
            if session.start:
                times[f"{prefix}time"] = f"{session.start:%H:%M:%S}"
    assert ours == theirs


def their_result(row):
    figures = (whole(row[name]) for name in ("positionOrder", "positionText", "grid", "laps"))
    best = ms(row["fastestLapTime"])
    return row["driver"], row["team"], *figures, float(row["points"]), best


def our_result(row):
    best = row.fastest_lap and row.fastest_lap.time_ms
    return row.driver.id, row.team.id, row.order, row.position, row.grid, row.laps, row.points, best


def test_race_results_agree(compare):
    found = compare("results", "race", their_result, our_result)
    garbled_laps = {key for key, (theirs, _) in found.items() if {r[-1] for r in theirs} == {1000}}
    assert len(garbled_laps) == 8
    assert set(found) - garbled_laps == {(1954, 5), (1961, 7), (1974, 5), (2023, 18), (2024, 14)}


def test_sprints_agree(compare):
    assert set(compare("sprint_results", "sprint", their_result, our_result)) == {(2023, 9)}


def test_qualifying_agrees(compare):
    found = compare(
        "qualifying",
        "qualifying",
        lambda r: (r["driver"], int(r["position"]), (ms(r["q1"]), ms(r["q2"]), ms(r["q3"]))),
        lambda r: (r.driver.id, r.position, r.times_ms),
    )
    assert set(found) == {(2025, 18)}


def their_standing(row):
    points = round(float(row["points"]), 2)
    who = row["driver"] or row["team"]
    return points and (who, points, int(row["wins"]), whole(row["positionText"]))


def our_standing(row):
    return row.points and (row.who.id, round(row.points, 2), row.wins, row.position)


def test_corrected_drivers_standings_agree_from_1961(compare):
    found = compare("driver_standings", "drivers", their_standing, our_standing)
    assert max(found)[0] == 1960
    in_points = {
        season
        for (season, _), (theirs, ours) in found.items()
        if {row[:3] for row in theirs} != {row[:3] for row in ours}
    }
    assert in_points == {1954, 1956}


def test_constructors_standings_agree_from_1979(compare):
    found = compare("constructor_standings", "constructors", their_standing, our_standing)
    assert {season for season, _ in found} == set(range(1958, 1979))


def test_pit_stops_agree(compare):
    found = compare(
        "pit_stops",
        "pit_stops",
        lambda r: (r["driver"], int(r["lap"]), whole(r["milliseconds"])),
        lambda r: (r.driver_id, r.lap, r.duration_ms),
    )
    assert not found.pop((2026, 1))[0]
    assert len(found) == 15
    for (theirs,), (ours,) in found.values():
        assert theirs[:2] == ours[:2]
        assert ours[2] % 1000 == 0


def test_laps_agree(archive):
    keys = {row["raceId"]: (int(row["year"]), int(row["round"])) for row in ergast("races")}
    drivers = {row["driverId"]: row["driverRef"] for row in ergast("drivers")}
    theirs = defaultdict(int)  # a sum of hashes for each race, to keep 628,000 rows out of memory
    with gzip.open(shared("f1/ergast/lap_times.csv.gz"), "rt", newline="") as file:
        rows = csv.reader(file)
        assert next(rows) == ["raceId", "driverId", "lap", "position", "time", "milliseconds"]
        for race, driver, lap, position, _, time in rows:
            theirs[keys[race]] += hash((drivers[driver], int(lap), whole(position), int(time)))
    ours = {
        race.key: sum(hash((r.driver_id, r.number, r.position, r.time_ms)) for r in laps)
        for race in archive.roster().races
        if (laps := archive.rows(race, "laps"))
    }
    assert len(ours) == 579
    assert ours == theirs
