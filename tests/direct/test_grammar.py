"""Questions and the call that each must become. Threads are joined with " | "."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pitwall.cards.reply import ToolCall
from pitwall.direct.vocabulary import detect_language, vocabularies
from pitwall.turns import Question
from tests.support.tools import thread

PLAIN = {
    "results brazil 2024": "get_race_results?season=2024&race=brazil",
    "winner of monza '20": "get_race_results?season=2020&race=monza",
    "P4 in the 2019 German GP?": "get_race_results?season=2019&race=german+GP&position=4",
    "any dnfs last race?": "get_race_results?season=2026&race=last&limit=200&_=retirements",
    "top 15 last sprint": "get_race_results?season=2026&race=last&session=sprint&limit=15",
    "how'd verstapen do at spa last year": (
        "get_race_results?season=2025&race=spa&drivers=verstappen"
    ),
    "onde o alonso largou em mônaco 2023": (
        "get_qualifying?season=2023&race=monaco&drivers=alonso&_=grid"
    ),
    "who started second at spa 2023": "get_qualifying?season=2023&race=spa&position=2&grid=True",
    "who has more wins, senna or prost": "get_head_to_head?drivers=senna,prost&careers=True&_=wins",
    "standigns after round 5": "get_driver_standings?season=2026&after_round=5",
    "who is the reigning champion": "get_driver_standings?season=2025",
    "stewart points 1999": (
        "get_constructor_standings?season=1999&teams=stewart&_=say.points.position"
    ),
    "stewart points 1971": "get_driver_standings?season=1971&drivers=stewart&_=say.points.position",
    "when is quali, UTC+2?": "get_schedule?session=qualifying&timezone=UTC%2B2",
    "how many races left": "get_schedule?season=2026&_=left",
    "title": "get_title_outlook?season=2026&championship=drivers",
    "lec v ham quali this year": "get_head_to_head?drivers=lec,ham&season=2026&_=qualifying",
    "last brazilian to win": "get_records?stat=wins&mode=last&nationality=brazilian",
    "most wins in brazil": "get_records?stat=wins&mode=rank&circuit=brazil",
    "how many points does senna have": "get_records?stat=points&driver=senna",
    "fastest pit stop baku 2023": "get_pit_stops?season=2023&race=baku&_=quickest",
    "max vs lando first stint baku 2023": (
        "compare_lap_times?season=2023&race=baku&drivers=max,lando&stint=1"
    ),
    "who won monaco | 2019": "get_race_results?race=monaco&season=2019",
    "who won monza 2024 | and 2023?": "get_race_results?season=2023&race=Italian+Grand+Prix",
    "who won monza 2024 | who got pole?": "get_qualifying?season=2024&race=Italian+Grand+Prix",
    "who won monza 2024 | and the standings after that race?": (
        "get_driver_standings?season=2024&race=Italian+Grand+Prix"
    ),
    "who won monza 2024 | who leads the championship?": "get_driver_standings?season=2026",
    "when is monza | is there a sprint": (
        "get_schedule?season=2026&race=Italian+Grand+Prix&_=say.is_sprint_weekend"
    ),
    "when's the next race | who won it last year": (
        "get_race_results?season=2025&race=Dutch+Grand+Prix"
    ),
    "who won monaco 2019 | where did he start": (
        "get_qualifying?season=2019&race=Monaco+Grand+Prix&drivers=Lewis+Hamilton&_=grid"
    ),
    "sprint results baku 2023 | who came second": (
        "get_race_results?season=2023&race=Azerbaijan+Grand+Prix&session=sprint&position=2"
    ),
    "monaco 2021 qualifying | who was third": (
        "get_qualifying?season=2021&race=Monaco+Grand+Prix&position=3"
    ),
    "constructors standings | who is leading": "get_constructor_standings?season=2026",
    "standings after monaco 2021 | who won the championship": "get_driver_standings?season=2021",
    "when did ferrari last win the wdc": (
        "get_records?stat=titles&mode=last&team=ferrari&by=drivers"
    ),
    "sainz first podium | first win?": "get_records?stat=wins&mode=first&driver=sainz",
    "classificação de pilotos | e de equipes": "get_constructor_standings?season=2026",
}

NOT_SO_PLAIN = [
    "second most wins",
    "second to last race of the season",
    "who won the 2nd last race",
    "who won the race before Monza 2024",
    "who won the race after Monza 2024",
    "which race did McLaren not win in 1988",
    "who scored no points in 2024",
    "has anyone won monaco from last",
    "who has won for the most teams",
    "who won senna's last race",
    "who is behind norris",
    "how many times has norris finished second",
    "wins per season",
    "top speed monza 2006",
    "who won monaco 2023 and 2024",
    "who won monaco 2024 and the championship",
    "who won the championship",
    "did mclaren win the wdc in 2008",
    "who was the defending champion in 2017",
    "qual foi a última vitória do brasil",
    "who won and who got pole in monaco 2021",
    "who won from pole in monaco 2021",
    "who is the oldest driver",
    "what is a podium",
    "hamilton total points",
    "who's going to get pole at monza",
    "quem vai ser campeão",
    "what time is the race in brazil",
    "2021 standings | how many wins did hamilton have?",
    "who won monza 2024 | why was he so slow? | and Norris?",
]


@pytest.mark.parametrize("question", PLAIN)
async def test_a_plain_question_becomes_one_call(real_core, question):
    answer = await thread(real_core, *question.split(" | "))
    (made,) = answer.turn.tools
    assert ToolCall.decode(ToolCall(made.name, made.args, made.focus).encode()) == ToolCall.decode(
        PLAIN[question]
    )
    assert "error" not in made.result


async def test_when_in_doubt_it_does_not_answer(real_core):
    routes = {q: (await thread(real_core, *q.split(" | "))).route for q in NOT_SO_PLAIN}
    assert [question for question, route in routes.items() if route != "none"] == []


async def test_which_season_offers_the_latest_three_in_which_the_race_was_held(real_core):
    real_core.clock.set("2022-01-10T12:00:00Z")
    answer = await thread(real_core, "who won monaco?")
    assert (answer.route, answer.turn.tools) == ("direct", ())
    assert [button.label for button in answer.reply.buttons] == ["2021", "2019", "2018"]
    pressed = await real_core.engineer.answer(Question("2019", call=answer.reply.buttons[1].call))
    assert pressed.reply.lead.startswith("Lewis Hamilton won the 2019 Monaco")


async def test_pace_with_nobody_named_compares_the_quickest(invented_core):
    (made,) = (await thread(invented_core, "race pace last race")).turn.tools
    assert len(made.result["drivers"]) == 3


async def test_a_subcommand_may_leave_out_the_season_and_race(invented_core):
    answer = await invented_core.engineer.answer(Question("", call=ToolCall("get_race_results")))
    assert answer.turn.tools[0].result["round"] == 5


async def test_the_channels_zone_and_language_apply_until_the_words_say_otherwise(invented_core):
    async def lead(text):
        question = Question(text, language="pt", timezone="Asia/Tokyo")
        return (await invented_core.engineer.answer(question)).reply.lead

    assert "às 22:00 horário de Tóquio" in await lead("próximo gp")
    assert "at 13:00 UTC" in await lead("when is the next race in UTC")


async def test_without_a_model_it_offers_what_it_can_do(invented_core):
    answer = await thread(invented_core, "why is the sky blue")
    assert answer.route == "none"
    assert "needs a language model" in answer.reply.lead and answer.reply.buttons


def test_the_language_is_told_from_the_words():
    assert detect_language("por que o Norris perdeu a corrida?") == "pt"
    assert detect_language("why did Norris lose the race?") == "en"
    assert detect_language("próxima temporada") == "pt"
    assert detect_language("cuántos podios tiene checo") == "es"
    assert detect_language("Norris 2024") is None


WORDS = sorted({phrase for each in vocabularies() for phrase in each.phrases})
NAMES = ["varnholt", "okandi", "kestrel", "valdoria", "2099", "3", "p2", "tokyo"]
messages = st.lists(st.sampled_from(WORDS) | st.sampled_from(NAMES), min_size=1, max_size=5)


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(messages.map(" ".join) | st.text(max_size=30), st.sampled_from(["not", "except", "before"]))
async def test_one_unknown_word_stops_any_question(invented_core, text, word):
    assert (await thread(invented_core, text)).reply.lead
    assert (await thread(invented_core, f"{text} {word}")).route == "none"
