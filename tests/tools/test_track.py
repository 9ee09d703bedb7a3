"""Tyres, race control, the weather, sectors and the race that is on, in the invented season."""

import pytest

from pitwall.archive.invented import INVENTED_NOW
from pitwall.cards.reply import ToolCall
from pitwall.cards.text import reply_text
from pitwall.core import open_core
from pitwall.settings import Settings
from pitwall.turns import Question
from tests.support.clock import ManualClock
from tests.support.gemini import GeminiServer, call
from tests.support.invented_timing import rows_of
from tests.support.tools import replaying, thread

ANSWERS = {
    "what tyres did okandi use in the last race": "Juno Okandi ran mediums (laps 1–",
    "quais pneus o okandi usou na última corrida": "usou pneus médios (voltas 1–",
    "¿qué neumáticos usó okandi en la última carrera?": "usó neumáticos medios (vueltas 1–",
    "who started on softs in lunaria": "Nobody started on softs",
    "did okandi use wets in lunaria": "No: Juno Okandi ran mediums",
    "why was okandi penalised": "5-second time penalty for causing a collision (announced on",
    "why was okandi penalised // and maravel?": "no penalty for Teo Maravel",
    "who won lunaria // any safety cars?": "a safety car (laps 20–23)",
    "was there a red flag in fp2 at lunaria": "1 red flag in FP2",
    "did okandi have any laps deleted in lunaria": "lap 6 for track limits at turn 4",
    "¿llovió en la última carrera?": "Llovió en el",
    "qual foi a temperatura na última corrida": "20–22 °C e a da pista, de 35,5 °C",
    "pit stops in lunaria 2099 // chart please": "stop",
    "what tyres did okandi start on in lunaria // show me a chart": "Juno Okandi ran mediums",
    "okandi vs maravel sector times in lunaria": " s in sector 1",
    "how long was okandi stationary in the last race": "stood still for 2.",
    "who was fastest in fp2 at lunaria": "That is provisional",
    "what tyres did okandi use in ostravel 2099": "has not been run yet",
    "what tyres did okandi use in valdoria 2099": "I do not hold that session",
    "penalties in the lunaria sprint": "has no sprint",
    "who is leading the race": "I have no live timing",
}
NOT_PLAIN = [
    "how many penalties does okandi have",
    "when was the last red flag",
    "who has the most penalties",
    "what tyres does okandi use",
    "will it rain in ostravel",
    "what's the weather in ostravel",
    "who was fastest in the speed trap in lunaria",
    "okandi's best sector in lunaria",
    "okandi vs maravel sector times in the race",
    "why do laps get deleted",
    "how many time penalties in lunaria",
    "okandi's fastest lap sector times in lunaria",
    "who is out",
    "how many laps were under the safety car in lunaria",
]
WATCHING = {
    "who is leading": "leads on lap 21 of the 2099 Lunarian Grand Prix",
    "who is leading the race // and maravel?": "Teo Maravel is ",
    "where is maravel": " s behind the leader. The safety car is out.",
    "where is okandi // what tyres is he on": "Juno Okandi is on ",
    "quem está liderando a corrida": "lidera na volta 21",
    "¿quién va ganando?": "lidera en la vuelta 21",
    "what lap is it": "The safety car is out on lap 21",
    "any penalties?": "Juno Okandi (5 s, causing a collision). That is so far, on lap 21.",
    "is it raining?": "No rain was recorded",
    "who is leading // is it raining?": "No rain was recorded",
    "where is okandi // what's the track temp": "and the track at 35.5 °C",
    "where is okandi // top 5?": " is 1st on lap 21",
    "where is okandi // is the safety car out": "a safety car (laps 20–…)",
    "who is out": "on lap 21",
    "who retired?": "on lap 21",
    "gap between okandi and maravel": " s ahead of ",
    "did okandi pit": "on lap 21",
    "how old are okandi's tyres": "Juno Okandi is on ",
    "is okandi ahead of maravel": " s ahead of ",
    "is okandi ahead of maravel // what's the gap": " s ahead of ",
    "where is maravel // what's the gap": "Teo Maravel is ",
    "who's behind okandi": "the next car behind Juno Okandi",
    "who is ahead of maravel // by how much": " s ahead of Teo Maravel",
    "who's last // is he lapped?": "Kaito Furubane is 16th",
    "where are the kestrels": " s behind the leader",
    "is okandi in the points": "on lap 21",
    "who hasn't stopped yet": "pit stop, as it stands on lap 21",
    "who has the fastest lap": "has the fastest lap, 1:",
    "okandi's last lap time": "on lap 20, his latest timed lap",
    "who has gained the most places": "since the start",
    "where did okandi start": "at the start",
    "what happened to maravel": "has noted no incident involving Maravel. Timing does not show",
    "how many cars are still running": "cars are running on lap 21",
    "how many laps to go": "33 more laps are left if it runs its planned 54",
    "how hot is the track today": "the track at 35.5 °C",
    "who is ahead, maravel or okandi": "Juno Okandi is about ",
    "who's behind maravel // gap to the leader?": " s behind the leader",
    "where is okandi // what's the gap behind": "the next car behind Juno Okandi",
    "is maravel under investigation // and okandi?": "latest note on Juno Okandi, from lap",
    "is okandi on wets": "No: Juno Okandi is on ",
    "who is on softs": "Nobody is known to be on softs",
    "where is maravel // and on which tyres?": "Teo Maravel ran ",
    "how cold is it out there": "the track at 35.5 °C",
    "where is maravel // how many stops?": "as it stands on lap 21",
    "is maravel out": "A retirement takes a few laps to show",
    "what happened to okandi at the start": "latest note on Okandi",
    "who leads the championship": "would give away the race",
    "who won lunaria 2099": "would give away the race",
    "who got pole in lunaria 2099": "took pole",
    "who won valdoria 2099": " won the 2099 Valdorian",
}


