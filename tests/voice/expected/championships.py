"""Standings and the title maths."""

from collections import Counter, defaultdict
from functools import cached_property

from tests.voice.expected.call import Call, Inferred, Unordered, each, pays, verdict

# Tables that the product corrects from other sources, in pitwall/archive/corrections.py.
CORRECTED = {
    "drivers": (1955, 1967, 1976, 1977),
    "constructors": (1961, 1967, 1973, 1974, 1976, 1977, 1995),
}


class Standings(Call):
    championship = "drivers"

    def read(self):
        self.calendar = self.raw.seasons[self.season]
        self.run = [race for race in self.calendar if race.results][: self.args.get("after_round")]
        self.race = self.run[-1]
        self.scope = [self.season]
        if "after_round" in self.args and self.race is not self.calendar[-1]:
            self.scope, self.stage = [self.season, self.race.name], self.race.round
        self.kind = self.args.get("championship", self.championship)
        self.table = self.race.tables[self.kind, "R"]
        if self.season in CORRECTED[self.kind]:
            raise Inferred
        if self.race is not self.calendar[-1] and any(row.excluded for row in self.table):
            raise Inferred  # The dump dates an exclusion back to the first round.
        self.ranked = [row for row in self.table if row.position]
        self.choose(self.table)

    def _position(self, row):
        return [row.position] * (row.position != 1)

    def _behind(self, row, other):
        return [abs(other.points - row.points) or None, other.name]

    position = each(_position)
    points = each(lambda self, row: row.points)
    wins = each(lambda self, row: row.wins or None)

    @each
    def gap_to_leader(self, row):
        if row.position == 1:
            return [] if self.rows[1:] else self.lead_margin()
        return self._behind(row, self.table[0]) if row.position else []

    @each
    def gap_to_place_above(self, row):
        above = (row.position or 1) > 1 and self.ranked[self.ranked.index(row) - 1]
        return self._behind(row, above) if above else []

    def team(self):
        lines = [line for race in self.run for line in race.results]
        return Unordered(
            [row.name, [line.team.name for line in lines if line.name == row.name]]
            for row in self.rows
        )

    def leader_or_champion(self):
        return self.table[0].name

    def top_three(self):
        return [[row.name, self._position(row), row.points] for row in self.ranked[:3]]

    def lead_margin(self):
        return [self.table[0].name, self._behind(*self.table[:2])]

    def last_place(self):
        return [self.ranked[-1].name, self.ranked[-1].position]

    def without_points(self):
        return [row.name for row in self.table if not row.points]

    def is_ahead(self):
        ranked = sorted(self.rows, key=lambda row: row.position)
        said = [[row.name, self._position(row), row.points] for row in ranked]
        return [verdict([ranked == self.rows]), said]

    def rounds_run(self):
        return [*dict.fromkeys([len(self.run), len(self.calendar)])]

    def is_first(self):
        return [verdict([row.position == 1 for row in self.rows]), self.position()]


class Constructors(Standings):
    championship = "constructors"


