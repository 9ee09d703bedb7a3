"""Tell an ordinary word, which is never taken for a slip of the keyboard."""

import gzip
import unicodedata
from functools import cache, partial
from importlib import resources

from pitwall.folders import shared_word_files

_CHARACTERS_AT_ONCE = 100_000


def is_ordinary(word: str) -> bool:
    """Look a folded word up in every language that we read. Too slow for the event loop."""
    return f'"{word}"'.encode() in _dictionaries()


@cache
def _dictionaries() -> bytearray:
    """Return pyspellchecker's JSON files as they are, less accents: parsed, they take 100 MB."""
    folder, plain = resources.files("spellchecker") / "resources", bytearray()
    for path in (folder / f"{each.stem}.json.gz" for each in shared_word_files()):
        if path.is_file():
            with path.open("rb") as packed, gzip.open(packed, "rt", encoding="utf-8") as file:
                for text in iter(partial(file.read, _CHARACTERS_AT_ONCE), ""):
                    plain += unicodedata.normalize("NFKD", text).encode("ascii", "ignore")
    return plain
