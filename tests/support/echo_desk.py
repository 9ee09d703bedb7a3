"""A desk with no store and no engineer, for testing a platform alone."""

import asyncio
import json
from dataclasses import replace

from bot.chat import Outgoing
from pitwall.cards.reply import Reply


class EchoDesk:
    """Answers at once with `outgoing`, or only notes the question while that is None."""

    def __init__(self, platform):
        self.platform = platform
        self.outgoing = Outgoing(Reply("Verstappen won."))
        self.suggestions = []
        self.questions, self.commands, self.news, self.completed = [], [], [], []
        self.threads = set()
        self._tasks = []

    async def submit(self, incoming):
        if any(seen.id == incoming.id for seen in self.questions):
            return False
        stored = replace(incoming, reply_to=json.loads(json.dumps(incoming.reply_to)))
        self.questions.append(stored)
        if self.outgoing:
            self._tasks.append(asyncio.create_task(self.answer(stored, self.outgoing)))
        return True

    async def answer(self, incoming, outgoing):
        place = await self.platform.deliver(incoming, outgoing)
        self.threads.add(place)
        return place

    async def settled(self):
        """Return where each answer so far will have its follow-ups."""
        return [await task for task in self._tasks]

    async def knows(self, place):
        return place in self.threads

    async def command(self, command):
        self.commands.append(command)
        return Reply(f"Done: {command.name}")

    async def suggest(self, argument, typed, season):
        self.completed.append((argument, typed, season))
        return self.suggestions

    async def reveal(self, place, spoiler):
        return self.outgoing.reply

    async def joined(self, place, language=None):
        self.news.append(("joined", place))

    async def channel_gone(self, place):
        self.news.append(("gone", place))

    async def removed(self, platform, workspace):
        self.news.append(("removed", workspace))
