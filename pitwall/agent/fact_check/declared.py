"""What a result's fields say about their values, as the subjects declare it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from pitwall.agent.fact_check.vocabulary import stems, topic_words
from pitwall.cards.wording import catalogue, languages
from pitwall.released.field_names import guess_meaning
from pitwall.tools import registry
from pitwall.tools.arguments import result_type
from pitwall.tools.fields import FieldMeaning, Kind, meanings_of

TEXTS = (Kind.LABEL, Kind.STATUS, Kind.NOTE)


@dataclass(frozen=True)
class TopicField:
    """A field on something that a draft may not speak of without evidence, such as tyres."""

    topics: frozenset[str]
    """As tags, such as `topic:tyres`."""
    nouns: frozenset[str]
    """The stems of what its topic is called. A field on several has none."""
    name: frozenset[str]
    """The stems of what the field is called."""
    spellings: dict[str, str]
    """Each value that is declared, and its words in every language."""


def meaning_of(path: str, written: bool = False) -> FieldMeaning:
    """`written` is for a figure given as text. Only a program's own tool declares nothing."""
    return registry.field_meanings().get(path) or guess_meaning(path, written)


@cache
def topic_fields() -> dict[str, TopicField]:
    """A field is on the topics that all its tools cover, or on the one that its name gives."""
    covered: dict[str, set[str]] = {}
    for tool in registry.TOOLS:
        topics = {f"topic:{topic.key}" for topic in tool.covers} & topic_words().keys()
        for path, _ in meanings_of(result_type(tool)):
            covered[path] = covered.get(path, topics) & topics
    phrases = [phrase for code in languages() for phrase in catalogue(code).items()]
    return dict(_topic_fields(covered, phrases))


def _topic_fields(
    covered: dict[str, set[str]], phrases: list[tuple[str, str]]
) -> Iterator[tuple[str, TopicField]]:
    def worded(key: str) -> str:
        return " ".join(text for each, text in phrases if each == key)

    for path, topics in covered.items():
        named = {topic for topic, words in topic_words().items() if words & stems(path)}
        if not (topics := topics & named or named or topics):
            continue
        key = path.rpartition(".")[2]
        topic, *others = topics
        called = stems(f"{topic} {worded(topic.replace('topic:', 'lacking.'))}")
        nouns = frozenset() if others else called & topic_words()[topic]
        table = f"values.{key}."
        values = {each.removeprefix(table) for each, _ in phrases if each.startswith(table)}
        spellings = {
            value: f"{value} {worded(table + value)}"
            for value in values.union(meaning_of(path).choices)
        }
        name = stems(f"{path} {worded(f'fields.{key}')}")
        yield path, TopicField(frozenset(topics), nouns, name, spellings)
