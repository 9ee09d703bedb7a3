"""Slack behind the bot's `Platform` contract."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import replace

from aiohttp import web

from bot.chat import CannotPost, Desk, Gone, Incoming, Outgoing, Place, TryLater
from bot.commands.registry import Schema
from bot.platforms.slack import access
from bot.platforms.slack.address import PLATFORM, Address, ReplyTo
from bot.platforms.slack.api import Api
from bot.platforms.slack.chores import Chores
from bot.platforms.slack.connection import SignedHttp, SocketMode, Transport
from bot.platforms.slack.inbox import Inbox
from bot.platforms.slack.listeners import bolt_app
from bot.platforms.slack.markup import shorten
from bot.platforms.slack.progress import Progress
from bot.platforms.slack.sender import Sender
from bot.platforms.slack.settings import Credentials
from pitwall.cards.wording import wording
from pitwall.settings import SettingsError

logger = logging.getLogger(__name__)

_FINISH_SECONDS = 5
_LONGEST_WAIT = 30
_QUOTE_LENGTH = 300


class SlackPlatform:
    name = PLATFORM

    def __init__(
        self,
        credentials: Credentials,
        server: web.Application,
        tools: Mapping[str, Schema] | None = None,
    ) -> None:
        self._credentials = credentials
        self._tools = tools
        self._api = Api(credentials)
        self._chores = Chores()
        self._sender = Sender(self._api, self._chores)
        self._progress = Progress(self._api, self._chores)
        self._transport: Transport = (
            SocketMode(self._api, credentials.app_token)
            if credentials.app_token
            else SignedHttp(server, credentials.signing_secret)
        )
        self._retrying: asyncio.Task[None] | None = None

    @property
    def ready(self) -> bool:
        return self._transport.ready

    async def start(self, desk: Desk) -> None:
        if self._credentials.swapped:
            logger.warning(
                "SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped; using each as it is meant"
            )
        try:
            await self._log_in(desk)
        except TryLater as error:
            self._retrying = self._chores.start("log in", self._keep_trying(desk, error))
        except SettingsError:
            await self.close()
            raise

    async def stop_receiving(self) -> None:
        if self._retrying:
            self._retrying.cancel()
        await self._transport.close()

    async def close(self) -> None:
        await self.stop_receiving()
        await self._chores.finish(_FINISH_SECONDS)
        await self._api.close()

    async def show_progress(self, incoming: Incoming) -> None:
        self._progress.show(incoming)

    async def deliver(self, incoming: Incoming, outgoing: Outgoing) -> Place:
        place, how = incoming.place, ReplyTo.model_validate(incoming.reply_to)
        thread = place.thread if how.thread is None else how.thread
        to = Address(place.channel, thread, incoming.speaker, how.response_url)
        outgoing = replace(outgoing, key=incoming.id)
        if how.private or outgoing.private:
            # Slack shows no private message in a thread that has no replies yet.
            here = replace(to, thread="") if thread == how.ts else to
            await self._sender.privately(here, outgoing)
            return place
        asked = _asked(incoming, outgoing) if how.quote else ""
        try:
            ts = await self._sender.openly(to, outgoing, asked)
        except (CannotPost, Gone):
            self._progress.clear(incoming)
            raise
        self._progress.clear(incoming)
        return replace(place, thread=ts) if incoming.opens_thread else place

    async def post(self, place: Place, outgoing: Outgoing) -> Place:
        ts = await self._sender.openly(Address(place.channel, place.thread), outgoing)
        return replace(place, thread=place.thread or ts) if outgoing.open_thread else place

    async def show(self, place: Place, outgoing: Outgoing, message: str | None) -> str:
        if message is None:
            return await self._sender.openly(Address(place.channel, place.thread), outgoing)
        await self._sender.update(place.channel, message, outgoing)
        return message

    async def check_channel(self, place: Place) -> None:
        await access.check_channel(self._api, place)

    async def may_manage(self, place: Place, speaker: str) -> bool:
        return await access.may_manage(self._api, place, speaker)

    async def _log_in(self, desk: Desk) -> None:
        me = await self._api.identify()
        inbox = Inbox(desk, me.user, self._api, self._sender, self._chores, self._tools)
        await self._transport.open(bolt_app(self._credentials, me, inbox))
        mode = "Socket Mode" if self._credentials.app_token else "HTTP"
        logger.info("Serving the Slack workspace %s over %s", me.team_name or me.team, mode)

    async def _keep_trying(self, desk: Desk, error: TryLater) -> None:
        """An outage at start-up keeps neither the other platforms nor, later, this one down."""
        wait = 1
        while True:
            logger.warning("%s; trying again in %d s", error, wait)
            await asyncio.sleep(wait)
            try:
                return await self._log_in(desk)
            except TryLater as again:
                error, wait = again, min(wait * 2, _LONGEST_WAIT)


def _asked(incoming: Incoming, outgoing: Outgoing) -> str:
    """Say who asked what, unless the answer is hidden: its question may spoil it."""
    if outgoing.spoiler is not None:
        return ""
    say = wording(outgoing.reply.language)
    question = shorten(" ".join(incoming.text.split()), _QUOTE_LENGTH)
    return say("slack.asked", name=incoming.speaker_name or say("slack.someone"), question=question)
