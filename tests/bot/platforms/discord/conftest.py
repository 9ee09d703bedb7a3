from contextlib import AsyncExitStack

import pytest

from bot.platforms.discord import create
from bot.settings import BotSettings
from tests.support.discord import LoopbackDiscord
from tests.support.discord_samples import TOOLS
from tests.support.echo_desk import EchoDesk


@pytest.fixture
async def server():
    async with LoopbackDiscord() as server:
        yield server
        assert server.violations == []


@pytest.fixture
def channel(server):
    return server.add_channel()


@pytest.fixture
async def start(server):
    """Start the real adapter against the loopback Discord, and return its desk."""
    async with AsyncExitStack() as stack:

        async def start(wait=True, **variables):
            platform = create(BotSettings.load({}), server.environment | variables, TOOLS, None)
            desk = EchoDesk(platform)
            stack.push_async_callback(platform.close)
            await platform.start(desk)
            if wait:
                await server.until(lambda: platform.ready and server.commands)
            return desk

        yield start


@pytest.fixture
async def desk(channel, start):
    return await start()