async def test_plain_questions(invented_official_core, no_charts):
    for messages, expected in ANSWERS.items():
        answer = await thread(invented_official_core, *messages.split(" // "))
        assert expected in answer.reply.lead, messages
    for message in NOT_PLAIN:
        assert (await thread(invented_official_core, message)).route == "none", message


async def test_questions_in_a_replay_are_answered_up_to_its_lap(invented_official_core, no_charts):
    core = invented_official_core
    for messages, expected in WATCHING.items():
        answer = await thread(
            core, *messages.split(" // "), viewpoint=replaying(core, 5, minutes=28)
        )
        assert expected in answer.reply.lead, messages
    early = await thread(core, "tyre strategy", viewpoint=replaying(core, 5, minutes=5))
    assert {row[1] for row in early.reply.cards[0].table.rows} == {"M4"}


async def test_a_question_of_the_track_gets_no_championship(invented_official_core, no_charts):
    core = invented_official_core
    question, watching = "how far is the leader ahead of okandi", replaying(core, 5, minutes=28)
    assert "championship" in (await thread(core, question)).reply.lead
    assert "championship" not in (await thread(core, question, viewpoint=watching)).reply.lead


async def test_other_questions_stay_what_they_were(invented_official_core, no_charts):
    core = invented_official_core
    for messages in (
        "okandi vs maravel",
        "who had the fastest lap in the sprint",
        "does okandi have a podium",
        "kestrel dnfs",
        "is okandi at kestrel",
        "who is in the points standings",
        "who has the fastest lap // and second?",
    ):
        watching = replaying(core, 5, minutes=28)
        answer = await thread(core, *messages.split(" // "), viewpoint=watching)
        assert "get_live_order" not in [made.name for made in answer.turn.tools], messages


async def test_on_the_grid_there_is_nothing_to_tell_yet(invented_official_core, no_charts):
    core = invented_official_core
    for question in ("what tyres is everyone starting on", "has there been a safety car"):
        answer = await thread(core, question, viewpoint=replaying(core, 5, minutes=-1))
        assert "has not started yet" in answer.reply.lead


async def test_a_record_that_names_the_replayed_race_is_refused(invented_official_core, no_charts):
    core = invented_official_core
    question = f"when did {rows_of(5, 'race')[0].driver.name} last win in 2099"
    assert "Lunarian" in (await thread(core, question)).reply.lead
    answer = await thread(core, question, viewpoint=replaying(core, 5, minutes=5))
    assert "would give away" in answer.reply.lead


async def test_an_argument_that_only_a_part_has_chooses_it(invented_official_core):
    asked = ToolCall("get_pit_stops", {"season": 2099, "round": 5, "compound": "wet"})
    assert invented_official_core.toolbox.resolved(asked).name == "get_tyres"


async def test_the_charts_are_drawn(invented_official_core):
    first, second, *_ = (row.driver.name for row in rows_of(5, "qualifying"))
    for question, alt in {
        "tyre strategy in lunaria": "mediums (laps 1–",
        f"{first} vs {second} telemetry in lunaria": "to 310 km/h",
    }.items():
        (card,) = (await thread(invented_official_core, question)).reply.cards
        assert card.chart.path.read_bytes().startswith(b"\x89PNG") and alt in card.chart.alt


@pytest.mark.parametrize("about", [{"about": "race_control"}, {}])
async def test_a_model_reaches_a_part_through_its_host(invented_official_home, about):
    asked = call("get_race_story", season=2099, race="last", say=["penalties"], **about)
    with GeminiServer(asked) as gemini:
        variables = {"PITWALL_HOME": str(invented_official_home), "PITWALL_OFFLINE": "1"}
        settings = Settings.load(gemini.environment | variables)
        async with open_core(settings, ManualClock(INVENTED_NOW)) as core:
            earlier = await core.engineer.answer(Question("did it rain in lunaria"))
            question = Question("so whom did the stewards come down on?")
            answer = await core.engineer.answer(question, [earlier.turn])
    assert "Juno Okandi (5 s, causing a collision)" in reply_text(answer.reply)
    assert "get_weather" not in str(gemini.requests[0].body)
