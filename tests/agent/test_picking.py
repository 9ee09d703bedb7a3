"""The `facts` voice, through the real runner: the model picks, and code writes."""

import json
import random
import re
from dataclasses import asdict

import pytest

from pitwall.cards.reply import ToolCall
from pitwall.cards.text import reply_text
from pitwall.tools.arguments import declaration
from pitwall.tools.registry import TOOLS
from pitwall.turns import Question
from pitwall.voice.choices import facts_of
from tests.support.gemini import EMPTY, Step, call, fail, say, together
from tests.support.shared import SUMMER_BREAK

ASKED = Question("tell me")


def last_race(*picks, **args):
    return call("get_race_results", season=2099, race="last", **args, say=picks)


def remark(*names):
    return call("reply", say=names)


@pytest.fixture
async def ask(make_core, gemini):
    core = await make_core()

    async def answer(*steps, question=ASKED, history=()):
        gemini.script(*steps)
        made = await core.engineer.answer(question, history)
        assert (len(gemini.steps), gemini.refusals) == (0, [])
        return made

    return answer


async def test_a_call_with_its_picks_ends_the_turn(ask):
    answer = await ask(last_race("finish", "grid", drivers=["okandi"]))
    assert re.fullmatch(r"Juno Okandi \w+.* 2099 Lunarian Grand Prix from .*\.", answer.reply.lead)
    assert (answer.model_calls, answer.draft.check) == (1, "passed")
    assert [stored.args for stored in answer.turn.tools] == [
        {"season": 2099, "race": "last", "drivers": ["okandi"]}
    ]


async def test_cards_show_only_what_was_picked(ask):
    looked_at = call("get_driver_standings", season=2099)
    [card] = (await ask(looked_at, last_race("winner"))).reply.cards
    assert (card.title, card.table, card.notes) == ("2099 Lunarian Grand Prix", None, ())
    assert card.source and card.buttons
    [card] = (await ask(last_race("winner", "table", limit=3))).reply.cards
    assert len(card.table.rows) >= 3


async def test_a_fact_of_the_race_is_not_hung_on_one_of_qualifying(ask):
    asked = {"season": 2099, "race": "last", "drivers": ["okandi"]}
    both = together(
        call("get_qualifying", **asked, say="position"), last_race("grid", drivers="okandi")
    )
    assert " Grand Prix and started " in (await ask(both)).reply.lead


async def test_a_fact_with_no_scope_of_its_own_ends_its_sentence(ask):
    asked = {"driver": "okandi", "say": "total"}
    calls = [call("get_records", stat=stat, **asked) for stat in ("starts", "points")]
    answer = await ask(
        together(*calls, call("get_records", stat="starts", circuit="valdoria", **asked))
    )
    assert re.fullmatch(r"Juno Okandi .* points\. He has 1 start in Valdoria\.", answer.reply.lead)


async def test_sentences_are_joined_within_a_race_and_not_across_races(ask):
    races = [
        call("get_race_results", season=2099, round=n, say="winner entries") for n in (1, 2, 3)
    ]
    said = (await ask(together(*races))).reply.lead.split(". ")
    assert (len(said), max(each.count("Grand Prix") for each in said)) == (4, 1)


async def test_two_rankings_say_what_each_place_is_for(ask):
    both = [call("get_records", stat=stat, say="top_three") for stat in ("points", "podiums")]
    lead = (await ask(together(*both))).reply.lead
    places = re.findall(r" is \d\w\w (\w+ \w+)", lead)
    assert {*places} == {"for points", "for podiums"}, lead


async def test_a_note_about_one_of_two_results_stands_under_that_ones_title(ask):
    since = call("get_statistic", measure="wins", shape="last", drivers="dravik", say="answer")
    alone, beside = await ask(since), await ask(together(since, last_race("winner")))

    assert alone.reply.lead.endswith("There have been 4 starts since.")
    assert "since" not in beside.reply.lead
    assert [card.notes for card in beside.reply.cards] == [("There have been 4 starts since.",), ()]


