import pytest
from google.adk.cli.utils.agent_loader import AgentLoader
from google.adk.evaluation.eval_case import get_all_tool_calls
from google.adk.runners import InMemoryRunner

from evals import sets
from evals.pit_wall.agent import root_agent
from evals.questions import judge, run
from pitwall.archive.invented import INVENTED_NOW
from pitwall.cards.reply import ToolCall
from pitwall.settings import Settings
from pitwall.tools.parts import resolved
from pitwall.tools.registry import TOOLS
from tests.support.gemini import GeminiServer, call, look_up


def expected_calls(name):
    cases, _ = sets.load(name)
    turns = [turn for case in cases.eval_cases for turn in case.conversation]
    return [made for turn in turns for made in get_all_tool_calls(turn.intermediate_data)]


def test_the_main_set_covers_every_tool():
    assert {
        resolved(ToolCall(made.name, made.args), TOOLS).name for made in expected_calls("pit_wall")
    } == {tool.name for tool in TOOLS}


def test_guardrails_expect_exactly_no_call():
    _, config = sets.load("pit_wall_guardrails")
    assert expected_calls("pit_wall_guardrails") == []
    assert config.criteria["tool_trajectory_avg_score"].match_type == "EXACT"


@pytest.mark.parametrize("voice", ["facts", "model"])
async def test_adk_web_opens_the_agent_and_shows_no_invention(invented_home, monkeypatch, voice):
    with GeminiServer(rule=look_up("get_driver_standings", "It rained.", season=2099)) as gemini:
        variables = {"PITWALL_HOME": str(invented_home), "PITWALL_OFFLINE": "1"}
        variables |= {"PITWALL_VOICE": voice, "PITWALL_NOW": str(INVENTED_NOW)}
        for name, value in (gemini.environment | variables).items():
            monkeypatch.setenv(name, value)
        monkeypatch.syspath_prepend(sets.FOLDER.parent)
        agent = AgentLoader(str(sets.FOLDER.parent)).load_agent("pit_wall")
        events = await InMemoryRunner(agent).run_debug("who leads?", quiet=True)
    assert events[-1].is_final_response()
    assert " leads the 2099 " in events[-1].content.parts[0].text
    assert "rained" not in events[-1].content.parts[0].text


async def test_a_refusal_is_no_tool_call_and_is_in_the_users_language(invented_home, monkeypatch):
    with GeminiServer(call("reply", say=["decline"])) as gemini:
        variables = {"PITWALL_HOME": str(invented_home), "PITWALL_OFFLINE": "1"}
        for name, value in (gemini.environment | variables).items():
            monkeypatch.setenv(name, value)
        asked = "qual é a melhor receita de bolo?"
        [event] = await InMemoryRunner(root_agent).run_debug(asked, quiet=True)
    assert not event.get_function_calls()
    assert event.content.parts[0].text.startswith("Nisso não posso ajudar")


@pytest.mark.parametrize(
    ("case", "lead", "right"),
    [
        ({"expect": [["Perez"], ["1", "won"]]}, "PÉREZ won.", True),
        ({"expect": [["1"]]}, "He did 1:20.472, 21 laps and 1.5 points.", False),
        ({"forbid": ["Gasly"]}, "Gasly won.", False),
        ({"first": "Norris"}, "Lando Norris beat Piastri.", True),
        ({"first": "Norris"}, "Piastri beat Lando Norris.", False),
        ({"first": "McLaren"}, "Piastri drove for McLaren.", True),
    ],
)
def test_judge(case, lead, right):
    assert judge(case, lead, lead, [{"Norris", "Piastri"}, {"McLaren"}]) is right


async def test_questions_are_counted_by_verdict(real_home, capsys):
    asked = {"now": "2026-07-28T12:00:00Z", "thread": ["who won brazil 2024"]}
    cases = [
        {**asked, "id": "right", "first": "Verstappen"},
        {**asked, "id": "wrong", "first": "Ocon"},
        {**asked, "id": "needs-a-model", "thread": ["explain porpoising in a limerick"]},
    ]
    counts = await run(cases, Settings(home=real_home, offline=True))
    assert [counts[f"verdict {name}"] for name in ("right", "wrong", "unanswered")] == [1, 1, 1]
    assert "A: Max Verstappen" in capsys.readouterr().out
