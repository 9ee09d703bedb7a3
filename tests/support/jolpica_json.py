"""Our values in the API's JSON."""

from itertools import groupby

from pitwall.f1.model import Driver
from pitwall.f1.times import format_time

SESSIONS = {
    "fp1": "FirstPractice",
    "fp2": "SecondPractice",
    "fp3": "ThirdPractice",
    "sprint_shootout": "SprintShootout",
    "sprint_qualifying": "SprintQualifying",
    "sprint": "Sprint",
    "qualifying": "Qualifying",
}
POSITION_TEXTS = {"retired": "R", "disqualified": "D", "did_not_start": "W", "did_not_qualify": "F"}


def table(topic, page):
    """Write a page of `(race, row)` pairs. The topic None is the calendar."""
    races = [(race, [row for _, row in own]) for race, own in groupby(page, lambda pair: pair[0])]
    if topic in ("drivers", "constructors"):
        name = "DriverStandings" if topic == "drivers" else "ConstructorStandings"
        lists = [
            strings(season=race.season, round=race.round) | {name: list(map(standing, rows))}
            for race, rows in races
        ]
        return {"StandingsTable": {"StandingsLists": lists}}
    return {"RaceTable": {"Races": [weekend(r) | contents(topic, r, rows) for r, rows in races]}}


def contents(topic, race, rows):
    match topic:
        case "race":
            return {"Results": list(map(result, rows))}
        case "sprint":
            return {"SprintResults": list(map(result, rows))}
        case "qualifying":
            return {"QualifyingResults": list(map(qualifier, rows))}
        case "laps":
            laps = groupby(rows, lambda lap: lap.number)
            return {"Laps": [{"number": str(n), "Timings": [*map(timing, own)]} for n, own in laps]}
        case "pit_stops":
            return {"PitStops": list(map(stop, rows))}
    return {SESSIONS[session.kind]: start(session) for session in race.sessions[:-1]}


def strings(**fields):
    return {name: str(value) for name, value in fields.items() if value is not None}


def start(session):
    return strings(date=session.day, time=session.start and f"{session.start:%H:%M:%SZ}")


def weekend(race):
    circuit = race.circuit
    return {
        **strings(season=race.season, round=race.round, raceName=race.name),
        **start(race.sessions[-1]),
        "Circuit": {
            **strings(circuitId=circuit.id, circuitName=circuit.name),
            "Location": strings(locality=circuit.locality, country=circuit.country),
        },
    }


def person(who):
    if not isinstance(who, Driver):
        return strings(constructorId=who.id, name=who.name, nationality=who.nationality)
    return strings(
        driverId=who.id,
        givenName=who.given_name,
        familyName=who.family_name,
        code=who.code,
        dateOfBirth=who.born,
        nationality=who.nationality,
    )


def result(row):
    fields = strings(
        position=row.order,
        positionText=POSITION_TEXTS.get(row.outcome, row.order),
        points=f"{row.points:g}",
        grid=row.grid,
        laps=row.laps,
        status=row.status,
    )
    if row.time_ms:
        fields["Time"] = strings(millis=row.time_ms)
    if best := row.fastest_lap:
        time = {"Time": {"time": format_time(best.time_ms)}}
        fields["FastestLap"] = strings(rank=best.rank, lap=best.lap) | time
    return fields | {"Driver": person(row.driver), "Constructor": person(row.team)}


def qualifier(row):
    times = {f"Q{part}": format_time(ms) for part, ms in enumerate(row.times_ms, 1) if ms}
    people = {"Driver": person(row.driver), "Constructor": person(row.team)}
    return strings(position=row.position) | people | times


def standing(row):
    text = "D" if row.excluded else row.position or "-"
    fields = strings(position=row.position, positionText=text, points=row.points, wins=row.wins)
    if isinstance(row.who, Driver):
        return fields | {"Driver": person(row.who), "Constructors": list(map(person, row.teams))}
    return fields | {"Constructor": person(row.who)}


def timing(lap):
    return strings(
        driverId=lap.driver_id, position=str(lap.position), time=format_time(lap.time_ms)
    )


def stop(row):
    duration = format_time(row.duration_ms) if row.duration_ms else ""
    return strings(driverId=row.driver_id, lap=row.lap, duration=duration)
