"""The whole bot on both real chat libraries."""

from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from bot.app import PLATFORMS, assemble
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.core import open_core
from tests.bot.harness import serving
from tests.support.discord import LoopbackDiscord
from tests.support.platform import eventually
from tests.support.slack import LoopbackSlack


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
