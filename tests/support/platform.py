"""A chat platform that records what the bot sends, and fails or stalls when told to."""

import asyncio
import copy
import itertools
import time
from dataclasses import dataclass, replace

from bot.chat import Incoming, Outgoing, Place


@dataclass(frozen=True)
class Sent:
    place: Place
    outgoing: Outgoing
    incoming: Incoming | None = None
    """None for a message that was posted unasked."""

    @property
    def lead(self):
        return self.outgoing.reply.lead


class RecordingPlatform:
    def __init__(self, name="chat"):
        self.name = name
        self.ready = False
        self.desk = None
        self.sent = []
        self.events = []
        """("progress" or "answer", the question's id), in order."""
        self.failures = {}
        """For a channel, the exceptions that its next sends raise."""
        self.after_send = None
        """Awaited with a message that is already visible, before the bot hears that it went."""
        self._ids = itertools.count(1)

    def twin(self):
        """Return a second replica's connection to the same chat."""
        twin = copy.copy(self)
        twin.ready = False
        return twin

    def place(self, thread="", channel="paddock", workspace="club"):
        return Place(self.name, workspace, channel, thread)

    async def say(self, text, place=None, speaker="ana", **more):
        """Ask a question, in a new thread unless a place is given, and return it."""
        incoming = self.message(text, place, speaker, **more)
        assert await self.desk.submit(incoming)
        return incoming

    def message(self, text, place=None, speaker="ana", **more):
        number = next(self._ids)
        return Incoming(f"m{number}", place or self.place(f"t{number}"), speaker, text, **more)

    async def ask(self, text, place=None, speaker="ana", **more):
        """Ask a question and return the message that answers it."""
        return await self.answer_to(await self.say(text, place, speaker, **more))

    async def answer_to(self, incoming):
        await eventually(lambda: self.answers_to(incoming))
        return self.answers_to(incoming)[0]

    def answers_to(self, incoming):
        return [sent for sent in self.sent if sent.incoming and sent.incoming.id == incoming.id]

    async def start(self, desk):
        self.desk = desk
        self.ready = True

    async def stop_receiving(self):
        self.ready = False

    async def close(self):
        self.ready = False

    async def show_progress(self, incoming):
        self.events.append(("progress", incoming.id))

    async def deliver(self, incoming, outgoing):
        return await self._send(incoming.place, outgoing, incoming.opens_thread, incoming)

    async def post(self, place, outgoing):
        return await self._send(place, outgoing, outgoing.open_thread)

    async def check_channel(self, place):
        if failures := self.failures.get(place.channel):
            raise failures[0]

    async def _send(self, place, outgoing, opens_thread, incoming=None):
        if failures := self.failures.get(place.channel):
            raise failures.pop(0)
        if opens_thread and not place.thread:
            place = replace(place, thread=f"t{next(self._ids)}")
        sent = Sent(place, outgoing, incoming)
        self.sent.append(sent)
        if incoming:
            self.events.append(("answer", incoming.id))
        if self.after_send:
            await self.after_send(sent)
        return place


async def eventually(condition, seconds=30):
    """Wait until `condition()`, awaited if need be, is true, and return its value."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value := await value if asyncio.iscoroutine(value) else value:
            return value
        assert time.monotonic() < deadline, "the condition did not come true in time"
        await asyncio.sleep(0.005)
