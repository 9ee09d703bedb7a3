"""The whole bot, from Discord's gateway to the archive and back."""

from contextlib import asynccontextmanager

from bot.app import assemble
from bot.platforms.discord import create
from bot.platforms.discord.commands import definition, subcommands
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.cards.wording import languages
from tests.bot.harness import serving
from tests.support.discord import BOT, buttons, shown
from tests.support.discord_limits import command_problems


@asynccontextmanager
async def pit_wall(server, core):
    settings = BotSettings(home=core.settings.home, user_questions_per_minute=1000)
    platform = create(settings, server.environment, core.toolbox.commands(), None)
    async with (
        open_store(settings) as store,
        serving(assemble(settings, core, store, [platform]), platform) as bot,
    ):
        await server.until(lambda: platform.ready and server.commands)
        yield
        await bot.drain()


async def run(server, channel, subcommand, **options):
    return await server.response(await server.slash(channel, subcommand, **options))


def has(message, *words):
    return all(word in shown(message) for word in words)


async def test_sao_paulo_2024_in_one_thread_across_a_restart(server, channel, real_core):
    async with pit_wall(server, real_core):
        race = await run(server, channel, "ask", question="Who won the 2024 São Paulo Grand Prix?")
    assert has(race, "Verstappen", "17th", "69", "26", "25", "1:20.472", "67", "Jolpica")
    [thread] = server.threads(channel)
    assert thread["name"].startswith("2024 São Paulo") and "Verstappen" not in thread["name"]

    async with pit_wall(server, real_core):
        await server.say(thread["id"], "compare Verstappen and Norris in the final stint")
        await server.say(thread["id"], "standings after round 21 of 2024", user="701")
        pace, standings = await server.answers(thread["id"], 2)
        qualifying = await server.response(await server.press(race, "Qualifying"))

    assert has(standings, "393", "331")
    assert has(pace, "1:22.271", "1:23.361", "36", "28 and 32")
    assert pace["attachments"][0]["description"]
    assert has(qualifying, "Norris", "1:23.405", f"<#{thread['id']}>")
    assert len(server.posts(thread["id"])) == len(server.history[channel]) == 2


async def test_which_season_is_answered_by_a_button(server, channel, real_core):
    async with pit_wall(server, real_core):
        question = await server.say(channel, f"<@{BOT}> who won Monaco?")
        [which] = await server.answers(question["id"])
        assert [button["label"] for button in buttons(which)] == ["2026", "2025", "2024"]
        assert has(await server.response(await server.press(which, "2024")), "Leclerc")


async def test_every_tool_answers_as_a_subcommand_in_one_message(server, channel, official_core):
    brazil = {"season": 2024, "race": "Brazil"}
    cases = {
        "results": (brazil, "Ocon"),
        "qualifying": (brazil, "Tsunoda"),
        "tyres": (brazil, "intermediates"),
        "control": (brazil, "Bearman"),
        "standings": ({"season": 2024, "after_round": 21}, "393"),
        "constructors": ({"season": 2024}, "666"),
        "pace": (brazil | {"drivers": "Max, Lando"}, "1:22.271"),
        "stops": (brazil | {"drivers": "Norris"}, "28"),
        "next": ({}, "<t:"),
        "records": ({"stat": "poles", "driver": "Michael Schumacher"}, "68"),
        "h2h": ({"season": 2024, "drivers": "Norris, Piastri"}, "374"),
        "title": ({"season": 2024}, "Las Vegas"),
        "stat": ({"measure": "podiums", "by": "driver, season"}, "Verstappen in 2023"),
        "profile": ({"circuit": "Interlagos"}, "4.309"),
        "laps": (brazil, "Russell"),
        "practice": (brazil | {"session": "fp1"}, "Norris"),
        "rule": ({"term": "undercut"}, "glossary"),
    }
    assert cases.keys() == official_core.toolbox.commands().keys()
    async with pit_wall(server, official_core):
        for subcommand, (options, expected) in cases.items():
            answer = await run(server, channel, subcommand, **options)
            assert expected in shown(answer) and answer["embeds"], shown(answer)
        assert await server.complete(channel, "pace", "drivers", drivers="Max, norr") == [
            "Max, Lando Norris"
        ]
        assert await server.complete(channel, "stat", "measure", measure="grand") == ["grand_slams"]
        assert await server.complete(channel, "profile", "driver", driver="hamilt")
        assert await server.complete(channel, "rule", "term", term="underc")
    assert len(server.history[channel]) == len(cases)


async def test_a_leads_time_is_a_timestamp(server, channel, invented_core):
    async with pit_wall(server, invented_core):
        question = await server.say(channel, f"<@{BOT}> when is the next race?")
        [answer] = await server.answers(question["id"])
    assert " is on <t:" in answer["content"] and "UTC" not in answer["content"]


async def test_subcommand_needs_no_options_and_speaks_the_users_language(
    server, channel, invented_core
):
    async with pit_wall(server, invented_core):
        answer = await run(server, channel, "results", locale="pt-BR")
        forgotten = await run(server, channel, "forget", locale="pt-BR")
    assert has(answer, "venceu", "Piloto") and "Apaguei" in forgotten["content"]


async def test_command_is_translated_throughout(invented_core):
    def parts(part):
        return [part, *(inner for one in part.get("options", ()) for inner in parts(one))]

    command = definition(subcommands(invented_core.toolbox.commands()))
    locales = {"en": [], "pt": ["pt-BR"], "es": ["es-ES", "es-419"]}
    wanted = {locale for language in languages() for locale in locales[language]}
    assert command_problems(command) == []
    assert [
        one["name"] for one in parts(command) if one["description_localizations"].keys() != wanted
    ] == []
