"""`/f1 help` and the welcome, built from the registry."""

from collections.abc import Iterable

from bot.commands.registry import COMMAND, HELP, OWN_COMMANDS, ToolCommand
from bot.languages import tell
from pitwall.cards.reply import Reply
from pitwall.cards.wording import DEFAULT_LANGUAGE, Wording, catalogue

_WITH_TYPED_OPTIONS = ("discord",)
_EXAMPLE = "alerts.example"


def help_reply(commands: Iterable[str], platform: str, say: Wording) -> Reply:
    """List these tools' commands, and then the bot's own."""
    names = [*commands]
    lines = [say("alerts.help.opening"), *(f"• {_summary(name, say)}" for name in names)]
    if names and platform not in _WITH_TYPED_OPTIONS:
        lines.append(tell(say, "help_options", example=f"/{COMMAND} {HELP.name} {names[0]}"))
    lines += ["", say("alerts.help.channel")]
    lines += [
        f"• {tell(say, f'alerts.help.{purpose}')}: {written(platform, own.name, **options)}"
        for own in OWN_COMMANDS.values()
        for purpose, options in own.uses.items()
    ]
    return Reply("\n".join(lines), language=say.language)


def help_with(command: ToolCommand, say: Wording) -> Reply:
    """Explain each option of a tool's command, as Discord does while it is typed."""
    lines = [_summary(command.name, say), usage(command, say)]
    for name, schema in command.options.items():
        own = _worded(say, f"option.{command.name}", name) or _worded(say, "discord.option", name)
        about = own or schema.get("description", name)
        if name in command.required:
            about = tell(say, "option_required", description=about)
        choices = ", ".join(map(str, schema.get("enum", ())))
        lines.append(f"• {name} – {about}: {choices}" if choices else f"• {name} – {about}")
    return Reply("\n".join(lines), language=say.language)


def usage(command: ToolCommand, say: Wording) -> str:
    key = "usage" if command.options else "usage_none"
    return tell(say, key, command=f"/{COMMAND} {command.name}", options=[*command.options])


def welcome(say: Wording, commands: Iterable[str] = ()) -> Reply:
    """Say hello with the first of these commands' examples, or else the catalogue's first."""
    keys = (key for key in catalogue(DEFAULT_LANGUAGE) if key.startswith(f"{_EXAMPLE}."))
    names = [*commands, *(key.rpartition(".")[2] for key in keys)]
    question = next(filter(None, (example(name, say) for name in names)), "")
    return Reply(say("alerts.welcome", question=question), language=say.language)


def example(command: str, say: Wording) -> str | None:
    """Return a question for this tool that needs no model."""
    return _worded(say, _EXAMPLE, command)


def written(platform: str, command: str, **options: str) -> str:
    """Write a command as it is typed on this platform."""
    own = OWN_COMMANDS.get(command)
    if platform in _WITH_TYPED_OPTIONS or own is None:
        words = [f"{name}:{value}" for name, value in options.items()]
    else:
        plain = {name: "off" if value == "False" else value for name, value in options.items()}
        words = [
            value.replace(",", " ")
            if name in own.unnamed
            else f"{name} {value}".removesuffix(" True")
            for name, value in plain.items()
        ]
    return " ".join([f"/{COMMAND}", command, *words])


def _summary(command: str, say: Wording) -> str:
    line, question = f"/{COMMAND} {command} – {say.term('command', command)}", example(command, say)
    return f"{line}: “{question}”" if question else line


def _worded(say: Wording, group: str, name: str) -> str | None:
    words = say.term(group, name)
    return None if words == name else words
