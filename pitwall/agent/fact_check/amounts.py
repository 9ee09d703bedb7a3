"""What a count or a time measures, and whether it is a gap."""

from collections.abc import Collection, Sequence

from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.ranks import cued
from pitwall.agent.fact_check.sentence import BREAKS, Sentence, Token, any_has, tags_of
from pitwall.agent.fact_check.series import LABELS, UNITS, score_of, series_of, unit_of
from pitwall.agent.fact_check.vocabulary import PARTICLES

# "Won 6 times" and "won 14" count wins.
_COUNTED_BY_VERB = {
    "win": "wins",
    "podiums": "podiums",
    "poles": "poles",
    "champion": "titles",
    "stops": "stops",
    "retired": "retirements",
    "grid": "starts",
    "fastest_lap": "fastest_laps",
    "age": "years",
}
_TALLIES = ("wins", "podiums", "poles", "titles", "starts", "fastest_laps")
_NOT_AMOUNTS = {"year", "round", "date", "day", "clock", "position", "grid", "lap"}
_A_HANDFUL = 4


def amount_kinds(token: Token, reading: Reading, earlier: Sequence[Claim]) -> Collection[str]:
    """Return the kinds of fact that could support an amount. None: it claims nothing."""
    sentence = reading.sentence
    if token.form == "time":
        return ("time", "seconds")
    series = series_of(token, sentence)
    if kinds := _labelled(token, series, reading):
        return kinds
    near = tags_of(sentence.clause(token))
    by_verb = [kind for tag, kind in _COUNTED_BY_VERB.items() if tag in near]
    heading = sentence.before(token, "colon")
    if (
        sentence.before(token).has("colon")
        and heading.is_plural
        and sentence.before(heading).has("edge", *BREAKS)
        and heading.has(*UNITS)
    ):
        return UNITS[next(filter(heading.has, UNITS))]  # "Laps: 69"
    is_handful = token.is_spelled and (token.value or 0) <= _A_HANDFUL
    is_known_set = is_handful and sentence.before(token).has("article", "own", "both", "plain")
    unit = unit_of(token, sentence) or unit_of(series[-1], sentence)
    if not unit and (score := score_of(token, sentence)):
        unit = unit_of(score[0], sentence)
    tag = "times" if token.has("frequency") else unit and next(filter(unit.has, UNITS))
    if tag == "entrants" and is_handful and not (reading.tags & {"retired", "alive", "able"}):
        return ()  # "two drivers shared the car"
    if tag in ("races", "times") and any_has(sentence.leading_to(token), "ahead"):
        return ("duel", "count") if tag == "times" else ("duel", "round")
    if tag == "races" and sentence.before(token).has("win"):
        return ("wins",)
    if tag in ("races", "rounds") and sentence.before(token).has("later"):
        return set(UNITS[tag]) - {"season_length"}
    if tag == "entrants" and unit and sentence.after(unit).has("retired"):
        return ("retirements",)
    if tag == "times" and not (by_verb and sentence.is_understood(token)):
        return (*UNITS[tag], *_COUNTED_BY_VERB.values())
    if tag:
        return (*UNITS[tag], *by_verb) if tag in ("times", "races", "years") else UNITS[tag]
    if is_known_set or (token.is_spelled and token.value == 0.5):
        return ()  # "the two", "half"
    return _bare(token, reading, earlier, by_verb)


def is_gap(token: Token, sentence: Sentence) -> bool:
    if score_of(token, sentence):
        return False
    unit = unit_of(series_of(token, sentence)[-1], sentence)
    after = sentence.after(unit or token, "plain")
    if f"+{token.written}" in sentence.text or after.has("ahead", "behind", "gap"):
        return True
    if after.word in PARTICLES["after_a_gap"]:
        return True
    if after.has("of") and sentence.after(after, "article").has("gap"):
        return True  # "62 pontos de vantagem"
    before = sentence.before(token, "hedge", "plain")
    if sentence.before(token, "hedge", "article").has("by") or is_distance(token, sentence):
        return True
    opening = sentence.leading_to(token)
    if after.has("from") and sentence.after(after, "article").has("top", "lead", "person", "name"):
        return True
    if after.has("between") and sentence.after(after, "article").has("name", "pronoun", "top"):
        return True
    if before.word in PARTICLES["before_a_lead"] and any_has(opening, "ahead"):
        return True  # "aventaja a Norris en 62 puntos"
    if before.has("comma", "colon"):
        return sentence.before(before).has("gap")
    # "The gap between them is 62", but not "takes the lead with 393".
    cues = [word for word in opening if word.has("gap")]
    if not cues or any(
        w.is_amount and unit_of(w, sentence) for w in opening[opening.index(cues[-1]) :]
    ):
        return False
    is_noun = not cues[-1].has("leads") or sentence.before(cues[-1]).has("article", "own")
    return is_noun and (not before.has("with", "in") or sentence.before(before).has("copula"))


