"""Tell an ordinary word, which is never taken for a slip of the keyboard."""

import gzip
import unicodedata
from functools import cache
from importlib import resources

from pitwall.direct.vocabulary import vocabularies


def is_ordinary(word: str) -> bool:
    """Look a folded word up in every language that we read. The first call is slow."""
    return f'"{word}"'.encode() in _dictionaries()


@cache
def _dictionaries() -> bytes:
    """Return pyspellchecker's JSON files as they are, less accents: parsed, they take 100 MB."""
    folder = resources.files("spellchecker") / "resources"
    files = (folder / f"{each.language}.json.gz" for each in vocabularies())
    texts = (gzip.decompress(file.read_bytes()).decode() for file in files if file.is_file())
    return b"".join(unicodedata.normalize("NFKD", text).encode("ascii", "ignore") for text in texts)
