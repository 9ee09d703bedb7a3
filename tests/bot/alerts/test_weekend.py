"""A sprint weekend through the whole bot: slack-bolt, discord.py and the Jolpica client."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest
from aiohttp import web

from bot.app import PLATFORMS, assemble
from bot.settings import BotSettings
from bot.store import open_store
from pitwall import core as wiring
from pitwall.core import open_core
from tests.bot.alerts.paddock import ROUND, SEASON, settle
from tests.bot.harness import serving
from tests.support.discord import LoopbackDiscord, in_the_open, shown
from tests.support.platform import eventually
from tests.support.slack import ADMIN, DM, FAN, LoopbackSlack


@dataclass
class Chats:
    world: object
    slack: LoopbackSlack
    discord: LoopbackDiscord

    @asynccontextmanager
    async def bot(self):
        world, environment = self.world, self.slack.environment() | self.discord.environment
        settings = BotSettings(home=world.home)
        async with open_store(settings) as store, open_core(settings, world.clock) as core:
            http, commands = web.Application(), core.toolbox.commands()
            platforms = [create(settings, environment, commands, http) for create in PLATFORMS]
            service = assemble(settings, core, store, platforms)
            async with serving(service, None) as bot:
                await eventually(lambda: all(service.checks().values()) and self.discord.commands)

                async def catch_up():
                    await core.keeper.tick()
                    await settle(store, world.clock, [service.alerts])

                yield catch_up
                await catch_up()
                await bot.drain()
        await self.slack.until(lambda: not self.slack.sockets)

    async def command_slack(self, text, **where):
        count = len(self.slack.posts)
        await self.slack.slash(text, **where)
        return (await self.slack.post_number(count + 1)).shown

    async def command_discord(self, channel, name, **options):
        return shown(
            await self.discord.response(await self.discord.slash(channel, name, **options))
        )

    def in_slack(self, channel):
        posts = self.slack.posts
        return [post for post in posts if post.channel == channel and not post.only_for]

    def in_discord(self, channel):
        return [post for post in self.discord.posts(channel) if "webhook_id" not in post]


@pytest.fixture
async def chats(world, monkeypatch):
    # The real client, whose pauses between requests move the clock in place of taking time.
    monkeypatch.setattr(wiring, "open_archive", lambda *_: world.jolpica.archive(world.home))
    async with LoopbackSlack() as slack, LoopbackDiscord() as discord:
        yield Chats(world, slack, discord)
        assert discord.violations == []


def in_order(texts, *expected):
    return len(texts) == len(expected) and all(map(str.__contains__, texts, expected))


async def test_every_channel_gets_each_message_of_a_sprint_weekend_once(chats, world):
    slack, discord, jolpica = chats.slack, chats.discord, world.jolpica
    fans, taping, dm = discord.add_channel(), discord.add_channel(), discord.add_dm()
    doomed = discord.add_channel()
    winner, runner_up = world.finishers()[:2]

    async with chats.bot():
        assert "only an admin" in await chats.command_slack("subscribe race")
        assert "only an admin" in await chats.command_discord(fans, "subscribe")
        await chats.command_slack("subscribe sprint race 45 ping <!subteam^S1|@fans>", user=ADMIN)
        await chats.command_slack("subscribe race 45 spoilers 48", channel="C2", user=ADMIN)
        await chats.command_slack("subscribe corrida 45 idioma pt", channel=DM)
        await chats.command_slack("subscribe race", channel="C3", user=ADMIN)
        for channel, options in {
            fans: {"sessions": "sprint, race", "ping": "77"},
            taping: {"sessions": "race", "spoilers": 48},
            doomed: {"sessions": "race"},
        }.items():
            await chats.command_discord(channel, "subscribe", manager=True, minutes=45, **options)
        await chats.command_discord(dm, "subscribe", sessions="race", minutes=45, locale="pt-BR")
        await discord.delete_channel(doomed)

    # Saturday: the sprint's reminder came due while the bot was down, and meets a 429.
    slack.deleted.add("C3")
    slack.fail("chat.postMessage", "ratelimited", channel="C1")
    discord.rate_limit()
    world.before("sprint", minutes=20)
    async with chats.bot() as catch_up:
        await catch_up()
        assert ("chat.postMessage", "ratelimited") in slack.refusals

        async def after_the_pause():
            world.clock.advance(seconds=1)
            await catch_up()
            return chats.in_slack("C1")

        await eventually(after_the_pause)
        jolpica.publish(SEASON, ROUND, "sprint")
        world.after("sprint", minutes=10)
        await catch_up()

        # Sunday: the race is put back two hours once everyone has been reminded.
        world.before("race", minutes=45)
        await catch_up()
        planned = int(world.session("race").start.timestamp())
    jolpica.move(SEASON, ROUND, "race", hours=2)
    world.clock.advance(minutes=31)
    async with chats.bot() as catch_up:
        await catch_up()
        world.before("race", minutes=45)
        await catch_up()
        world.after("race", hours=1)
        await catch_up()

        # Monday: the result at last, without laps.
        jolpica.publish(SEASON, ROUND, "race", "drivers", "constructors", "qualifying")
        world.after("race", hours=18)

    # The laps come, and the stewards disqualify the winner.
    jolpica.publish(SEASON, ROUND)
    world.disqualify_the_winner()
    world.after("race", hours=30)
    async with chats.bot():
        pass

    async with chats.bot():
        slack_posts, slack_hidden = chats.in_slack("C1"), chats.in_slack("C2")
        debrief, correction = slack_posts[-2:]
        thread = chats.in_discord(fans)[-1]["id"]
        await slack.say(f"and {runner_up.family_name}?", thread=debrief.ts)
        await discord.say(thread, "who got pole?")
        await slack.click(slack_hidden[3], "Show only to me")
        assert f"{runner_up.name} won" in (await slack.answer_in(debrief.ts, 2)).text
        discord_correction, pole = await discord.answers(thread, 2)
        revealed = await slack.until(
            lambda: [p for p in slack.posts if "won" in p.text and p.only_for]
        )

    reminders = "Race starts in 45 minutes", "New start time", "Race starts in 45 minutes"
    weekend = "Sprint starts in", "Grand Prix sprint for", *reminders, f"{winner.name} won"
    fixed = f"{winner.name} is disqualified"
    assert in_order([post.text for post in slack_posts], *weekend, fixed)
    assert in_order([*map(shown, chats.in_discord(fans))], *weekend)
    assert correction.thread == debrief.ts and fixed in shown(discord_correction)
    assert "pole for the 2099 Calmeran" in shown(pole)

    portuguese = "começa em", "Novo horário", "começa em", "venceu", "desclassificado"
    assert in_order([post.text for post in chats.in_slack(DM)], *portuguese)
    assert in_order([*map(shown, chats.in_discord(dm))], *portuguese)

    discord_reminders = chats.in_discord(fans)[2:5]
    assert f"<!date^{planned}^" in slack_posts[2].shown
    assert f"<!date^{planned + 7200}^" in slack_posts[3].shown
    assert f"<t:{planned + 7200}:" in shown(discord_reminders[1])
    pinged = [True, False, True, True, True, False]
    assert ["<!subteam^S1>" in post.text for post in slack_posts] == [*pinged, False]
    assert [post["mention_roles"] == ["77"] for post in chats.in_discord(fans)] == pinged

    assert sorted(upload.channel for upload in slack.uploads) == ["C1", DM]
    assert chats.in_discord(fans)[-1]["attachments"]

    [hidden_thread] = discord.threads(taping)
    discord_hidden = [*chats.in_discord(taping), *chats.in_discord(hidden_thread["id"])]
    for texts in [post.shown for post in slack_hidden], [*map(in_the_open, discord_hidden)]:
        assert in_order(texts, *reminders, "debrief", "update")
        assert winner.family_name not in " ".join([*texts, hidden_thread["name"]])
    assert winner.name in shown(discord_hidden[3])
    assert [(post.only_for, winner.name in post.text) for post in revealed] == [(FAN, True)]

    assert discord.repeats == 0
    assert [error for _, error in slack.refusals].count("channel_not_found") == 1
    assert not any(doomed in path and "messages" in path for _, path, _ in discord.requests)
