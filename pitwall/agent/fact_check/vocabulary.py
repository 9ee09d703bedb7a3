"""The words that the check knows, from the files in `words/`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from pitwall.f1.names.index import fold
from pitwall.folders import read_toml

PARTICLES = read_toml(Path(__file__).parent / "particles.toml")
_FOLDER = Path(__file__).parent / "words"
# Where each list of number words starts, and its step.
_SERIES = {
    "cardinal": (0, 1),
    "tens": (20, 10),
    "hundreds": (100, 100),
    "ordinal": (1, 1),
    "ordinal_tens": (20, 10),
}
_ENDING = re.compile(r"(?<=\w{4})(i[sz]ed|ties|ty|ed|ing)$|(?<=\w{3})[aeoy]?s?$")


@dataclass(frozen=True)
class Vocabulary:
    phrases: Mapping[str, frozenset[str]]
    """Tags by phrase. Some carry a value, as in `topic:tyres` and `month:11`."""
    numbers: Mapping[str, tuple[float, bool]]
    """The value of each number word, and whether it is an ordinal."""


@cache
def vocabulary(language: str) -> Vocabulary:
    """Return a language's words over the English ones, since fans say "pole" in any language."""
    own, english = _read(language), _read("en")
    numbers = {word: n for word, n in english.numbers.items() if word not in own.phrases}
    return Vocabulary({**english.phrases, **own.phrases}, {**numbers, **own.numbers})


def likeliest_language(words: Sequence[str]) -> str:
    def known(language: str) -> int:
        own = _read(language)
        alone = sum(word in own.phrases or word in own.numbers for word in words)
        return alone + sum(word in _words_in_phrases(language) for word in words)

    return max(languages(), key=known)


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def stems(text: str) -> frozenset[str]:
    """Return a text's words without their endings, so that "softs" repeats "soft"."""
    return frozenset(_ENDING.sub("", word, count=1) for word in fold(text).split())


@cache
def topic_words() -> dict[str, frozenset[str]]:
    """Return the stems of each topic's single words, in every language."""
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for language in languages():
        for phrase, tags in _read(language).phrases.items():
            for tag in tags:
                if tag.startswith("topic:") and " " not in phrase:
                    found[tag] |= stems(phrase)
    return dict(found)


@cache
def _words_in_phrases(language: str) -> frozenset[str]:
    return frozenset(word for phrase in _read(language).phrases for word in phrase.split())


@cache
def _read(language: str) -> Vocabulary:
    file = read_toml(_FOLDER / f"{language}.toml")
    lists = file["tags"] | {f"topic:{name}": text for name, text in file["topics"].items()}
    for unit, text in file["calendar"].items():
        lists |= {f"{unit}:{n}": name for n, name in enumerate(text.split(","), start=1)}
    tags = defaultdict(set)
    for tag, text in lists.items():
        for phrase in _expand(text):
            tags[phrase].add(tag)
    numbers = {word: (value, False) for word, value in file["numbers"]["other"].items()}
    for series, (start, step) in _SERIES.items():
        for index, words in enumerate(filter(None, file["numbers"].get(series, "").split(","))):
            for word in _expand(words):
                numbers[word] = (start + index * step, series.startswith("ordinal"))
    return Vocabulary({phrase: frozenset(found) for phrase, found in tags.items()}, numbers)


def _expand(text: str) -> Iterator[str]:
    for pattern in text.split(","):
        choices = [word.replace("?", "|").split("|") for word in pattern.split()]
        yield from (" ".join(filter(None, words)) for words in product(*choices))
