"""Decide whether the evidence supports one claim."""

from pitwall.agent.fact_check import tables
from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.claims import Claim
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.agent.fact_check.facts import Fact
from pitwall.agent.fact_check.matching import SUPPOSING, is_at, matching
from pitwall.agent.fact_check.vocabulary import stems

_EVENTS = {"race", "place", "sprint"}
_ALSO_PROVED_BY = {
    "unfinished": {"retired", "disqualified", "did_not_start"},
    "own_lap": {"fastest_lap"},
    "pole": {"qualified_first"},
    "started_first": {"pole"},
}


def supported(claim: Claim, evidence: Evidence) -> bool:
    """Say whether the claim, taken as stated, holds for each of its owners."""
    holds = _figure_holds if claim.number else _statement_holds
    if all(holds(claim, owner, evidence) for owner in claim.owners or (frozenset(),)):
        return True
    if claim.near & {"together", "team"} and _is_their_total(claim, evidence):
        return True
    return claim.otherwise is not None and supported(claim.otherwise, evidence)


def _figure_holds(claim: Claim, owner: Party, evidence: Evidence) -> bool:
    assert claim.number
    kinds, nth = claim.kinds, claim.number.values[0]

    def values(*wanted: str) -> list[float]:
        return [float(fact.value) for fact in matching(claim, owner, evidence, *wanted)]

    # What a leader needs against a rival can be worded from either side.
    needs = evidence.of_kind("need") if kinds & {"points", "points_gap"} else []
    if claim.tags & SUPPOSING and any(_equals(claim, float(need.value)) for need in needs):
        return True
    if any(kind.endswith("_gap") for kind in kinds):
        return any(_equals(claim, gap) for gap in tables.gaps(claim, owner, evidence))
    if "top" in kinds:
        return any(value <= nth for value in values("grid" if "grid" in claim.near else "position"))
    if "row" in kinds:
        return any(value in (2 * nth - 1, 2 * nth) for value in values("grid"))
    if "first" in kinds and any(
        "first" in f.about for f in matching(claim, owner, evidence, "year")
    ):
        return True
    facts = [f for f in matching(claim, owner, evidence, *kinds) if _equals(claim, float(f.value))]
    if kinds == {"year"} and "last" in claim.near:
        latest = [f for f in matching(claim, owner, evidence, "year") if "last" in f.about]
        return bool(facts) and (not latest or any(fact in latest for fact in facts))
    if claim.opposite is None:
        return bool(facts)
    opposed = [fact for fact in evidence.of_kind(*kinds) if fact.value in claim.opposite.values]
    return any(_field(one) == _field(other) and one != other for one in facts for other in opposed)


def _is_their_total(claim: Claim, evidence: Evidence) -> bool:
    """Accept "Ocon and Gasly scored 33 between them" on their team's total."""
    if "points" not in claim.kinds or not claim.number:
        return False
    drivers = frozenset().union(*claim.owners)
    teams = frozenset().union(*(f.team for f in evidence.of_kind("team") if f.owners & drivers))
    totals = matching(claim, teams, evidence, "points") if teams else []
    return any(_equals(claim, float(fact.value)) for fact in totals)


def _field(fact: Fact) -> str:
    return fact.column[1].rpartition(".")[2]


def _equals(claim: Claim, value: float) -> bool:
    """Compare whole values. Only a time may be rounded, and only if the sentence says so."""
    assert claim.number
    is_time = claim.kinds <= {"time", "time_gap", "seconds"}
    slack = claim.number.step if claim.rough and is_time else 1e-6
    return any(abs(value - written) < slack for written in claim.number.values)


def _statement_holds(claim: Claim, owner: Party, evidence: Evidence) -> bool:
    kinds = claim.kinds
    if "name" in kinds:
        return bool(owner & evidence.cast.present)
    if "place" in kinds:
        return any(is_at(claim, str(f.value), f.season, evidence) for f in evidence.of_kind("race"))
    if "team" in kinds:
        return any(fact.team & claim.rival for fact in matching(claim, owner, evidence, "team"))
    if "teammate" in kinds:
        own, theirs = (
            {team for fact in matching(claim, party, evidence, "team") for team in fact.team}
            for party in (owner, claim.rival)
        )
        return not own or not theirs or bool(own & theirs)
    if kinds & {"ahead", "behind"}:
        return tables.is_in_order(claim, owner, evidence)
    if "one_two" in kinds:
        return _is_a_one_two(claim, owner, evidence)
    if "word" in kinds:
        return stems(claim.words) <= {fact.value for fact in words_of(claim, owner, evidence)}
    facts = matching(claim, owner, evidence, *_proofs(claim, evidence))
    if "fastest" in kinds and "green" not in claim.tags:
        # The green-flag verdict counts only where it is the only one.
        has_other = any("green" not in fact.about for fact in evidence.of_kind("fastest"))
        facts = [fact for fact in facts if "green" not in fact.about or not has_other]
    if any(fact.value for fact in facts):
        return True
    if "win" in kinds and claim.near & {"median", "pace", "stints", "qualifying", "comparison"}:
        return tables.is_first(claim, owner, evidence)
    return bool(kinds & {"lead", "most", "fastest"}) and tables.is_first(claim, owner, evidence)


def words_of(claim: Claim, owner: Party, evidence: Evidence) -> list[Fact]:
    """The weather is everyone's, but a race's compounds are not his once drivers have their own."""
    personal = evidence.values.personal if owner else set()
    facts = matching(claim, owner, evidence, "word")
    return [fact for fact in facts if fact.owners or not fact.about & personal]


def _is_a_one_two(claim: Claim, owner: Party, evidence: Evidence) -> bool:
    rows = matching(claim, frozenset(), evidence, "position")
    pairs = [(one, two) for one in rows if one.value == 1 for two in rows if two.value == 2]
    return any(
        one.column == two.column
        and one.team & two.team
        and (not owner or owner & (one.team | one.owners | two.owners))
        for one, two in pairs
    )


def _proofs(claim: Claim, evidence: Evidence) -> set[str]:
    kinds = set(claim.kinds).union(*(_ALSO_PROVED_BY.get(kind, ()) for kind in claim.kinds))
    if "win" in kinds and not claim.near & _EVENTS and not evidence.of_kind("win"):
        kinds.add("champion")  # "Lauda won with 72 points"
    if "fastest" in kinds and not claim.tags & {"qualifying", "stints", "median", "stops"}:
        kinds.add("fastest_lap")
    return kinds
