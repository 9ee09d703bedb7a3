"""Slash commands, autocomplete and button presses, each acknowledged within three seconds."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import discord

from bot.chat import Command, DeliveryError, Desk, Incoming, Intake, Outgoing, Place, hand_in
from bot.commands.registry import COMMAND, Ask, OwnCommand, Schema, ToolCommand, registry
from bot.platforms.discord import access, address, deadline, limits
from bot.platforms.discord.address import ReplyTo
from bot.platforms.discord.api import Token
from bot.platforms.discord.connection import FAILURES
from bot.platforms.discord.messages import plain_text
from bot.platforms.discord.sender import Sender
from pitwall.cards.reply import Button, Reply, ToolCall
from pitwall.cards.wording import wording

log = logging.getLogger(__name__)


class Interactions:
    def __init__(self, desk: Desk, courier: Sender, tools: Mapping[str, Schema]) -> None:
        self._desk = desk
        self._sender = courier
        self._commands = registry(tools)
        self._deferring: dict[str, asyncio.Event] = {}

    async def handle(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data or {})
        if data.get("name") != COMMAND or not data.get("options"):
            return
        name, given = data["options"][0]["name"], data["options"][0].get("options", [])
        values = {option["name"]: option["value"] for option in given}
        if interaction.type is discord.InteractionType.autocomplete:
            focused = next(option["name"] for option in given if option.get("focused"))
            await self._complete(interaction, name, focused, values)
            return
        match self._commands.get(name):
            case Ask(required=[question]):
                await self._submit(interaction, plain_text(values[question], interaction.guild))
            case ToolCommand(tool=tool):
                label = " ".join([f"/{COMMAND}", name, *(f"{k}:{v}" for k, v in values.items())])
                await self._submit(interaction, label, ToolCall(tool, values))
            case OwnCommand() as own:
                await self._command(interaction, own, values)
            case _:
                await _whisper(interaction, "discord.unknown_command")

    async def press(self, interaction: discord.Interaction, button: Button) -> None:
        await self._submit(interaction, button.label, button.call)

    async def deferred(self, id: str) -> None:
        """Wait until this process has acknowledged an interaction, if it is about to."""
        if id in self._deferring:
            await self._deferring[id].wait()

    async def _submit(
        self,
        interaction: discord.Interaction,
        text: str,
        call: ToolCall | None = None,
        command: Command | None = None,
    ) -> None:
        id = str(interaction.id)
        if id in self._deferring:
            return
        self._deferring[id] = asyncio.Event()
        try:
            incoming = await self._incoming(interaction, text, call)
            if command:
                incoming = replace(incoming, command=command, opens_thread=False)
            verdict = await hand_in(self._desk, incoming)
            if verdict == "dropped":
                await _whisper(interaction, "desk.slow_down")
            elif verdict != "seen":
                await _defer(interaction, private=bool(command) or verdict == "warned")
        except Exception:
            await _whisper(interaction, "discord.not_taken")
            raise
        finally:
            self._deferring.pop(id).set()

    async def _incoming(
        self, interaction: discord.Interaction, text: str, call: ToolCall | None
    ) -> Incoming:
        place = _place(interaction)
        to = ReplyTo(
            channel=str(interaction.channel_id),
            application=str(interaction.application_id),
            token=interaction.token,
        )
        if interaction.message:
            place = await address.conversation_of(interaction.message, place, self._desk)
        may = access.worth_trying(interaction.app_permissions)
        return Incoming(
            id=str(interaction.id),
            place=place,
            speaker=str(interaction.user.id),
            text=text,
            speaker_name=interaction.user.display_name,
            call=call,
            language=interaction.locale.value,
            opens_thread=not interaction.message
            and access.can_start_thread(interaction.channel, may),
            reply_to=to.model_dump(),
        )

    async def _command(
        self, interaction: discord.Interaction, own: OwnCommand, values: dict[str, Any]
    ) -> None:
        place, options = _place(interaction), _options(own, values)
        roles = [name for name, option in own.options.items() if option["type"] == "role"]
        # The role that shares the server's id is @everyone.
        if place.workspace in map(options.get, roles):
            await _whisper(interaction, "discord.never_everyone")
            return
        command = Command(
            name=own.name,
            place=place,
            speaker=str(interaction.user.id),
            may_manage=address.is_dm(place) or interaction.permissions.manage_channels,
            options=options,
            language=interaction.locale.value,
        )
        if isinstance(self._desk, Intake):
            await self._submit(interaction, "", command=command)
        elif await _defer(interaction, private=True):
            await self._obey_at_once(interaction, command)

    async def _obey_at_once(self, interaction: discord.Interaction, command: Command) -> None:
        try:
            reply = await self._desk.command(command)
        except Exception:
            log.exception("/%s %s failed", COMMAND, command.name)
            reply = Reply(wording(command.language)("discord.not_taken"))
        try:
            token = Token(interaction.application_id, interaction.token)
            await self._sender.tell(token, Outgoing(reply))
        except DeliveryError as error:
            log.warning("Cannot answer /%s %s: %s", COMMAND, command.name, error)

    async def _complete(
        self, interaction: discord.Interaction, name: str, option: str, values: dict[str, Any]
    ) -> None:
        command = self._commands.get(name)
        schema = command.options.get(option, {}) if command else {}
        typed = str(values[option])[: limits.CHOICE]
        *chosen, typed = map(str.strip, typed.split(",") if "items" in schema else [typed])
        found: Sequence[str] = []
        if listed := schema.get("items", schema).get("enum"):
            found = [value for value in listed if typed.casefold() in value.casefold()]
        else:
            # While the user types, an option holds whatever is in its box.
            season = str(values.get("season", ""))
            year = int(season) if season.isdecimal() and len(season) == 4 else None
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.RESPONSE_SECONDS - 1):
                    found = await self._desk.suggest(option, typed, year)
        # With no choice at all, Discord says that nothing matches, as if the text were wrong.
        offered = [one for one in found if one not in chosen] or [typed]
        texts = dict.fromkeys(", ".join(filter(None, [*chosen, one])) for one in offered)
        choices = [
            discord.app_commands.Choice(name=text, value=text)
            for text in texts
            if 0 < len(text) <= limits.CHOICE
        ]
        # The next keystroke cancels this interaction.
        with suppress(*FAILURES):
            await interaction.response.autocomplete(choices[: limits.CHOICES])


def _place(interaction: discord.Interaction) -> Place:
    return address.place_of(
        interaction.channel, interaction.channel_id or 0, interaction.guild_id, interaction.user.id
    )


def _options(own: OwnCommand, values: Mapping[str, object]) -> dict[str, str]:
    """Write Discord's typed values as `Command.options` has them."""
    options: dict[str, str] = {}
    cleared: dict[str, str] = {}
    for name, value in values.items():
        if other := own.options.get(name, {}).get("clears"):
            cleared |= {other: "none"} if value else {}
        else:
            options[name] = ("on" if value else "off") if isinstance(value, bool) else str(value)
    return options | cleared


async def _defer(interaction: discord.Interaction, private: bool = False) -> bool:
    try:
        async with deadline.per_request():
            await interaction.response.defer(thinking=True, ephemeral=private)
    except FAILURES as error:
        log.warning("Cannot acknowledge an interaction (%s)", type(error).__name__)
        return False
    return True


async def _whisper(interaction: discord.Interaction, key: str) -> None:
    with suppress(*FAILURES):
        say = wording(interaction.locale.value)
        await interaction.response.send_message(say(key), ephemeral=True)
