"""Many channels on both platforms, behind loopback servers that enforce the rate limits."""

import argparse
import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from sqlalchemy import Connection

from benchmarks.scene import PLAIN
from bot.app import PLATFORMS, assemble
from bot.chat import Place
from bot.service import Service
from bot.settings import BotSettings
from bot.store import Store, channels
from pitwall.core import Core
from tests.support.discord import BOT, LoopbackDiscord
from tests.support.slack import TEAM, LoopbackSlack

LANGUAGES = ("en", "pt")
CHANNELS_A_SERVER = 10
QUESTIONS, QUESTION_GAP = 8, 1.5


def read_sizes(description: str | None) -> tuple[int, int]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--discord", type=int, default=900, help="channels")
    parser.add_argument("--slack", type=int, default=100, help="channels, in one workspace")
    options = parser.parse_args()
    return options.discord, options.slack


@asynccontextmanager
async def crowd(in_discord: int, in_slack: int) -> AsyncIterator[tuple[Any, Any, list[Place]]]:
    """Give Slack, Discord and the channels, with Slack's first."""
    async with (
        LoopbackSlack(rate_limits=True) as slack,
        LoopbackDiscord(rate_limits=True) as discord,
    ):
        places = [Place("slack", TEAM, f"C9{number}") for number in range(in_slack)]
        for number in range(in_discord):
            if number % CHANNELS_A_SERVER == 0:
                guild = discord.add_guild()
            places.append(Place("discord", guild, discord.add_channel(guild)))
        yield slack, discord, places


def on_both_platforms(
    settings: BotSettings, environment: Mapping[str, str], core: Core, store: Store
) -> Service:
    http, commands = web.Application(), core.toolbox.commands()
    created = [create(settings, environment, commands, http) for create in PLATFORMS]
    return assemble(settings, core, store, [*filter(None, created)])


async def subscribe(store: Store, places: Sequence[Place], **to: Any) -> None:
    def save(connection: Connection) -> None:
        for number, place in enumerate(places):
            language = LANGUAGES[number % len(LANGUAGES)]
            channel = channels.Channel(place, language=language, subscribed=1, **to)
            channels.save(connection, channel)

    await store.transact(save)


def count_429s(slack: Any, discord: Any) -> int:
    return int(discord.rate_limited + sum(error == "ratelimited" for _, error in slack.refusals))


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
