"""Turn each figure in a sentence into a claim: what it counts, and whose it is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pitwall.agent.fact_check.amounts import amount_kinds, is_distance, is_gap, is_total
from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.dates import date_claim
from pitwall.agent.fact_check.numerals import Numeral
from pitwall.agent.fact_check.ranks import rank_kinds
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has
from pitwall.agent.fact_check.series import score_of, series_of, unit_of

_GAPS = {kind: f"{kind}_gap" for kind in ("points", "laps", "time", "places", "wins", "podiums")}
# If one of these words is in a figure's clause, the fact must be about the nearest of them.
_QUALIFIERS = {
    "time": ("fastest_lap", "median", "q1", "q2", "q3"),
    "lap": ("fastest_lap", "red_flag", "neutral", "stops", "stints"),
    "laps": ("clean", "green", "neutral"),
    "places": ("gain", "lose"),
}
_CAN_BE_LEFT = {"points", "races", "sprints"}
_WHOLES = {"races", "season_length", "entrants", "starts", "distance"}
_NUMBERED = {"lap", "round", "year", "date", "day", "clock", "grid"}


def figure_claims(reading: Reading) -> Iterator[Claim]:
    claims: dict[Token, Claim] = {}
    for token in reading.sentence.tokens:
        if claim := date_claim(token, reading) or _figure(token, reading, [*claims.values()]):
            claims[token] = claim
    for token, claim in claims.items():
        if "points" in claim.kinds and _is_a_part(token, claims, reading):
            claims[token] = claim = replace(claim, tags=claim.tags | {"a part"})
        score = None if claim.kinds <= _NUMBERED else score_of(token, reading.sentence)
        yield _one_side(token, claim, score, reading) if score else _dealt(token, claims, reading)


def _figure(token: Token, reading: Reading, earlier: Sequence[Claim]) -> Claim | None:
    sentence, number = reading.sentence, token.number
    if number is None or (token.has("epithet") and not sentence.after(token).has("placed")):
        return None
    unit = unit_of(token, sentence)
    if token.form == "year" and not (unit and unit.has("points") and unit.is_plural):
        return reading.claim(token, "year", number=number, years=frozenset(), places=frozenset())
    is_top = sentence.before(token).has("top") or (
        token.is_amount and sentence.after(token).has("top")
    )
    if is_top and not sentence.after(token, "top").has("races", "rounds"):
        opener = sentence.before(sentence.before(token), "article")
        is_placing = opener.has("in", "not", "finish") and not reading.tags & {
            "worth",
            "fastest_lap",
        }
        return reading.claim(token, "top", number=number) if is_placing else None
    kinds = (rank_kinds if token.form == "ordinal" else amount_kinds)(token, reading, earlier)
    if not kinds:
        return None
    rough = sentence.before(token, "article").has("hedge")
    if unit and unit.has("tenths"):
        number, rough = Numeral((number.values[0] / 10,), "decimal", step=0.1), True
    claim = reading.claim(token, *kinds, number=number, rough=rough)
    if _is_the_whole(token, sentence):
        whole = claim.kinds - {"laps", "lap"} | _WHOLES
        return replace(claim, kinds=whole, owners=(), is_named=False)
    claim = replace(claim, about=_about(token, claim, sentence))
    return _total_or_gap(token, claim, reading) if token.is_amount else claim


def _total_or_gap(token: Token, claim: Claim, reading: Reading) -> Claim:
    """Read an amount as a total or as a gap, and as either where the words leave it open."""
    sentence = reading.sentence
    if claim.about & {"gain", "lose"} or ("left" in claim.about and not claim.is_named):
        return claim
    is_open = not (sentence.is_understood(token) or sentence.before(token).has("score"))
    if not claim.is_named and (is_open or not claim.owners or "points" not in claim.kinds):
        claim = replace(claim, tags=claim.tags | {"left"})  # "86 points are yet to be handed out"
    has_preamble = any(word.is_unknown for word in sentence.tokens[: token.index])
    if is_open or (has_preamble and not sentence.before(token).has("score", "copula")):
        claim = replace(claim, tags=claim.tags | {"max"})  # "his limit is 417"
    gap = _as_gap(token, claim, reading)
    if "left" in claim.about:
        return replace(claim, otherwise=_or_any_gap(gap, reading))  # "le faltan 16 puntos"
    if "time_gap" in claim.kinds or is_gap(token, sentence):
        after = sentence.after(unit_of(token, sentence) or token)
        if is_distance(token, sentence) and not after.has("of"):
            return replace(gap, otherwise=replace(claim, otherwise=_or_any_gap(gap, reading)))
        if token.form == "time" and gap.rival and not claim.owners:
            return replace(claim, owners=(gap.rival,), otherwise=gap)  # "a 1:24.892 from Norris"
        moved = claim.kinds == {"places"} and not claim.near & {"ahead", "behind"}
        if token.form == "time" or moved or not (claim.owners or claim.is_named):
            return replace(claim, otherwise=gap)  # "3 more races"
        return gap if gap.rival else _or_any_gap(gap, reading)
    if "time" in claim.kinds and not claim.about and not score_of(token, sentence):
        return replace(claim, otherwise=gap if gap.about else _or_any_gap(gap, reading))
    # A gap is guessed only where chance is unlikely to supply one: nearly every small number is
    # the difference between two drivers' wins, or their points in one race.
    gap = replace(gap, kinds=gap.kinds & {"points_gap", "time_gap"})
    if is_total(token, sentence) or not gap.kinds:
        return claim
    if gap.kinds == {"points_gap"}:
        gap = replace(gap, about=gap.about | {"championship"})
    return replace(claim, otherwise=_or_any_gap(gap, reading))


def _or_any_gap(gap: Claim, reading: Reading) -> Claim:
    """A gap whose ends are unclear may lie between any two of those named."""
    names = [word.who for word in reading.sentence.tokens if word.has("name")]
    everyone = reading.owners.earlier.union(*names)
    if len(everyone) < 2 or not any(kind.endswith("_gap") for kind in gap.kinds):
        return gap
    one_end = gap.rival.union(*gap.owners) if gap.is_named else everyone
    return replace(gap, otherwise=replace(gap, owners=(one_end,), rival=everyone))


def _is_the_whole(token: Token, sentence: Sentence) -> bool:
    """Notice the 70 of "55 of the 70 laps"."""
    joint = sentence.before(token, "article")
    part = sentence.before(joint, "laps", "races", "rounds", "wins", "times")
    return token.form == "cardinal" and joint.has("of") and part.form in ("cardinal", "ordinal")


def _is_a_part(token: Token, claims: Mapping[Token, Claim], reading: Reading) -> bool:
    """Notice the 25 of "25 for the win" and "25 plus one", which is not what he scored in all."""
    sentence, claim = reading.sentence, claims[token]
    after = sentence.after(token, "points")
    reason = sentence.after(after, "article", "own")
    is_priced = after.has("for", "by", "from", "of") and (
        reason.has("win", "finish", "position") or reason.form == "ordinal"
    )
    is_rule = "worth" in claim.near or ("wins" in claim.near and "name" not in claim.near)
    summed = sum("points" in other.kinds for other in claims.values()) > 1
    return is_priced or is_rule or after.has("plus") or (summed and "fastest_lap" in reading.tags)


def _about(token: Token, claim: Claim, sentence: Sentence) -> frozenset[str]:
    kind = "time" if "time" in claim.kinds else min(claim.kinds) if len(claim.kinds) == 1 else ""
    qualifiers = _QUALIFIERS.get(kind, ())
    cues = [
        word for word in sentence.clause(series_of(token, sentence)[0]) if word.has(*qualifiers)
    ]
    if sentence.before(token, "laps", "article").has("later"):
        cues = [word for word in cues if not word.has("stints")]  # "his stint after lap 32"
    if kind == "laps":
        cues = [word for word in cues if abs(word.index - token.index) <= 3]
    about = set()
    if "duel" in claim.kinds and {"finish", "ahead"} <= claim.near and "points" not in claim.kinds:
        about.add("race")
    if cues:
        nearest = min(cues, key=lambda word: abs(word.index - token.index + 0.25))
        about.add(next(filter(nearest.has, qualifiers)))
    after = sentence.after(unit_of(token, sentence) or token, "plain", "copula")
    if any_has([sentence.before(token, "plain"), after], "left") and claim.kinds & _CAN_BE_LEFT:
        about.add("left")
    return frozenset(about)


def _as_gap(token: Token, claim: Claim, reading: Reading) -> Claim:
    kinds = {_GAPS[kind] for kind in claim.kinds & _GAPS.keys()} | (claim.kinds & {"time_gap"})
    if not kinds:
        return claim
    sentence, owners = reading.sentence, reading.owners
    named = [party for mention in owners.in_clause(token) for party in mention.parties]
    subject = owners.subject(token)
    has_subject = len(subject) == 1 and (subject[0] in named or claim.near & {"ahead", "behind"})
    if len(named) == 2 and not has_subject:
        subject = named[:1]  # "the gap between Verstappen and Norris"
    rivals = [party for party in named if not any(party <= owner for owner in subject)]
    trails = (
        is_distance(token, sentence)
        or sentence.before(token, "hedge", "plain").has("lose")
        or (not rivals and bool(claim.near & {"behind", "deficit"}))
    )
    return replace(
        claim,
        kinds=frozenset(kinds),
        owners=tuple(subject),
        rival=frozenset().union(*rivals),
        about=frozenset({"behind"} if trails else ()),
    )


def _dealt(token: Token, claims: Mapping[Token, Claim], reading: Reading) -> Claim:
    """Deal figures to names in order: "Ocon and Gasly were 2nd and 3rd"."""
    claim = claims[token]
    series = series_of(token, reading.sentence)
    named = [m for m in reading.owners.mentions if m.first.index < series[0].index]
    if len(series) == len(named) == 2 and named[1].is_object and not claim.kinds & _NUMBERED:
        # "Ocon beat Gasly, with 18 and 15 points"
        return replace(claim, owners=(named[series.index(token)].anyone,), otherwise=claim)
    alike = [t for t, c in claims.items() if c.owners == claim.owners and c.kinds & claim.kinds]
    if len(claim.owners) < 2 or len(alike) < 2:
        return claim
    if len(alike) == len(claim.owners):
        return replace(claim, owners=(claim.owners[alike.index(token)],))
    return replace(claim, owners=(frozenset().union(*claim.owners),))


def _one_side(token: Token, claim: Claim, score: tuple[Token, Token], reading: Reading) -> Claim:
    """Give the first half of "19-5" to the subject, and the second to the other name."""
    owners = reading.owners
    subject = owners.subject(score[0])
    favoured = owners.introduced_by(score[1])
    if favoured and len(owners.mentions) == 1 and reading.sentence.after(score[1]).has("to"):
        subject = favoured.parties  # "it was 19-5 to Leclerc"
    claim = replace(claim, opposite=score[token is score[0]].number)
    if "duel" in claim.kinds and claim.near & {"qualifying", "race", "points"} == {"qualifying"}:
        claim = replace(claim, about=frozenset({"qualifying"}))
    if len(subject) == 2:
        return replace(claim, owners=(subject[score.index(token)],))
    everyone = frozenset().union(*(mention.anyone for mention in owners.mentions))
    # "Lost 19-5" and "lost 5-19" mean the same.
    if not subject or any_has(reading.sentence.tokens, "behind", "lose"):
        return replace(claim, owners=(everyone,) if len(owners.mentions) > 1 else ())
    named = [m for m in owners.mentions if not m.is_object and m.anyone <= subject[0]]
    first = named[0].anyone if named else subject[0]
    if token is score[0]:
        return replace(claim, owners=(first,))
    introduced = owners.introduced_by(token)
    others = introduced.anyone if introduced and introduced.anyone != first else everyone - first
    return replace(claim, owners=(others,) if others else (), is_named=bool(others))
