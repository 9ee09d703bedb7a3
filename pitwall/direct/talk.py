"""Messages that no call fits: greetings, banter, and questions that the data will never answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from pitwall.direct import meanings as m
from pitwall.direct.fragments import STEPS
from pitwall.direct.plans import Say
from pitwall.direct.reading import SHADES, Reading
from pitwall.direct.vocabulary import Vocabulary
from pitwall.f1.names.index import fold
from pitwall.tools.topic import Scale, Topic

_REPLIES = {m.HELP: "answer.help", m.THANKS: "voice.remark.thanks", m.GREETING: "answer.help"}
_NEVER_HELD = {
    m.NEWS: "answer.news",
    m.BROADCAST: "answer.broadcast",
    m.FORECAST: "answer.forecast",
}
_ANY_TALK = m.QUESTION | m.ANCHOR | m.YEAR | m.NUMBER | m.ORDINAL | m.FILLER | m.BEYOND_US | m.THEY
_ANY_TALK |= m.ALREADY | m.STILL | m.FULL | m.TIME | m.MORE | m.BEST | m.AT | m.FROM
_ANY_TALK |= m.IS_THERE | m.LAST | m.LEFT | m.HELP
_OPENING, _MOST_WORDS = 3, 12


def small_talk(q: Reading) -> Say | None:
    if q.has(m.THANKS) and q.only(m.SUBJECTS):
        return Say(_REPLIES[m.THANKS])
    key = next((key for meaning, key in _REPLIES.items() if q.has(meaning)), None)
    return Say(key) if key and not q.without(SHADES | m.HELP).words else None


@dataclass(frozen=True)
class Glance:
    """What is known of a message's words, in the language that knows most of them."""

    text: str
    q: Reading
    """Not joined, and with its fillers."""
    has_unknown_words: bool = True
    is_watching: bool = False

    @property
    def is_question(self) -> bool:
        opening = Reading(self.q.words[:_OPENING])
        asks = opening.has(m.QUESTION) or any(m.WHAT in word.marks for word in opening.words)
        first: Sequence[str] = (
            [self.q.words[0].meaning, *self.q.words[0].marks] if opening.words else ()
        )
        opens = asks or not {m.PAST, m.PRESENT, m.AND}.isdisjoint(first)
        return "?" in self.text or (opens and not opening.has(m.EXCLAMATION))

    @property
    def is_talk(self) -> bool:
        """It is no question, or has no word of racing."""
        is_a_command = re.search(r"\b[a-z_]+:\w", self.text)
        return not is_a_command and (not self.is_question or self.q.only(_ANY_TALK))

    @property
    def refusal(self) -> Say | None:
        if self.q.has(m.THANKS) and self.is_talk and not self.q.has(m.QUESTION):
            return Say(_REPLIES[m.THANKS])
        is_measured = self.is_watching or self.q.is_past or self.q.has(m.YEAR | m.SUBJECTS)
        if self.q.has(m.WEATHER) and not is_measured:
            return Say(_NEVER_HELD[m.FORECAST])
        return next((Say(key) for meaning, key in _NEVER_HELD.items() if self.q.has(meaning)), None)

    @property
    def _was_a_try(self) -> bool:
        """It is a question about racing, or all in racing's words, as a follow-up is."""
        is_banter = self.has_unknown_words or self.q.has(m.EXCLAMATION)
        return not (self.is_talk and (is_banter or self.q.only(_ANY_TALK | m.SUBJECTS)))

    def carried(self, topic: Topic | None) -> Topic | None:
        """Return what is left of the thread's topic after this, or None if it stands as it was."""
        q = self.q
        scale = topic and topic.scale
        moves = q.has(m.PLACE | STEPS) or (scale is Scale.WEEKEND and q.has(m.LAST_RACE))
        moves = moves or (scale is Scale.RACE and q.has(m.NEXT) and q.has(m.RACE | m.WEEKEND))
        if moves or q.number(m.YEAR) not in (None, topic and topic.season):
            return Topic(answered=False, picked=self._was_a_try)
        if topic is None or topic.hanging:
            return Topic(hanging=True) if self._was_a_try else None
        changes: dict[str, object] = {}
        if q.has(m.SUBJECTS):
            changes |= {"drivers": (), "teams": (), "answer": None}
        if self._was_a_try:
            # "And Norris?" would now ask what went unanswered.
            changes |= {"call": None, "heard": None, "picked": True}
        return topic.model_copy(update=changes) if changes else None


def enclosed_terms(text: str, vocabulary: Vocabulary, is_asked: bool) -> Iterator[str]:
    """Give each run of words that has only fillers and a request for a meaning round it.

    After one definition, the next `is_asked` without any.
    """
    words = fold(vocabulary.respell(text)).split()

    def asks(edge: Sequence[str], is_loose: bool) -> bool | None:
        """None means that some word is of neither kind."""
        if not edge:
            return False
        for size in range(len(edge), 0, -1):
            word = vocabulary.phrases.get(" ".join(edge[:size]))
            is_light = word and m.DIFFERENCE in word.marks
            is_light = is_light or (
                word
                and word.meaning
                in (
                    m.FILLER,
                    m.DEFINE,
                    m.HOW,
                    m.STILL,
                    *[m.AND] * is_asked,
                )
            )
            if word and is_light and (rest := asks(edge[size:], is_loose)) is not None:
                return (
                    rest
                    or word.meaning in (m.DEFINE, m.STILL, m.GAP)
                    or (is_loose and m.WHAT in word.marks)
                )
        return None

    for start, end in combinations(range(len(words) + 1 if len(words) <= _MOST_WORDS else 0), 2):
        # "What's the engine?" may be about a car, since the grammar has that word too.
        known = vocabulary.phrases.get(" ".join(words[start:end]))
        is_loose = known is None or known.meaning == m.JARGON or m.TERM in known.marks
        edges = asks(words[:start], is_loose), asks(words[end:], is_loose)
        if None not in edges and (is_asked or any(edges)):
            yield " ".join(words[start:end])


def asks_for_a_difference(text: str, vocabulary: Vocabulary) -> bool:
    known = filter(None, map(vocabulary.phrases.get, fold(text).split()))
    return any(m.DIFFERENCE in word.marks or word.meaning == m.VERSUS for word in known)
