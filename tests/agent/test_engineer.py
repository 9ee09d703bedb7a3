"""What a fan gets when the model writes the lead, with the real tools."""

import json

import pytest

from pitwall.archive.invented import INVENTED_NOW
from pitwall.core import open_core
from pitwall.settings import Settings
from tests.support.clock import ManualClock
from tests.support.gemini import call, fail, say
from tests.support.tools import thread

LAST_RACE = call("get_race_results", season=2099, race="last")


@pytest.fixture
def ask(invented_home, gemini):
    async def answer(*messages, **variables):
        local = {"PITWALL_HOME": str(invented_home), "PITWALL_OFFLINE": "1"}
        local |= {"PITWALL_VOICE": "model", "PITWALL_FALLBACK_MODEL": "none"}
        settings = Settings.load(local | (variables or gemini.environment))
        async with open_core(settings, ManualClock(INVENTED_NOW)) as core:
            return await thread(core, *messages)

    return answer


async def test_a_failure_still_posts_the_cards_of_a_tool_that_answered(ask, gemini):
    gemini.script(LAST_RACE, fail(429))
    reply = (await ask("how did the last race unfold?")).reply
    assert " won the 2099 " in reply.lead
    assert "rate limit" in reply.lead
    assert len(reply.cards) == 1


async def test_an_error_meant_for_the_model_is_not_shown_to_a_fan(ask, gemini):
    invention = say("Okandi scored 99 points.")
    gemini.script(call("get_race_results", season=2099, race="last", round=1), invention, invention)
    assert "will not guess" in (await ask("how did the last race unfold?")).reply.lead


async def test_the_model_sees_a_direct_answer_that_came_before(ask, gemini):
    gemini.script(say("The data gives no cause."))
    answer = await ask("who won the last race", "why?")
    assert (answer.route, gemini.count) == ("model", 1)
    assert "get_race_results" in json.dumps(gemini.requests[0].body["contents"])


async def test_a_model_that_asks_for_the_season_gets_buttons(ask, gemini):
    gemini.script(say("Which season?"))
    answer = await ask("who won valdoria?", **gemini.environment, PITWALL_DIRECT="0")
    assert [button.label for button in answer.reply.buttons] == ["2099"]


async def test_a_local_model_is_offered_one_way_to_name_a_race(ask, gemini):
    gemini.script(call("get_driver_standings", season=2099, race="3"), say("Here is the table."))
    answer = await ask("how did things look early on?", **gemini.openai_environment)
    offered = [tool["function"]["parameters"] for tool in gemini.requests[0].body["tools"]]
    assert not {"round", "after_round"} & {name for each in offered for name in each["properties"]}
    assert answer.turn.tools[0].result["after_round"] == 3


@pytest.mark.parametrize(
    ("step", "lead"),
    [(call("get_schedule"), "The 2099 "), (call("get_title_outlook", season=2099), " leads the ")],
)
async def test_code_leads_on_the_schedule_and_the_title(ask, gemini, step, lead):
    gemini.script(step, say("It is all but over."))
    answer = await ask("how are things looking, then?")
    assert lead in answer.reply.lead
    assert ("all but" in answer.reply.lead, gemini.count) == (False, 2)


async def test_an_earlier_timetable_backs_no_words_of_the_models(ask, gemini):
    first = await ask("when is the next race")
    race = first.turn.tools[0].result["weekend"]
    claim = say(f"The {race['race']} starts at {race['sessions'][0]['time']} UTC.")
    gemini.script(claim, call("get_schedule"), claim)
    answer = await ask("when is the next race", "remind me, mate?")
    assert answer.reply.lead == first.reply.lead
