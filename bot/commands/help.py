"""`/f1 help`, built from the tools' registry, and the welcome."""

from collections.abc import Iterable

from pitwall.cards.reply import Reply
from pitwall.cards.wording import Wording

_WITH_TYPED_OPTIONS = ("discord",)


def help_reply(commands: Iterable[str], platform: str, say: Wording) -> Reply:
    lines = [say("alerts.help.opening")]
    for command in commands:
        line = say.term("command", command)
        if platform in _WITH_TYPED_OPTIONS:
            line += f" ({written(platform, command)})"
        question = example(command, say)
        lines.append(f"• {line}: “{question}”" if question else f"• {line}")
    lines += ["", say("alerts.help.channel")]
    for purpose, command in {
        "subscribe": written(platform, "subscribe", sessions="race,qualifying", minutes="15"),
        "unsubscribe": written(platform, "unsubscribe"),
        "settings": written(platform, "settings"),
        "spoilers": written(platform, "settings", spoilers="12"),
        "language": written(platform, "settings", language="pt", timezone="America/Sao_Paulo"),
        "forget": written(platform, "forget"),
    }.items():
        lines.append(f"• {say(f'alerts.help.{purpose}')}: {command}")
    return Reply("\n".join(lines), language=say.language)


def welcome(say: Wording) -> Reply:
    return Reply(say("alerts.welcome", question=example("results", say)), language=say.language)


def example(command: str, say: Wording) -> str | None:
    """Return a question for this tool that needs no model."""
    question = say.term("alerts.example", command)
    return None if question == command else question


def written(platform: str, command: str, **options: str) -> str:
    """Write a command as it is typed on this platform."""
    if platform in _WITH_TYPED_OPTIONS:
        words = [f"{name}:{value}" for name, value in options.items()]
    else:
        bare = ("sessions", "minutes") if command == "subscribe" else ()
        plain = {name: "off" if value == "False" else value for name, value in options.items()}
        words = [
            value.replace(",", " ") if name in bare else f"{name} {value}"
            for name, value in plain.items()
        ]
    return " ".join(["/f1", command, *words])
