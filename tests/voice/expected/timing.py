"""Pit stops and pace."""

import math
from statistics import median

from tests.voice.expected.call import (
    Call,
    Inferred,
    Unordered,
    clock,
    each,
)


class Stops(Call):
    def read(self):
        self.choose([line for line in self.race.results if line.started])
        self.visits = {line: self.raw.visits(line) for line in self.race.results}
        times = [time for own in self.visits.values() for time in own.values()]
        self.usual = median(times or [0])

    def _stops(self, line):
        """Whether a very short or very long visit was a stop is inferred."""
        if any(not self.usual - 3 < time < 240 for time in self.visits[line].values()):
            raise Inferred
        return self.visits[line]

    def _quickest(self, line):
        stops = self._stops(line)
        return stops and [f"{min(stops.values()):.3f}", min(stops, key=stops.get)]

    stops = each(lambda self, line: [len(self._stops(line)) or None, [*self._stops(line)]])
    stop_times = each(lambda self, line: [[f"{t:.3f}", n] for n, t in self._stops(line).items()])
    own_quickest = each(_quickest)

    def quickest_in_race(self):
        stopped = filter(self._stops, self.visits)
        best = min(stopped, key=lambda line: min(self.visits[line].values()))
        return [best.name, best.team.name, self._quickest(best)]

    def stationary(self):
        """Jolpica has none, so only names are said."""
        return [line.name for line in self.rows if "drivers" in self.args]

    def field_stops(self):
        return sum(len(self._stops(line)) for line in self.visits)


class Pace(Call):
    """`slow` is the laps that the product infers were neutralised. The rest is worked out here."""

    def read(self):
        self.choose([line for line in self.race.results if self.raw.lap_times(line)])
        if any(abs(len(self.raw.lap_times(line)) - line.laps) > 1 for line in self.rows):
            raise Inferred  # The dump files a few drivers' laps under another.
        self.has_stops = any(map(self.raw.visits, self.race.results))
        self.stint = self.args.get("stint", "final") if self.has_stops else "race"
        self.number = int(self.stint) if self.stint.isdigit() else None

    def _stints(self, line):
        last = max(self.raw.lap_times(line))
        ends = [*(lap for lap in self.raw.visits(line) if lap < last), last]
        return [range(a + 1, b + 1) for a, b in zip([0, *ends], ends, strict=False)]

    def _part(self, line):
        if self.stint in ("all", "race"):
            return range(1, 999)
        return self._stints(line)[(self.number or 0) - 1]

    def _clean(self, line, laps):
        pit = {lap + out for lap in self.raw.visits(line) for out in (0, 1)}
        return [time for lap, time in self.raw.lap_times(line).items() if lap in {*laps} - pit]

    def _verdict(self, laps, number=None):
        times = {line.name: self._clean(line, laps(line)) for line in self.rows}
        medians = {
            name: math.floor(median(round(time * 1000) for time in own) + 0.5) / 1000
            for name, own in times.items()
            if own
        }
        if not medians:
            return []
        best, *rest = order = sorted(medians, key=medians.get)
        shown = [clock(medians[name]) for name in order]
        if rest and shown[0] == shown[1]:
            return [best, rest[0], number, shown[0]]
        gap = rest and f"{medians[rest[0]] - medians[best]:.3f}"
        middle = [number, gap, rest] if rest[1:] else [gap, rest, number]
        return [best, middle, shown] if rest else [best, shown, number]

    def _green(self, line, laps=range(2, 999)):
        return {*laps} - {1, *self.slow}

    def quickest_over_whole_race(self):
        return self._verdict(self._green)

    def quickest(self):
        said = self.stint != "all" and self._verdict(self._part, self.number)
        short = any(len(self._clean(x, self._green(x, self._part(x)))) < 5 for x in self.rows)
        if said and short and self.has_stops:
            return Unordered([said, self.quickest_over_whole_race()])
        return said or self.quickest_over_whole_race()

    @each
    def best_lap(self, line):
        return [[*map(clock, sorted(self._clean(line, self._part(line)))[:1])], self.number]

    def stint_laps(self):
        def laps(line):
            parts = self._stints(line) if self.stint == "all" else [self._part(line)]
            count = len(parts) if self.stint == "all" else len(parts[0])
            ends = [sorted({part[0], part[-1]}) for part in parts]
            return parts[0][-1] if (self.stint, count) == ("all", 1) else [count, self.number, ends]

        return [[line.name, laps(line)] for line in self.rows if self.has_stops]

    def pit_laps(self):
        return [[line.name, [*self.raw.visits(line)]] for line in self.rows if self.has_stops]

    def safety_car_laps(self):
        raise Inferred