async def test_a_rank_by_total_is_not_given_for_a_question_of_age(ask, gemini):
    asked = {"stat": "points", "driver": "okandi", "mode": "youngest"}
    await ask(call("get_records", **asked, say="rank"), call("get_records", **asked, say="first"))
    assert "rank cannot be said" in gemini.requests[1].results[0]["not_said"]


async def test_prose_after_calls_is_answered_from_the_calls(ask):
    answer = await ask(last_race(), say("Nobody won."))
    assert " won the 2099 Lunarian Grand Prix for " in answer.reply.lead
    assert answer.reply.cards[0].table


async def test_prose_with_no_call_is_sent_back_once(ask):
    assert " won the " in (await ask(say("Okandi."), last_race("winner"))).reply.lead
    assert "will not guess" in (await ask(say("Okandi."), say("Okandi!"))).reply.lead


async def test_a_bad_pick_gets_one_retry(ask, gemini):
    answer = await ask(last_race("mood"), last_race("laps"))
    assert "mood cannot be said" in gemini.requests[1].results[0]["not_said"]
    assert (" completed " in answer.reply.lead, answer.draft.check) == (True, "retried")
    answer = await ask(last_race("mood"), last_race("humour"))
    assert (" won the " in answer.reply.lead, answer.draft.check) == (True, "replaced")


async def test_a_bad_pick_gets_no_retry_past_the_budget(make_core, gemini):
    core = await make_core(PITWALL_MAX_LLM_CALLS="1")
    gemini.script(last_race("mood"), last_race("winner"))
    for _ in range(2):
        answer = await core.engineer.answer(ASKED)
        assert (" won the " in answer.reply.lead, answer.draft.failure) == (True, None)
    assert gemini.count == 2


async def test_a_fact_of_another_kind_of_result_is_a_bad_pick(ask, gemini):
    await ask(call("get_schedule", season=2099, say=["when"]), call("get_schedule", say=["when"]))
    assert "season_sprints" in gemini.requests[1].results[0]["not_said"]


async def test_the_data_cannot_be_said_to_lack_what_it_holds(ask, gemini):
    answer = await ask(remark("no_lap_times"), remark("no_lap_times"))
    assert "the data has lap times" in gemini.requests[1].results[0]["error"]
    assert "lap times" not in answer.reply.lead
    answer = await ask(together(last_race("winner"), remark("no_news")))
    assert answer.reply.lead.endswith("Grand Prix. News is not in the data.")


async def test_a_question_back_has_its_buttons(ask):
    answer = await ask(remark("ask_season"), question=Question("who won valdoria?"))
    assert answer.reply.lead.startswith("Which season?")
    assert ([button.label for button in answer.reply.buttons], answer.turn.tools) == (["2099"], ())


async def test_an_error_that_answers_ends_the_turn_and_another_goes_back(ask, gemini):
    answer = await ask(call("get_race_results", season=2099, round=6, say=["winner"]))
    assert "has not been run yet" in answer.reply.lead
    answer = await ask(last_race("winner", round=2), last_race("winner"))
    assert gemini.requests[-1].results[0]["error"].startswith("BadArguments: ")
    assert answer.reply.lead.endswith(" won the 2099 Lunarian Grand Prix.")


async def test_a_part_that_was_never_answered_is_owned_up_to(ask):
    both = together(last_race("winner"), call("get_records", stat="smiles", say=["top"]))
    assert (await ask(both, say("Done."))).reply.lead.endswith("I could back with the data.")


@pytest.mark.parametrize("last", [say("Done."), remark("thanks")])
async def test_a_failed_call_is_owned_up_to_wherever_it_stood(ask, last):
    both = together(call("get_records", stat="smiles", say=["top"]), last_race("winner"))
    assert (await ask(both, last)).reply.lead.endswith("I could back with the data.")


