import socket

import pytest

from pitwall.agent.drafter import diagnose
from pitwall.agent.plain_text import plain_text
from pitwall.settings import Settings
from pitwall.turns import Question
from tests.support.gemini import API_KEY, BLOCKED, EMPTY, HANG, Step, call, fail, say

WHO_WON = Question("who won in 2024?")
LOOK_UP = call("get_winner", season=2024)


@pytest.mark.parametrize(
    ("step", "failure", "tries"),
    [
        (fail(429), "rate_limited", 1),
        (fail(503), "unavailable", 2),
        (fail(403), "unavailable", 1),
        (EMPTY, "bad_reply", 2),
        (say("", thought="Thinking only."), "bad_reply", 2),
        (Step(body={"candidates": []}), "bad_reply", 2),
        (Step(finish="MALFORMED_FUNCTION_CALL"), "bad_reply", 2),
        (Step(body="<html>a proxy's page</html>"), "bad_reply", 1),
        (say("Verstappen won with 2", finish="MAX_TOKENS"), "bad_reply", 1),
        (say("Verstappen won. " * 200), "bad_reply", 2),
        (say("BadArguments: provide exactly one of round or race."), "bad_reply", 2),
        (say("NotAsked: the archive lacks this."), "bad_reply", 2),
        (say('get_winner {"season": 2024}'), "bad_reply", 2),
        (BLOCKED, "refused", 1),
        (say("Verstappen", finish="SAFETY"), "refused", 1),
    ],
)
async def test_a_failure_keeps_the_results_so_far(drafter, gemini, step, failure, tries):
    gemini.script(LOOK_UP)
    gemini.rule = lambda _: step
    draft = await drafter.draft(WHO_WON, [], 6)
    assert (draft.lead, draft.failure) == (None, failure)
    assert draft.model_calls == gemini.count == 1 + tries
    assert (len(draft.runs), len(draft.contents), gemini.refusals) == (1, 2, [])


@pytest.mark.parametrize(
    ("step", "failure"),
    [
        (fail(429), "rate_limited"),
        (fail(503), "unavailable"),
        (EMPTY, "bad_reply"),
        (say("Verstappen won with 2", finish="MAX_TOKENS"), "bad_reply"),
    ],
)
async def test_openai_servers_fail_the_same_way(make_drafter, gemini, step, failure):
    gemini.rule = lambda _: step
    draft = await make_drafter(**gemini.openai_environment).draft(WHO_WON, [], 6)
    assert (draft.failure, draft.model_calls) == (failure, gemini.count)


@pytest.mark.parametrize("openai", [False, True])
async def test_a_silent_server_times_out_without_a_retry(make_drafter, gemini, openai):
    gemini.script(HANG)
    variables = gemini.openai_environment if openai else {}
    draft = await make_drafter(PITWALL_MODEL_TIMEOUT="0.2", **variables).draft(WHO_WON, [], 6)
    assert (draft.failure, draft.model_calls) == ("timeout", 1)


@pytest.mark.parametrize("step", [fail(503), EMPTY])
async def test_a_passing_fault_gets_one_retry(drafter, gemini, step):
    gemini.script(LOOK_UP, step, say("Verstappen won."))
    draft = await drafter.draft(WHO_WON, [], 6)
    assert (draft.lead, draft.failure, draft.model_calls) == ("Verstappen won.", None, 3)


async def test_retries_stay_within_the_budget(drafter, gemini):
    gemini.script(LOOK_UP, fail(503))
    draft = await drafter.draft(WHO_WON, [], 2)
    assert (draft.failure, gemini.count) == ("unavailable", 2)


async def test_the_key_never_reaches_the_log(drafter, gemini, caplog):
    gemini.script(fail(400, f"bad request for {API_KEY}"))
    await drafter.draft(WHO_WON, [], 6)
    assert "bad request" in caplog.text
    assert API_KEY not in caplog.text


@pytest.mark.parametrize(
    ("step", "variables", "advice"),
    [
        (say("OK"), {"GOOGLE_API_KEY": "wrong"}, "check GOOGLE_API_KEY"),
        (fail(404), {}, "check PITWALL_MODEL"),
        (fail(429), {}, "quota"),
    ],
)
async def test_diagnosis_names_the_mend(gemini, step, variables, advice):
    gemini.script(step)
    assert advice in await diagnose(Settings.load({**gemini.environment, **variables}))
    assert gemini.count == 1


async def test_diagnosis_of_a_working_model_is_silent(gemini):
    gemini.script(say("OK"), say("OK"))
    assert await diagnose(Settings.load(gemini.environment)) is None
    assert await diagnose(Settings.load(gemini.openai_environment)) is None


async def test_diagnosis_of_a_server_that_is_not_listening():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        settings = Settings.load({"GOOGLE_API_KEY": API_KEY, "PITWALL_MODEL_URL": url})
        assert "cannot be reached" in await diagnose(settings)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("# Result\n\n*Norris* `won`, ~~not~~ __easily__", "Result\nNorris won, not easily"),
        ("1. Norris\n2. Piastri\n\n- 25 points", "1. Norris\n2. Piastri\n25 points"),
        ("| Driver | Pts |\n|--|--|\n| Norris | 25 |", "Driver Pts\nNorris 25"),
        ("<think>Ocon?</think>Norris won.", "Norris won."),
        ("Ocon?</think>Norris won.", "Norris won."),
        ("<think>never closed", ""),
        ("max_verstappen & <!channel> 2 * 3", "max_verstappen & <!channel> 2 * 3"),
    ],
)
def test_plain_text(markdown, text):
    assert plain_text(markdown) == text
