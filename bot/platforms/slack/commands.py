"""The `/f1` command, as it is typed in Slack."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from bot.commands.registry import (
    ASK,
    CHANNEL_OPTIONS,
    COMMAND,
    HELP,
    OWN_COMMANDS,
    OwnCommand,
    Subcommand,
)
from bot.commands.typed import BadOption, read_typed
from bot.languages import pattern
from bot.platforms.slack.markup import plain
from pitwall.cards.reply import ToolCall

# In a thread, where Slack runs no slash commands, people type "/f1" all the same.
_PREFIX = f"/{COMMAND}"
_SHORT = 4
_ASK = re.compile(rf"{ASK.name}(?:\s+(?:{ASK.required[0]}:\s*)?|$)", re.IGNORECASE)
[_ROLE] = (name for name, option in CHANNEL_OPTIONS.items() if option["type"] == "role")
_GROUP = re.compile(rf"(?:\b{_ROLE}[\s:=]*)?<!subteam\^(\w+)(?:\|[^<>]*)?>", re.IGNORECASE)


@dataclass(frozen=True)
class Order:
    """One of the bot's own commands, as it was typed."""

    name: str
    words: str = ""
    options: dict[str, str] = field(default_factory=dict)


def read_order(text: str, bot_user: str, *, slash: bool) -> Order | None:
    """Return the command in text that is addressed to the bot, or None for a question."""
    group = _GROUP.search(text)
    whole = plain(_GROUP.sub("", text), bot_user)
    typed = whole.removeprefix(_PREFIX)
    first, *rest = (_in_full(typed) if slash else typed).split() or [HELP.name]
    own, words = OWN_COMMANDS.get(first.lower().rstrip(".!?")), " ".join(rest)
    if own is None and slash and len(rest) < _SHORT and _is_mistyped(first.lower()):
        return Order(HELP.name)
    if own is None or not _is_meant(own, words, slash or whole.startswith(_PREFIX)):
        return None
    return Order(own.name, words, {_ROLE: group[1]} if group else {})


def read_question(
    text: str, bot_user: str, commands: Mapping[str, Subcommand], *, slash: bool
) -> tuple[str, ToolCall | None]:
    """Return the words, and their call if they are beyond doubt a tool's command.

    Anything else is tried as a plain question first, even a command with a mistake in it.
    """
    whole = plain(text, bot_user)
    words = whole.removeprefix(f"{_PREFIX} ")
    as_command = slash or words != whole
    if as_command and (ask := _ASK.match(words)):
        return words[ask.end() :], None
    typed = read_typed(words, commands)
    if typed and (typed.is_unmistakable or (as_command and not typed.options)):
        with suppress(BadOption):
            return words, typed.call()
    return words, None


def _in_full(typed: str) -> str:
    """Put its command's name before what can only be meant for one, as "delay 60" is."""
    words = " ".join(typed.split())
    for name in OWN_COMMANDS:
        if (form := pattern(f"means_{name}")) and (found := form.fullmatch(words)):
            return " ".join([name, *filter(None, found.groups())])
    return typed


def _is_mistyped(word: str) -> bool:
    """As a question, a slip in a private command would be posted to the channel."""
    return bool(get_close_matches(word, OWN_COMMANDS, cutoff=0.85))


def _is_meant(own: OwnCommand, words: str, as_command: bool) -> bool:
    """Tell a command from a question that starts with the same word, and must erase nothing."""
    allowed = pattern(f"after_{own.name}")
    if allowed is None or (as_command and not own.erases):
        return True
    said = words.rstrip(".!" if own.erases else ".!?")
    return not said or bool(allowed.fullmatch(said))