async def test_one_new_call_mends_one_failure(ask):
    good, bad = last_race("winner"), call("get_records", stat="smiles", say="top")
    mended = call("get_records", stat="wins", say="top")
    for first, second, whole in [
        (together(good, bad), mended, True),
        (together(good, bad), good, False),
        (together(good, bad, bad), mended, False),
        (together(good, call("get_records", stat="wins", say="mood")), mended, True),
        (together(good, call("get_records", stat="wins", say="mood")), good, False),
    ]:
        assert ("as much as" not in (await ask(first, second)).reply.lead) == whole


async def test_a_failed_call_that_is_explained_needs_no_more_words(ask):
    both = together(call("get_gossip", say=["rain"]), last_race("winner"))
    lead = (await ask(both, remark("no_news"))).reply.lead
    assert lead.endswith("Grand Prix. News is not in the data.")


async def test_calls_past_the_most_at_once_are_not_dropped_in_silence(ask, gemini):
    nine = together(*[last_race("winner")] * 8, last_race("fastest_lap"))
    assert (await ask(nine, say("Done."))).reply.lead.endswith("I could back with the data.")
    assert "fastest lap" in (await ask(nine, last_race("fastest_lap"))).reply.lead


async def test_many_errors_stay_within_four_sentences(ask):
    unrun = [call("get_race_results", season=2099, round=n, say="winner") for n in (5, 6)]
    unheld = [call("get_race_results", season=n, round=1, say="winner") for n in (2097, 2098)]
    lead = (await ask(together(*unrun, *unheld, last_race("winner")))).reply.lead
    assert (lead.count("."), " won the " in lead) == (4, True)
    assert lead.endswith("I could back with the data.")
    lead = (await ask(together(unrun[1], remark("no_news", "no_opinion", "no_reasons")))).reply.lead
    assert (lead.count("."), lead.endswith("I could back with the data.")) == (4, True)


async def test_two_tables_of_one_race_are_both_shown(ask):
    both = together(last_race("table", limit=2), last_race("table", limit=5), last_race("winner"))
    assert [len(card.table.rows) for card in (await ask(both)).reply.cards] == [2, 5]


async def test_a_yes_or_no_needs_somebody_to_be_about(ask, gemini):
    for name, args, pick in [
        ("get_race_results", {"race": "last"}, "did_retire"),
        ("get_qualifying", {"race": "last"}, "did_take_pole"),
        ("get_driver_standings", {}, "is_first"),
        ("get_title_outlook", {}, "can_win"),
    ]:
        await ask(call(name, season=2099, **args, say=pick), remark("ask_driver"))
        assert f"{pick} cannot be said" in gemini.requests[-1].results[0]["not_said"]


async def test_a_table_of_one_row_names_no_second(ask):
    answer = await ask(call("get_driver_standings", season=2099, limit=1, say="table"))
    assert re.fullmatch(r"\w+ \w+ leads the 2099 .* points\.", answer.reply.lead)


async def test_a_reply_rests_on_what_the_model_only_looked_at(ask):
    latest = await ask(last_race("winner"))
    opener = call("get_race_results", season=2099, round=1, say="winner")
    assert (await ask(opener)).reply.rests_on < latest.reply.rests_on
    assert (await ask(last_race(), opener)).reply.rests_on == latest.reply.rests_on
    named = call("get_race_results", season=2099, round=1, drivers="okandi", say="finish")
    assert (await ask(named, history=[latest.turn])).reply.rests_on == latest.reply.rests_on
    assert (await ask(opener, history=[latest.turn])).reply.rests_on < latest.reply.rests_on


