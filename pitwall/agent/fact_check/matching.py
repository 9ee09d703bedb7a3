"""Pick out the facts that a claim could be speaking of."""

from collections.abc import Sequence

from pitwall.agent.fact_check.cast import Party
from pitwall.agent.fact_check.claims import Claim
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.agent.fact_check.facts import Fact

SUPPOSING = frozenset({"modal", "if", "alive"})
# A fact about one of these counts only in a sentence with one of those tags:
# 86 points left are not 86 points scored.
_NEEDS = {
    "left": SUPPOSING | {"left"},
    "max": SUPPOSING | {"max"},
    "modal": SUPPOSING | {"left", "max"},
    "next_weekend": SUPPOSING | {"place", "scene", "soon", "later", "sprint"},
    "part": {"a part"},
    "one_season": {"a year", "season"},
    "streak": {"streak"},
    "today": {"today"},
    "earlier_race": {"place", "rounds", "scene"},
    "earlier_season": {"place", "a year", "scene"},
}
# The same, for some kinds of fact only.
_NEEDS_BY_KIND = {
    ("points", "fastest_lap"): {"fastest_lap", "fastest"},
    ("lap", "fastest_lap"): {"fastest_lap", "fastest", "a time"},
    ("lap", "neutral"): {"neutral", "red_flag", "pit_lane", "stops"},
    ("laps", "neutral"): {"neutral", "red_flag"},
}
_CONTESTS = {"race", "sprint", "qualifying", "championship", "fastest_lap"}
_CALENDAR = {"date", "day", "month", "weekday", "clock"}
_OF_EVERYONE = _CALENDAR | {"year", "round", "races", "sprints", "entrants", "days"}
_OF_EVERYONE |= {"neutral", "red_flag", "career", "streak", "decided", "season_length", "word"}
_NOT_OF_THE_TEAM = {"points", "wins", "champion", "titles", "alive", "points_gap"}


def matching(claim: Claim, owner: Party, evidence: Evidence, *kinds: str) -> list[Fact]:
    """Return the facts of these kinds that are the owner's, on the subject, and of the race."""
    facts = [
        fact
        for fact in evidence.of_kind(*kinds)
        if belongs(fact, owner, claim) and _fits(fact, claim) and _in_scene(fact, claim, evidence)
    ]
    return [fact for fact in facts if fact.kind != "position" or _same_contest(fact, facts, claim)]


def belongs(fact: Fact, owner: Party, claim: Claim) -> bool:
    if fact.owners:
        # A team wins a race when its driver does, but his points are not its points.
        shared = fact.kind not in _NOT_OF_THE_TEAM and "championship" not in fact.about
        return not owner or bool(owner & fact.owners) or (shared and bool(owner & fact.team))
    if "rule" in fact.about:
        if fact.kind == "year" and claim.tags & {"worth", "since"}:
            return True
        is_price = bool(claim.near & {"fastest_lap", "worth"}) and "score" not in claim.near
        return not claim.is_named and (not owner or is_price)
    is_general = fact.kind in _OF_EVERYONE or fact.about & {"left", "part", "neutral"}
    return not owner or not claim.is_named or bool(is_general)


def is_at(claim: Claim, race: str, season: int | None, evidence: Evidence) -> bool:
    return any(evidence.cast.is_at(place, race, season or None) for place in claim.places)


def _fits(fact: Fact, claim: Claim) -> bool:
    for subject in fact.about:
        needs = _NEEDS.get(subject) or _NEEDS_BY_KIND.get((fact.kind, subject))
        if needs and not claim.tags & needs and fact.kind != "year":
            return False
    if fact.kind in _CALENDAR:
        return "session" not in fact.about or claim.about <= fact.about
    of_a_sprint = "sprint" in fact.about and fact.owners and fact.kind != "team"
    if of_a_sprint and "sprint" not in claim.tags and claim.tags & {"race", "place"}:
        return False  # a sprint win is not a Grand Prix win
    return claim.about - {"behind"} <= fact.about


def _in_scene(fact: Fact, claim: Claim, evidence: Evidence) -> bool:
    if claim.years and fact.season is not None and fact.season not in claim.years:
        return False
    return not claim.places or not fact.race or is_at(claim, fact.race, fact.season, evidence)


def _same_contest(fact: Fact, facts: Sequence[Fact], claim: Claim) -> bool:
    """Tell second in the race from second in qualifying or in the championship."""
    contest = fact.about & _CONTESTS
    if "fastest_lap" in contest:
        return bool(claim.near & {"fastest_lap", "fastest"})
    if not contest or "modal" in fact.about:
        return True
    if claim.near & {"qualifying", "championship"}:
        return bool(contest & claim.near)
    if "qualifying" in contest and "finish" in claim.near:
        return "qualifying" in claim.tags
    if "championship" in contest and not claim.near & {"season"}:
        has_raced = any(other.about & {"race", "sprint"} for other in facts)
        of_a_race = "finish" in claim.near and "championship" not in claim.tags
        return not (of_a_race and (claim.places or has_raced)) and not (
            has_raced and claim.places and "place" in claim.near
        )
    return True
