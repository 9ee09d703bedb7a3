"""An answer as text for a person, or as one line of JSON for a program."""

import json
import re

import click

from pitwall.cards.reply import Reply
from pitwall.cards.text import card_text, reply_text
from pitwall.turns import Answer

# A model's words must not be able to move the cursor or retitle the window.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def as_text(reply: Reply) -> str:
    parts = [click.style(_CONTROL.sub("", reply.lead), bold=True)]
    if reply.buttons:
        parts[0] += "\n" + " | ".join(button.label for button in reply.buttons)
    for card in reply.cards:
        chart = f"\n{card.chart.path}" if card.chart else ""
        parts.append(_CONTROL.sub("", card_text(card)) + chart)
    return "\n\n".join(parts)


def as_json(answer: Answer) -> str:
    return one_line(
        {
            "text": reply_text(answer.reply),
            "route": answer.route,
            "model_calls": answer.model_calls,
            "tools": [
                {"name": call.name, "args": call.args, "result": call.result}
                for call in answer.turn.tools
            ],
            "charts": [str(card.chart.path) for card in answer.reply.cards if card.chart],
        }
    )


def one_line(value: object) -> str:
    """Return compact JSON that no reader splits, not even on Unicode's other line breaks."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda m: f"\\u{ord(m[0]):04x}", text)
