"""Tell a remark that needs no answer from a follow-up."""

import re
import unicodedata

_NOT_WORDS = re.compile(r"https?://\S+|\+1\b|:[a-z_]+:")
# "Yes" and "no" are not here: they may answer a question of the bot's.
_CHATTER = re.compile(
    r"thanks?|thx|ty|tysm|you|a|lot|so|very|much|many|cheers|mate|bot|ok|okay|cool|nice|one|great"
    r"|good|job|awesome|amazing|perfect|wow|whoa|omg|damn|oh|ah|hm+|lo+l|lmf?ao|rofl|a?(ha|he)+h?"
    r"|xd|got|it|i|see|makes|sense|interesting|agreed|same|gg|obrigad[oa]|obg|muito|valeu|vlw"
    r"|legal|top|show|boa|beleza|blz|entendi|perfeito|nossa|k+|(rs)+"
)


def is_chatter(text: str) -> bool:
    """Tell whether plain text is only thanks, laughter, emoji or links."""
    words = _NOT_WORDS.sub("", unicodedata.normalize("NFKC", text).casefold())
    return all(map(_CHATTER.fullmatch, re.findall(r"[^\W_]+", words)))
