"""Count the signs of each language in a text, whether or not we speak it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from pitwall.f1.names.index import fold
from pitwall.folders import read_toml

_WORD = re.compile(r"[^\W\d_]\w*")
_MOST_CHARACTERS = 400


class Clues:
    def __init__(self, known: Mapping[str, Iterable[str]]) -> None:
        """`known` has the folded words of each language's grammar."""
        listed = read_toml(Path(__file__).with_suffix(".toml"))
        neutral = sorted(listed["neutral"], key=len, reverse=True)
        self._neutral = re.compile(rf"\b(?:\d\w*|{'|'.join(map(re.escape, neutral))})(?!\w)")
        self._spellings = {code: re.compile(each) for code, each in listed["spelling"].items()}
        self._users: dict[str, set[str]] = defaultdict(set)
        for language, words in known.items():
            for word in words:
                self._users[word].add(language)
        for language, text in listed["words"].items():
            for word in text.split():
                self._users[word].add(language)
                self._users[fold(word)].add(language)

    def find(self, text: str) -> dict[str, list[str]]:
        """Return the words that suggest each language."""
        text = unicodedata.normalize("NFC", text[:_MOST_CHARACTERS]).lower()
        found: dict[str, list[str]] = defaultdict(list)
        for word in _WORD.findall(self._neutral.sub(" ", text)):
            for language in self._languages(word):
                found[language].append(word)
        return found

    def _languages(self, word: str) -> set[str]:
        """Accents are a clue where they are typed, and their absence is none."""
        return (
            self._users.get(word)
            or {code for code, spelling in self._spellings.items() if spelling.search(word)}
            or self._users.get(fold(word), set())
        )
