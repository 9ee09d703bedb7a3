"""A question as a set of meanings, once neighbouring words have been joined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import dropwhile, pairwise

from pitwall.direct import meanings as m
from pitwall.direct.joins import join_neighbours
from pitwall.direct.meanings import CONTEST, PRACTICE, SUBJECTS, Meanings
from pitwall.direct.vocabulary import Word
from pitwall.tools.tool import ALL_ROWS, TOP
from pitwall.tools.topic import Heard

__all__ = ["CONTEST", "PRACTICE", "SUBJECTS", "Reading"]

SHADES = m.PAST | m.AND | m.TOTAL | m.IN_PLACE
"""These shade a question, and a rule may look at them, but none has to account for them."""
_SINGLE = m.YEAR | m.PLACE | m.ROUND_NUMBER | m.ORDINAL | m.ROWS | m.ZONE | m.NATIONALITY
_SINGLE |= m.SINCE_YEAR | m.UNTIL_YEAR | m.LAST_FEW | m.MONTH
_AFTERTHOUGHTS = m.GAP | m.WHERE | m.WHEN | m.WHAT_TIME | m.TIME | m.TYRES | m.WHICH_LAP | m.PAST
_VERBS = m.PAST | m.PRESENT | m.PAST_VERB
_APART = m.GAP | m.AHEAD | m.OUTQUALIFY | m.BEHIND | m.MORE
_LEAD_ROWS = 3
_QUESTION_WORDS = m.AND | m.WHO | m.WHEN | m.WHAT_TIME | m.WHERE | m.HOW


@dataclass(frozen=True)
class Reading:
    words: Sequence[Word]
    marks: frozenset[str] = frozenset()
    """Those of every word that was typed, fillers too."""

    @classmethod
    def of(cls, labelled: Sequence[Word], this_year: int) -> "Reading | None":
        """Return None for "from 17th", two questions in one, or two of what a call takes one of."""
        labelled = _with_participles(labelled)
        words = join_neighbours(labelled, this_year)
        if words is None or _two_questions(words):
            return None
        marks = frozenset().union(*(word.marks for word in labelled), _from_order(labelled))
        reading = cls(words, marks)
        # "Who won again?" asks to be reminded. "Did he win again?" and "his only win?" ask more.
        repeats = reading.has(m.AGAIN | m.SOLE) and reading.has(m.FEAT | m.POINTS | m.CONTEST)
        if repeats and (reading.is_polar or reading.has(m.CAREER | m.WHEN)):
            return None
        spoken = [word.meaning for word in labelled if word.meaning != m.FILLER]
        if {(m.AT, m.PLACE), (m.AT, m.NATIONALITY)} & {*pairwise(spoken)}:
            reading = reading.plus(Word(m.IN_PLACE))
        if (m.AT, m.TEAM_NAME) in pairwise(spoken):
            reading = reading.marking(m.WITH)
        of_this_season = reading.has(m.SEASON) and not reading.has(m.YEAR)
        if of_this_season and reading.has(m.NTH_RACE | m.FINALE | m.LAST_RACE):
            reading = reading.without(m.SEASON).plus(Word(m.YEAR, number=this_year))
        twice = any(len({*reading.all(meaning)}) > 1 for meaning in reading.which(_SINGLE))
        return None if twice else reading

    @classmethod
    def heard(cls, said: Heard | None) -> "Reading":
        """Return an earlier question as it was read. A button's or a model's has no words."""
        return cls([Word(*word) for word in said.words], said.marks) if said else cls([])

    @property
    def meanings(self) -> frozenset[str]:
        return frozenset(word.meaning for word in self.words)

    @property
    def continues(self) -> bool:
        """It opens with "and" or "what about", or is only a phrase."""
        return self.has(m.ONLY | m.LEANS) or (bool(self.words) and self.words[0].meaning == m.AND)

    @property
    def is_present(self) -> bool:
        """It is in the present tense, as "has won" is too."""
        return self.has(m.PRESENT) and not self.has(m.PAST | m.OF_AN_EVENT)

    @property
    def is_perfect(self) -> bool:
        """It asks what has happened so far: "has won", "já ganhou"."""
        return self.has(m.PAST_VERB) and (self.is_present or self.has(m.ALREADY))

    @property
    def is_past(self) -> bool:
        return self.has(m.PAST | m.PAST_VERB) and not self.is_present

    @property
    def is_polar(self) -> bool:
        """It asks for a yes or a no."""
        if self.has(m.QUESTION) or (self.words and self.words[0].meaning == m.LAST):
            return False  # "Last time Ferrari won"
        return self.has(_VERBS | m.ALREADY)

    @property
    def subjects(self) -> list[str]:
        return self.names(m.DRIVER_NAME) + self.names(m.TEAM_NAME)

    @property
    def rows(self) -> int | None:
        """The rows asked for, unless a table has just so many anyway."""
        asked = ALL_ROWS if self.has(m.FULL) else self.number(m.ROWS)
        # A lead names the first three.
        return max(asked, _LEAD_ROWS) if asked and asked != TOP else None

    def has(self, meanings: Meanings) -> bool:
        """Tell whether any of these meanings or marks is there."""
        return not self._senses.isdisjoint(_each(meanings))

    def only(self, meanings: Meanings) -> bool:
        """Tell whether these meanings account for every word."""
        allowed = _each(SHADES | meanings)
        return not any(allowed.isdisjoint(_senses(word)) for word in self.words)

    def marked(self, meaning: Meanings, mark: Meanings) -> bool:
        return any(mark in word.marks for word in self.all(meaning))

    def which(self, meanings: Meanings) -> list[Meanings]:
        return [Meanings(meaning) for meaning in meanings.split() if meaning in self._senses]

    def all(self, meaning: Meanings) -> list[Word]:
        return [word for word in self.words if meaning in _senses(word)]

    def names(self, meaning: Meanings) -> list[str]:
        return [*dict.fromkeys(word.text for word in self.all(meaning))]

    def text(self, meaning: Meanings) -> str | None:
        return next((word.text for word in self.all(meaning)), None)

    def number(self, meaning: Meanings) -> int | None:
        return next((word.number for word in self.all(meaning)), None)

    def without(self, meanings: Meanings) -> "Reading":
        kept = [word for word in self.words if word.meaning not in _each(meanings)]
        return replace(self, words=kept)

    def plus(self, *added: Word | None) -> "Reading":
        return replace(self, words=[*self.words, *filter(None, added)])

    def marking(self, *marks: str) -> "Reading":
        return replace(self, marks=self.marks.union(marks))

    def swapped(self, meaning: Meanings, *others: Word) -> "Reading":
        """Put other words where the first of this meaning stands, or else at the start."""
        at = next((n for n, word in enumerate(self.words) if word.meaning == meaning), 0)
        rest = Reading(self.words[at:]).without(meaning).words
        return replace(self, words=[*self.words[:at], *others, *rest])

    @cached_property
    def _senses(self) -> frozenset[str]:
        return self.marks.union(*map(_senses, self.words))


def _senses(word: Word) -> frozenset[str]:
    return m.SENSES.get(word.meaning) or frozenset({word.meaning})


@lru_cache(maxsize=1024)
def _each(meanings: str) -> frozenset[str]:
    return frozenset(meanings.split())


def _with_participles(labelled: Sequence[Word]) -> list[Word]:
    """In "has he had a podium?", "had" is no past tense."""
    at = next((n for n, word in enumerate(labelled) if m.AUXILIARY in word.marks), len(labelled))
    perfect = Word(m.FILLER, marks=frozenset({m.PAST_VERB}))
    return [perfect if n > at and m.PARTICIPLE in w.marks else w for n, w in enumerate(labelled)]


def _from_order(labelled: Sequence[Word]) -> set[str]:
    spoken = (word for word in labelled if m.ARTICLE not in word.marks)
    words = [*dropwhile(lambda word: word.meaning == m.AND, spoken)]
    each = [Reading([word], word.marks) for word in words]
    marks: set[str] = set()
    is_a_phrase = not any(word.has(_VERBS | m.QUESTION) for word in each)
    if is_a_phrase and each and each[0].has(m.AT | m.WITH | m.AFTER | m.PREPOSITION):
        marks.add(m.LEANS)
    names = [n for n, word in enumerate(each) if word.has(SUBJECTS)]
    if len(names) == 1 and any(word.has(_APART) for word in each):
        before = each[names[0] - 1] if names[0] else Reading([])
        is_its_owner = before.has(m.OF) and each[names[0] - 2].has(m.OWNED)
        is_another = before.has(
            m.AHEAD | m.OUTQUALIFY | m.BEHIND | m.PREPOSITION | m.FROM | m.ALONGSIDE
        ) and not before.has(m.INVERTS)
        has_its_own = Reading(words[names[0] + 1 :]).has(m.LEAD | m.WIN | m.ORDINAL | m.BEHIND)
        if is_another and not (is_its_owner or has_its_own or Reading(words).has(m.WHO)):
            marks.add(m.RIVAL)
    if len(names) == 2:
        between = each[names[0] + 1 : names[1]]
        verb = (word.has(m.AHEAD | m.WIN | m.OUTQUALIFY | m.THAN) for word in between)
        is_led_in = names[0] and each[names[0] - 1].has(m.PREPOSITION)
        if any(verb) and not is_led_in and not any(word.has(m.OR | m.BY) for word in between):
            marks.add(m.CLAIM)
    return marks


def _two_questions(words: Sequence[Word]) -> bool:
    """Allow an inner "and" between names, after a question word, or before "by how much"."""
    meanings = [word.meaning for word in words]
    return any(
        meaning == m.AND
        and not {*meanings[index + 1 :]} <= _each(_AFTERTHOUGHTS)
        and not {meanings[index - 1], meanings[index + 1]} <= _each(SUBJECTS)
        and not {*meanings[:index]} <= _each(_QUESTION_WORDS)
        for index, meaning in enumerate(meanings)
    )