def is_total(token: Token, sentence: Sentence) -> bool:
    """Notice "has 62 points", which is no gap. Among unknown words, a figure may be one."""
    before, after = sentence.before(token), sentence.after(unit_of(token, sentence) or token)
    is_relative = after.has("object", "to") and sentence.after(after, "article").has(
        "name", "person"
    )
    if score_of(token, sentence) or (before.has("score") and not is_relative):
        return True
    if before.has("with", "copula", "in") and after.has(
        "edge", "in", "later", "from", "for", *BREAKS
    ):
        return not is_relative or after.has("later")
    names = sum(word.has("name", "pronoun") for word in sentence.clause(token))
    context = sentence.clause(token) if names else sentence.tokens
    is_plain = names < 2 and not any(word.is_unknown for word in context)
    return token.form == "cardinal" and is_plain and not (is_relative or after.has("to"))


def is_distance(token: Token, sentence: Sentence) -> bool:
    """Notice "ficou a 19 s" and "a 62 puntos de Verstappen", which put their subject behind."""
    before = sentence.before(token, "hedge", "plain")
    verb = sentence.before(before)
    is_target = verb.has("max", "gain", "modal", "score") or verb.is_amount or verb.has(*UNITS)
    unit = unit_of(token, sentence)
    is_measure = unit is None or unit.has("points", "seconds", "laps")
    return (
        before.word in PARTICLES["before_a_gap"]
        and before.has("to")
        and is_measure
        and not is_target
    )


def _labelled(token: Token, series: Sequence[Token], reading: Reading) -> Collection[str]:
    """Read "lap 67", "laps 28 and 32" and "terminou em 3"."""
    sentence = reading.sentence
    label = sentence.before(series[0], "number")
    noun = sentence.before(series[0], "number", "of", "copula", "colon", "the_grid", "finish")
    if noun.has("position") and not noun.is_plural:
        label = noun  # "his position was 8"
    unit = unit_of(token, sentence)
    if (
        token.form != "cardinal"
        or token.has("frequency")
        or (unit and unit.is_plural and not unit.has("stops"))
    ):
        return ()
    if label.has(*LABELS) and not sentence.before(label).is_amount:
        kind = LABELS[next(filter(label.has, LABELS))]
        on_grid = kind == "position" and cued(token, series, sentence) == ("grid",)
        return ("grid",) if on_grid else (kind,)
    verb = sentence.before(token, "in", "colon")
    if unit or len(series) > 1 or sentence.after(token).has("behind", "ahead"):
        return ()
    return ("grid", "starts") if verb.has("grid") else ("position",) if verb.has("finish") else ()


def _bare(
    token: Token, reading: Reading, earlier: Sequence[Claim], by_verb: Sequence[str]
) -> Collection[str]:
    """Guess at a figure with no unit, from what else the sentence counts."""
    assert token.number
    if token.form == "decimal" and token.number.step < 0.1:
        return ("time", "seconds", "points")
    if reading.sentence.before(token).has("score") and not by_verb:
        return ("points",)
    if (
        reading.sentence.before(token).has("win")
        and "wins" not in reading.sentence.before(token).tags
    ):
        return (
            ("wins", "duel", *by_verb)
            if not score_of(token, reading.sentence)
            else ("duel", "points", "wins")
        )
    if reading.sentence.before(token, "of").has("age"):
        return ("years",)
    kinds = {kind.removesuffix("_gap") for claim in earlier for kind in claim.kinds} - _NOT_AMOUNTS
    kinds = kinds or {kind for tag in reading.tags & UNITS.keys() for kind in UNITS[tag]}
    if not kinds and "championship" not in reading.tags:
        kinds = set(_TALLIES)
    if not reading.sentence.is_understood(token):
        kinds |= {*_TALLIES, "stops", "laps", "lap", "places", "position", "grid", "round"}
        kinds |= {"entrants"}
    if reading.tags & {"laps", "fastest_lap"} and reading.sentence.before(token).has(
        "in", "number", "article"
    ):
        kinds.add("lap")  # "na volta 14 e na 36"
    if reading.sentence.before(token).has("number"):
        kinds.add("position")
    if token.form == "decimal":
        kinds |= {"time", "seconds"}
    return {*kinds, *by_verb, "points", "duel", "count"}