async def test_a_result_that_is_not_out_comes_with_the_age_of_the_archive(
    make_core, gemini, real_home
):
    core = await make_core(real_home, "2026-08-24T12:00:00Z")
    gemini.script(call("get_race_results", season=2026, round=12, say="winner"))
    direct = await core.engineer.answer(
        Question("", call=ToolCall("get_race_results", {"season": 2026, "round": 12}))
    )
    assert direct.reply.lead.count(". ") == 1
    assert (await core.engineer.answer(ASKED)).reply.lead == direct.reply.lead


async def test_a_failure_keeps_what_was_picked(ask):
    steps = together(last_race("laps"), call("get_schedule", round=99)), fail(403)
    lead = (await ask(*steps)).reply.lead
    assert " completed " in lead and lead.endswith("unavailable right now.")


async def test_a_follow_up_is_about_whom_the_reply_named(make_core, ask):
    first = await ask(last_race("last_finisher"))
    direct = await make_core(PITWALL_DIRECT="1")
    second = await direct.engineer.answer_directly(Question("where did he start"), [first.turn])
    assert second.reply.lead.split()[:2] == first.reply.lead.split()[:2]
    for text in ("and calmera?", "okandi?", "what about the sprint", "and the last race?"):
        assert await direct.engineer.answer_directly(Question(text), [first.turn]) is None, text


async def test_the_reply_is_in_a_language_that_has_a_catalogue(ask):
    for text, channel, word in [
        ("quem levou a melhor na última corrida?", None, " venceu "),
        ("¿quién ganó la última carrera?", "pt", " ganó "),
        ("chi ha vinto la gara di ieri?", None, " won "),
        ("chi ha vinto la gara di ieri?", "pt", " venceu "),
    ]:
        asked = Question(text, language=channel)
        assert word in (await ask(last_race("winner"), question=asked)).reply.lead


async def test_a_model_may_stay_out_of_talk_that_is_not_addressed(ask, gemini):
    assert not (await ask(remark("decline"))).is_silent
    assert (
        await ask(remark("decline"), question=Question("is okandi any good?", addressed=False))
    ).is_silent
    assert ["silence" in request.instruction for request in gemini.requests] == [False, True]


async def test_what_the_model_is_told_stays_small(ask, gemini):
    longest = Question(
        "is okandi any good?", speaker="x" * 32, timezone="America/Sao_Paulo", addressed=False
    )
    await ask(remark("greeting"), question=longest)
    [request] = gemini.requests
    told = json.dumps(request.body["tools"], ensure_ascii=False)
    assert len(request.body["tools"][0]["functionDeclarations"]) <= 16
    assert len(told + request.instruction) < 20_000


def in_las_vegas(pick, *finishes, **args):
    return call(
        "get_title_outlook", season=2024, after_round=21, what_if=finishes, say=pick, **args
    )


