"""The tools' commands in Slack, through the whole bot, on the invented season."""

import pytest
from aiohttp import web

from bot.app import assemble
from bot.platforms.slack import create
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import wording
from tests.bot.harness import serving
from tests.support.slack import ADMIN, DM


@pytest.fixture
async def reply(slack, invented_core):
    """Return a function that awaits what a user does, and gives the post that answers it."""
    settings = BotSettings(home=invented_core.settings.home, user_questions_per_minute=1000)
    tools = invented_core.toolbox.commands()
    platform = create(settings, slack.environment(), tools, web.Application())

    async def reply(doing):
        count = len(slack.posts)
        await doing
        return await slack.post_number(count + 1)

    async with (
        open_store(settings) as store,
        serving(assemble(settings, invented_core, store, [platform]), platform) as bot,
    ):
        yield reply
        await bot.drain()


@pytest.fixture
def lead(invented_core):
    async def lead(command, language="en", **args):
        toolbox = invented_core.toolbox
        run = await toolbox.run(ToolCall(toolbox.commands()[command]["name"], args))
        return toolbox.lead(run, wording(language))

    return lead


async def test_a_command_works_after_a_slash_a_mention_or_in_a_dm(slack, reply, lead):
    typed = "results race:port sable drivers:okandi, dravik season:2099"
    expected = await lead("results", season=2099, round=1, drivers="okandi,dravik")

    first = await reply(slack.slash(typed))
    assert f"fan asked: {typed}" in first.shown
    others = [
        await reply(slack.mention(typed, thread=first.ts)),
        await reply(slack.mention(f"/f1 {typed}")),
        await reply(slack.say(typed, thread=first.ts)),
        await reply(slack.say(typed, channel=DM)),
        await reply(slack.slash(typed.replace(":", ": "))),
    ]
    assert {post.text for post in [first, *others]} == {expected}


async def test_a_plain_question_that_starts_like_a_command_stays_one(slack, reply, lead):
    second_round = await lead("results", season=2099, round=2)
    for text in "norhaven 2099", "race: norhaven 2099", "race:norhaven 2099":
        answer = await reply(slack.slash(f"results {text}"))
        assert answer.text == second_round, text

    follow_up = await reply(slack.mention("qualifying", thread=answer.ts))
    command = await reply(slack.mention("/f1 qualifying", thread=answer.ts))
    assert follow_up.text == await lead("qualifying", season=2099, round=2)
    assert command.text == await lead("qualifying", season=2099, round=5)
    for text in "next race", "next race: when is it?", "ask question:when is the next race":
        assert "Ostravel" in (await reply(slack.slash(text))).text, text


async def test_a_mistake_is_named_with_the_options_in_the_channels_language(slack, reply):
    wrong = await reply(slack.slash("stops colour:red"))
    assert "no option “colour”" in wrong.text and "season, race" in wrong.text
    assert "a value for drivers" in (await reply(slack.mention("h2h"))).text
    assert "1950" in (await reply(slack.slash("standings season:1066"))).text

    await reply(slack.slash("settings language pt", user=ADMIN))
    assert "número inteiro" in (await reply(slack.slash("stops season:soon"))).text


async def test_help_shows_every_command_and_explains_one(slack, reply, invented_core):
    shown = (await reply(slack.slash("help"))).shown
    assert [name for name in invented_core.toolbox.commands() if f"/f1 {name} " not in shown] == []
    about = await reply(slack.slash("help records"))
    assert about.only_for and "stat – What to count (required): wins, podiums" in about.shown


async def test_why_it_cannot_post_is_said_in_the_channels_language(slack, reply):
    slack.outside.add("C2")
    await reply(slack.slash("settings language pt", channel="C2", user=ADMIN))
    refusal = await reply(slack.slash("subscribe", channel="C2", user=ADMIN))
    assert "Adicione-o com /invite" in refusal.text
