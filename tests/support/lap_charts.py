"""Made-up races whose every lap is known, for the pace analysis and its tools."""

import random
from datetime import date

from pitwall.archive.race_data import Freshness
from pitwall.cards.charts.painter import Painter
from pitwall.errors import NotCovered
from pitwall.f1.model import (
    Career,
    Circuit,
    Driver,
    Lap,
    PitStop,
    Race,
    Result,
    Roster,
    Session,
    Team,
)
from pitwall.f1.pace.timing import analyse
from pitwall.subjects.pace.tool import LapTimes
from pitwall.subjects.stops.tool import PitStops
from pitwall.tools.lookup import Lookup
from pitwall.tools.toolbox import Toolbox
from tests.support.clock import ManualClock

NAMES = ["Ash", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel", "Ivy", "Juniper"]
DRIVERS = [Driver(name.lower(), "Sam", name, name[:3].upper()) for name in NAMES]
RACE = Race(
    2024,
    1,
    "Forest Grand Prix",
    Circuit("forest", "Forest Ring", "Glade", "Woodland"),
    (Session("race", date(2024, 3, 3)),),
)
LAP_MS = 90_000
STOP_MS = 24_000


class LapChart:
    """A race in which each driver laps 0.2 s slower than the one before, until it is changed."""

    def __init__(self, distance=50, noise_ms=0, seed=0):
        jitter = random.Random(seed)
        self.times = {
            driver.id: {
                lap: LAP_MS + 200 * place + jitter.randint(-noise_ms, noise_ms)
                for lap in range(1, distance + 1)
            }
            for place, driver in enumerate(DRIVERS)
        }
        self.stops = []
        self.completed = dict.fromkeys(self.times, distance)
        self.lose([1], 6_000)

    def lose(self, laps, ms, drivers=None):
        for driver in drivers or self.times:
            for lap in laps:
                if lap in self.times[driver]:
                    self.times[driver][lap] += ms
        return self

    def pit(self, lap, drivers=None, ms=STOP_MS):
        self.stops += [PitStop(driver, lap, ms) for driver in drivers or self.times]
        ms = ms or STOP_MS
        return self.lose([lap], 4_000, drivers).lose([lap + 1], ms - 6_000, drivers)

    def safety_car(self, first, last):
        """Slow the field, and close it up behind the leader."""
        for lap in range(first, last + 1):
            self.lose([lap], 35_000)
            clocks = self._clocks(lap)
            for place, driver in enumerate(sorted(clocks, key=clocks.get)):
                slack = clocks[driver] - min(clocks.values()) - 600 * place
                self.times[driver][lap] -= max(0, min(slack, 15_000))
        return self

    def retire(self, driver, after):
        self.times[driver] = {lap: ms for lap, ms in self.times[driver].items() if lap <= after}
        self.completed[driver] = after
        return self

    def laps(self):
        return [
            Lap(driver, lap, self.times[driver][lap], place)
            for lap in range(1, max(self.completed.values()) + 1)
            for clocks in [self._clocks(lap)]
            for place, driver in enumerate(sorted(clocks, key=clocks.get), start=1)
        ]

    def results(self):
        distance = max(self.completed.values())
        order = sorted(DRIVERS, key=lambda driver: -self.completed[driver.id])
        return [
            Result(
                driver,
                Team(f"team{DRIVERS.index(driver) // 2}", "Team"),
                place,
                "classified" if self.completed[driver.id] == distance else "retired",
                "Finished",
                0,
                self.completed[driver.id],
                DRIVERS.index(driver) + 1,
            )
            for place, driver in enumerate(order, start=1)
        ]

    def timing(self):
        return analyse(self.results(), self.laps(), self.stops)

    def _clocks(self, lap):
        return {
            driver: sum(ms for number, ms in times.items() if number <= lap)
            for driver, times in self.times.items()
            if lap in times
        }


class OneRace:
    """A `RaceData` that holds a single lap chart."""

    def __init__(self, chart):
        self.chart = chart
        outsider = Driver("yew", "Sam", "Yew")
        careers = [Career(who, frozenset({2024}), 1, 0) for who in [*DRIVERS, outsider]]
        self._roster = Roster(careers, [], [RACE])

    async def calendar(self, season):
        return [RACE]

    async def results(self, race):
        return self.chart.results()

    async def laps(self, race):
        return self.chart.laps()

    async def pit_stops(self, race):
        if not self.chart.stops:
            raise NotCovered.of(race, "pit_stops", 2011)
        return self.chart.stops

    async def roster(self):
        return self._roster

    async def freshness(self):
        return Freshness(date(2024, 3, 4), complete=True)


def toolbox(chart, folder):
    """Return the pace tools on a lap chart, painting into a folder."""
    data, clock = OneRace(chart), ManualClock("2024-06-01T00:00:00Z")
    tools = [tool(data, Lookup(data, clock), clock) for tool in (LapTimes, PitStops)]
    return Toolbox(tools, data, Painter(folder))
