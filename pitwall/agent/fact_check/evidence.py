"""Everything that a draft may rest on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from pitwall.agent.fact_check.cast import Cast
from pitwall.agent.fact_check.claims import Reading
from pitwall.agent.fact_check.facts import Fact, date_facts, facts_of
from pitwall.agent.fact_check.figures import figure_claims
from pitwall.agent.fact_check.sentence import tags_of
from pitwall.agent.fact_check.tokens import read
from pitwall.agent.fact_check.values import Values
from pitwall.tools.lookup import Names

Result = Mapping[str, Any]
_STATUSES = {"retired", "disqualified", "did_not_start", "lapped"}
# A result with one of these fields is evidence on that subject.
_SUBJECTS = {
    "neutralised": "neutral",
    "red_flag": "red_flag",
    "in_a_row": "streak",
    "up_to": "career",
    "from_season": "career",
}


class Evidence:
    def __init__(
        self,
        results: Sequence[Result],
        names: Names,
        today: date,
        rules: Iterable[str] = (),
        earlier: Sequence[Result] = (),
    ) -> None:
        """`results` are the latest turn's, errors included; `earlier` the rest of the thread's."""
        self.cast = Cast(names)
        stated = [
            fact
            for number, result in enumerate([*results, *earlier])
            for fact in facts_of(
                result, number, self.cast, _age(result, results if number >= len(results) else ())
            )
        ]
        texts = {fact for fact in stated if fact.kind in ("note", "status")}
        self.values = Values([fact for fact in stated if fact.kind == "on_a_topic"], self.cast)
        self._by_kind: dict[str, list[Fact]] = defaultdict(list)
        for fact in (
            *stated,
            *(fact for text in texts for fact in _read(text, self.cast)),
            *_subjects(stated),
            *self.values.facts,
            *date_facts(today, Fact("", about=frozenset({"today"}))),
            *_read_rules(tuple(rules), names),
        ):
            self._by_kind[fact.kind].append(fact)

    def of_kind(self, *kinds: str) -> list[Fact]:
        return [fact for kind in kinds for fact in self._by_kind.get(kind, ())]

    def holds_figure(self, values: Sequence[float]) -> bool:
        return any(fact.value in values for facts in self._by_kind.values() for fact in facts)


def _age(result: Result, newer: Sequence[Result]) -> set[str]:
    """Once a thread has moved on to another race, a sentence must name the old one to use it."""

    def table(each: Result) -> str | None:
        return next((key for key in ("results", "standings", "qualifying") if key in each), None)

    def differs(*keys: str) -> bool:
        alike = [other for other in newer if table(result) and table(other) == table(result)]
        return bool(alike) and all(any(o.get(k) != result.get(k) for k in keys) for o in alike)

    if differs("season"):
        return {"earlier_season"}
    return {"earlier_race"} if differs("round", "after_round") else set()


def _subjects(facts: Sequence[Fact]) -> Iterator[Fact]:
    for path, owners in {(fact.column[1], fact.owners) for fact in facts}:
        yield from (Fact(kind, owners=owners) for key, kind in _SUBJECTS.items() if key in path)


@lru_cache(maxsize=1)
def _read_rules(rules: tuple[str, ...], names: Names) -> list[Fact]:
    texts = [Fact("rule", rule, about=frozenset({"rule"})) for rule in rules]
    return [fact for text in texts for fact in _read(text, Cast(names))]


def _read(text: Fact, cast: Cast) -> Iterator[Fact]:
    """Read a status, note, error or rule as a draft would be read."""
    base = text._replace(value=1, about=text.about | {"note"})
    for sentence in read(str(text.value), cast, "en"):
        for claim in figure_claims(Reading(sentence, text.owners)):
            assert claim.number
            owners, about = text.owners.union(*claim.owners), base.about | claim.about
            figure = base._replace(value=claim.number.values[0], owners=owners, about=about)
            yield from (figure._replace(kind=kind) for kind in claim.kinds)
        if text.kind == "rule":
            continue
        for token in sentence.tokens:
            cast.present |= token.who
            if token.has("place"):
                yield base._replace(kind="race", value=token.word)
        tags = tags_of(sentence.tokens)
        if text.kind == "status":
            found = {tag for tag in tags if tag in _STATUSES or tag.startswith("topic:")}
            found -= text.about  # where tyres are covered, "soft" is no evidence of "medium"
        else:
            # A note that mentions tyres does so to say that there are none.
            found = set() if "not" in tags else tags & {"neutral", "red_flag"}
        yield from (base._replace(kind=tag) for tag in found)
