"""How a figure sits among its neighbours: its unit, its list, the other half of its score."""

from pitwall.agent.fact_check.sentence import Sentence, Token

# A unit's tag, and the kinds of fact that it may count. The first tag that a word has decides.
UNITS = {
    "fastest_lap": ("fastest_laps",),
    "points": ("points",),
    "laps": ("laps",),
    "wins": ("wins",),
    "podiums": ("podiums",),
    "poles": ("poles",),
    "sprints": ("sprints",),
    "titles": ("titles",),
    "starts": ("starts", "entrants"),
    "races": ("races", "round", "starts", "duel", "season_length"),
    "rounds": ("races", "round", "season_length"),
    "stops": ("stops",),
    "stints": ("stints",),
    "seconds": ("time", "seconds"),
    "tenths": ("time_gap",),
    "places": ("places",),
    "years": ("years",),
    "days": ("days",),
    "retirements": ("retirements",),
    "entrants": ("entrants", "retirements"),
    "times": ("count", "duel"),
}
LABELS = {"laps": "lap", "rounds": "round", "stints": "stints", "position": "position"}
"""Words that number something when they come before a figure: "lap 67"."""
ADJECTIVES = ("clean", "green", "streak", "career", "neutral", "median")


def unit_of(token: Token, sentence: Sentence) -> Token | None:
    if token.has("champion"):
        return token
    whole = sentence.after(sentence.after(token), "article", "top")
    is_part = sentence.after(token).has("of") and token.form == whole.form == "cardinal"
    if is_part and sentence.after(whole).has("rounds", "races", "laps"):
        token = whole  # "7 of 24 rounds"
    following = sentence.after(token, "top", *ADJECTIVES)
    if following.is_unknown:
        following = sentence.after(following, *ADJECTIVES)  # "69 racing laps"
    compound = sentence.after(following).has("titles", "wins", "laps", "points", "starts")
    if following.has("times", "championship", "race", "season") and compound:
        following = sentence.after(following)  # "seven-time champion"
    return following if following.has(*UNITS) and not following.number else None


def series_of(token: Token, sentence: Sentence) -> list[Token]:
    """Return the figures listed with this one, which share its label and unit."""
    first = last = token
    while _are_listed(sentence.at(first.index - 2), sentence):
        first = sentence.at(first.index - 2)
    while _are_listed(last, sentence):
        last = sentence.at(last.index + 2)
    return sentence.tokens[first.index : last.index + 1 : 2]


def score_of(token: Token, sentence: Sentence) -> tuple[Token, Token] | None:
    """Return both halves of a score such as "393 points to 331", if this is one of them."""
    after = sentence.after(token, *UNITS)
    before = sentence.before(token)
    before = before if before.has("versus") else sentence.before(token, "article")
    for first, joint, second in (
        (token, after, sentence.after(after, "article")),
        (sentence.before(before, *UNITS), before, token),
    ):
        is_joint = joint.has("versus", "dash")
        if is_joint and first.is_amount and _are_alike(first, second):
            return first, second
    return None


def _are_listed(first: Token, sentence: Sentence) -> bool:
    """Say whether a figure and the one after its next word belong to one list."""
    joint, second = sentence.at(first.index + 1), sentence.at(first.index + 2)
    if not _are_alike(first, second):
        return False
    if joint.has("comma"):
        # "Laps 10, 32 and 50" is a list; "on 169, 50 points behind" is not.
        label = sentence.before(first)
        goes_on = (
            sentence.after(second).has("comma", "and") and sentence.at(second.index + 2).number
        )
        return bool(goes_on or (label.has(*LABELS) and label.is_plural))
    return joint.has("and", "or", "dash") or (joint.has("to", "versus") and first.is_amount)


def _are_alike(one: Token, other: Token) -> bool:
    forms = {one.form, other.form}
    return None not in forms and (len(forms) == 1 or forms == {"cardinal", "decimal"})
