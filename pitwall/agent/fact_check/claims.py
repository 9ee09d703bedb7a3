"""A claim, and the reading of a sentence that all its claims share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any, Literal

from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.numerals import Numeral
from pitwall.agent.fact_check.owners import Owners
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has, tags_of

Mood = Literal["stated", "denied", "supposed", "unclaimed"]
"""`unclaimed` covers questions, offers, and saying that the data lacks something."""


@dataclass(frozen=True)
class Claim:
    words: str
    kinds: frozenset[str]
    """The kinds of fact that could support it."""
    mood: Mood
    owners: tuple[Party, ...]
    """Each must have such a fact. With none, anyone's will do."""
    is_named: bool
    tags: frozenset[str]
    """Those of its sentence."""
    near: frozenset[str]
    """Those of its clause."""
    years: frozenset[float]
    places: frozenset[str]
    number: Numeral | None = None
    about: frozenset[str] = frozenset()
    """What the fact must be about."""
    rival: Party = frozenset()
    """The other side of a gap or a comparison."""
    opposite: Numeral | None = None
    """The other half of a score, which must be a figure of the same field."""
    rough: bool = False
    otherwise: "Claim | None" = None
    """Another reading, where the words allow two."""


class Reading:
    def __init__(self, sentence: Sentence, earlier: Party, lent: Iterable[str] = ()) -> None:
        """`earlier` is whom a pronoun means, and `lent` are tags from what came before."""
        self.sentence = sentence
        self.owners = Owners(sentence, earlier)
        self.tags = tags_of(sentence.tokens) | set(lent)
        self.tags |= {f"a {token.form}" for token in sentence.tokens if token.form}
        conditions = [sentence.clause(token) for token in sentence.tokens if token.has("if")]
        if all(any_has(clause, "me") and not any_has(clause, "name") for clause in conditions):
            self.tags.discard("if")  # "if you mean Monza" supposes nothing about the race
        self._scene = [token for token in sentence.tokens if self._sets_scene(token)]

    def claim(self, token: Token, *kinds: str, **details: Any) -> Claim:
        years = self._closest([word for word in self._scene if word.form == "year"], token)
        places = self._closest([word for word in self._scene if word.has("place")], token)
        claim = Claim(
            words=token.written,
            kinds=frozenset(kinds),
            mood=self.mood(token),
            owners=tuple(self.owners.of(token)),
            is_named=self.owners.is_named(token),
            tags=frozenset(self.tags),
            near=frozenset(tags_of(self.sentence.clause(token))),
            years=frozenset(year.value for year in years if year.value),
            places=frozenset(place.word for place in places),
        )
        return replace(claim, **details)

    def mood(self, token: Token) -> Mood:
        if self._is_asked(token) or self._is_disclaimed(token):
            return "unclaimed"
        opening = self.sentence.leading_to(token)
        # "Norris needs a win" and "a win is enough" suppose; "I can say Norris won" does not.
        reach = [*dropwhile(lambda word: not word.has("name"), opening)]
        reach = reach or self.sentence.clause(token)
        if "if" in self.tags or any_has(reach, "modal", "alive"):
            return "supposed"
        is_aim = token.has("win", "clinch", "score") and self.sentence.before(token).has(
            "to", "for"
        )
        if is_aim and "modal" in self.tags and not any_has(opening, "name"):
            return "supposed"  # "to win the title, he has to..."
        return "denied" if self.is_negated(token) else "stated"

    def is_negated(self, token: Token) -> bool:
        opening = [*self.sentence.leading_to(token), token]
        if token.is_amount and self.sentence.before(token, "own").has("name"):
            return False  # "nobody beat Norris's 1:20.472"
        antecedent = self.sentence.before(opening[0], "comma")
        if opening[0].has("who") and antecedent.who and self.sentence.before(antecedent).has("not"):
            return True  # "it wasn't Norris who won"
        if token.is_amount:
            opening = [word for word in opening if not word.has("miss")]  # "missed pole by 0.3 s"
        return any_has(opening, "not", "quote") or any_has(self.sentence.clause(token), "wrong")

    def _closest(self, scenes: list[Token], token: Token) -> list[Token]:
        """In "Leclerc won, as Sainz did in 2023" the year is Sainz's alone."""
        own = [scene for scene in scenes if scene.clause == token.clause]
        return own or [
            scene
            for scene in scenes
            if scene.index < token.index
            or all(mention.is_object for mention in self.owners.in_clause(scene))
            or not self.owners.in_clause(token)
        ]

    def _is_asked(self, token: Token) -> bool:
        """In "Ocon won, want the table?" only the end asks."""
        clause = self.sentence.clause(token)
        is_indirect = clause[0].has("whom") and not self.sentence.before(clause[0]).has("comma")
        if is_indirect and not any_has(self.sentence.tokens, "name", "pronoun"):
            return True  # "name a year and I'll say who won"
        ends = self.sentence.after(clause[-1]).has("edge", "or", "and")
        return "?" in self.tags and (ends or bool(token.who) or not any_has(clause, "name"))

    def _is_disclaimed(self, token: Token) -> bool:
        """Notice "the data has no tyres" and "I can look up poles", in whatever order."""
        sentence = self.sentence
        own = sentence.clause(token)
        beside = (sentence.after(token), sentence.before(token, "of", "in", "object", "article"))
        if token.is_topic and any_has(beside, "data") and not any_has(own, "name", "pronoun"):
            return True  # "tyre data"
        for word in (word for word in sentence.tokens if word.has("not", "me")):
            clause = sentence.clause(word)
            lacks = word.has("not") and any_has(clause, "data", "me")
            offers = word.has("me") and (any_has(clause, "modal", "if") or word.index <= 1)
            if lacks and word.clause == token.clause:
                # "Verstappen won with no penalty recorded" still says that he won.
                is_said = token.index < word.index and any_has(sentence.leading_to(token), "name")
                if not is_said or token.who or token.is_topic:
                    return True
            elif lacks and own[0].has("who", "or") and own[0] is sentence.after(clause[-1]):
                return True  # "I can't say who topped FP2"
            elif lacks or offers:
                run = [*sentence.between(word, token), *own]
                run = [each for each in run if offers or each.clause != word.clause]
                openers = (clause[0], own[0]) if token.index < word.index else (clause[0],)
                run = [each for each in run if each not in openers]
                if not any(w.has("name", "pronoun", "but") or w.is_amount for w in run):
                    return True
        return False

    def _sets_scene(self, token: Token) -> bool:
        """Tell "in 2024", which says what result is meant, from "since 2019" and "after Monza"."""
        sentence = self.sentence
        if token.has("place"):
            before = sentence.before(token, "article", "race", "of")
            if before.form == "year":
                before = sentence.before(before, "article")
            return not before.has("later")
        before = sentence.before(token)
        if before.has("and", "dash", "to") and sentence.before(before).form == "year":
            before = before if before.has("dash", "to") else sentence.at(before.index - 2)
        in_range = before.has("since", "dash", "to") or sentence.after(token).has("dash", "to")
        return token.form == "year" and not in_range
