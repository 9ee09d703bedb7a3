"""Every subcommand of `/f1`. Registration, parsing, dispatch and help all follow from this."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from bot.chat import Command
from pitwall.cards.reply import Reply
from pitwall.cards.wording import languages

Schema = Mapping[str, Any]

COMMAND = "f1"


class Duties(Protocol):
    """What the bot can do for one of its own commands."""

    async def help(self, command: Command) -> Reply: ...

    async def forget(self, command: Command) -> Reply: ...

    async def configure(self, command: Command) -> Reply: ...

    async def replay(self, command: Command) -> Reply: ...


@dataclass(frozen=True)
class Subcommand:
    name: str
    options: Mapping[str, Schema] = field(default_factory=dict)
    """Each one's JSON Schema."""
    required: tuple[str, ...] = ()
    description: str = ""
    """For a command that the catalogues do not describe."""


class Ask(Subcommand):
    """Its one option is a question."""


@dataclass(frozen=True, kw_only=True)
class ToolCommand(Subcommand):
    """Its options are a tool's arguments, and it is answered like a question."""

    tool: str


@dataclass(frozen=True, kw_only=True)
class OwnCommand(Subcommand):
    """About the bot itself, and answered at once and in private."""

    duty: Callable[[Duties], Callable[[Command], Awaitable[Reply]]]
    who: Literal["anyone", "member", "manager"] = "member"
    """A member is anyone in a workspace on the allow-list; a manager may change the channel."""
    managers_do_more: bool = False
    shows_when_bare: bool = False
    """With no options it changes nothing, so any member may use it."""
    erases: bool = False
    unnamed: tuple[str, ...] = ()
    """The options that are written without their names in free text."""
    uses: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Its lines in the help: the phrase `alerts.help.KEY`, and the options to show."""


CHANNEL_OPTIONS: Mapping[str, Schema] = {
    "sessions": {"type": "string", "example": "race,qualifying"},
    "minutes": {"type": "integer", "example": "15"},
    "debrief": {"type": "boolean", "example": "False"},
    "live": {"type": "boolean", "example": "True"},
    "delay": {"type": "integer", "example": "30"},
    "ping": {"type": "role", "example": "@f1-fans"},
    # A picker of roles cannot say "none".
    "no_ping": {"type": "boolean", "clears": "ping"},
    "spoilers": {"type": "integer", "example": "12"},
    "language": {"type": "string", "enum": languages(), "example": "pt"},
    "timezone": {"type": "string", "example": "Europe/London"},
    "replies": {"type": "string", "enum": ("threads", "mentions"), "example": "mentions"},
}

ASK = Ask("ask", {"question": {"type": "string", "free_text": True}}, required=("question",))
HELP = OwnCommand("help", duty=lambda bot: bot.help)
OWN_COMMANDS: Mapping[str, OwnCommand] = {
    command.name: command
    for command in (
        OwnCommand(
            "subscribe",
            CHANNEL_OPTIONS,
            duty=lambda bot: bot.configure,
            who="manager",
            unnamed=("sessions", "minutes"),
            uses={
                "subscribe": {"sessions": "race,qualifying", "minutes": "15"},
                "live": {"live": "True", "delay": "30"},
            },
        ),
        OwnCommand(
            "unsubscribe", duty=lambda bot: bot.configure, who="manager", uses={"unsubscribe": {}}
        ),
        OwnCommand(
            "settings",
            CHANNEL_OPTIONS,
            duty=lambda bot: bot.configure,
            who="manager",
            shows_when_bare=True,
            uses={
                "settings": {},
                "spoilers": {"spoilers": "12"},
                "language": {"language": "pt", "timezone": "America/Sao_Paulo"},
                "replies": {"replies": "mentions"},
            },
        ),
        OwnCommand(
            "replay",
            {
                "race": {"type": "string"},
                "season": {"type": "integer"},
                "lap": {"type": "integer"},
                "stop": {"type": "boolean"},
            },
            duty=lambda bot: bot.replay,
            managers_do_more=True,
            unnamed=("race",),
            uses={"replay": {"race": "brazil 2024"}},
        ),
        HELP,
        OwnCommand(
            "forget", duty=lambda bot: bot.forget, who="anyone", erases=True, uses={"forget": {}}
        ),
    )
}


def registry(tools: Mapping[str, Schema]) -> dict[str, Subcommand]:
    """Return every subcommand by name. `tools` is what `Toolbox.commands` gives."""
    of_tools = {name: _of_tool(name, declaration) for name, declaration in tools.items()}
    return {ASK.name: ASK, **of_tools, **OWN_COMMANDS}


def _of_tool(name: str, declaration: Schema) -> ToolCommand:
    parameters = declaration["parameters"]
    return ToolCommand(
        name,
        parameters.get("properties", {}),
        # The core fills in the season, or asks for it.
        tuple(option for option in parameters.get("required", ()) if option != "season"),
        declaration["description"],
        tool=declaration["name"],
    )
