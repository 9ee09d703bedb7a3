"""The fact check inside a run of the real agent."""

import json

from pitwall.turns import Question, StoredCall, Turn
from tests.support.gemini import call, fail, say

WHO_WON = Question("who won in 2024?")
LOOK_UP = call("get_winner", season=2024)
TRUE, FALSE = say("Verstappen scored 26 points."), say("Verstappen scored 31 points.")


def turn_about(driver, season):
    row = {"driver": driver, "position": 1, "status": "Finished"}
    result = {"season": season, "results": [row]}
    tools = (StoredCall(name="get_winner", args={"season": season}, result=result),)
    return Turn(question=f"{season}?", lead=f"{driver} won.", tools=tools)


async def test_a_supported_draft_passes(drafter, gemini):
    gemini.script(LOOK_UP, TRUE)
    assert (await drafter.draft(WHO_WON, [], 6)).check == "passed"


async def test_a_refused_draft_gets_one_retry_and_is_told_why(drafter, gemini):
    gemini.script(LOOK_UP, FALSE, TRUE)
    draft = await drafter.draft(WHO_WON, [], 6)
    assert (draft.lead, draft.check) == ("Verstappen scored 26 points.", "retried")
    assert '"31" as points for Max Verstappen' in gemini.requests[-1].results[-1]["error"]
    assert (draft.model_calls, gemini.refusals) == (3, [])
    assert "31 points" not in json.dumps(draft.contents)


async def test_the_review_itself_is_no_evidence_for_the_second_draft(drafter, gemini):
    gemini.script(LOOK_UP, say("It was worth 31 points."), say("It was worth 31 points."), TRUE)
    draft = await drafter.draft(WHO_WON, [], 6)
    assert (draft.lead, draft.check, draft.failure) == (None, "replaced", None)
    assert (gemini.count, len(draft.runs), len(draft.contents)) == (3, 1, 2)


async def test_the_retry_may_call_a_tool(drafter, gemini):
    gemini.script(TRUE, LOOK_UP, TRUE)
    draft = await drafter.draft(WHO_WON, [], 6)
    assert (draft.check, len(draft.contents)) == ("retried", 2)


async def test_no_retry_is_made_past_the_budget(drafter, gemini):
    gemini.script(LOOK_UP, FALSE, TRUE)
    draft = await drafter.draft(WHO_WON, [], 2)
    assert (draft.lead, draft.check, draft.failure, gemini.count) == (None, "replaced", None, 2)


async def test_a_refused_draft_stays_refused_when_the_retry_fails(drafter, gemini):
    gemini.script(LOOK_UP, FALSE, fail(429))
    draft = await drafter.draft(WHO_WON, [], 6)
    assert (draft.lead, draft.check, draft.failure) == (None, "replaced", "rate_limited")


async def test_a_users_figure_and_an_earlier_lead_prove_nothing(drafter, gemini):
    history = [Turn(question="he scored 31 points", lead="Verstappen scored 31 points.")]
    gemini.script(LOOK_UP, FALSE, FALSE)
    assert (await drafter.draft(Question("31 points?"), history, 6)).lead is None


async def test_points_alone_do_not_support_the_fastest_lap(drafter, gemini):
    classic = say("Verstappen scored 26 points with the fastest lap.")
    gemini.script(LOOK_UP, classic, classic)
    assert (await drafter.draft(WHO_WON, [], 6)).lead is None


async def test_an_earlier_race_counts_only_when_the_draft_names_it(drafter, gemini):
    gemini.script(LOOK_UP, say("Ocon won."), say("Verstappen won, as Ocon did in 2021."))
    draft = await drafter.draft(WHO_WON, [turn_about("Esteban Ocon", 2021)], 6)
    assert draft.check == "retried"


async def test_a_turn_that_the_model_sees_in_brief_is_still_evidence(drafter, gemini):
    history = [turn_about("Esteban Ocon", 2021), turn_about("Max Verstappen", 2024)]
    gemini.script(say("Ocon won in 2021."))
    assert (await drafter.draft(WHO_WON, history, 6)).check == "passed"
    assert "Esteban Ocon" not in json.dumps(gemini.requests[0].contents[2:])
