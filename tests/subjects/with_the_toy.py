"""Run by `test_new_subject.py`, in a product that has the subject in `tyre_sets/`."""

from contextlib import asynccontextmanager

from aiohttp import web

from bot.app import PLATFORMS, assemble
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.archive.invented import INVENTED_NOW
from pitwall.core import open_core
from pitwall.settings import Settings
from pitwall.turns import Question
from tests.bot.harness import serving
from tests.support.clock import ManualClock
from tests.support.discord import LoopbackDiscord, shown
from tests.support.gemini import GeminiServer, look_up
from tests.support.platform import eventually
from tests.support.slack import LoopbackSlack
from tests.support.tools import thread

OKANDI = "Juno Okandi used 3 sets of tyres in the 2099 Lunarian Grand Prix."


@asynccontextmanager
async def chats(core):
    settings = BotSettings(home=core.settings.home)
    async with (
        LoopbackSlack() as slack,
        LoopbackDiscord() as discord,
        open_store(settings) as store,
    ):
        environment, tools = slack.environment() | discord.environment, core.toolbox.commands()
        platforms = [make(settings, environment, tools, web.Application()) for make in PLATFORMS]
        service = assemble(settings, core, store, platforms)
        async with serving(service, None) as bot:
            await eventually(lambda: all(service.checks().values()) and discord.commands)
            yield slack, discord
            await bot.drain()


async def test_plain_questions_and_follow_ups(invented_core):
    async def lead(*messages):
        return (await thread(invented_core, *messages)).reply.lead

    asked = "how many sets did okandi use in the last race"
    assert await lead(asked) == OKANDI
    assert "usou 3 jogos" in await lead("quantos jogos o okandi usou na última corrida")
    assert (await lead(asked, "and maravel?")).startswith("Teo Maravel used")
    assert (await lead(asked, "where did he start")).startswith("Juno Okandi started the 2099 Lun")
    assert "Valdorian" in await lead("who won valdoria 2099", "how many sets did he use")


async def test_the_models_tool(invented_home):
    rule = look_up("count_tyre_sets", "Here it is.", season=2099, round=5, whose="okandi")
    with GeminiServer(rule=rule) as gemini:
        variables = {"PITWALL_HOME": str(invented_home), "PITWALL_OFFLINE": "1"}
        settings = Settings.load(gemini.environment | variables)
        async with open_core(settings, ManualClock(INVENTED_NOW)) as core:
            answer = await core.engineer.answer(Question("so how much rubber did juno burn?"))
            followed = await core.engineer.answer(Question("and maravel?"), [answer.turn])
    first, second = gemini.requests
    assert "count_tyre_sets" in str(first.body["tools"])
    assert answer.reply.lead == OKANDI
    assert second.results[0]["sets"] == 3
    assert followed.reply.lead.startswith("Teo Maravel used")


async def test_a_slack_command_and_its_help(invented_core):
    async with chats(invented_core) as (slack, _):
        await slack.slash("sets whose:okandi")
        assert (await slack.post_number(1)).text.startswith(OKANDI)
        await slack.slash("help")
        assert "/f1 sets – How many sets of tyres" in (await slack.post_number(2)).shown


async def test_a_discord_command_its_autocomplete_and_its_help(invented_core):
    async with chats(invented_core) as (_, discord):
        channel = discord.add_channel()
        answer = await discord.response(await discord.slash(channel, "sets", whose="okandi"))
        offered = await discord.complete(channel, "sets", "whose", whose="oka")
        listed = await discord.response(await discord.slash(channel, "help"))
    assert OKANDI in shown(answer)
    assert offered == ["Juno Okandi"]
    assert "how many sets did Okandi use" in shown(listed)
