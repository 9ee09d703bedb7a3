"""Choose between the senses of a word by its neighbours."""

from pitwall.agent.fact_check.sentence import BREAKS, Sentence, Token
from pitwall.agent.fact_check.series import LABELS, UNITS
from pitwall.agent.fact_check.vocabulary import PARTICLES

_PLACINGS = ("poles", "front_row", "podiums", "points", "top", "ahead", "behind")
_AFTER_AN_ARTICLE = ("points", "stops", "seconds", "places")
_AFTER_ONE = (*_AFTER_AN_ARTICLE, "wins", "laps", "podiums", "poles", "titles", "races", "sprints")


def settle(sentence: Sentence) -> None:
    for token in sentence.tokens:
        before, after = sentence.before(token), sentence.after(token)
        if token.has("seconds"):
            _second(token, before, sentence.after(token, "times"))
        if token.word in PARTICLES["one"]:
            counts = _AFTER_AN_ARTICLE if token.has("article") else (*_AFTER_ONE, "for", "times")
            is_figure = token.word in PARTICLES["one_but_no_article"] and before.has(
                "score", "number", "position", "laps"
            )
            if not (is_figure or after.has(*counts)) or (
                after.has("seconds") and token.has("article")
            ):
                token.number = None
        if token.word in PARTICLES["reflexive"] and not (
            before.has("edge", *BREAKS) or after.has("name", "pronoun")
        ):
            token.tags.discard("if")  # the reflexive
        dated = sentence.before(token, "of").number or after.number or before.has("in")
        if token.word in PARTICLES["months_that_are_words"] and not (dated or token.who):
            token.tags = {"modal"} if token.word in PARTICLES["modal_month"] else set()
        if (
            token.word in PARTICLES["against"]
            and sentence.before(token, "points").is_amount
            and after.is_amount
        ):
            token.tags.add("versus")  # "393 puntos por 331"
        compared = sentence.before(before).word
        if (
            token.word in PARTICLES["than"]
            and compared in PARTICLES["comparatives"]
            and before.tags
        ):
            token.tags = {PARTICLES["comparatives"][compared]}  # "más puntos que"
        if token.word in PARTICLES["your"] and after.has("person", "top", "podiums", "poles"):
            token.tags = {"article"}  # "your winner" quotes nobody
        _verb(token, sentence)
        if token.has("place"):
            _place(token, sentence)


def one_two_at(sentence: Sentence) -> int | None:
    """Find the "1-2" that is a result, and not a score or a range such as "laps 1-2"."""
    for one in sentence.tokens:
        if [token.written for token in sentence.tokens[one.index :][:3]] != ["1", "-", "2"]:
            continue
        before, after = sentence.before(one, "own"), sentence.at(one.index + 3)
        if before.is_unknown and sentence.before(before).has("article"):
            before = sentence.before(before)  # "a dominant 1-2"
        is_range = before.has(*LABELS) or after.nth("month") or after.has(*UNITS)
        is_range = is_range and not (after.has("win") and not after.is_plural)
        verb = sentence.before(one, "name")
        is_score = verb.has("ahead", "behind", "leads", "versus", "with")
        is_result = before.has("article", "name", "finish", "score", "qualifying")
        is_result |= after.has("for", "of", "finish") and not before.has("copula")
        if is_result and not (is_range or is_score):
            return one.index
    return None


def settle_nationality(token: Token, sentence: Sentence) -> None:
    """Read "the Australian" as "he", but not in "the Australian race"."""
    after = sentence.after(token)
    is_adjective = token.has("place") or after.has("race", "weekend", "rounds", "team", "name")
    if sentence.before(token).word in PARTICLES["the"] and not is_adjective:
        token.tags = {"pronoun"}


def _second(token: Token, before: Token, after: Token) -> None:
    """Tell the unit from the ordinal, and from the s of "Norris's"."""
    if (
        before.is_amount
        and token.word not in PARTICLES["possessive"]
        and before.value != 1
        and token.number
    ):
        before_is_a_gap = before.form != "cardinal" or after.is_topic  # "a 5-second penalty"
        token.tags, token.number = ({"seconds"}, None) if before_is_a_gap else (set(), token.number)
    elif before.is_amount:
        token.tags, token.number = {"seconds"}, None
    elif not token.is_plural:
        token.tags.discard("seconds")


def _verb(token: Token, sentence: Sentence) -> None:
    before, following = sentence.before(token), sentence.after(token, "in", "from", "article")
    is_placed = following.form == "ordinal" or following.has(*_PLACINGS)
    is_measured = sentence.before(before, *_AFTER_AN_ARTICLE).is_amount
    if token.word in PARTICLES["after_a_verb"] and before.is_unknown and not is_measured:
        token.tags.clear()  # "fended off", "fought back"
    elif token.has("hit") and sentence.after(token).has("name"):
        token.tags = {"topic:crashes"}
    elif token.has("takes_flag"):
        if not any(
            w.form not in (None, "year") or w.has("behind", "ahead") for w in sentence.tokens
        ):
            token.tags.add("win")  # "took the chequered flag", with no place given
    elif token.has("did_not_start", "unfinished") and " " in token.word and is_placed:
        # "did not start on pole"
        token.tags = {"not", "grid" if token.has("did_not_start") else "finish"}


def _place(token: Token, sentence: Sentence) -> None:
    """Keep "in Brazil" and "the Dutch GP"; drop "the Dutch driver" and "Melbourne time"."""
    before, after = sentence.before(token), sentence.after(token)
    opener = sentence.before(token, "article")
    if opener.form == "year":
        opener = sentence.before(opener, "article")
    owner = sentence.before(token, "of", "article")
    located = opener.has("in", "later", "win", "takes") or owner.has("race", "sprint")
    named = after.has("race", "sprint", "qualifying", "went") or after.form == "year"
    if after.has("time_zone") or before.has("time_zone") or not (located or named):
        token.tags = {"plain"}
    elif after.has("gp") or owner.has("gp"):
        token.word += " gp"