REAL = [
    (
        [
            call("get_records", stat="wins", nationality=nation, say="total top compare")
            for nation in ("French", "Finnish")
        ],
        "The total among French drivers is 81 wins. Alain Prost has the most wins (51). The total "
        "among Finnish drivers is 57 wins. Kimi Räikkönen has the most wins (21).",
    ),
    (
        [call("get_head_to_head", season=2017, drivers="stroll,di resta", say="points")],
        "Lance Stroll has more points than Paul di Resta in 2017 (40 to 0, a gap of 40).",
    ),
    (
        [
            call("get_records", stat="wins", say="top"),
            call("get_records", stat="wins", driver="max", say="total compare"),
        ],
        "Lewis Hamilton has the most wins in Formula 1 (106). Max Verstappen has 71 wins "
        "(35 fewer).",
    ),
    (
        [
            call("get_race_results", season=2008, race="brazil", position=2, say="finish"),
            call("get_race_results", season=2008, race="brazil", position=3, say="finish"),
            call("get_driver_standings", season=2007, say="wins"),
        ],
        "Fernando Alonso finished 2nd in the 2008 Brazilian Grand Prix and Kimi Räikkönen finished "
        "3rd. Räikkönen ended the 2007 drivers' championship with 6 wins.",
    ),
    (
        [in_las_vegas("can_win", "verstappen P1", "norris P10", contender="norris")],
        "No: with Max Verstappen P1 and Lando Norris P10 at the Las Vegas Grand Prix, Norris could "
        "no longer win the 2024 drivers' championship. Verstappen would be sure of the title. "
        "Verstappen would be 86 points ahead of Norris. Verstappen would be on 418 points and "
        "Norris would be on 332 points.",
    ),
    (
        [in_las_vegas("is_decided can_win", "norris P10", contender="norris")],
        "Yes: with Lando Norris P10 at the Las Vegas Grand Prix, Max Verstappen would be sure of "
        "the 2024 drivers' championship. No: Norris could no longer win the title. Norris would "
        "be on 332 points.",
    ),
    (
        [call("get_race_results", season=2005, race="indianapolis", say="starters")],
        "6 drivers started the 2005 United States Grand Prix.",
    ),
    (
        [in_las_vegas("champion", "norris P1"), in_las_vegas("champion", "norris DNF")],
        "With Lando Norris P1 at the Las Vegas Grand Prix, nobody would be sure of the 2024 "
        "drivers' championship from that alone. Norris would be on 356 points. With Norris DNF "
        "at the Las Vegas Grand Prix, Max Verstappen would be sure of the championship. Norris "
        "would be on 331 points.",
    ),
    (
        [call("get_title_outlook", season=2026, say=["can_clinch_next_weekend"])],
        "No: the 2026 drivers' championship cannot be settled at the Dutch Grand Prix.",
    ),
    (
        [call("get_schedule", say=["when"])],
        "The 2026 Dutch Grand Prix is on Sunday 23 August 2026 at 13:00 UTC.",
    ),
    (
        [
            call("get_race_results", season=2023, race="qatar", drivers="piastri", say="did_win"),
            call("get_race_results", season=2023, race="qatar", session="sprint", say="winner"),
        ],
        "No: Oscar Piastri finished 2nd in the 2023 Qatar Grand Prix. He won the sprint.",
    ),
    (
        [call("get_driver_standings", season=2016, drivers="rosberg,hamilton", say="wins compare")],
        "Lewis Hamilton ended the 2016 drivers' championship with 10 wins and Nico Rosberg ended "
        "with 9 wins (1 fewer).",
    ),
    (
        [
            call("get_driver_standings", season=2022, drivers="max", say=["wins"]),
            call("get_driver_standings", season=2023, drivers="max", say=["wins", "compare"]),
        ],
        "Max Verstappen ended the 2023 drivers' championship with 19 wins and ended the 2022 "
        "drivers' championship with 15 wins (4 fewer).",
    ),
    (
        [call("get_qualifying", season=2023, race="spa", drivers="max", say=["did_take_pole"])],
        "Max Verstappen was fastest in qualifying for the 2023 Belgian Grand Prix and Charles "
        "Leclerc started from pole.",
    ),
    (
        [call("get_records", stat="wins", driver="hamilton", say="first last age_at_first")],
        "Lewis Hamilton first won in Formula 1 at the 2007 Canadian Grand Prix, with McLaren, aged "
        "22 years and 154 days, and last won at the 2026 Barcelona Grand Prix, with Ferrari.",
    ),
    (
        [call("get_race_results", season=2024, race="brazil", say="winner winning_margin grid")],
        "Max Verstappen won the 2024 São Paulo Grand Prix from 17th on the grid, 19.477 s ahead of "
        "Esteban Ocon.",
    ),
    (
        [call("get_driver_standings", season=2007, say="lead_margin wins leader_or_champion")],
        "Kimi Räikkönen won the 2007 drivers' championship, 1 point ahead of Lewis Hamilton, and "
        "ended with 6 wins.",
    ),
]


