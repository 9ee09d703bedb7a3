"""Random queries, against plain Python over the same lines."""

import asyncio
import random
from collections import Counter, defaultdict

import pytest

from pitwall.errors import BadArguments, NotCovered
from pitwall.stats import tables as tables_module
from pitwall.stats.answers import answer
from pitwall.stats.filters import DIMENSIONS, FILTERS
from pitwall.stats.lines import Line
from pitwall.stats.measures import MEASURES
from pitwall.stats.query import COMPARISONS, SHAPES, Condition, Query
from tests.stats import plain
from tests.support.tools import result


def draw(dice, lines, races_at):
    """Build the filters round one line, so that most queries find something."""
    name = dice.choice([*MEASURES])
    shape = dice.choice([each for each in SHAPES[MEASURES[name].form] if each != "list"])
    one, other = dice.choice(lines), dice.choice(lines)
    values = {
        "drivers": frozenset(filter(None, [one.driver, dice.choice([None, other.driver])])),
        "teams": frozenset(filter(None, [one.team, dice.choice([None, other.team])])),
        "engine": one.engine,
        "tyres": one.tyres,
        "nationality": one.nation,
        "circuit": frozenset(races_at[one.circuit]),
        "dates": tuple(sorted([one.day, other.day])),
        "day": one.day[5:],
        "last_races": dice.randint(1, 20),
        "grid": (low := dice.randint(1, 8), low + dice.choice([0, 3, 99])),
        "finish": (low := dice.randint(1, 8), low + dice.choice([0, 3, 99])),
        "age": (low := int(one.age or 30), low + dice.choice([0, 5])),
        "cause": dice.choice(["accident", "transmission", "mechanical"]),
        "within": dice.choice(["wins", "podiums", "poles"]),
    }
    filters = {k: values[k] for k in dice.sample([*values], dice.randint(0, 2)) if values[k]}
    filters["season"] = one.season, one.season + dice.choice([0, 1, 4])
    other_measure = dice.choice(["wins", "starts", "points"])
    having = Condition(other_measure, dice.choice([*COMPARISONS]), dice.choice([0, 1, 5]))
    return Query(
        name,
        shape,
        tuple(dice.sample(DIMENSIONS, dice.choice([0, 1, 1, 1, 2]))),
        filters,
        dice.choice([None, None, None, "race", "sprint", "both"]),
        None if shape in ("first", "last") else dice.choice([None, "highest", "lowest"]),
        dice.choice(DIMENSIONS) if shape == "distinct" else None,
        having if dice.random() < 0.2 and "last_races" not in filters else None,
        minimum=0,
    )


def expected(lines_of, query):
    first, last = query.filters["season"]
    lines = [x for season in range(first, last + 1) for x in lines_of[season]]
    found = plain.figures(lines, query)
    if not (having := query.having):
        return found
    filters = {k: v for k, v in query.filters.items() if k not in plain.RESULT}
    session = None if query.declared.of_seasons else query.session
    totals = plain.figures(lines, Query(having.measure, "total", query.by, filters, session))
    holds = COMPARISONS[having.comparison]
    return {k: v for k, v in found.items() if holds(round(totals.get(k, 0), 2), having.number)}


def compare(tables, count):
    """Return how many queries of each measure and shape had something to compare."""
    dice, tried = random.Random(13), Counter()
    with tables.limited():
        lines = [*map(Line._make, tables.select("SELECT * FROM lines"))]
    races_at, lines_of = defaultdict(set), defaultdict(list)
    for line in lines:
        races_at[line.circuit].add(line.race)
        lines_of[line.season].append(line)
    for _ in range(count):
        query = draw(dice, lines, races_at)
        try:
            rows = answer(tables, query).rows
        except (BadArguments, NotCovered):
            continue
        sign = -1 if query.direction == "highest" else 1
        ranked = [sign * row.value for row in rows]
        assert ranked == sorted(ranked), query
        assert [row.rank for row in rows] == [ranked.index(each) + 1 for each in ranked], query
        figures = {row.key: row.value for row in (rows if query.by else rows[:1]) if row.value}
        assert figures == pytest.approx(expected(lines_of, query), abs=0.006), query
        tried.update([query.measure, query.shape, *query.filters] if figures else [])
    return tried


async def test_on_the_real_record(official_core):
    tried = await asyncio.to_thread(compare, await official_core.lookup.tables(), 1500)

    shapes = {shape for shapes in SHAPES.values() for shape in shapes}
    assert {*MEASURES, *shapes, *FILTERS} - {*tried} == {
        "list",
        "only",
        "team_nationality",
        "up_to",
    }


async def test_on_the_invented_season(invented_official_core):
    tried = compare(await invented_official_core.lookup.tables(), 1000)

    assert tried["season"] > 200


async def test_a_query_that_runs_past_the_limit_is_stopped(invented_core, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tables_module, "TIME_LIMIT_SECONDS", -1)
        patch.setattr(tables_module, "_STEPS_BETWEEN_CHECKS", 10)
        stopped = await result(invented_core, "get_statistic", measure="laps", by="driver")

    assert stopped["error"].startswith("TooSlow")
    assert (await result(invented_core, "get_statistic", measure="laps", by="driver"))["figures"]
