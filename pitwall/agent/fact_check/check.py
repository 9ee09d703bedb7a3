"""Find what a draft says that the evidence does not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.agent.fact_check.figures import figure_claims
from pitwall.agent.fact_check.sentence import tags_of
from pitwall.agent.fact_check.statements import statement_claims
from pitwall.agent.fact_check.tokens import read
from pitwall.agent.fact_check.verify import supported, words_of

MAX_SENTENCE_TOKENS = 120
_QUOTABLE_QUESTIONS = 3
# "86" answers "how many points are left?", so the question lends a sentence these words.
_LENT = {"left", "sprint", "streak", "season", "green", "grid", "fastest_lap"}
_OF_THE_OCCASION = {"place", "career", "streak", "neutral", "red_flag"}


@dataclass(frozen=True)
class _Asked:
    """What the users said. It may be repeated, and proves nothing."""

    figures: frozenset[float]
    names: Party
    subject: Party
    tags: frozenset[str]


def unsupported(draft: str, evidence: Evidence, questions: Sequence[str] = ()) -> list[str]:
    """Describe each claim that fails, in words for the model. `questions` ends with the latest."""
    sentences = read(draft, evidence.cast)
    if any(len(sentence.tokens) > MAX_SENTENCE_TOKENS for sentence in sentences):
        return ["a sentence is too long to check"]
    asked = _asked(questions[-_QUOTABLE_QUESTIONS:], evidence)
    problems = []
    subject, lent = asked.subject, asked.tags
    for sentence in sentences:
        reading = Reading(sentence, subject, lent)
        claims = evidence.values.refine([*statement_claims(reading)], reading)
        claims += figure_claims(reading)
        problems += [_describe(c) for c in claims if not _stands(c, evidence, asked)]
        subject = reading.owners.topic
        lent |= reading.tags & {"sprint", "fastest_lap"}
        lent |= {"scene"} if reading.tags & {"place", "a year"} else set()
    return [*dict.fromkeys(problems)]


def _stands(claim: Claim, evidence: Evidence, asked: _Asked) -> bool:
    if claim.mood == "stated":
        return supported(claim, evidence)
    if claim.number:
        is_quoted = not asked.figures.isdisjoint(claim.number.values)
        return _unstated_figure_stands(claim, evidence, is_quoted)
    if claim.mood == "unclaimed":
        return True
    kind = min(claim.kinds)
    if kind == "word":
        return _unstated_word_stands(claim, evidence)
    if kind == "name" or kind.startswith("topic:"):
        is_quoted = "quote" in claim.near and all(owner <= asked.names for owner in claim.owners)
        return is_quoted or supported(claim, evidence)
    if claim.mood == "supposed":
        is_foretold = any("modal" in fact.about for fact in evidence.of_kind("champion"))
        is_checkable = kind in ("place", "team") or (kind == "champion" and is_foretold)
        return not is_checkable or supported(claim, evidence)
    return _denial_stands(claim, evidence)


def _unstated_figure_stands(claim: Claim, evidence: Evidence, is_quoted: bool) -> bool:
    """Outside a statement a figure may be the user's, but it still has to come from somewhere."""
    assert claim.number
    if claim.mood == "supposed":
        is_premise = is_quoted and "if" in claim.tags and "points" not in claim.kinds
        return is_premise or supported(claim, evidence)
    if claim.kinds & {"weekday", "month", "date"}:
        return True  # "there is no race on 2 August"
    if claim.mood == "unclaimed" and claim.kinds & {"year", "top"}:
        return True
    if claim.mood == "denied" and claim.kinds <= {"position", "points", "top", "row"}:
        is_direct = not claim.near & {"quote", "win", "champion", "podiums", "poles"}
        if is_direct and not _denial_stands(claim, evidence):
            return False
    return is_quoted or "top" in claim.kinds or evidence.holds_figure(claim.number.values)


def _unstated_word_stands(claim: Claim, evidence: Evidence) -> bool:
    """To deny that he used softs takes a result that gives him other compounds."""
    if claim.mood == "supposed":
        return supported(replace(claim, owners=()), evidence)
    if evidence.values.is_noun(claim):
        # "Did not use soft tyres" denies the value, and "had no penalty" the thing itself.
        return "a value" in claim.tags and supported(claim, evidence)
    return all(
        any(
            fact.about & (claim.near | claim.about) & evidence.values.topics
            for fact in words_of(claim, owner, evidence)
        )
        and not supported(replace(claim, owners=(owner,)), evidence)
        for owner in claim.owners or (frozenset(),)
    )


def _denial_stands(claim: Claim, evidence: Evidence) -> bool:
    if claim.kinds & {"alive", "clinch"} and not evidence.of_kind("alive", "champion"):
        return False
    is_about_him = claim.is_named and not claim.kinds & _OF_THE_OCCASION
    if not is_about_him or "since" in claim.tags:
        return True
    return not any(supported(replace(claim, owners=(owner,)), evidence) for owner in claim.owners)


def _asked(questions: Sequence[str], evidence: Evidence) -> _Asked:
    read_questions = [read(question, evidence.cast) for question in questions]
    tokens = [[token for sentence in each for token in sentence.tokens] for each in read_questions]
    everything = [token for question in tokens for token in question]
    latest = tokens[-1] if tokens else []
    return _Asked(
        figures=frozenset(v for token in everything if token.number for v in token.number.values),
        names=frozenset().union(*(token.who for token in everything)),
        subject=frozenset().union(
            *(token.who for token in latest if token.who <= evidence.cast.present)
        ),
        tags=frozenset(tags_of(latest) & _LENT),
    )


def _describe(claim: Claim) -> str:
    kind = min(claim.kinds)
    names = " or ".join(sorted(m.partition(":")[2] for party in claim.owners for m in party)[:3])
    if kind in ("name", "place"):
        return f"no result mentions {claim.words}"
    if kind.startswith("topic:"):
        return f'no result says anything about {kind.removeprefix("topic:")} ("{claim.words}")'
    if claim.mood == "denied":
        return f'the results do not support the denial of "{claim.words}"'
    what = f" as {kind.replace('_', ' ')}" if claim.number and len(claim.kinds) == 1 else ""
    whose = f" for {names}" if names and kind not in ("team", "year") else ""
    return f'no result gives "{claim.words}"{what}{whose}'
