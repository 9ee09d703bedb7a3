"""A sentence as tokens, each tagged with the parts that it can play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.numerals import Form, Numeral

BREAKS = ("comma", "colon", "open", "close", "and", "but", "who")
"""A token with one of these tags starts a clause."""


@dataclass(eq=False)
class Token:
    written: str
    word: str
    """Without case or accents."""
    tags: set[str] = field(default_factory=set)
    number: Numeral | None = None
    who: Party = frozenset()
    index: int = 0
    clause: int = 0

    @property
    def form(self) -> Form | None:
        return self.number.form if self.number else None

    @property
    def value(self) -> float | None:
        return self.number.values[0] if self.number else None

    @property
    def is_spelled(self) -> bool:
        return self.number is not None and self.number.spelled

    @property
    def is_amount(self) -> bool:
        return self.form in ("cardinal", "decimal", "time")

    @property
    def is_unknown(self) -> bool:
        return not self.tags and self.number is None

    @property
    def is_topic(self) -> bool:
        return any(tag.startswith("topic:") for tag in self.tags)

    @property
    def is_plural(self) -> bool:
        return any(word.endswith("s") and len(word) > 2 for word in self.word.split())

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def nth(self, family: str) -> int | None:
        """Return the number in a tag such as `month:11`."""
        numbers = (tag.partition(":")[2] for tag in self.tags if tag.startswith(f"{family}:"))
        return next(map(int, numbers), None)


_EDGE = Token("", "", {"edge"})


@dataclass
class Sentence:
    text: str
    tokens: list[Token]

    def at(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else _EDGE

    def before(self, token: Token, *skipping: str) -> Token:
        return self._beside(token, -1, skipping)

    def after(self, token: Token, *skipping: str) -> Token:
        return self._beside(token, 1, skipping)

    def between(self, one: Token, other: Token) -> list[Token]:
        start, end = sorted((one.index, other.index))
        return self.tokens[start + 1 : end]

    def clause(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.clause == token.clause]

    def leading_to(self, token: Token) -> list[Token]:
        """Return the part of its clause that comes before a token."""
        return [other for other in self.clause(token) if other.index < token.index]

    def is_understood(self, token: Token) -> bool:
        """Say whether the vocabulary has every word of a token's clause."""
        return not any(other.is_unknown for other in self.clause(token))

    def _beside(self, token: Token, step: int, skipping: Sequence[str]) -> Token:
        if token is _EDGE:
            return token
        index = token.index + step
        while self.at(index).has(*skipping):
            index += step
        return self.at(index)


def tags_of(tokens: Iterable[Token]) -> set[str]:
    return {tag for token in tokens for tag in token.tags}


def any_has(tokens: Iterable[Token], *tags: str) -> bool:
    return any(token.has(*tags) for token in tokens)
