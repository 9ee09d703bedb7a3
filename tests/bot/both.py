from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from bot.alerts import dispatcher
from bot.app import PLATFORMS, assemble
from bot.live import broadcaster
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.archive.track import live
from pitwall.core import open_core
from tests.bot.harness import serving
from tests.support.discord import LoopbackDiscord
from tests.support.platform import eventually
from tests.support.slack import LoopbackSlack


@pytest.fixture(autouse=True)
def _quickly(monkeypatch, no_charts):
    for name, seconds in {"TICK_SECONDS": 0.02, "CLAIM_SECONDS": 0.1, "CHANNEL_SECONDS": 0}.items():
        monkeypatch.setattr(broadcaster, name, seconds)
    monkeypatch.setattr(broadcaster, "EDITS_A_MINUTE", {})
    monkeypatch.setattr(dispatcher, "PACES", {})
    monkeypatch.setattr(dispatcher, "OTHER_PACE", dispatcher.Pace(1000))
    monkeypatch.setattr(live, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(live, "RETRY_SECONDS", (0.02,) * 6)


@pytest.fixture
async def slack():
    async with LoopbackSlack() as server:
        yield server


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
async def start(slack, discord, database_url):
    """Return a function that starts one more replica, on both real chat libraries."""
    async with AsyncExitStack() as stack:

        async def start(clock, **options):
            settings = BotSettings(database_url=database_url, **options)
            store = await stack.enter_async_context(open_store(settings))
            core = await stack.enter_async_context(open_core(settings, clock))
            environment, tools = slack.environment() | discord.environment, core.toolbox.commands()
            platforms = [
                make(settings, environment, tools, web.Application()) for make in PLATFORMS
            ]
            service = assemble(settings, core, store, platforms, lease_seconds=1)
            bot = await stack.enter_async_context(serving(service, None))
            await eventually(lambda: all(service.checks().values()) and discord.commands)
            return bot

        yield start
