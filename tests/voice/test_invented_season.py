"""What a fresh clone can check, with no real data."""

import pytest

from pitwall.archive.invented import INVENTED_NOW, INVENTED_SEASON
from pitwall.cards.wording import catalogue, languages
from tests.voice.faults import faults, faulty
from tests.voice.rendering import case, remarks, render

PAIR = ["Ilka Varnholt", "Juno Okandi"]


def calls():
    season = {"season": INVENTED_SEASON}
    for round in (2, 3, 5):
        race = {**season, "round": round}
        for tool in ("get_race_results", "get_qualifying", "get_pit_stops"):
            yield tool, race
            yield tool, {**race, "drivers": PAIR}
        yield "compare_lap_times", {**race, "drivers": PAIR, "stint": str(round % 2 + 1)}
        yield "get_driver_standings", {**season, "after_round": round, "drivers": PAIR[1:]}
        yield "get_constructor_standings", {**season, "after_round": round, "teams": ["Kestrel"]}
        yield "get_title_outlook", {**season, "after_round": round, "contender": PAIR[1]}
        yield "get_schedule", {**season, "round": round + 1}
    yield "get_title_outlook", {**season, "what_if": [f"{PAIR[0]} DNF", f"{PAIR[1]} P1"]}
    yield "get_schedule", season
    yield "get_head_to_head", {"drivers": PAIR}
    yield "get_head_to_head", {"drivers": PAIR, "careers": True}
    yield "get_head_to_head", {"drivers": PAIR[:1]}
    for stat in ("wins", "podiums", "points", "titles"):
        yield "get_records", {"stat": stat, "driver": PAIR[1]}
        yield "get_records", {"stat": stat}


async def test_every_fact_of_every_tool_is_said_without_a_fault(invented_core):
    cases = [case(tool, now=INVENTED_NOW, **args) for tool, args in calls()]

    renderings = await remarks(invented_core) + await render(invented_core, cases)

    assert faulty(renderings) == []
    said = {(run.call.name, pick) for one in renderings for run in one.runs for pick in run.picks}
    tools = {each.tool: invented_core.toolbox.tool(each.tool) for each in cases}
    facts = {(name, fact) for name, tool in tools.items() for fact in tool.picks.facts}
    assert facts - said == {("get_constructor_standings", "team")}


@pytest.mark.parametrize("language", languages())
def test_no_phrase_falls_back_to_english(language):
    spoken = {key for key in catalogue("en") if ".say." in key or key.startswith("voice.")}

    assert spoken - catalogue(language).keys() == set()


@pytest.mark.parametrize(
    ("text", "language", "fault"),
    [
        ("Okandi has 1 wins.", "en", "a plural after 1"),
        ("Okandi finished 22th.", "en", "a wrong ordinal"),
        ("Okandi scored None.", "en", "a value of Python's"),
        ("Okandi venceu em o GP.", "pt", "a missing contraction"),
        ("There has been 1 campeão.", "pt", "English"),
    ],
)
def test_a_fault_is_noticed(text, language, fault):
    assert faults(text, language) == [fault]
