from datetime import date
from string import Formatter

import pytest

from pitwall.cards.reply import Column, Table
from pitwall.cards.text import table_lines
from pitwall.cards.wording import catalogue, languages, wording
from pitwall.tools.views import short_names

WORDS_FROM_THE_DATA = (
    "track.reasons.",
    "cities.",
    "format.and_change",
    "races.",
    "status.",
    "nations.",
    "countries.",
    "lands.",
)


def blanks(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name}


@pytest.mark.parametrize("language", [code for code in languages() if code != "en"])
def test_a_catalogue_has_every_phrase_with_the_same_blanks(language):
    english, other = (
        {k: v for k, v in catalogue(code).items() if not k.startswith(WORDS_FROM_THE_DATA)}
        for code in ("en", language)
    )
    assert {key.removesuffix("_one") for key in other} == {k.removesuffix("_one") for k in english}
    for key, phrase in other.items():
        assert blanks(phrase) == blanks(english.get(key) or english[key.removesuffix("_one")]), key


def test_a_locale_picks_its_language_or_english():
    assert [wording(tag).language for tag in ("pt-BR", "pt_PT", "ja", None)] == [
        "pt",
        "pt",
        "en",
        "en",
    ]


def test_numbers_and_dates_are_written_for_the_language():
    en, pt = wording("en"), wording("pt")
    assert [en.ordinal(n) for n in (1, 2, 11, 12, 21, 113)] == [
        "1st",
        "2nd",
        "11th",
        "12th",
        "21st",
        "113th",
    ]
    assert (en.number(100.0), en.number(12.5), pt.number(12.5)) == ("100", "12.5", "12,5")
    assert pt.day(date(2026, 8, 23), "long_date") == "domingo, 23 de agosto de 2026"


def test_a_blank_is_text_and_not_another_template():
    assert "{race.x}" in wording()("standings.note.excluded", who="{race.x}")


def test_optional_columns_go_first_on_a_narrow_screen():
    columns = (Column("Pos", numeric=True), Column("Driver"), Column("Team", optional=True))
    table = Table(columns, (("1", "Varnholt", "Aurora Racing"),))
    assert table_lines(table, width=14) == ["Pos Driver", "  1 Varnholt"]


def test_short_names_keep_namesakes_apart():
    names = ["Graham Hill", "Phil Hill", "Nyck de Vries", "Michael Schumacher", "Mick Schumacher"]
    assert short_names(names) == ["G. Hill", "P. Hill", "de Vries", *names[3:]]
