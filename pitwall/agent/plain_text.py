"""A model's words as plain text."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Some OpenAI-compatible servers leave a model's reasoning, or a call they could not read, in
# the text, at times with only one of its tags.
_ASIDES = re.compile(
    r"<(think|thinking|thought|tool_call)>.*?(?:</\1>|\Z)|\A.*?</think>", re.DOTALL | re.IGNORECASE
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def plain_text(markdown: str) -> str:
    """Drop reasoning, markup and the targets of links. A paragraph, item or row becomes a line."""
    lines: list[str] = []
    start, in_row = "", False
    for token in _MARKDOWN.parse(_ASIDES.sub("", markdown)):
        if token.type == "list_item_open":
            start = f"{token.info}. " if token.info else ""
        elif token.type in ("tr_open", "tr_close"):
            in_row = token.type == "tr_open"
            lines.append("")
        elif token.type == "inline" and in_row:
            lines[-1] += f" {_words(token)}"
        elif token.type == "inline":
            lines.append(start + _words(token))
            start = ""
        elif token.type in ("fence", "code_block"):
            lines.append(token.content)
    return "\n".join(line.strip() for line in lines if line.strip())


def _words(inline: Token) -> str:
    return "".join(
        "\n" if child.type in ("softbreak", "hardbreak") else child.content
        for child in inline.children or ()
    )
