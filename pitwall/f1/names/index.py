"""Look names up exactly, and failing that, allowing for a typo."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

_LETTERS_WITHOUT_A_PLAIN_FORM = str.maketrans({"ø": "o", "ł": "l", "æ": "ae", "đ": "d"})


def fold(text: str) -> str:
    """Drop case, accents and punctuation: `São-Paulo!` is `sao paulo`."""
    text = text.casefold()
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_LETTERS_WITHOUT_A_PLAIN_FORM))
        text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", text))


def spellings(typed: str, labels: Collection[str], most_slips: int = 2) -> list[str]:
    """Return the labels that folded text may stand for.

    A known name is never taken for a typo of another, so Monaco cannot become Monza.
    """
    if typed in labels:
        return [typed]
    if len(typed) < 5:
        return []
    from rapidfuzz.distance import OSA

    allowed = 1 if len(typed) < 8 else most_slips
    distances = {
        label: OSA.distance(typed, label, score_cutoff=allowed)
        for label in labels
        if label[0] == typed[0] and len(label) >= 5
    }
    nearest = min([allowed, *distances.values()])
    return [label for label, distance in distances.items() if distance == nearest]


@cache
def aliases(subject: str) -> dict[str, Any]:
    """Return one of the files in `aliases/`."""
    path = Path(__file__).parent / "aliases" / f"{subject}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
