"""`/f1 help` and the welcome, built from the registry."""

from collections.abc import Iterable

from bot.commands.registry import COMMAND, OWN_COMMANDS
from pitwall.cards.reply import Reply
from pitwall.cards.wording import DEFAULT_LANGUAGE, Wording, catalogue

_WITH_TYPED_OPTIONS = ("discord",)
_EXAMPLE = "alerts.example"


def help_reply(commands: Iterable[str], platform: str, say: Wording) -> Reply:
    """List these tools' commands, and then the bot's own."""
    lines = [say("alerts.help.opening")]
    for command in commands:
        line = f"• {written(platform, command)} – {say.term('command', command)}"
        question = example(command, say)
        lines.append(f"{line}: “{question}”" if question else line)
    lines += ["", say("alerts.help.channel")]
    lines += [
        f"• {say(f'alerts.help.{purpose}')}: {written(platform, own.name, **options)}"
        for own in OWN_COMMANDS.values()
        for purpose, options in own.uses.items()
    ]
    return Reply("\n".join(lines), language=say.language)


def welcome(say: Wording, commands: Iterable[str] = ()) -> Reply:
    """Say hello with the first of these commands' examples, or else the catalogue's first."""
    keys = (key for key in catalogue(DEFAULT_LANGUAGE) if key.startswith(f"{_EXAMPLE}."))
    names = [*commands, *(key.rpartition(".")[2] for key in keys)]
    question = next(filter(None, (example(name, say) for name in names)), "")
    return Reply(say("alerts.welcome", question=question), language=say.language)


def example(command: str, say: Wording) -> str | None:
    """Return a question for this tool that needs no model."""
    question = say.term(_EXAMPLE, command)
    return None if question == command else question


def written(platform: str, command: str, **options: str) -> str:
    """Write a command as it is typed on this platform."""
    own = OWN_COMMANDS.get(command)
    if platform in _WITH_TYPED_OPTIONS or own is None:
        words = [f"{name}:{value}" for name, value in options.items()]
    else:
        plain = {name: "off" if value == "False" else value for name, value in options.items()}
        words = [
            value.replace(",", " ") if name in own.unnamed else f"{name} {value}"
            for name, value in plain.items()
        ]
    return " ".join([f"/{COMMAND}", command, *words])
