"""Slash commands and button presses."""

import hashlib
import uuid
from collections.abc import Mapping
from dataclasses import replace

from bot.chat import Desk, Incoming, Place, Verdict, hand_in
from bot.commands.registry import Subcommand
from bot.platforms.slack.address import PLATFORM, Address, ReplyTo, conversation_of
from bot.platforms.slack.api import Json
from bot.platforms.slack.commands import read_order, read_question
from bot.platforms.slack.markup import escape, plain, shorten
from bot.platforms.slack.private import PrivateReplies
from bot.platforms.slack.render import CALL_ACTION, REVEAL_ACTION
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import wording


class Interactions:
    def __init__(
        self, desk: Desk, bot_user: str, private: PrivateReplies, commands: Mapping[str, Subcommand]
    ) -> None:
        self._desk = desk
        self._bot = bot_user
        self._private = private
        self._commands = commands

    async def slash(self, team: str, body: Json) -> str:
        """Return what to show the user at once, as there is no message to react to."""
        text, url = body.get("text") or "", body.get("response_url", "")
        to = Address(body.get("channel_id", ""), "", body.get("user_id", ""), url)
        place = Place(PLATFORM, team, to.channel)
        key = _interaction_id(to, text, body.get("trigger_id"))
        if order := read_order(text, self._bot, slash=True):
            return _at_once(await self._private.take(key, order, place, to), "")
        question, call = read_question(text, self._bot, self._commands, slash=True)
        verdict = await hand_in(
            self._desk,
            Incoming(
                key,
                place,
                to.user,
                question,
                speaker_name=body.get("user_name", ""),
                call=call,
                opens_thread=not to.is_dm,
                reply_to=ReplyTo(response_url=url, quote=True).stored(),
            ),
        )
        return _at_once(verdict, f":eyes: {escape(shorten(question, 200))}")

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
        if kind == REVEAL_ACTION:
            # A thread's first message carries its own ts as the thread's, and is read outside it.
            here = replace(to, thread="") if to.thread == ts else to
            self._private.reveal(
                key, value, Place(PLATFORM, team, to.channel, to.thread or ts), here
            )
        elif kind == CALL_ACTION and value:
            private = bool(container.get("is_ephemeral"))
            place = await conversation_of(
                Place(PLATFORM, team, to.channel, to.thread or ("" if private else ts)), self._desk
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
                    reply_to=ReplyTo(
                        thread=to.thread or place.thread,
                        response_url=to.response_url,
                        private=private and not to.is_dm,
                        quote=not to.is_dm,
                    ).stored(),
                )
            )


def _at_once(verdict: Verdict, heard: str) -> str:
    return {"dropped": wording()("desk.slow_down"), "warned": ""}.get(verdict, heard)


def _interaction_id(to: Address, content: str, *stamps: str | None) -> str:
    unique = stamps if any(stamps) else (uuid.uuid4().hex,)
    return hashlib.sha256(repr((to, content, unique)).encode()).hexdigest()[:32]
