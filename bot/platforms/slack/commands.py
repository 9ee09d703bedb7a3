"""The `/f1` command, as it is typed in Slack."""

import re
from dataclasses import dataclass, field

from bot.commands.registry import COMMAND, HELP, OWN_COMMANDS, OwnCommand
from bot.languages import pattern
from bot.platforms.slack.markup import plain

_GROUP = re.compile(r"(?:\bping[\s:=]*)?<!subteam\^(\w+)(?:\|[^<>]*)?>", re.IGNORECASE)


@dataclass(frozen=True)
class Order:
    """A command as it was typed."""

    name: str
    words: str = ""
    options: dict[str, str] = field(default_factory=dict)


def read_order(text: str, bot_user: str, *, slash: bool) -> Order | None:
    """Return the command in text that is addressed to the bot, or None for a question."""
    group = _GROUP.search(text)
    # In a thread, where Slack runs no slash commands, people type "/f1" all the same.
    typed = plain(_GROUP.sub("", text), bot_user).removeprefix(f"/{COMMAND}").split()
    first, *rest = typed or [HELP.name]
    own, words = OWN_COMMANDS.get(first.lower().rstrip(".!?")), " ".join(rest)
    if own is None or not _is_meant(own, words, slash):
        return None
    return Order(own.name, words, {"ping": group[1]} if group else {})


def _is_meant(own: OwnCommand, words: str, slash: bool) -> bool:
    """Tell a command from a question that starts with the same word, and must erase nothing."""
    allowed = pattern(f"after_{own.name}")
    if allowed is None or (slash and not own.erases):
        return True
    said = words.rstrip(".!" if own.erases else ".!?")
    return not said or bool(allowed.fullmatch(said))
