"""Answer the claims that compare rows: who leads, who is ahead of whom, and by how much."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.claims import Claim
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.agent.fact_check.facts import Fact
from pitwall.agent.fact_check.matching import belongs, matching

Column = Sequence[Fact]
_ANYONE: Party = frozenset()
_LOWER_IS_BETTER = {"position", "grid", "time", "time_gap", "seconds"}
_COMPARABLE = (*_LOWER_IS_BETTER, "points", "wins", "podiums", "poles", "titles", "duel", "stops")
_ONLY_IF_SAID = {"green", "whole", "fastest_lap", "grid", "wins", "podiums", "stops", "q1", "q2"}
_MEASURED_IN = {"time_gap": ("time", "time_gap", "seconds"), "places_gap": ("position", "grid")}


def is_first(claim: Claim, owner: Party, evidence: Evidence) -> bool:
    for column in _most_relevant(_comparable(claim, evidence), claim):
        kind = column[0].kind
        if "fastest" in claim.kinds and kind != "time" and "qualifying" not in column[0].about:
            continue
        best = 1.0 if kind in ("position", "grid") else min(map(_badness, column))
        if any(_badness(fact) == best and belongs(fact, owner, claim) for fact in column):
            return True
    return False


def is_in_order(claim: Claim, owner: Party, evidence: Evidence) -> bool:
    sign = 1 if "ahead" in claim.kinds else -1
    shared = [column for column in _comparable(claim, evidence) if _pairs(column, owner, claim)]
    return any(
        sign * (_badness(theirs) - _badness(own)) > 0
        for column in _most_relevant(shared, claim)
        for own, theirs in _pairs(column, owner, claim)
    )


def gaps(claim: Claim, owner: Party, evidence: Evidence) -> Iterator[float]:
    """Yield the gaps that the claim could mean: those between two rows, and those stated."""
    measures = [m for kind in claim.kinds for m in _MEASURED_IN.get(kind, [kind[: -len("_gap")]])]
    pairs = [
        pair
        for column in _columns(matching(claim, _ANYONE, evidence, *measures))
        if column[0].about & {"fastest_lap", "q1", "q2"} <= claim.tags
        for pair in (
            _pairs(column, owner, claim) if claim.rival else _to_the_front(column, owner, claim)
        )
    ]
    for own, theirs in pairs:
        difference = _badness(own) - _badness(theirs)
        yield difference if "behind" in claim.about and claim.owners else abs(difference)
    for fact in matching(claim, _ANYONE, evidence, *claim.kinds):
        if not fact.owners:
            applies = "clinch" in fact.about or not (pairs and claim.owners)
        else:
            # A row's gap is to the leader, who need not be the rival that the sentence names.
            is_settled = claim.rival and pairs and fact.kind != "laps_gap"
            applies = belongs(fact, owner and owner | claim.rival, claim) and not is_settled
        if applies:
            yield float(fact.value)


def _comparable(claim: Claim, evidence: Evidence) -> list[Column]:
    facts = matching(replace(claim, about=frozenset()), _ANYONE, evidence, *_COMPARABLE)
    if "championship" in claim.near and not claim.near & {"race", "qualifying"}:
        facts = [fact for fact in facts if not fact.about & {"race", "sprint"}]
    return _columns(facts)


def _columns(facts: Iterable[Fact]) -> list[Column]:
    columns = defaultdict(list)
    for fact in facts:
        if fact.owners and not fact.about & {"note", "part"}:
            columns[fact.column].append(fact)
    return [rows for rows in columns.values() if len(rows) > 1 or rows[0].kind == "position"]


def _most_relevant(columns: Sequence[Column], claim: Claim) -> list[Column]:
    """Keep the columns that the words point to, and failing that, positions and medians."""

    def relevance(column: Column) -> float:
        fact = column[0]
        subjects = {fact.kind, *fact.about} - {"position"}
        if fact.kind == "time":
            subjects |= {"pace", "fastest"}
        said = 2 * len(subjects & claim.near) + len(subjects & claim.tags) / 4
        is_usual = fact.kind == "position" or "median" in fact.about
        return said + is_usual - 1.5 * len(subjects & _ONLY_IF_SAID - claim.near)

    best = max(map(relevance, columns), default=0)
    return [column for column in columns if relevance(column) > best - 0.6]


def _pairs(column: Column, owner: Party, claim: Claim) -> list[tuple[Fact, Fact]]:
    rivals = [fact for fact in column if belongs(fact, claim.rival, claim)]
    own = [fact for fact in column if belongs(fact, owner, claim)]
    return [(one, other) for one in own for other in rivals if one.owners != other.owners]


def _to_the_front(column: Column, owner: Party, claim: Claim) -> list[tuple[Fact, Fact]]:
    """With no rival named, a gap is to the leader, or from the leader to the next."""
    best, *rest = sorted(column, key=_badness)
    chasing = [(fact, best) for fact in rest if owner and belongs(fact, owner, claim)]
    return chasing + [(best, fact) for fact in rest[:1] if belongs(best, owner, claim)]


def _badness(fact: Fact) -> float:
    return float(fact.value) * (1 if fact.kind in _LOWER_IS_BETTER else -1)
