"""Faults at random in both platforms, while questions, commands and alerts flow."""

import random
from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.alerts import dispatcher
from bot.store.schema import outbox
from tests.bot.harness import on_both_databases
from tests.support import invented_timing as timing
from tests.support.discord import BOT, NEVER, shown
from tests.support.platform import eventually
from tests.support.slack import ADMIN

CHANNELS, ROUNDS, QUESTION = 3, 24, "who won the last race"


def in_slack(dice, slack):
    """A private message cannot be looked for, so none is taken and then refused."""
    method = dice.choice(["chat.postMessage"] * 3 + ["conversations.replies", "users.info"])
    method = dice.choice([method, method, "response_url", "conversations.history", "*"])
    error, status = dice.choice([("internal_error", 200), ("down", 503), ("ratelimited", 429)])
    taken = method == "chat.postMessage" and status != 429 and dice.random() < 0.7
    slack.fail(
        method, error, status=status, times=dice.randint(1, 3), retry_after=0.05, taken=taken
    )


def in_discord(dice, discord):
    method, path = dice.choice(
        [("POST", "/messages$"), ("PATCH", "@original"), ("POST", "/threads")]
    )
    if (status := dice.choice([NEVER, 503, 503, 429])) == 429:
        discord.rate_limit(method, path)
    else:
        discord.fail(method, path, status, after=dice.random() < 0.5)


def unsent(connection):
    return connection.scalar(select(outbox.c.id).where(outbox.c.sent.is_(None)))


@on_both_databases
@pytest.mark.usefixtures("no_charts")
async def test_nothing_is_lost_and_nothing_doubled(
    restart, slack, discord, clock, database_url, monkeypatch
):
    dice = random.Random(bool(database_url))
    monkeypatch.setattr(dispatcher, "POLL_SECONDS", 0.05)
    start = timing.weekend(6).session("qualifying").start
    clock.set(start - timedelta(hours=3))
    here = [f"C{number}" for number in range(CHANNELS)]
    there = [discord.add_channel() for _ in here]
    bots = [await restart(user_questions_per_minute=99) for _ in range(1 + bool(database_url))]
    await slack.connected(len(bots))
    await discord.connected(len(bots))

    mentions, interactions, slashes, told = [], [], Counter(), Counter()
    for turn in range(ROUNDS):
        in_slack(dice, slack)
        in_discord(dice, discord)
        one, other = here[turn % CHANNELS], there[turn % CHANNELS]
        if turn < CHANNELS or dice.random() < 0.25:
            await slack.slash("subscribe qualifying 120", channel=one, user=ADMIN)
            told[one] += 1
            asked = discord.slash(other, "subscribe", manager=True, minutes=120)
            interactions.append(await asked)
        elif dice.random() < 0.3:
            await slack.slash(QUESTION, channel=one)
            slashes[one] += 1
            interactions.append(await discord.slash(other, "ask", question=QUESTION))
        else:
            asked = await discord.say(other, f"<@{BOT}> {QUESTION}")
            mentions.append((await slack.mention(QUESTION, channel=one), asked, other))
        if turn == ROUNDS // 2:
            for interaction in interactions:
                await discord.response(interaction)
            await bots[0].settled()
            slack.fail("chat.postMessage", "internal_error", times=2, taken=True)
            clock.set(start - timedelta(minutes=100))

    def reminders():
        texts = [(post.channel, post.text) for post in slack.posts]
        texts += [(one, shown(post)) for one in there for post in discord.posts(one)]
        return Counter(channel for channel, text in texts if " starts in " in text)

    async def all_sent():
        clock.advance(seconds=0.2)
        return len(reminders()) == 2 * CHANNELS and not await bots[0].service.store.transact(unsent)

    for interaction in interactions:
        await discord.response(interaction)
    await eventually(all_sent)
    await bots[0].settled()

    assert reminders() == Counter([*here, *there])
    assert Counter(post.channel for post in slack.posts if post.only_for) == told
    in_the_open = [post for post in slack.posts if not (post.only_for or post.thread)]
    assert Counter(post.channel for post in in_the_open if " won " in post.text) == slashes
    for mention, message, channel in mentions:
        beside = [one for one in discord.posts(channel) if message["id"] in str(one)]
        assert len(slack.posts_in(mention.ts)) == len(discord.posts(message["id"]) + beside) == 1
    answers = sum(
        " won " in shown(post)
        for posts in discord.history.values()
        for post in posts
        if post["author"]["id"] == BOT
    )
    assert answers == len(mentions) + slashes.total() and discord.violations == []
    assert slack.calls_to("conversations.replies") and discord.repeats
