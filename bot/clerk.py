"""Carry out the bot's own commands, for those whom the registry allows."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from bot.channels import Channels
from bot.chat import Command, Platform, TryLater, Warden
from bot.commands.help import help_reply, help_with
from bot.commands.registry import OWN_COMMANDS, ToolCommand, registry
from bot.store import threads
from bot.threads import Threads
from pitwall.cards.reply import Reply
from pitwall.cards.wording import Wording, wording
from pitwall.core import Core

_PAUSES = (0.5, 1, 2, 4, *[8] * 110)
"""About a quarter of an hour."""


class Clerk:
    """The `Duties` of `bot.commands.registry`."""

    def __init__(
        self,
        core: Core,
        known: Threads,
        channels: Channels,
        serves: Callable[[str], bool] = lambda workspace: True,
        platforms: Mapping[str, Platform] | None = None,
    ) -> None:
        self._toolbox = core.toolbox
        self._known = known
        self._channels = channels
        self._serves = serves
        self._platforms = platforms or {}

    async def see_to(self, command: Command) -> Reply:
        """Carry out a stored command, once its platform can say what its speaker may do."""
        own, platform = OWN_COMMANDS[command.name], self._platforms.get(command.place.platform)
        needs_rights = own.who == "manager" and not (own.shows_when_bare and command.is_bare)
        if not (isinstance(platform, Warden) and (needs_rights or own.managers_do_more)):
            return await self.carry_out(command)
        for pause in _PAUSES:
            try:
                allowed = await platform.may_manage(command.place, command.speaker)
            except TryLater as error:
                await asyncio.sleep(error.seconds or pause)
            else:
                return await self.carry_out(replace(command, may_manage=allowed))
        say = await self._wording(command)
        return Reply(say("alerts.cannot_check"), language=say.language)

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
