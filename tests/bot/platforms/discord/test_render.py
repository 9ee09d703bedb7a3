"""Replies as Discord messages."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import Outgoing
from bot.platforms.discord.markup import escape
from bot.platforms.discord.render import Asked, render, thread_name
from pitwall.cards.reply import Button, Card, Column, Moment, Reply, Table, ToolCall
from tests.support.discord import shown
from tests.support.discord_limits import message_problems
from tests.support.discord_samples import CARD, REPLY

awkward = st.lists(
    st.sampled_from([*"`|\\*_>#\n é🏁", "```", "||", "@everyone", "<@1>", "[a](http://b)", "word"]),
    max_size=12,
).map("".join)
long_text = st.builds(lambda text, times: text * times, awkward, st.sampled_from([1, 1, 9, 300]))


def bodies(*args, **style):
    return [
        {"content": page.content, "embeds": [embed.to_dict() for embed in page.embeds]}
        for page in render(*args, **style)
    ]


def table_of(rows):
    return Table((Column("A"), Column("B")), tuple(rows))


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("Norris: 1:20.472 (+0.3 s), P2", "Norris: 1:20.472 (+0.3 s), P2"),
        ("**a** _b_ ||c|| `d`", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\`"),
        ("# a\n> b\n-# c\n17. d", "\\# a\n\\> b\n\\-# c\n17\\. d"),
        ("[a](https://b.example)", "\\[a\\](https:\u200b//b.example)"),
        ("@here <@&1> discord.gg/a", "@\u200bhere \\<@\u200b&1> discord.\u200bgg/a"),
    ],
)
def test_text_stays_text(text, markup):
    assert escape(text) == markup


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(long_text, long_text, awkward, st.sampled_from([1, 150]), st.booleans(), st.booleans())
def test_any_reply_fits_and_breaks_out_of_nothing(lead, note, cell, rows, embeds, hidden):
    cell += "secret"
    card = Card(note, table_of([(cell, cell)] * rows), (note + cell,), source=note)
    outgoing = Outgoing(Reply(lead + cell, (card,) * 3), "key" if hidden else None, heading=note)

    for body in bodies(outgoing, Asked(note, lead + cell), embeds=embeds):
        assert message_problems(body, {}) == []
        assert not re.search(r"@everyone|<@1>", body["content"])
        for text in [body["content"], *(one.get("description", "") for one in body["embeds"])]:
            assert text.count("```") == len(re.findall("^```$", text, re.MULTILINE))
            assert text.count("```") % 2 == 0
            assert not hidden or "secret" not in re.sub(r"\|\|.+?\|\|", "", text, flags=re.DOTALL)


@pytest.mark.parametrize("embeds", [True, False])
def test_long_table_is_split_between_rows(embeds):
    rows = [(f"{number:03}", "Giovinazzi Alfa Romeo") for number in range(400)]
    pages = bodies(Outgoing(Reply("All", (Card("Long", table_of(rows)),))), embeds=embeds)
    lines = "\n".join(map(shown, pages)).splitlines()
    assert len(pages) > 1
    assert [line for line in lines if line[0].isdigit()] == [" ".join(row) for row in rows]


def test_four_full_classifications_are_one_message():
    card = replace(CARD, table=table_of([("20", "x" * 31)] * 26))
    assert len(render(Outgoing(Reply("Lead", (card,) * 4)))) == 1


def test_optional_column_gives_way_on_a_phone():
    row = ("10", "Andrea Kimi Antonelli", "Mercedes AMG")
    card = replace(CARD, table=replace(CARD.table, rows=(row,)))
    [page] = bodies(Outgoing(Reply("Lead", (card,))))
    assert " 10 Andrea Kimi Antonelli\n" in shown(page)


def test_times_are_in_each_readers_zone_outside_code():
    start = Moment(datetime(2026, 11, 22, 4, tzinfo=UTC), "Sun 22 Nov 04:00")
    [page] = bodies(Outgoing(Reply("Next", (Card("Las Vegas", table_of([("Race", start)])),))))
    assert page["embeds"][0]["description"] == "**Race** · <t:1795320000:F> (<t:1795320000:R>)"


def test_button_that_repeats_or_cannot_be_encoded_is_left_out():
    huge = Button("Huge", ToolCall("count_laps", {"drivers": "x" * 90}))
    card = replace(CARD, buttons=(huge, *CARD.buttons))
    [page] = render(Outgoing(Reply("Lead", (card, card))))
    assert page.buttons == (CARD.buttons,)


def test_thread_is_never_named_after_the_lead():
    assert thread_name(Outgoing(Reply("Verstappen venceu.", language="pt"))) == "Pergunta de F1"
    assert thread_name(Outgoing(REPLY, spoiler="key")) == "F1 question"
    assert len(thread_name(Outgoing(REPLY, heading="x" * 200))) == 100
