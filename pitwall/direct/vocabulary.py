"""The words that the grammar knows, from one file for each language."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pitwall.f1.names.index import fold


@dataclass(frozen=True)
class Word:
    """A word or phrase with its label: a meaning from the vocabulary, a number or a name."""

    meaning: str
    text: str = ""
    number: int = 0


@dataclass(frozen=True)
class Vocabulary:
    language: str
    phrases: Mapping[str, Word]
    words: frozenset[str]
    """Every single word that suggests this language."""


@cache
def vocabularies() -> tuple[Vocabulary, ...]:
    return tuple(map(_load, sorted((Path(__file__).parents[1] / "subjects").glob("??.toml"))))


@cache
def known_words() -> frozenset[str]:
    """Return the ordinary words of every language."""
    return frozenset().union(*(each.words for each in vocabularies()))


def detect_language(text: str) -> str | None:
    """Return the language that knows most of the words, if there is one."""
    words = fold(text).split()
    counts = {each.language: sum(word in each.words for word in words) for each in vocabularies()}
    best = [each for each in vocabularies() if counts[each.language] == max(counts.values())]
    # A language that is listed only to be told apart must win outright.
    best = [each for each in best if each.phrases] or best
    return best[0].language if len(best) == 1 else None


def _load(path: Path) -> Vocabulary:
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    phrases = {
        fold(form): Word(meaning, number=number)
        for meaning, key in (("ordinal", "ordinals"), ("number", "numbers"))
        for number, forms in enumerate(listed[key], 1)
        for form in forms.split("|")
    }
    for meaning, forms in listed["meanings"].items():
        phrases |= {fold(form): Word(meaning, fold(form)) for form in forms}
    words = {word for phrase in [*phrases, *map(fold, listed["common"])] for word in phrase.split()}
    return Vocabulary(path.stem, phrases, frozenset(word for word in words if not word.isdigit()))
