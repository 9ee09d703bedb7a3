from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from bot.chat import Outgoing
from bot.platforms.slack import create
from bot.settings import BotSettings
from pitwall.cards.reply import Reply
from tests.support.slack import LoopbackSlack


class NotingDesk:
    """Notes what it is asked, and answers a question when the test says so."""

    def __init__(self):
        self.platform = None
        self.questions = []
        self.commands = []
        self.news = []
        self.threads = set()
        self.hidden = {}

    async def submit(self, incoming):
        if any(seen.id == incoming.id for seen in self.questions):
            return False
        self.questions.append(incoming)
        self.threads.add(incoming.place)
        return True

    async def knows(self, place):
        return place in self.threads

    async def command(self, command):
        self.commands.append(command)
        return Reply(f"Done: {command.name}")

    async def reveal(self, place, spoiler):
        return self.hidden.get(spoiler)

    async def joined(self, place, language=None):
        self.news.append(("joined", place.channel))

    async def channel_gone(self, place):
        self.news.append(("gone", place.channel))

    async def removed(self, platform, workspace):
        self.news.append(("removed", workspace))

    async def answer(self, reply="Verstappen won.", **how):
        reply = Reply(reply) if isinstance(reply, str) else reply
        place = await self.platform.deliver(self.questions[-1], Outgoing(reply, **how))
        self.threads.add(place)
        return place


@pytest.fixture
async def slack():
    async with LoopbackSlack() as slack:
        yield slack


@pytest.fixture
async def start(slack):
    """Start the real adapter against the loopback Slack, and return its desk."""
    async with AsyncExitStack() as stack:

        async def start(http=False, **variables):
            desk, server = NotingDesk(), web.Application()
            environment = slack.environment(http) | variables
            desk.platform = create(BotSettings.load({}), environment, {}, server)
            stack.push_async_callback(desk.platform.close)
            if http:
                runner = web.AppRunner(server)
                await runner.setup()
                stack.push_async_callback(runner.cleanup)
                await web.TCPSite(runner, "127.0.0.1", 0).start()
                slack.events_url = f"http://127.0.0.1:{runner.addresses[0][1]}/slack/events"
            await desk.platform.start(desk)
            return desk

        yield start


@pytest.fixture
async def desk(start):
    return await start()


@pytest.fixture(params=["socket", "http"])
async def either_desk(request, start):
    return await start(http=request.param == "http")
