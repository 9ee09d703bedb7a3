"""The names in a sentence: which stand together, which are objects, and whose team is whose."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pitwall.agent.fact_check.cast import Party, is_team
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has
from pitwall.agent.fact_check.vocabulary import PARTICLES

RELATIONS = ("ahead", "behind", "followed")
LINKS = ("of", "for", "to", "by", "with", "copula", "colon")
UNITS = ("points", "position", "seconds", "wins", "laps", "podiums", "poles", "titles", "stops")
# What may stand between a word and the name that it introduces: "ahead of his teammate Norris".
EPITHETS = ("article", "own", "placed", "badge", "both", "epithet")
_VERBS = ("win", "finish", "grid", "score", "lead", "retired", "qualifying", "stops", "copula")


@dataclass(eq=False)
class Mention:
    """A name, or several joined by "and"."""

    parties: list[Party]
    first: Token
    last: Token
    is_object: bool

    @property
    def anyone(self) -> Party:
        return frozenset().union(*self.parties)


def find_memberships(sentence: Sentence, earlier: Party) -> list[tuple[Token, Token]]:
    """Pair drivers with teams. A paired team is tagged as a badge, and owns nothing itself."""
    drivers = [token for token in sentence.tokens if token.who and not is_team(token.who)]
    teams = [token for token in sentence.tokens if token.who and is_team(token.who)]
    pairs = [(driver, team) for team in teams if (driver := _driver_of(team, drivers, sentence))]
    if not drivers and not is_team(earlier):
        him = Token(min(earlier).partition(":")[2], "", who=earlier)
        pairs = [(him, team) for team in teams if _is_his(team, sentence)]
    for _, team in pairs:
        team.tags = {"badge"}
    return pairs


def find_mentions(sentence: Sentence) -> list[Mention]:
    """Group the names. A group's commas and "and" stop dividing the sentence into clauses."""
    for token in sentence.tokens:
        if _is_epithet(token, sentence):
            token.tags.add("epithet")
    mentions = []
    names = [token for token in sentence.tokens if token.has("name")]
    while names:
        group = _group(names, sentence)
        first, last, names = group[0], group[-1], names[len(group) :]
        joined, clause = {name.clause for name in group}, first.clause
        for token in sentence.tokens:
            token.clause = clause if token.clause in joined else token.clause
        parties = [name.who for name in group]
        mentions.append(Mention(parties, first, last, _is_object(first, sentence)))
    return mentions


def _driver_of(team: Token, drivers: Sequence[Token], sentence: Sentence) -> Token | None:
    following = sentence.after(team, "own", "placed", "of")
    if following in drivers:
        return following  # "Red Bull's Verstappen"
    preceding = sentence.before(team, "open", "comma", "article", "in", "for", "of", "with")
    if sentence.before(team).has("and") and sentence.after(team).has("comma", "edge"):
        preceding = sentence.before(team, "and")  # "a win for Verstappen and Red Bull"
    is_aside = sentence.after(team).has("comma", "close", "edge")
    if preceding in drivers and (is_aside or not sentence.before(team, "article").has("comma")):
        return preceding  # "Verstappen (Red Bull)"
    near = [
        driver
        for driver in sorted(
            drivers, key=lambda d: (d.index > team.index, abs(d.index - team.index))
        )
        if driver.clause == team.clause
        and not any_has(sentence.between(driver, team), "object", *RELATIONS)
    ]
    if near or not sentence.before(team, "article", "own").has("for", "in", "with", "open"):
        return near[0] if near else None
    earlier = [driver for driver in drivers if driver.index < team.index]
    subjects = [driver for driver in earlier if driver.clause == earlier[-1].clause]
    return next(iter(subjects or drivers), None)


