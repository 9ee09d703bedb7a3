"""Carry out the bot's own commands, for those whom the registry allows."""

from collections.abc import Callable
from functools import partial

from bot.channels import Channels
from bot.chat import Command
from bot.commands.help import help_reply, help_with
from bot.commands.registry import OWN_COMMANDS, ToolCommand, registry
from bot.store import threads
from bot.threads import Threads
from pitwall.cards.reply import Reply
from pitwall.cards.wording import Wording, wording
from pitwall.core import Core


class Clerk:
    """The `Duties` of `bot.commands.registry`."""

    def __init__(
        self,
        core: Core,
        known: Threads,
        channels: Channels,
        serves: Callable[[str], bool] = lambda workspace: True,
    ) -> None:
        self._toolbox = core.toolbox
        self._known = known
        self._channels = channels
        self._serves = serves

    async def carry_out(self, command: Command) -> Reply:
        own, workspace = OWN_COMMANDS[command.name], command.place.workspace
        if own.who != "anyone" and not self._serves(workspace):
            say = wording(command.language)
            refusal = say("desk.refusal.not_allowed", workspace=workspace)
            return Reply(refusal, language=say.language)
        only_shows = own.shows_when_bare and command.is_bare
        if own.who == "manager" and not (command.may_manage or only_shows):
            say = await self._wording(command)
            return Reply(say("alerts.not_allowed"), language=say.language)
        return await own.duty(self)(command)

    async def help(self, command: Command) -> Reply:
        say, tools = await self._wording(command), self._toolbox.commands()
        if isinstance(about := registry(tools).get(command.words.lower()), ToolCommand):
            return help_with(about, say)
        return help_reply(tools, command.place.platform, say)

    async def forget(self, command: Command) -> Reply:
        say = await self._wording(command)
        count = await self._known.erase(
            partial(threads.forget_speaker, place=command.place, speaker=command.speaker)
        )
        done = say("desk.forgot", count=count) if count else say("desk.forgot_none")
        return Reply(done, language=say.language)

    async def configure(self, command: Command) -> Reply:
        return await self._channels.command(command)

    async def replay(self, command: Command) -> Reply:
        return await self._channels.command(command)

    async def _wording(self, command: Command) -> Wording:
        channel = await self._channels.preferences(command.place)
        return wording((channel and channel.language) or command.language)
