"""What is answered to one person: the bot's own commands, and revealed spoilers."""

from collections import deque
from collections.abc import Awaitable

from bot.chat import Command, Desk, Incoming, Intake, Outgoing, Place, Verdict
from bot.commands.registry import OWN_COMMANDS
from bot.platforms.slack.access import may_manage
from bot.platforms.slack.address import Address, ReplyTo
from bot.platforms.slack.api import Api
from bot.platforms.slack.chores import Chores, patiently
from bot.platforms.slack.commands import Order
from bot.platforms.slack.sender import Sender
from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording


class PrivateReplies:
    def __init__(self, desk: Desk, api: Api, sender: Sender, chores: Chores) -> None:
        self._desk = desk
        self._api = api
        self._sender = sender
        self._chores = chores
        self._handled: deque[str] = deque(maxlen=500)

    async def take(self, key: str, order: Order, place: Place, to: Address) -> Verdict:
        """Store a command, if the desk can."""
        if not isinstance(self._desk, Intake):
            self.obey(key, order, place, to)
            return "taken"
        command = Command(order.name, place, to.user, False, order.words, order.options)
        reply_to = ReplyTo(thread=to.thread, response_url=to.response_url, private=True).stored()
        return await self._desk.admit(
            Incoming(key, place, to.user, "", reply_to=reply_to, command=command)
        )

    def obey(self, key: str, order: Order, place: Place, to: Address) -> None:
        if self.first_time(key):
            self._chores.start("answer a command", self._tell(to, self._run(order, place, to.user)))

    def reveal(self, key: str, spoiler: str, place: Place, to: Address) -> None:
        if self.first_time(key):
            self._chores.start("reveal a spoiler", self._tell(to, self._reveal(place, spoiler)))

    def first_time(self, key: str) -> bool:
        """Catch Slack's retries of what the desk does not store."""
        if key in self._handled:
            return False
        self._handled.append(key)
        return True

    async def _run(self, order: Order, place: Place, user: str) -> Reply:
        own = OWN_COMMANDS[order.name]
        matters = own.who == "manager" or own.managers_do_more
        allowed = matters and await patiently(lambda: may_manage(self._api, place, user))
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
