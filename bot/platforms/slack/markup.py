"""Slack's markup: taken out of what people write, and kept out of what the bot writes."""

import re

from bot.languages import phrase
from pitwall.cards.reply import Cell, Moment

_BREAK = "\N{ZERO WIDTH SPACE}"
_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMOJI = re.compile(r"(?<![\w:])(?::[a-z0-9_+'-]{1,100}:)+(?!\d)")
_STYLED = re.compile(r"(?<![\w*~`])[*_~`]{1,3}(?=\S)((?:[^*_~`\n]|\B_\B)+)(?<=\S)[*_~`]{1,3}(?!\w)")
_ADDRESS = re.compile(r"<(?=[!@#A-Za-z])|@(?=here\b|channel\b|everyone\b)")
# An underscore inside a word, as in a time zone's name, starts no italics.
_STYLE_MARK = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])")


def plain(text: str, bot_user: str) -> str:
    """Return a message's words, without the bot's mention, emoji codes or markup."""

    def resolve(token: re.Match[str]) -> str:
        target, label = token.groups()
        if target == f"@{bot_user}":
            return ""
        if target.startswith(("@", "!subteam")):
            return "@" + (label or phrase("someone")).removeprefix("@")
        if target.startswith("#"):
            return "#" + (label or phrase("channel"))
        if target.startswith("!"):
            return label or "@" + target[1:]
        return label or target

    words = _STYLED.sub(r"\1", _EMOJI.sub("", _TOKEN.sub(resolve, text)))
    # Entities come last, so that a typed "<" is never read as markup.
    words = words.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return re.sub(" {2,}", " ", words).lstrip(" \n\xa0,:").rstrip()


def literal(text: str) -> str:
    """For fields that show text as it is. Mentions are broken even there, to be safe."""
    return _ADDRESS.sub(rf"\g<0>{_BREAK}", text) if "<" in text or "@" in text else text


def escape(text: str) -> str:
    """For a message's `text`, where Slack reads angle brackets even with mrkdwn off."""
    return literal(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))


def mrkdwn(cell: Cell) -> str:
    """For mrkdwn, where text must not style itself, and a moment takes the reader's zone."""
    if isinstance(cell, Moment):
        fallback = escape(cell.text)
        return f"<!date^{int(cell.at.timestamp())}^{{date_long_pretty}}, {{time}}|{fallback}>"
    return _STYLE_MARK.sub(rf"{_BREAK}\g<0>{_BREAK}", escape(cell))


def fenced(text: str) -> str:
    return "```\n" + escape(text).replace("`", "'") + "\n```"


def group_mention(group: str | None) -> str:
    return f"<!subteam^{group}>" if group and re.fullmatch(r"\w+", group) else ""


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
