import math

import pytest

from tests.support.discord import BOT, NEVER, shown

QUESTION = "who won the last race"


def sends(discord):
    return [path for method, path, _ in discord.requests if path.endswith("/messages")]


@pytest.mark.parametrize("after", [False, True])
async def test_a_request_that_never_returns_is_made_again(bot, discord, after):
    dm = discord.add_dm()
    discord.fail("POST", "/messages$", NEVER, after=after)
    for _ in range(2):
        await discord.say(dm, QUESTION)
    await discord.answers(dm, 2)
    await bot.settled()
    assert (len(discord.posts(dm)), discord.repeats) == (2, after)


@pytest.mark.parametrize("code", [50013, 50007, 50278])
async def test_a_403_is_not_sent_again(bot, discord, code):
    thread = await discord.add_thread(discord.add_channel())
    discord.fail("POST", "/messages$", 403, code, times=math.inf)
    await discord.say(thread, f"<@{BOT}> {QUESTION}")
    await discord.until(lambda: sends(discord))
    await bot.settled()
    assert len(sends(discord)) == 1


async def test_a_commands_reply_outlasts_a_failure(bot, discord):
    discord.fail("PATCH", "@original$", NEVER)
    asked = await discord.slash(discord.add_channel(), "subscribe", manager=True)
    assert "Subscribed" in shown(await discord.response(asked))


async def test_too_many_commands_are_refused_in_private(restart, discord):
    await restart(user_questions_per_minute=1)
    channel = discord.add_channel()
    replies = [
        await discord.response(await discord.slash(channel, "ask", question=QUESTION))
        for _ in range(3)
    ]
    assert [bool(reply["flags"] & 64) for reply in replies] == [False, True, True]
    assert "Box, box" in shown(replies[1]) and "Too many" in shown(replies[2])
