"""What OpenF1 would have of the invented season, in its own formats."""

from datetime import timedelta
from functools import cache
from itertools import accumulate
from math import cos, pi

from pitwall.archive.invented import invented_season
from tests.support.openf1 import listing

PENALISED, STAND_IN = "Juno Okandi", "Pim Reservat"
SAFETY_CAR = {5: (20, 23)}
_COMPOUNDS = ("MEDIUM", "HARD", "SOFT")


def weekend(round):
    return invented_season()[0][round - 1]


def rows_of(round, topic):
    return next(s.rows for s in invented_season()[1] if (s.race.round, s.topic) == (round, topic))


def lights_out(round):
    return weekend(round).session("race").start + timedelta(minutes=3, seconds=17)


@cache
def race(round):
    """The race, with a penalty on lap 10, a deleted lap, and rain from minute 40 to 45."""
    start, results = lights_out(round), rows_of(round, "race")
    session = _Session(round, "race", "Race")
    session.say(start - timedelta(minutes=43, seconds=17), "GREEN LIGHT - PIT EXIT OPEN", 1)
    session.say(start, "SESSION STARTED", 1)
    ends = {}
    for result in results:
        laps = [lap for lap in rows_of(round, "laps") if lap.driver_id == result.driver.id]
        stops = [s for s in rows_of(round, "pit_stops") if s.driver_id == result.driver.id]
        clocks = [start + _ms(ms) for ms in accumulate((lap.time_ms for lap in laps), initial=0)]
        ends[result.driver] = clocks
        session.add("position", result.driver, start - timedelta(minutes=30), position=result.grid)
        for lap in laps:
            session.lap(result.driver, lap.number, clocks[lap.number - 1], lap.time_ms)
        for stop in stops:
            times = {
                "lane_duration": stop.duration_ms / 1000,
                "stop_duration": 2 + stop.lap % 9 / 10,
            }
            at = clocks[stop.lap] + timedelta(seconds=15)
            session.add("pit", result.driver, at, lap_number=stop.lap, **times)
        changes = [0, *(stop.lap for stop in stops), len(laps)]
        for n, compound in enumerate(_COMPOUNDS[: len(stops) + 1]):
            span = {"lap_start": changes[n] + 1, "lap_end": changes[n + 1]}
            tyres = {"compound": compound, "tyre_age_at_start": 3 * (compound == "SOFT")}
            session.add("stints", result.driver, stint_number=n + 1, **span, **tyres)
    order = {result.driver: result.grid for result in results}
    leader = [start]
    for number in range(1, results[0].laps + 1):
        ranked = sorted(
            ends, key=lambda who: (-min(len(ends[who]) - 1, number), ends[who][: number + 1][-1])
        )
        leader.append(ends[ranked[0]][number])
        for position, driver in enumerate(ranked, 1):
            if order[driver] != position:
                session.add("position", driver, leader[-1], position=position)
            if number < len(ends[driver]):
                gap = (ends[driver][number] - leader[-1]).total_seconds()
                for seconds in (0, 45):
                    at = leader[-1] + timedelta(seconds=seconds)
                    session.add("intervals", driver, at, gap_to_leader=gap)
            order[driver] = position
    car = next(session.cars[r.driver] for r in results if r.driver.name == PENALISED)
    given = f"5 SECOND TIME PENALTY FOR CAR {car} (OKA) - CAUSING A COLLISION"
    messages = {
        (7, 20): f"CAR {car} (OKA) TIME 1:20.123 DELETED - TRACK LIMITS AT TURN 4 LAP 6 13:11:02",
        (10, 20): f"FIA STEWARDS: {given}",
        (30, 20): f"FIA STEWARDS: PENALTY SERVED - {given}",
    }
    if round in SAFETY_CAR:
        first, last = SAFETY_CAR[round]
        messages |= {(first, 5): "SAFETY CAR DEPLOYED", (last, 30): "SAFETY CAR IN THIS LAP"}
        messages[last, 100] = "TRACK CLEAR"
    for (number, seconds), text in messages.items():
        session.say(leader[number - 1] + timedelta(seconds=seconds), text, number)
    session.say(leader[-1], "CHEQUERED FLAG", results[0].laps)
    session.weather(start, leader[-1], wet=range(40, 46))
    return session.tables


