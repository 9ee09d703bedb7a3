"""Which messages are for the bot, and what they ask."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.chat import EDIT_WINDOW, Desk, Incoming, Place
from bot.commands.registry import Subcommand
from bot.commands.typed import is_prefixed
from bot.platforms.chatter import is_chatter
from bot.platforms.slack.address import Address, ReplyTo, conversation_of
from bot.platforms.slack.api import Json
from bot.platforms.slack.commands import read_order, read_question
from bot.platforms.slack.markup import plain
from bot.platforms.slack.private import PrivateReplies

_SPOKEN = (None, "thread_broadcast", "file_share")
_ANY_MENTION = re.compile(r"<(?:@|!(?:subteam|here|channel|everyone))")


class Messages:
    def __init__(
        self, desk: Desk, bot_user: str, private: PrivateReplies, commands: Mapping[str, Subcommand]
    ) -> None:
        self._desk = desk
        self._bot = bot_user
        self._private = private
        self._commands = commands
        self._threads: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._stored: deque[tuple[str, bool]] = deque(maxlen=100)
        """Spares the store a mention's second event."""

    async def handle(self, channel: Place, event: Json) -> None:
        # A mention comes as two events, which two replicas could both obey.
        may_order = event["type"] == "app_mention" and not event.get("edited")
        if event.get("subtype") == "message_changed":
            before = (event.get("previous_message") or {}).get("text") or ""
            event, may_order = event.get("message") or {}, True
            if mentions(before, self._bot) or not event.get("edited"):
                return
        text, ts, user = event.get("text") or "", event.get("ts", ""), event.get("user", "")
        by_person = user not in ("", self._bot, "USLACKBOT") and not event.get("bot_id")
        if not (by_person and ts) or event.get("subtype") not in _SPOKEN:
            return
        to = Address(channel.channel, event.get("thread_ts") or "", user)
        named = mentions(text, self._bot)
        if event.get("edited") and (to.is_dm or not named or _is_old(ts)):
            return
        called = to.is_dm or named or event.get("type") == "app_mention"
        key = f"{channel.workspace}:{to.channel}:{ts}"
        if called and (order := read_order(text, self._bot, slash=False)):
            if may_order or to.is_dm:
                await self._private.take(key, order, channel, to)
            return
        if not called and not (to.thread and is_follow_up(text, self._bot)):
            return
        addressed = called or is_prefixed(plain(text, self._bot))
        thread = to.thread if to.is_dm else to.thread or ts
        place = replace(channel, thread=thread)
        # Events are handled side by side: a follow-up must not overtake what it follows.
        async with self._threads.setdefault(place, asyncio.Lock()):
            if (key, addressed) not in self._stored and (called or await self._desk.knows(place)):
                words, call = read_question(text, self._bot, self._commands, slash=False)
                reply_to = ReplyTo(thread=thread, ts=ts, heard=time.time()).stored()
                place = await conversation_of(place, self._desk)
                incoming = Incoming(
                    key, place, user, words, call=call, reply_to=reply_to, addressed=addressed
                )
                await self._desk.submit(incoming)
                self._stored.append((key, addressed))


def mentions(text: str, user: str) -> bool:
    return f"<@{user}>" in text or f"<@{user}|" in text


def is_follow_up(text: str, bot_user: str) -> bool:
    """Judge a message that does not mention the bot, in one of the bot's threads."""
    return not (_ANY_MENTION.search(text) or is_chatter(plain(text, bot_user)))


def _is_old(ts: str) -> bool:
    return time.time() - float(ts) > EDIT_WINDOW.total_seconds()
