import json
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import Outgoing
from bot.platforms.slack.markup import plain
from bot.platforms.slack.render import render
from pitwall.cards.reply import Button, Card, Column, Moment, Reply, Table, ToolCall
from tests.support.slack_blocks import blocks_error, nodes

COLUMNS = (Column("Pos", numeric=True), Column("Driver"))


def card(rows, name="Driver"):
    table = Table(COLUMNS, tuple((str(row), f"{name} {row}.") for row in range(rows)))
    return Card("A race", table, notes=("A note",), source="Jolpica")


def kinds(message):
    return [block["type"] for block in message.blocks]


def test_a_card_is_a_table_under_the_lead():
    [message] = render(Outgoing(Reply("Verstappen won.", (card(20),))))
    assert message.text == "Verstappen won."
    assert kinds(message) == ["rich_text", "section", "table", "context"]
    assert [column["align"] for column in message.blocks[2]["column_settings"]] == ["right", "left"]


def test_further_tables_are_preformatted_in_the_same_message():
    [message] = render(Outgoing(Reply("Both.", (card(20), card(20, "Team")))))
    assert kinds(message).count("table") == 1
    [fixed] = [n for n in nodes(message.blocks) if n.get("type") == "rich_text_preformatted"]
    assert " 19 Team 19." in fixed["elements"][0]["text"]


@pytest.mark.parametrize("rows", [99, 100, 2000])
def test_a_long_table_keeps_every_row_whole(rows):
    messages = render(Outgoing(Reply("All.", (card(rows),))))
    assert (len(messages) == 1) == (rows <= 100)
    assert not any(blocks_error(message.blocks) for message in messages)
    for form in ([m.blocks for m in messages], [m.plain for m in messages]):
        assert re.findall(r"Driver (\d+)\.", json.dumps(form)) == [*map(str, range(rows))]


def test_a_moment_is_a_date_token_in_mrkdwn():
    start = Moment(datetime(2026, 8, 23, 13, tzinfo=UTC), "Sun 23 Aug 13:00 UTC")
    table = Table((Column("Session"), Column("Start")), (("Race", start),) * 24)
    [message] = render(Outgoing(Reply("Soon.", (Card("Calendar", table),))))

    line = "Race · <!date^1787490000^{date_long_pretty}, {time}|Sun 23 Aug 13:00 UTC>"
    texts = [node["text"] for node in nodes(message.blocks) if node.get("type") == "mrkdwn"]
    assert "\n".join(texts).count(line) == "\n".join(message.plain).count(line) == 24


def test_only_the_chosen_group_is_pinged():
    [message] = render(Outgoing(Reply("Race in 30 minutes."), ping="S1"))
    assert message.text == "<!subteam^S1> Race in 30 minutes."
    assert message.blocks[0]["text"]["text"] == "<!subteam^S1>"
    [message] = render(Outgoing(Reply("Race."), ping="S1><!channel"))
    assert "<" not in json.dumps([message.text, message.blocks])


def test_text_cannot_style_itself():
    [message] = render(Outgoing(Reply("*a*", (Card("T", notes=("*b* _c_ Sao_Paulo",)),))))
    assert message.blocks[0]["elements"][0]["elements"] == [{"type": "text", "text": "*a*"}]
    assert not re.search(r"\*\w|\b_\w", message.blocks[-1]["elements"][0]["text"])
    assert "Sao_Paulo" in message.plain[0]


PIECES = ["<!channel>", "<@U1>", "<https://a.example|b>", "@here", "&", "*", "```", "\n", " ", "é"]
texts = st.lists(
    st.builds(str.__mul__, st.sampled_from(PIECES), st.sampled_from([1, 1, 1, 40, 700])), max_size=3
).map("".join)
buttons = st.lists(st.builds(Button, texts, st.just(ToolCall("tool"))), max_size=3).map(tuple)
cells = texts | st.just(Moment(datetime(2026, 1, 1, tzinfo=UTC), "<!here>"))
tables = st.builds(
    Table,
    st.tuples(st.builds(Column, texts), st.builds(Column, texts, st.booleans())),
    st.lists(st.tuples(texts, cells), max_size=3).map(tuple),
)
cards = st.builds(Card, texts, st.none() | tables, st.tuples(texts), buttons, source=texts)
replies = st.builds(Reply, texts, st.lists(cards, max_size=3).map(tuple), buttons)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.builds(Outgoing, replies, st.none() | st.just("key"), texts), texts)
def test_any_reply_fits_the_limits_and_pings_nobody(outgoing, asked):
    for message in render(outgoing, asked):
        assert blocks_error(message.blocks) is None
        assert all(0 < len(text) <= 4000 for text in [message.text, *message.plain])
        sent = json.dumps([message.text, message.blocks, message.plain])
        assert not re.search(r"<(?!!date\^)[!@h]|@here\b", sent)
        assert all(n["verbatim"] for n in nodes(message.blocks) if n.get("type") == "mrkdwn")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("<@UBOT>, who won?", "who won?"),
        ("who won <@UBOT|pitwall> in *Monaco* :checkered_flag:", "who won in Monaco"),
        ("is <@U2> in <#C1|f1> right?", "is @someone in #f1 right?"),
        ("&lt;@UBOT&gt; &amp;lt; Q&amp;A", "<@UBOT> &lt; Q&A"),
        ("see <http://jolpi.ca|jolpi.ca>", "see jolpi.ca"),
        ("max_verstappen did 1:20:472 in `Sao_Paulo`", "max_verstappen did 1:20:472 in Sao_Paulo"),
    ],
)
def test_markup_is_taken_out_of_a_question(written, words):
    assert plain(written, "UBOT") == words
