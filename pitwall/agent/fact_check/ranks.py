"""What an ordinal is: a finishing place, a grid slot, or the nth of something."""

from collections.abc import Collection, Sequence

from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has
from pitwall.agent.fact_check.series import ADJECTIVES, series_of

# The noun after an ordinal, and the kinds of fact that it then asks for: none for "first stint".
_NTH = {
    "row": ("row",),
    "fastest_lap": ("position",),
    "laps": ("lap",),
    "rounds": ("round",),
    "wins": ("wins",),
    "podiums": ("podiums",),
    "poles": ("poles",),
    "titles": ("titles",),
    "starts": ("starts",),
    "races": ("round", "starts"),
    "stints": (),
    "stops": (),
    "points": (),
    "season": (),
    "times": ("wins", "podiums", "poles", "titles"),
}
_COUNTS = ("wins", "podiums", "poles", "titles", "starts")
_TOWARDS = ("to", "into")


def rank_kinds(token: Token, reading: Reading, earlier: Sequence[Claim]) -> Collection[str]:
    """Return the kinds of fact that could support an ordinal. None: it claims nothing."""
    sentence = reading.sentence
    series = series_of(token, sentence)
    if token.is_spelled or token.written[0].isdigit():
        noun = sentence.after(series[-1], *ADJECTIVES)
        if not noun.has("pitted", "overall") and (tag := next(filter(noun.has, _NTH), None)):
            is_first = token.value == 1 and tag in (*_COUNTS, "times")
            return (*_NTH[tag], "first") if is_first else _NTH[tag]
        on_a_lap = sentence.after(token, "copula", "in", "article").has("laps")
        if _is_no_rank(token, sentence) or (on_a_lap and "stops" in reading.tags):
            return ()  # "and the second on lap 32"
        if sentence.before(token).has("own", "article") and not noun.has("position", "placed"):
            if token.value == 1 and any(claim.kinds & {*_COUNTS} for claim in earlier):
                return ("first", "position")  # "32 wins, the first in 2003"
            if sentence.before(token).has("own"):
                return (*_COUNTS, "position")  # "his 32nd"
    return cued(token, series, sentence) or _uncued(token, reading, earlier)


def _is_no_rank(token: Token, sentence: Sentence) -> bool:
    """Notice "first won in 2003", "pitted first" and "First, ..."."""
    opens = token.index == 0 and sentence.after(token).has("comma")
    is_adverb = sentence.after(token).has("win", "pitted") or sentence.before(token).has("pitted")
    return token.is_spelled and token.value == 1 and (opens or is_adverb)


def cued(token: Token, series: Sequence[Token], sentence: Sentence) -> Collection[str]:
    """Tell a grid slot from a finishing place, if the words around it do."""
    opener = sentence.before(series[0], "article", "position")
    if sentence.after(series[-1], "position", "in", "of", "article").has("the_grid"):
        return ("grid",)
    onwards = sentence.after(token, "position")
    if opener.has("from") or (opener.has("colon") and sentence.before(opener).has("the_grid")):
        return ("grid",)
    if onwards.has(*_TOWARDS) and sentence.after(onwards).form == "ordinal":
        return ("grid",) if onwards.has("into") or opener.has("of") else ("grid", "position")
    origin = sentence.before(opener, "position", "in", "article", "the_grid")
    if opener.has(*_TOWARDS) and origin.form == "ordinal":
        return ("position",)  # "from 17th to 1st"
    before = [w for w in sentence.leading_to(series[0]) if w.has("grid", "finish", "qualifying")]
    if before and before[-1].has("grid"):
        return ("grid",)
    if opener.has("of"):
        return ("grid", "position")  # "de 17º" is "from 17th", or "of 17th"
    if before:
        return ("position",)
    after = [w for w in sentence.clause(token) if w.index > token.index and w.has("grid", "finish")]
    if after and not any_has(sentence.between(token, after[0]), "from", "object", "but"):
        return ("grid",) if after[0].has("grid") else ("position",)
    return ()


def _uncued(token: Token, reading: Reading, earlier: Sequence[Claim]) -> Collection[str]:
    """In "Norris started 1st, Russell 2nd" the second figure is of the first one's kind."""
    previous = [claim for claim in earlier if claim.kinds & {"grid", "position"}]
    ordinals = sum(word.form == "ordinal" for word in reading.sentence.tokens)
    # An unknown verb may mean "started". After a known one, unknown words matter only in a
    # sentence that gives the result as well.
    gives_result = ordinals > 1 or reading.tags & {"win", "finish", "retired"}
    words = reading.sentence.clause(token) if gives_result else reading.sentence.leading_to(token)
    if any(word.is_unknown for word in words):
        return ("position", "grid")
    if not previous:
        return ("position", "grid") if "grid" in reading.tags and ordinals == 1 else ("position",)
    if previous[-1].owners == tuple(reading.owners.of(token)):
        return ("position",)
    moves_on = any_has(reading.sentence.clause(token), "copula", "score", "with")
    return previous[-1].kinds | ({"position"} if moves_on or "win" in reading.tags else set())
