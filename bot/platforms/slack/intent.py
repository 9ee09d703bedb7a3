"""Whether a message is meant for the bot, and whether it is a command."""

import re
from dataclasses import dataclass, field
from typing import cast, get_args

from bot.chat import CommandName
from bot.languages import pattern
from bot.platforms.chatter import is_chatter
from bot.platforms.slack.markup import plain

_ANY_MENTION = re.compile(r"<(?:@|!(?:subteam|here|channel|everyone))")
_GROUP = re.compile(r"(?:\bping[\s:=]*)?<!subteam\^(\w+)(?:\|[^<>]*)?>", re.IGNORECASE)


@dataclass(frozen=True)
class Order:
    """A command as it was typed."""

    name: CommandName
    words: str = ""
    options: dict[str, str] = field(default_factory=dict)


def read_order(text: str, bot_user: str, *, slash: bool) -> Order | None:
    """Return the command in text that is addressed to the bot, or None for a question."""
    group = _GROUP.search(text)
    # In a thread, where Slack runs no slash commands, people type "/f1" all the same.
    typed = plain(_GROUP.sub("", text), bot_user).removeprefix("/f1").split()
    first, rest = typed[0].lower().rstrip(".!?") if typed else "help", " ".join(typed[1:])
    if first not in get_args(CommandName):
        return None
    allowed, said = pattern(f"after_{first}"), rest.rstrip(".!")
    if allowed and said and not allowed.fullmatch(said) and not (slash and first == "help"):
        return None
    return Order(cast(CommandName, first), rest, {"ping": group[1]} if group else {})


def mentions(text: str, user: str) -> bool:
    return f"<@{user}>" in text or f"<@{user}|" in text


def is_follow_up(text: str, bot_user: str) -> bool:
    """Judge a message that does not mention the bot, in one of the bot's threads."""
    return not (_ANY_MENTION.search(text) or is_chatter(plain(text, bot_user)))
