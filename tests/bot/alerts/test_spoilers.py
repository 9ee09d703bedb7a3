import pytest

from pitwall.cards.reply import Reply
from pitwall.errors import SourceUnavailable
from pitwall.turns import Question
from tests.bot.alerts.paddock import ROUND, SEASON
from tests.bot.harness import on_both_databases

RESULT = Reply("Somebody won.", rests_on=(SEASON, ROUND))


async def is_hidden(paddock, reply=RESULT, **where):
    return (await paddock.channels.outgoing(paddock.chat.place(**where), reply)).spoiler is not None


async def test_the_window_runs_from_a_sessions_start_to_its_hours_after_the_end(paddock):
    paddock.after("race", minutes=1)
    assert not await is_hidden(paddock)
    await paddock.command("settings spoilers 2")
    assert await is_hidden(paddock) and await is_hidden(paddock, thread="t1")
    assert not await is_hidden(paddock, channel="other")
    for kind in "sprint", "qualifying", "race":
        paddock.before(kind, minutes=1)
        assert not await is_hidden(paddock)
        paddock.before(kind, minutes=0)
        assert await is_hidden(paddock)
        paddock.after(kind, minutes=119)
        assert await is_hidden(paddock)
        paddock.after(kind, minutes=120)
        assert not await is_hidden(paddock)


@pytest.mark.parametrize(
    ("question", "hidden"),
    [
        ("who won the last race?", True),
        ("driver standings", True),
        ("who can still win the title?", True),
        ("who has the most wins?", True),
        ("who won round 2?", False),
        ("when is the next race?", False),
    ],
)
async def test_history_and_schedules_stay_open(paddock, question, hidden):
    await paddock.command("settings spoilers 12")
    paddock.after("race", hours=1)
    paddock.publish()
    answer = await paddock.core.engineer.answer(Question(question))
    assert answer.reply.cards and await is_hidden(paddock, answer.reply) == hidden


async def test_in_doubt_a_reply_is_hidden(paddock, monkeypatch):
    async def away(season):
        raise SourceUnavailable("down")

    await paddock.command("settings spoilers 1")
    assert await is_hidden(paddock, Reply("A round that is not listed.", rests_on=(SEASON, 30)))
    monkeypatch.setattr(paddock.core.data, "calendar", away)
    assert await is_hidden(paddock)
    assert not await is_hidden(paddock, Reply("Long ago.", rests_on=(SEASON - 1, 1)))


@on_both_databases
async def test_a_hidden_reply_outlives_a_restart_and_stays_in_its_workspace(paddock):
    await paddock.command("subscribe race spoilers 12")
    paddock.after("race", hours=1)
    paddock.publish()
    [debrief] = await paddock.news()
    paddock.disqualify_the_winner()
    paddock.publish()
    [correction] = await paddock.news()
    await paddock.stop()
    await paddock.start()

    for sent, word in (debrief, "debrief"), (correction, "update"):
        key = sent.outgoing.spoiler
        assert sent.outgoing.heading == f"2099 Calmeran Grand Prix: {word}"
        assert await paddock.channels.reveal(sent.place, key) == sent.outgoing.reply
        assert await paddock.channels.reveal(paddock.chat.place(workspace="rivals"), key) is None
    assert await paddock.channels.reveal(sent.place, "no\0key") is None
    paddock.clock.advance(days=15)
    assert await paddock.channels.reveal(sent.place, key) is None