async def test_real_answers(make_core, gemini, real_home):
    core = await make_core(real_home, SUMMER_BREAK)
    for calls, lead in REAL:
        gemini.script(together(*calls))
        assert (await core.engineer.answer(ASKED)).reply.lead == lead
    gemini.script(call("get_race_results", season=2020, race="monako", say=["winner"]))
    assert "no Monaco race in the 2020" in (await core.engineer.answer(ASKED)).reply.lead


MARK = "zq"
GOOD = {
    "season": [2099, 2099, 2099, 2098],
    "race": ["last", "next", "valdoria", "valdoriazq", "Valdorian Grand Prix zq", "ostravelzq"],
    "drivers": [["okandi"], ["varnholtzq", "maravel"], ["Juno zq Okandi"]],
    "driver": ["varnholt", "varnholtzq"],
    "contender": ["varnholtzq"],
    "team": ["kestrel", "borealiszq"],
    "circuit": ["valdoriazq"],
    "timezone": ["Sao Paulo", "Singaporezq"],
    "what_if": [["varnholtzq P1"], ["okandi zq"]],
    "stat": ["wins", "points"],
}
JUNK = ["zq", "@zq won", ["zq"], {"zq": "zq"}, "{zq}", "ZQ Grand Prix"]


def hostile(dice):
    def one_call():
        tool = dice.choice(TOOLS)
        told = declaration(tool)["parameters"]
        names = [name for name in told["properties"] if name in GOOD]
        wanted = [
            n for n in names if n in (*told.get("required", ()), "race") or dice.random() < 0.4
        ]
        args = {name: dice.choice(GOOD[name]) for name in wanted}
        args["say"] = dice.sample(facts_of(tool), dice.randint(0, 3))
        if dice.random() < 0.3:
            args[dice.choice([*told["properties"], "say", "zq"])] = dice.choice(JUNK)
        return call(tool.name if dice.random() < 0.95 else "get_zq", **args)

    calls = together(*(one_call() for _ in range(dice.randint(1, 3))))
    return dice.choice(
        [
            *[calls] * 5,
            Step(({"text": "zq won."}, *calls.parts)),
            say("zq won the race.", thought="zq"),
            call("reply", say=["no_zq", "greeting"], text="zq"),
            call("reply", say=["ask_driver"], zq="zq"),
            call("review_draft", draft="zq", problem="zq"),
            fail(400, "zq"),
            EMPTY,
        ]
    )


async def test_nothing_that_a_model_wrote_reaches_a_reply(make_core, gemini, monkeypatch):
    async def no_picture(self, drawing):
        assert MARK not in repr(drawing).lower()

    monkeypatch.setattr("pitwall.cards.charts.painter.Painter.paint", no_picture)
    core, dice, answered = await make_core(), random.Random(12), 0
    gemini.rule = lambda request: hostile(dice)
    for _ in range(150):
        answer = await core.engineer.answer(
            Question("so?", language=dice.choice(["en", "es", "pt"]))
        )
        whole = json.dumps(asdict(answer.reply), default=str) + reply_text(answer.reply)
        assert MARK not in whole.lower(), answer.turn.tools
        answered += bool(answer.reply.cards) and MARK in str(answer.turn.tools)
    assert answered > 30


async def test_nor_does_it_after_a_button_that_carries_it(make_core, gemini, real_home):
    core = await make_core(real_home, SUMMER_BREAK)
    pressed = 0
    for tool in TOOLS:
        told = declaration(tool)["parameters"]["properties"]
        names = [name for name in told if name in GOOD and name not in ("season", "race")]
        for name in names if "race" in told else ():
            args = {"season": 2020, "race": "silverstone", name: GOOD[name][-1]}
            made = call(tool.name, **args, say="table")
            gemini.rule = lambda _, made=made: made
            for button in (await core.engineer.answer(ASKED)).reply.buttons:
                answer = await core.engineer.answer(Question(button.label, call=button.call))
                assert MARK not in reply_text(answer.reply).lower()
                pressed += 1
    assert pressed > 10