class Title(Standings):
    def read(self):
        self.named = [*filter(None, [self.args.get("contender")])]
        super().read()
        self.events = [(r, kind) for r in self.calendar for kind in ("SR", "R") if kind in r.starts]
        self.left = [event for event in self.events if event[0].round > self.race.round]
        self.later = [event for event in self.left if event[0].round > self.race.round + 1]
        self.leader, [self.row] = self.table[0], self.rows
        self.alive = self._alive(self.table, self.left)
        self.decided = len(self.alive) == 1
        self.next = self.left and self.left[0][0]

    def _worth(self, events):
        cars, lap = 1 + (self.kind == "constructors"), 2019 <= self.season <= 2024
        return sum(sum(_scale(*event)[:cars]) + (lap and event[1] == "R") for event in events)

    def _best(self, row, events):
        """Return the points, wins, second places and so on, after winning all these events."""
        wins = sum(kind == "R" for _, kind in events)
        finishes = self._finishes[row.name] + Counter({2: wins * (self.kind == "constructors")})
        countback = [finishes[place] for place in range(2, 11)]
        return row.points + self._worth(events), row.wins + wins, countback

    @cached_property
    def _finishes(self):
        finishes = defaultdict(Counter)
        for line in (line for race in self.run for line in race.results):
            finishes[line.name if self.kind == "drivers" else line.team.name][line.position] += 1
        return finishes

    def _alive(self, table, events):
        bar = max(self._best(row, []) for row in table[:3] if not row.excluded)
        least = bar[0] - self._worth(events)
        near = [row for row in table if row.points >= least and not row.excluded]
        return [row for row in near if self._best(row, events) >= bar]

    @cached_property
    def _clinch(self):
        for index, (race, kind) in enumerate(self.events, 1):
            table, left = race.tables[self.kind, kind], self.events[index:]
            if len(alive := self._alive(table, left)) == 1:
                second = next(row for row in table if row not in alive and not row.excluded)
                return [race.name, race.round], [alive[0].points - second.points, self._worth(left)]
        raise AssertionError

    def _can_clinch(self):
        best = self._best(self.leader, [event for event in self.left if event not in self.later])
        return all(self._best(rival, self.later) < best for rival in self.alive[1:])

    def champion(self):
        if not self.decided:
            return []
        return [self.leader.name, self._clinch[0] if self.season > 1990 else []]

    def margin_when_clinched(self):
        return [self.champion(), self._clinch[1] if self.decided and self.season > 1990 else []]

    def is_decided(self):
        return [verdict([self.decided]), self.champion()]

    def contenders(self):
        names = [row.name for row in self.alive]
        return self.champion() or ([len(names), names[:3]] if names[5:] else names)

    def chance(self):
        return (self.row == self.leader and self.champion()) or self.row.name

    def can_win(self):
        return [verdict([self.row in self.alive]), self.chance()]

    def is_out(self):
        return [verdict([self.row not in self.alive]), self.chance()]

    def gap(self):
        if self.row != self.leader:
            return [self.row.name, self._behind(self.row, self.leader)]
        return [self.row.name, self._behind(*self.table[:2])[::-1]]

    def max_points(self):
        return [self.row.name, self._best(self.row, self.left)[0]]

    def points_left(self):
        events = Counter(kind for _, kind in self.left)
        return self.left and [self._worth(self.left), events["R"], events["SR"] or None]

    def _next(self):
        return self.champion() or [[self.leader.name] * self._can_clinch(), self.next.name]

    def can_clinch_next_weekend(self):
        if self.decided or (self._can_clinch() and self.row != self.leader):
            return self._next()
        return [verdict([self._can_clinch()]), self._next()]

    def needs(self):
        if self.row != self.leader and not (self.decided or self._can_clinch()):
            return [self.gap(), self._chase() if self.row in self.alive else []]
        said = [[] if self.row == self.leader else self.gap(), self._next()]
        if self.decided or not self._can_clinch():
            return said
        for rival in self.alive[1:]:
            loses_a_tie = self._best(self.leader, [])[1:] <= self._best(rival, self.left)[1:]
            margin = rival.points + self._worth(self.later) - self.leader.points + loses_a_tie
            said += [rival.name, margin or None] if margin >= 0 else [-margin, rival.name]
        one_car_race = self.kind == "drivers" and "SR" not in self.next.starts
        enough = [place for place in range(2, 11) if one_car_race and self._is_enough(place)]
        return [said, enough[-1:]]

    def _is_enough(self, place):
        points, *countback = self._best(self.leader, [])
        own = points + pays(_scale(self.next, "R"), place), *countback
        return all(self._best(rival, self.left) < own for rival in self.alive[1:])

    def _chase(self):
        gap, races = self.leader.points - self.row.points, len({race for race, _ in self.left})
        cars, best = 1 + (self.kind == "constructors"), self._best(self.row, self.left)

        def held_to(place):
            points, *countback = self._best(self.leader, [])
            points += sum(sum(_scale(*event)[place - 1 :][:cars]) for event in self.left)
            return points, *countback

        place = next((place for place in range(cars + 1, 12) if held_to(place) < best), None)
        return [[gap, races, round(gap / races, 1)] * bool(gap), [place] * (place != cars + 1)]

    def earliest_clinch(self):
        if self.decided or self.row not in self.alive:
            return self.chance()
        rivals = [row for row in self.alive if row != self.row]
        for run, (race, _) in enumerate(self.left, 1):
            own, rest = self._best(self.row, self.left[:run]), self.left[run:]
            if all(self._best(rival, rest) < own for rival in rivals):
                lead = own[0] - rivals[0].points
                return [self.row.name, race.name, race.round, lead, self._worth(rest)]
        return self.chance()

    def last_race_swing(self):
        pair = self.row, self.table[self.row == self.leader]
        table = self.run[-2].tables[self.kind, "R"] if self.run[1:] else []
        before = defaultdict(int, {row.name: row.points for row in table})
        was, now = before[pair[0].name] - before[pair[1].name], pair[0].points - pair[1].points
        gaps = [abs(was) or None, abs(now) or None]
        if was == now:
            return Unordered([pair[0].name, gaps[0], pair[1].name, self.race.name])
        return [pair[0].name, abs(now - was), pair[1].name, self.race.name, gaps]

    def most_swing_next_weekend(self):
        return [self._worth([each for each in self.left if each not in self.later]), self.next.name]

    def todays_points(self):
        totals, today = Counter(), self.raw.races[-1]
        for race, kind in (event for event in self.events if event not in self.left):
            for line in (line for line in race.lines[kind] if line.position):
                who = line.name if self.kind == "drivers" else line.team.name
                totals[who] += pays(_scale(today, kind), line.position)
        ranked = enumerate(totals.most_common(), 1)
        return [[who, at, n] for at, (who, n) in ranked if at <= 3 or who in self.named]

    def what_if(self):
        given = dict(finish.rsplit(" ", 1) for finish in self.args["what_if"])
        scale = _scale(self.next, "R")
        totals = {
            row.name: row.points + pays(scale, int(given[row.name][1:].replace("NF", "99")))
            for row in self.table
            if row.name in given
        }
        order = sorted(totals, key=totals.get, reverse=True)
        gap = totals[order[0]] - totals[order[1]] if order[1:] else None
        return [[given[name] for name in order], gap, [totals[name] for name in order]]


def _scale(race, kind):
    if kind == "SR":
        return [3, 2, 1] if race.season == 2021 else [8, 7, 6, 5, 4, 3, 2, 1]
    if race.season < 2010:
        return [10, 6, 4, 3, 2, 1] if race.season < 2003 else [10, 8, 6, 5, 4, 3, 2, 1]
    double = (race.season, race.round) == (2014, 19)
    return [points * (1 + double) for points in (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)]