@cache
def qualifying(round):
    session = _Session(round, "qualifying", "Qualifying")
    results = rows_of(round, "qualifying")
    for part in range(3):
        opened = session.start + timedelta(minutes=22 * part)
        session.say(opened, "GREEN LIGHT - PIT EXIT OPEN")
        session.say(opened + timedelta(minutes=15), "CHEQUERED FLAG")
        for row in results:
            if ms := row.times_ms[part]:
                at = opened + timedelta(minutes=3, seconds=row.position)
                session.run(row.driver, part * 2 + 1, at, ms)
                for step in range(ms // 500 + 2) if row.position <= 3 else ():
                    speed = int(210 + 100 * cos(step * 500 / ms * 8 * pi))
                    session.add("car_data", row.driver, at + _ms(step * 500), speed=speed)
    for row in results:
        times = [ms and ms / 1000 for ms in row.times_ms]
        session.classify(row.driver, row.position, times)
    session.weather(session.start, session.start + timedelta(hours=1))
    return session.tables


@cache
def practice(round):
    """The second, in which a stand-in drives the slowest car."""
    session = _Session(round, "fp2", "Practice 2")
    session.say(session.start, "GREEN LIGHT - PIT EXIT OPEN")
    session.say(session.start + timedelta(minutes=20), "RED FLAG")
    session.say(session.start + timedelta(hours=1), "CHEQUERED FLAG")
    results = sorted(rows_of(round, "qualifying"), key=lambda row: row.times_ms[0])
    for position, row in enumerate(results, 1):
        session.run(row.driver, 1, session.start + timedelta(minutes=5), row.times_ms[0] + 1000)
        session.classify(row.driver, position, (row.times_ms[0] + 1000) / 1000)
    slowest = session.tables["drivers"][session.cars[results[-1].driver] - 1]
    slowest |= dict(
        zip(("first_name", "last_name"), STAND_IN.split(), strict=True), name_acronym="RES"
    )
    session.weather(session.start, session.start + timedelta(hours=1), wet=range(10, 20))
    return session.tables


class _Session:
    def __init__(self, round, kind, name):
        self.start = weekend(round).session(kind).start
        self._key = 9000 + round * 10 + ("race", "qualifying", "fp2").index(kind)
        self.tables = {"sessions": [listing(self._key, name, self.start)]}
        field = sorted(rows_of(round, "qualifying"), key=lambda row: row.driver.id)
        self.cars = {row.driver: number for number, row in enumerate(field, 1)}
        for row in field:
            names = {"first_name": row.driver.given_name, "last_name": row.driver.family_name}
            self.add(
                "drivers",
                row.driver,
                **names,
                name_acronym=row.driver.code,
                team_name=row.team.name,
            )

    def add(self, topic, driver=None, at=None, **fields):
        fields |= {"driver_number": self.cars[driver]} if driver else {}
        fields |= {"date": at.isoformat(timespec="milliseconds")} if at else {}
        self.tables.setdefault(topic, []).append({"session_key": self._key, **fields})

    def say(self, at, message, lap=None):
        self.add("race_control", at=at, lap_number=lap, message=message)

    def lap(self, driver, number, start, ms):
        car = self.cars[driver]
        thirds = [ms // 3 + 20 * car, ms // 3 - 20 * car, ms - ms // 3 * 2]
        sectors = {f"duration_sector_{n}": each / 1000 for n, each in enumerate(thirds, 1)}
        times = {"date_start": start.isoformat(timespec="milliseconds"), "lap_duration": ms / 1000}
        self.add("laps", driver, lap_number=number, st_speed=310 + car, **times, **sectors)

    def run(self, driver, number, start, ms):
        """A flying lap, and the way back to the pits."""
        self.lap(driver, number, start, ms)
        self.lap(driver, number + 1, start + _ms(ms), ms + 25_000)

    def classify(self, driver, position, duration):
        self.add("session_result", driver, position=position, duration=duration, number_of_laps=3)
        self.add("position", driver, self.start + timedelta(minutes=59), position=position)
        self.add("stints", driver, stint_number=1, compound="SOFT", lap_start=1, lap_end=3)

    def weather(self, start, end, wet=()):
        for minute in range(-5, int((end - start).total_seconds() // 60) + 5):
            readings = {"air_temperature": 20 + minute % 3, "track_temperature": 35.5}
            readings |= {"humidity": 60, "wind_speed": 2.5, "rainfall": int(minute in wet)}
            self.add("weather", at=start + timedelta(minutes=minute, seconds=7), **readings)


def _ms(milliseconds):
    return timedelta(milliseconds=milliseconds)
