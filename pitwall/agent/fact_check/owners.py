"""Work out whom each word of a sentence is about."""

from collections.abc import Sequence

from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.mentions import (
    EPITHETS,
    LINKS,
    UNITS,
    Mention,
    find_memberships,
    find_mentions,
)
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has

_ACTS = ("score", "finish", "retired", "pitted")


class Owners:
    def __init__(self, sentence: Sentence, earlier: Party) -> None:
        """`earlier` is whom a pronoun means if the sentence has named nobody yet."""
        self._sentence = sentence
        self.earlier = earlier
        self._earlier = [earlier] if earlier else []
        self.memberships = find_memberships(sentence, earlier)
        self.mentions = find_mentions(sentence)

    @property
    def topic(self) -> Party:
        """Whom "he" would mean in the next sentence."""
        subjects = [mention.anyone for mention in self.mentions if not mention.is_object]
        objects = [mention.anyone for mention in self.mentions]
        return frozenset().union(*(subjects or [*self._earlier, *objects]))

    def of(self, token: Token) -> list[Party]:
        """Return those who must each own the claim at a token. With none, it may be anyone's."""
        before = [m for m in self.in_clause(token) if m.first.index < token.index]
        introduced = self.introduced_by(token)
        follows_versus = self._sentence.before(token, "article").has("versus") and token.is_amount
        if introduced and (token.has("epithet") or follows_versus):
            return introduced.parties
        if follows_versus and not self._sentence.before(token, "article").has("to"):
            return []  # "a median of 1:22.271 against 1:23.361"
        if introduced and not introduced.is_object:
            opening = self._sentence.leading_to(token)
            if before:
                return _either(self._nearest(before, token), introduced.parties)
            # "...and gave 6 points to Ferrari"
            goes_on = any_has(opening[:1], "and") and any(
                w.is_unknown or w.has("score") for w in opening
            )
            return _either(introduced.parties, self._understood(token) if goes_on else [])
        return self._nearest(before, token) if before else self.subject(token)

    def subject(self, token: Token) -> list[Party]:
        """Return the subject of a token's clause, named there or understood."""
        subjects = [mention for mention in self.in_clause(token) if not mention.is_object]
        opening = self._sentence.leading_to(token)
        if subjects and subjects[0].first.index < token.index:
            return subjects[0].parties
        if not subjects or any_has(opening, "pronoun", "who"):
            return self._understood(token)
        continues = any_has(opening[:1], "and")
        return _either(subjects[0].parties, self._understood(token) if continues else [])

    def in_clause(self, token: Token) -> list[Mention]:
        return [mention for mention in self.mentions if mention.first.clause == token.clause]

    def introduced_by(self, token: Token) -> Mention | None:
        """Return the name in "393 for Verstappen", "the winner was Norris" or "P2 Ocon"."""
        following = self._sentence.after(token, *LINKS, *UNITS, *EPITHETS)
        if token.has("epithet") and following.has("comma"):
            name = self._sentence.after(following)  # "behind the winner, Norris"
            following = name if self._sentence.after(name).has("comma", "edge") else following
        return next((mention for mention in self.mentions if mention.first is following), None)

    def is_named(self, token: Token) -> bool:
        """Say whether the token's own clause says whom it is about."""
        return any_has(self._sentence.clause(token), "name", "pronoun")

    def _nearest(self, before: Sequence[Mention], token: Token) -> list[Party]:
        last = before[-1]
        between = self._sentence.between(last.last, token)
        if not last.is_object or (any_has(between[:1], "own") and len(between) < 3):
            return last.parties
        if any_has(between, "to", "pronoun", *_ACTS):
            return self.subject(token)
        # "Ahead of Norris on 331" is about Norris, and "beat Norris with 26 points" is not.
        return _either(last.parties, self.subject(token))

    def _understood(self, token: Token) -> list[Party]:
        """Find the owner in a clause that names no subject."""
        sentence = self._sentence
        clause = sentence.clause(token)
        bracketed = sentence.before(clause[0], "badge")
        if clause[0].has("open") and bracketed.has("name"):
            return [bracketed.who]  # "Norris (331)"
        if any(
            word.has("entrants") and sentence.before(word).is_amount
            for word in sentence.leading_to(token)
        ):
            return []  # "and four cars retired"
        earlier = [mention for mention in self.mentions if mention.first.index < clause[0].index]
        if not earlier:
            has_pronoun = any_has([*sentence.tokens[: token.index], *clause], "pronoun")
            later = [m for m in self.mentions if not m.is_object and m.first.index > token.index]
            if later and not (has_pronoun and self._earlier):
                return later[0].parties  # "Starting 17th, Verstappen won"
            # "The fastest lap was..." has a subject of its own; "Laps: 69" and "Marcou 26" do not.
            is_general = sentence.tokens[0].has("article") or any_has(clause, "worth", "left")
            is_his = any_has(sentence.tokens, "grid", "from", "points", "colon") and not is_general
            return self._earlier if has_pronoun or is_his or any_has(clause, *_ACTS) else []
        last = earlier[-1]
        subjects = [mention for mention in earlier if not mention.is_object]
        subject = subjects[-1].parties if subjects else self._earlier
        if len(subjects) > 1 and subjects[-2].first.clause == subjects[-1].first.clause:
            subject = _either(subjects[-2].parties, subject)  # "Norris had Piastri covered, ..."
        aside = sentence.after(last.last, "badge", "comma", "open", "close")
        if aside.has("who"):  # "Norris, who has 331"
            own = [last.anyone]
            return own if aside is clause[0] or not last.is_object else _either(own, subject)
        if last.is_object and sentence.after(last.last, "badge") is clause[0]:
            is_apposition = clause[0].has("comma", "colon") and not any_has(clause, "own", *_ACTS)
            return _either(last.parties, subject) if is_apposition else subject
        if len(subjects) > 1 and any_has(clause, "pronoun"):
            return [self.topic]
        return subject


def _either(first: Sequence[Party], second: Sequence[Party]) -> list[Party]:
    return [frozenset().union(*first, *second)] if first and second else [*first, *second]
