"""Where a result covers a topic such as tyres, a draft may use the words that it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pitwall.agent.fact_check.cast import Cast
from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.declared import TEXTS, meaning_of, topic_fields
from pitwall.agent.fact_check.facts import Fact
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has
from pitwall.agent.fact_check.tokens import read
from pitwall.agent.fact_check.vocabulary import stems
from pitwall.tools.fields import Kind

_BEFORE_AN_ADJECTIVE = ("article", "own", "in", "with", "to", "of", "edge")


class Values:
    def __init__(self, held: Sequence[Fact], cast: Cast) -> None:
        """`held` has a fact for each value in a field that is on a topic."""
        self.facts = [word for fact in held for word in _words(fact, cast)]
        fields = [topic_fields()[path] for path in {fact.column[1] for fact in held}]
        self.topics = {topic for field in fields for topic in field.topics}
        owned = [topic_fields()[fact.column[1]] for fact in self.facts if fact.owners]
        self.personal = {topic for field in owned if field.nouns for topic in field.topics}
        self._nouns = {noun: field.topics for field in fields for noun in field.nouns}
        texts = [text for field in fields for text in field.spellings.values()]
        texts += [str(fact.value) for fact in held if meaning_of(fact.column[1]).kind in TEXTS]
        self._known = stems(" ".join(texts))

    def refine(self, claims: list[Claim], reading: Reading) -> list[Claim]:
        """Turn a sentence's claims on a topic into claims on words, and add the unlisted ones."""
        if not self.topics:
            return claims
        claims = [*map(self._narrow, claims), *self._unlisted(reading)]
        if any(c.mood == "denied" and "word" in c.kinds and not self.is_noun(c) for c in claims):
            return [replace(claim, tags=claim.tags | {"a value"}) for claim in claims]
        return claims

    def is_noun(self, claim: Claim) -> bool:
        """Tell "tyres" from "soft"."""
        return stems(claim.words) <= self._nouns.keys()

    def _unlisted(self, reading: Reading) -> Iterator[Claim]:
        """Claim the values that no list has: "hard" in "hard tyres", and a penalty's reason."""
        sentence = reading.sentence
        for token in sentence.tokens:
            topics = self._named(sentence.after(token))
            if token.is_topic and topics and not token.has(*topics):
                yield reading.claim(token, "word", about=topics)  # "wet tyres" is no weather
            elif token.is_unknown and (
                stems(token.word) <= self._known
                or self._is_adjective(token, sentence)
                or self._is_reason(token, sentence)
            ):
                yield reading.claim(token, "word", about=topics)

    def _narrow(self, claim: Claim) -> Claim:
        """Let a listed word, such as "soft", rest on the same word in a result."""
        if not min(claim.kinds).startswith("topic:"):
            return claim
        word = replace(claim, kinds=frozenset({"word"}))
        return word if claim.kinds <= self.topics else replace(claim, otherwise=word)

    def _named(self, token: Token) -> frozenset[str]:
        return frozenset().union(*(self._nouns.get(stem, ()) for stem in stems(token.word)))

    def _is_adjective(self, token: Token, sentence: Sentence) -> bool:
        joined = sentence.after(token).has("and", "or", "comma")
        if not (
            self._named(sentence.after(token))
            or (joined and sentence.at(token.index + 2).has(*self.topics))
        ):
            return False
        before = sentence.before(token)
        is_listed = sentence.before(token, "and", "or", "comma").is_topic
        return is_listed or before.is_unknown or before.has(*_BEFORE_AN_ADJECTIVE)

    def _is_reason(self, token: Token, sentence: Sentence) -> bool:
        link = sentence.before(token, "article")
        return link.has("for", "by") and bool(self._named(sentence.before(link)))


def _words(fact: Fact, cast: Cast) -> Iterator[Fact]:
    """Yield the words that one value supports: its own, its field's and its topic's."""
    field, kind = topic_fields()[fact.column[1]], meaning_of(fact.column[1]).kind
    if kind in (Kind.DRIVER, Kind.TEAM, Kind.ID):
        return  # a row in `penalties` may be empty
    words = field.name
    if kind in TEXTS:
        text = str(fact.value)
        if any(any_has(each.tokens, "not") for each in read(text, cast, "en")):
            return  # "no penalty"
        words |= stems(field.spellings.get(text, text))
    if kind in (*TEXTS, Kind.COUNT):
        words |= field.nouns
    yield from (fact._replace(kind="word", value=word) for word in words)
