import pytest
from click.testing import CliRunner
from google.adk.evaluation.eval_case import get_all_tool_calls

from evals import run, sets
from evals.judge import WAFFLE, matches, supported
from pitwall.cards.reply import ToolCall
from pitwall.settings import Settings
from pitwall.tools.parts import resolved
from pitwall.tools.registry import LACKING, TOOLS
from pitwall.voice.choices import facts_of, remarks


@pytest.mark.parametrize(
    ("arguments", "expected", "status"),
    [
        ([], [(voice, name) for voice in ("facts", "model") for name in sets.NAMES], 1),
        (["pit_wall"], [("facts", "pit_wall"), ("model", "pit_wall")], 1),
        (["--voice", "model", "pit_wall"], [("model", "pit_wall")], 0),
    ],
)
def test_each_voice_is_run_and_one_failure_fails_all(monkeypatch, arguments, expected, status):
    ran = []

    async def evaluate_eval_set(agent, cases, **options):
        ran.append((Settings.load().voice, cases.eval_set_id))
        assert Settings.load().voice == "model", "scripted failure"

    monkeypatch.setenv("GOOGLE_API_KEY", "unused")
    monkeypatch.setenv("PITWALL_VOICE", "facts")
    monkeypatch.setattr(run.AgentEvaluator, "evaluate_eval_set", evaluate_eval_set)
    assert CliRunner().invoke(run.main, arguments).exit_code == status
    assert ran == expected
    assert Settings.load().voice == "facts"


def test_every_expected_call_picks_facts_that_its_tool_offers():
    offered = {tool.name: {*facts_of(tool), *remarks(LACKING)} for tool in TOOLS}
    for case in sets.load("pit_wall")[0].eval_cases:
        for turn in case.conversation:
            for made in get_all_tool_calls(turn.intermediate_data):
                name = resolved(ToolCall(made.name, made.args), TOOLS).name
                assert set() < {*made.args["say"]} <= offered[name], case.eval_id


@pytest.mark.parametrize(
    ("reply", "valid"),
    [
        ("Charles Leclerc leads Lewis Hamilton 19 to 5 in 2025.", True),
        ("Hamilton leads Leclerc 19 to 5.", False),
        ("Leclerc leads Hamilton 19 to 5.5.", False),
        ("", False),
    ],
)
def test_the_scripted_judge_wants_the_references_words_in_order(reply, valid):
    assert matches(reply, "Leclerc leads Hamilton 19 to 5.") is valid


@pytest.mark.parametrize(
    ("sentence", "grounded"),
    [("He did 1:20.472 on 6 July.", True), ("He did 1:20.473.", False), (WAFFLE, False)],
)
def test_the_scripted_judge_wants_evidence(sentence, grounded):
    assert supported(sentence, '{"date": "2025-07-06", "time": "1:20.472"}') is grounded
