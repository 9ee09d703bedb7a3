"""What Slack sends, as requests to the desk.

Slack is acknowledged when a method returns, so each stores first and calls Slack only in a chore.
"""

from collections.abc import Mapping

from bot.chat import Desk, Place
from bot.commands.registry import Schema, registry
from bot.platforms.slack.address import PLATFORM
from bot.platforms.slack.api import Api, Json
from bot.platforms.slack.chores import Chores
from bot.platforms.slack.interactions import Interactions
from bot.platforms.slack.messages import Messages
from bot.platforms.slack.private import PrivateReplies
from bot.platforms.slack.sender import Sender

_CHANNEL_GONE = {
    f"{kind}_{fate}" for kind in ("channel", "group") for fate in ("archive", "deleted", "left")
}


class Inbox:
    def __init__(
        self,
        desk: Desk,
        bot_user: str,
        api: Api,
        sender: Sender,
        chores: Chores,
        tools: Mapping[str, Schema] | None = None,
    ) -> None:
        self._desk = desk
        self._bot = bot_user
        self._chores = chores
        self._private = PrivateReplies(desk, api, sender, chores)
        commands = registry(tools or {})
        self._messages = Messages(desk, bot_user, self._private, commands)
        self._interactions = Interactions(desk, bot_user, self._private, commands)

    async def event(self, team: str, event: Json) -> None:
        kind, channel = event.get("type"), event.get("channel")
        place = Place(PLATFORM, team, channel if isinstance(channel, str) else "")
        if kind in ("message", "app_mention"):
            await self._messages.handle(place, event)
        elif kind == "member_joined_channel" and event.get("user") == self._bot:
            if self._private.first_time(f"joined:{channel}:{event.get('event_ts')}"):
                self._chores.start("say hello", self._desk.joined(place))
        elif kind in _CHANNEL_GONE:
            await self._desk.channel_gone(place)
        elif kind == "app_uninstalled" or (
            kind == "tokens_revoked" and event.get("tokens", {}).get("bot")
        ):
            await self._desk.removed(PLATFORM, team)

    async def slash(self, team: str, body: Json) -> str:
        return await self._interactions.slash(team, body)

    async def click(self, team: str, body: Json) -> None:
        await self._interactions.click(team, body)