def _is_his(team: Token, sentence: Sentence) -> bool:
    """Notice "he drives for McLaren", "the McLaren driver" and "Team: McLaren"."""
    link = sentence.before(team, "article")
    is_driver = (
        sentence.after(team).word in PARTICLES["driver_after_team"]
        and sentence.before(team).word in PARTICLES["the"]
    )
    if is_driver or sentence.before(link).word in PARTICLES["driver_before_team"]:
        return True
    if link.has("copula", "colon"):
        label = sentence.before(link)
        return label.has("team") and sentence.before(label).has("edge", "own")
    return link.has("for", "in", "with") and any_has(sentence.leading_to(team), "pronoun", "drives")


def _is_epithet(token: Token, sentence: Sentence) -> bool:
    """Notice "behind the winner" and "ahead of second-placed Ocon"."""
    is_rank = token.form == "ordinal" and sentence.after(token).has("placed")
    opener = sentence.before(token, "article")
    if opener.is_unknown:
        opener = sentence.before(opener, "article")  # "the eventual winner"
    measure = sentence.before(opener, *UNITS)
    is_distance = opener.has("of", "to") and (measure.is_amount or measure.has("gap"))
    if is_distance and token.form == "ordinal" and measure.form in ("decimal", "time"):
        return True  # "a 2,601 s do primeiro"
    if token.has("fastest", "poles", "lead") and opener.has("behind"):
        return True  # "0.2 s off pole"
    return (token.has("person") or is_rank) and (opener.has("object", *RELATIONS) or is_distance)


def _is_object(name: Token, sentence: Sentence) -> bool:
    marker = sentence.before(name, *EPITHETS)
    if marker.has("object", "not", "leads", *RELATIONS):
        return True
    if marker.has("to") and sentence.before(marker).has("gap", "ahead", "behind"):
        return True  # "the gap to Norris", "aventaja a Norris"
    figure = sentence.before(marker, "plain", "median", *UNITS)
    has_a_figure = sentence.after(name, "own").is_amount
    if marker.has("versus") and ((figure.is_amount and has_a_figure) or not marker.has("to")):
        return True  # "393 to Norris's 331"
    if marker.has("to") and figure.is_amount and any_has(sentence.leading_to(marker), "name"):
        return True  # "lost 19-5 to Leclerc"
    if sentence.after(name).has("own") and any_has(sentence.leading_to(name), "name"):
        return True  # "Norris is Piastri's closest rival"
    if marker.has("with", "to") and sentence.before(marker).has("comparison"):
        return True  # "won the duel with Norris"
    verb = sentence.before(marker) if marker.has("to", "of", "in") else marker
    if (verb.is_unknown or verb.has("modal")) and any_has(sentence.leading_to(marker), "name"):
        return True  # "Norris is chasing Piastri"
    # "393 against 331 for Norris", "a 62 puntos de Verstappen"
    joints = (sentence.before(figure), sentence.before(figure, "article"))
    return marker.has(*LINKS) and figure.is_amount and any_has(joints, "versus")


def _group(names: Sequence[Token], sentence: Sentence) -> Sequence[Token]:
    """Return the names in "A, B and C", or else the first alone."""
    for count, (name, following) in enumerate(pairwise(names), start=2):
        joints = [
            token
            for token in sentence.between(name, following)
            if token.clause in (name.clause, following.clause)
            and not token.has("close", "of", "in", *EPITHETS)
        ]
        is_bracketed = sentence.at(following.clause).has("open")
        if (
            is_bracketed
            or not joints
            or not all(token.has("comma", "and", "or") for token in joints)
        ):
            break
        if joints[-1].has("comma"):
            continue
        # In "won by Verstappen and Ocon was second", the last name starts a clause of its own.
        opening = sentence.leading_to(names[0])
        said_before = any(
            token.has(*_VERBS, *RELATIONS) or token.form not in (None, "year") for token in opening
        )
        next_word = sentence.after(following, "badge", "close")
        said_after = next_word.has(*_VERBS) or not next_word.tags
        if said_before and said_after and not any_has(opening, "gap", "between"):
            break
        return names[:count]
    return names[:1]
