"""What can be done about a question without a model."""

from dataclasses import dataclass

from pitwall.cards.reply import Button, ToolCall


@dataclass(frozen=True)
class Say:
    """Give a fixed message, because the data has nothing of that kind."""

    key: str


@dataclass(frozen=True)
class WhichSeason:
    """Ask for the season that a call lacks."""

    call: ToolCall
    buttons: tuple[Button, ...]


def call(name: str, focus: str | None, /, **args: object) -> ToolCall:
    """Make a call without the arguments that are empty."""
    return ToolCall(name, {key: value for key, value in args.items() if value}, focus)
