"""What Slack sends, as requests to the desk.

Slack is acknowledged when a method returns, so each stores first and calls Slack only in a chore.
"""

import asyncio
import hashlib
import time
import uuid
from collections import deque
from collections.abc import Awaitable
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.chat import Command, Desk, Incoming, Outgoing, Place
from bot.commands.registry import OWN_COMMANDS
from bot.platforms.slack.access import may_manage
from bot.platforms.slack.api import Api, Json
from bot.platforms.slack.chores import Chores, patiently
from bot.platforms.slack.intent import Order, is_follow_up, mentions, read_order
from bot.platforms.slack.markup import escape, plain, shorten
from bot.platforms.slack.render import CALL_ACTION, REVEAL_ACTION
from bot.platforms.slack.sender import Address, Sender
from pitwall.cards.reply import Reply, ToolCall
from pitwall.cards.wording import wording

PLATFORM = "slack"

_SPOKEN = (None, "thread_broadcast", "file_share")
_CHANNEL_GONE = {
    f"{kind}_{fate}" for kind in ("channel", "group") for fate in ("archive", "deleted", "left")
}


class Inbox:
    def __init__(self, desk: Desk, bot_user: str, api: Api, sender: Sender, chores: Chores) -> None:
        self._desk = desk
        self._bot = bot_user
        self._api = api
        self._sender = sender
        self._chores = chores
        self._threads: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._handled: deque[str] = deque(maxlen=500)
        self._stored: deque[str] = deque(maxlen=100)
        """Spares the store a mention's second event."""

    async def event(self, team: str, event: Json) -> None:
        kind, channel = event.get("type"), event.get("channel")
        place = Place(PLATFORM, team, channel if isinstance(channel, str) else "")
        if kind in ("message", "app_mention"):
            await self._message(place, event)
        elif kind == "member_joined_channel" and event.get("user") == self._bot:
            if self._first_time(f"joined:{channel}:{event.get('event_ts')}"):
                self._chores.start("say hello", self._desk.joined(place))
        elif kind in _CHANNEL_GONE:
            await self._desk.channel_gone(place)
        elif kind == "app_uninstalled" or (
            kind == "tokens_revoked" and event.get("tokens", {}).get("bot")
        ):
            await self._desk.removed(PLATFORM, team)

    async def slash(self, team: str, body: Json) -> str:
        """Return what to show the user at once, as there is no message to react to."""
        text, url = body.get("text") or "", body.get("response_url", "")
        to = Address(body.get("channel_id", ""), "", body.get("user_id", ""), url)
        place = Place(PLATFORM, team, to.channel)
        key = _interaction_id(to, text, body.get("trigger_id"))
        if order := read_order(text, self._bot, slash=True):
            self._obey(key, order, place, to)
            return ""
        # "/f1 ask" is how it is written in Discord.
        question = plain(text, self._bot).removeprefix("ask ")
        await self._desk.submit(
            Incoming(
                key,
                place,
                to.user,
                question,
                speaker_name=body.get("user_name", ""),
                opens_thread=not to.is_dm,
                reply_to={"response_url": url, "quote": True},
            )
        )
        return f":eyes: {escape(shorten(question, 200))}"

    async def click(self, team: str, body: Json) -> None:
        action = (body.get("actions") or [{}])[0]
        container, message = body.get("container") or {}, body.get("message") or {}
        user = body.get("user") or {}
        to = Address(
            (body.get("channel") or {}).get("id") or container.get("channel_id", ""),
            message.get("thread_ts") or container.get("thread_ts", ""),
            user.get("id", ""),
            body.get("response_url", ""),
        )
        ts = message.get("ts") or container.get("message_ts", "")
        kind, value = action.get("action_id", "").partition(":")[0], action.get("value", "")
        key = _interaction_id(to, value, body.get("trigger_id"), action.get("action_ts"))
        if kind == REVEAL_ACTION and self._first_time(key):
            # A thread's first message carries its own ts as the thread's, and is read outside it.
            here = replace(to, thread="") if to.thread == ts else to
            reply = self._reveal(Place(PLATFORM, team, to.channel, to.thread or ts), value)
            self._chores.start("reveal a spoiler", self._tell(here, reply))
        elif kind == CALL_ACTION and value:
            private = bool(container.get("is_ephemeral"))
            place = await self._conversation(
                Place(PLATFORM, team, to.channel, to.thread or ("" if private else ts))
            )
            await self._desk.submit(
                Incoming(
                    key,
                    place,
                    to.user,
                    plain((action.get("text") or {}).get("text", ""), self._bot),
                    speaker_name=user.get("username") or user.get("name", ""),
                    call=ToolCall.decode(value),
                    opens_thread=not place.thread and not to.is_dm,
                    reply_to={
                        "thread": to.thread or place.thread,
                        "response_url": to.response_url,
                        "private": private and not to.is_dm,
                        "quote": not to.is_dm,
                    },
                )
            )

    async def _message(self, channel: Place, event: Json) -> None:
        text, ts, user = event.get("text") or "", event.get("ts", ""), event.get("user", "")
        by_person = user not in ("", self._bot, "USLACKBOT") and not event.get("bot_id")
        if not (by_person and ts) or event.get("subtype") not in _SPOKEN or event.get("edited"):
            return
        to = Address(channel.channel, event.get("thread_ts") or "", user)
        is_mention = event["type"] == "app_mention"
        addressed = to.is_dm or is_mention or mentions(text, self._bot)
        key = f"{channel.workspace}:{to.channel}:{ts}"
        if addressed and (order := read_order(text, self._bot, slash=False)):
            # A mention comes as two events, which two replicas could both obey.
            if is_mention or to.is_dm:
                self._obey(key, order, channel, to)
            return
        if not addressed and not (to.thread and is_follow_up(text, self._bot)):
            return
        thread = to.thread if to.is_dm else to.thread or ts
        place = replace(channel, thread=thread)
        # Events are handled side by side: a follow-up must not overtake what it follows.
        async with self._threads.setdefault(place, asyncio.Lock()):
            if key not in self._stored and (addressed or await self._desk.knows(place)):
                question = plain(text, self._bot).removeprefix("/f1 ")
                reply_to = {"thread": thread, "ts": ts, "heard": time.time()}
                place = await self._conversation(place)
                await self._desk.submit(Incoming(key, place, user, question, reply_to=reply_to))
                self._stored.append(key)

    async def _conversation(self, place: Place) -> Place:
        """A DM is one conversation, but for the threads that the bot opened there."""
        if place.channel.startswith("D") and place.thread and not await self._desk.knows(place):
            return replace(place, thread="")
        return place

    def _obey(self, key: str, order: Order, place: Place, to: Address) -> None:
        if self._first_time(key):
            self._chores.start("answer a command", self._tell(to, self._run(order, place, to.user)))

    async def _run(self, order: Order, place: Place, user: str) -> Reply:
        matters = OWN_COMMANDS[order.name].who == "manager"
        allowed = matters and await may_manage(self._api, place, user)
        command = Command(order.name, place, user, allowed, order.words, order.options)
        return await self._desk.command(command)

    async def _reveal(self, place: Place, spoiler: str) -> Reply:
        return await self._desk.reveal(place, spoiler) or Reply(wording()("slack.expired"))

    async def _tell(self, to: Address, coming: Awaitable[Reply]) -> None:
        try:
            reply = await coming
        except Exception:
            await self._sender.privately(to, Outgoing(Reply(wording()("slack.failed"))))
            raise
        await patiently(lambda: self._sender.privately(to, Outgoing(reply)))

    def _first_time(self, key: str) -> bool:
        """Catch Slack's retries of what the desk does not store."""
        if key in self._handled:
            return False
        self._handled.append(key)
        return True


def _interaction_id(to: Address, content: str, *stamps: str | None) -> str:
    unique = stamps if any(stamps) else (uuid.uuid4().hex,)
    return hashlib.sha256(repr((to, content, unique)).encode()).hexdigest()[:32]
