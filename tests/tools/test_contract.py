"""What holds for every tool."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.agent.prompt import instruction
from pitwall.archive.invented import INVENTED_NOW
from pitwall.archive.track.viewpoint import seen_from
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import languages, wording
from pitwall.errors import BadArguments
from pitwall.tools import parts
from pitwall.tools.registry import TOOLS
from pitwall.tools.toolbox import declaration, expected_error
from pitwall.turns import Question
from tests.support.tools import replaying, reply, result

RACE = {"season": 2099, "round": 5}
CALLS = {
    "get_race_results": RACE,
    "get_qualifying": RACE,
    "get_driver_standings": {"season": 2099},
    "get_constructor_standings": {"season": 2099},
    "compare_lap_times": {**RACE, "drivers": ["Varnholt", "Okandi"]},
    "get_pit_stops": RACE,
    "get_schedule": {},
    "get_records": {"stat": "podiums", "driver": "Varnholt"},
    "get_head_to_head": {"drivers": ["Ilka Varnholt", "Maravel"], "season": 2099},
    "get_title_outlook": {"season": 2099},
    "get_statistic": {"measure": "laps", "by": ["driver"], "limit": 3},
    "get_profile": {"driver": "Varnholt"},
    "get_race_story": RACE,
    "get_practice": {"season": 2099, "round": 2},
    "get_rule": {"term": "undercut"},
    "get_tyres": RACE,
    "get_race_control": RACE,
    "get_weather": RACE,
    "compare_best_laps": RACE,
    "get_live_order": {},
}


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_tool_has_a_card_in_every_language_and_its_buttons_work(
    invented_official_core, tool
):
    with seen_from(replaying(invented_official_core, 5, minutes=30)):
        await has_a_card(invented_official_core, tool)


async def has_a_card(core, tool):
    is_a_rule = tool.name == "get_rule"
    assert "null" not in compact(await result(core, tool.name, **CALLS[tool.name]))
    for language in languages():
        answer = await reply(core, tool.name, None, language, **CALLS[tool.name])
        (card,) = answer.cards
        assert not tool.command or wording(language)(f"command.{tool.command}")
        assert is_a_rule or {len(row) for row in card.table.rows} == {len(card.table.columns)}
        assert ("Pit Wall" if is_a_rule else "invent") in card.source
        assert len(card.buttons) <= 3
    for button in card.buttons:
        run = await core.toolbox.attempt(ToolCall.decode(button.call.encode()))
        assert "error" not in run.json, button


@pytest.mark.parametrize("tool", TOOLS)
def test_every_argument_is_described(tool):
    properties = declaration(tool)["parameters"]["properties"]
    assert all({"type", "description"} <= each.keys() for each in properties.values())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"season": "abc", "round": 1}, "season"),
        ({"season": 1800, "round": 1}, "1950"),
        ({"round": 1}, "season: Field required"),
        ({**RACE, "year": 2099}, "year: unknown; use season"),
        ({"season": 2099, "race": "x" * 5000}, "at most 80"),
    ],
)
async def test_arguments_are_validated_on_the_call(invented_core, args, cause):
    error = (await result(invented_core, "get_race_results", **args))["error"]
    assert error.startswith("BadArguments: ")
    assert cause in error


def test_a_task_groups_error_is_unwrapped_unless_it_holds_a_bug():
    error = BadArguments("x")
    assert expected_error(ExceptionGroup("", [ExceptionGroup("", [error])])) is error
    assert expected_error(ExceptionGroup("", [error, KeyError()])) is None


def test_the_instruction_and_declarations_stay_under_20000_characters():
    question = Question("", speaker="x" * 32, language="pt", timezone="America/Sao_Paulo")
    declarations = json.dumps([parts.offered(tool, TOOLS) for tool in parts.hosts(TOOLS)])
    assert len(instruction(INVENTED_NOW, question) + declarations) < 20_000


async def test_default_results_stay_under_2500_characters(real_core):
    for race in (await real_core.data.history()).races:
        found = await result(real_core, "get_race_results", season=race.season, round=race.round)
        assert len(compact(found)) < 2500, race.title
    for name in ("get_schedule", "get_driver_standings", "get_title_outlook"):
        assert len(compact(await result(real_core, name, season=2024))) < 2500
    youngest = await result(real_core, "get_records", stat="wins", mode="youngest")
    assert len(compact(youngest)) < 2500


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from(["race", "team", "timezone"]), st.text(min_size=1)),
    st.none() | st.just("podium"),
)
def test_a_button_carries_any_call_unchanged(args, focus):
    call = ToolCall("get_schedule", args, focus)
    assert ToolCall.decode(call.encode()) == call
