from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.agent.fact_check.cast import Cast
from pitwall.agent.fact_check.check import unsupported
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.agent.fact_check.tokens import read
from pitwall.agent.fact_check.vocabulary import languages, vocabulary
from pitwall.f1.model import Roster
from pitwall.f1.times import format_time
from pitwall.tools.lookup import Names

NOBODY = Names(Roster([], [], []))
ROW = {"status": "Finished", "team": "Meteor", "laps": 50}
RESULT = {
    "season": 2030,
    "results": [
        {**ROW, "driver": "Ada Quill", "position": 1, "grid": 3, "points": 26},
        {**ROW, "driver": "Bo Vance", "position": 2, "grid": 1, "points": 18, "gap": "+1.500"},
    ],
}
EVIDENCE = Evidence([RESULT], NOBODY, date(2030, 6, 1))
PIECES = sorted({phrase for name in languages() for phrase in vocabulary(name).phrases})
FIGURES = ["Quill", "Vance", "Meteor", "26", "3rd", "P1", "1.500", "1:20.472", "2030", "one"]
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def figures(text, language="en"):
    [sentence] = read(text, Cast(NOBODY), language)
    return [(token.form, token.value) for token in sentence.tokens if token.number]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("1:20,472 1m20.472s 1min20s472 1.20.472", "pt", [("time", 80.472)] * 4),
        ("P17 17th 17º 17.ª seventeenth", "en", [("ordinal", 17)] * 5),
        ("13:00, 1pm, 13h, 1:00 p.m.", "en", [("clock", 780)] * 4),
        ("three hundred and ninety-three", "en", [("cardinal", 393)]),
        ("twelve and a half points", "en", [("cardinal", 12.5)]),
        ("tenth and third", "en", [("ordinal", 10), ("ordinal", 3)]),
        ("vinte e seis, décimo sétimo", "pt", [("cardinal", 26), ("ordinal", 17)]),
        ("um dos pilotos", "pt", []),
        ("dos paradas, once vueltas", "es", [("cardinal", 2), ("cardinal", 11)]),
        ("Formula 1, F1, Q3 and FP2", "en", []),
    ],
)
def test_figures_are_read_as_people_write_them(text, language, expected):
    assert figures(text, language) == expected


def test_an_endless_sentence_is_refused_unread():
    assert unsupported("Vance 18, " * 100, EVIDENCE) == ["a sentence is too long to check"]


@seeded
@given(st.integers(60_000, 4 * 3_600_000), st.sampled_from(".,"))
def test_every_time_that_a_tool_writes_is_read_whole(ms, mark):
    assert figures(format_time(ms).replace(".", mark)) == [("time", pytest.approx(ms / 1000))]


@seeded
@given(st.integers(0, 999))
def test_only_his_own_points_are_supported(points):
    assert bool(unsupported(f"Vance scored {points} points.", EVIDENCE)) == (points != 18)


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from([*FIGURES, *",;:()-?"]), max_size=25))
def test_no_jumble_of_words_hides_a_false_sentence_after_it(words):
    assert unsupported(f"{' '.join(words)}\nVance scored 777 points.", EVIDENCE)
