"""Tell a remark that needs no answer from a follow-up."""

import re
import unicodedata

from bot.languages import pattern

_NOT_WORDS = re.compile(r"https?://\S+|\+1\b|:[a-z_]+:")


def is_chatter(text: str) -> bool:
    """Tell whether plain text is only thanks, laughter, emoji or links."""
    words = _NOT_WORDS.sub("", unicodedata.normalize("NFKC", text).casefold())
    chatter = pattern("chatter")
    return all(chatter and chatter.fullmatch(word) for word in re.findall(r"[^\W_]+", words))
