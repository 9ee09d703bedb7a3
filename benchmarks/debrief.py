"""One debrief to 1,000 channels, through both real client libraries to loopback servers.

The servers enforce the platforms' rate limits. Half the channels speak Portuguese. Questions are
asked before and during the sending, to show what it costs an answer.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch

from aiohttp import web
from sqlalchemy import Connection

from benchmarks.scene import NO_QUOTAS, PLAIN, fill_archive
from bot.alerts import debrief_view
from bot.app import PLATFORMS, assemble
from bot.chat import Place
from bot.settings import BotSettings
from bot.store import channels, open_store
from bot.store.channels import Channel
from pitwall.core import open_core
from tests.bot.harness import serving
from tests.support.clock import ManualClock
from tests.support.discord import BOT, LoopbackDiscord
from tests.support.platform import eventually
from tests.support.slack import TEAM, LoopbackSlack

LANGUAGES = ("en", "pt")
CHANNELS_A_SERVER = 10
QUESTIONS, QUESTION_GAP = 8, 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--discord", type=int, default=900, help="channels")
    parser.add_argument("--slack", type=int, default=100, help="channels, in one workspace")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        environment = fill_archive(Path(home)) | NO_QUOTAS
        asyncio.run(measure(environment, options.discord, options.slack))


async def measure(environment: dict[str, str], in_discord: int, in_slack: int) -> None:
    async with (
        LoopbackSlack(rate_limits=True) as slack,
        LoopbackDiscord(rate_limits=True) as discord,
    ):
        places = [Place("slack", TEAM, f"C9{number}") for number in range(in_slack)]
        for number in range(in_discord):
            if number % CHANNELS_A_SERVER == 0:
                guild = discord.add_guild()
            places.append(Place("discord", guild, discord.add_channel(guild)))
        lobby = discord.add_channel()

        def received() -> Counter[str]:
            found = Counter(post.channel for post in slack.posts if post.channel.startswith("C9"))
            return found + Counter({p.channel: len(discord.history[p.channel]) for p in places})

        def finished(platform: str) -> bool:
            if platform == "slack":
                return len(slack.uploads) >= in_slack
            return all(
                (posts := discord.history[place.channel]) and posts[0]["id"] in discord.channels
                for place in reversed(places[in_slack:])
            )

        environment |= slack.environment() | discord.environment
        settings = BotSettings.load(environment)
        clock = ManualClock(settings.now)
        async with open_store(settings) as store, open_core(settings, clock) as core:
            race = (await core.lookup.race(clock.now().year, None, "last")).race
            http, commands = web.Application(), core.toolbox.commands()
            created = [create(settings, environment, commands, http) for create in PLATFORMS]
            service = assemble(settings, core, store, [*filter(None, created)])
            clock.set(race.end - timedelta(hours=1))
            await store.transact(lambda connection: subscribe(connection, places))

            async with serving(service, None) as bot:
                await eventually(lambda: all(service.checks().values()))
                quiet = await answer_times(slack, discord, lobby)
                with patch.object(debrief_view, "debrief", wraps=debrief_view.debrief) as written:
                    clock.set(race.end + timedelta(minutes=30))
                    limit = 120 + in_slack * 2 + in_discord / 5
                    busy, *seconds = await asyncio.gather(
                        answer_times(slack, discord, lobby, lambda: bool(received())),
                        time_until(lambda: finished("discord"), limit),
                        time_until(lambda: finished("slack"), limit),
                    )
                await bot.drain()

    once = sum(count == 1 for count in received().values())
    refused = discord.rate_limited + sum(error == "ratelimited" for _, error in slack.refusals)
    print(f"Channels with exactly one debrief: {once} (target {len(places)})")
    print(f"Times written: {written.call_count} (target {len(LANGUAGES)}, once a language)")
    print(f"429s: {refused}, other limits broken: {len(discord.violations)} (target 0)")
    print(f"Discord, {in_discord} messages with chart and thread: {seconds[0]:.0f} s")
    print(f"Slack, {in_slack} messages with chart: {seconds[1]:.0f} s")
    for platform in quiet:
        before, during = quiet[platform], busy[platform]
        print(
            f"Median answer in {platform} meanwhile: {during * 1000:.0f} ms, "
            f"{during / before:.1f} times the {before * 1000:.0f} ms before"
        )


def subscribe(connection: Connection, places: Sequence[Place]) -> None:
    for number, place in enumerate(places):
        language = LANGUAGES[number % len(LANGUAGES)]
        channels.save(connection, Channel(place, debrief=True, language=language, subscribed=1))


async def time_until(condition: Callable[[], bool], limit: float) -> float:
    started = time.monotonic()
    async with asyncio.timeout(limit):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    return time.monotonic() - started


async def answer_times(
    slack: Any, discord: Any, lobby: str, once: Callable[[], bool] = lambda: True
) -> dict[str, float]:
    await time_until(once, 60)
    times: dict[str, list[float]] = {"Slack": [], "Discord": []}
    for _ in range(QUESTIONS):
        started = time.monotonic()
        await slack.answer_in((await slack.mention(PLAIN)).ts)
        between = time.monotonic()
        await discord.answers((await discord.say(lobby, f"<@{BOT}> {PLAIN}"))["id"])
        times["Slack"].append(between - started)
        times["Discord"].append(time.monotonic() - between)
        await asyncio.sleep(QUESTION_GAP)
    return {platform: statistics.median(each) for platform, each in times.items()}


if __name__ == "__main__":
    main()
