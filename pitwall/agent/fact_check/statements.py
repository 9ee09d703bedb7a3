"""Read the claims that hold no figure: who won, who beat whom, who drove for which team."""

from collections.abc import Iterator
from dataclasses import replace

from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.numerals import Numeral
from pitwall.agent.fact_check.sentence import Sentence, Token, any_has
from pitwall.agent.fact_check.series import score_of
from pitwall.agent.fact_check.vocabulary import PARTICLES

# Words that claim a fact of the same name.
_PLAIN = ("unfinished", "retired", "disqualified", "did_not_start", "pit_lane_start", "lapped")
_PLAIN_OF_THE_FIELD = ("one_two", "decided")
_SUBJECTS = ("neutral", "red_flag", "streak", "career")
# Words that stand for a figure.
_FIGURES = {
    "no_points": ("points", 0),
    "one_point": ("points", 1),
    "runner_up": ("position", 2),
    "front_row": ("row", 1),
}
_COUNTABLE = ("wins", "podiums", "poles", "titles", "retirements", "retired", "fastest_lap")


def statement_claims(reading: Reading) -> Iterator[Claim]:
    for driver, team in reading.owners.memberships:
        words = f"{driver.written} with {team.written}"
        yield reading.claim(team, "team", words=words, owners=(driver.who,), rival=team.who)
    for token in reading.sentence.tokens:
        topics = [tag for tag in token.tags if tag.startswith("topic:") or tag in _SUBJECTS]
        yield from (reading.claim(token, topic) for topic in sorted(topics))
        if token.who or _is_unknown_name(token, reading):
            yield reading.claim(token, "name", owners=(token.who or frozenset({token.word}),))
        elif token.has("teammate") and (mate := reading.sentence.after(token, "badge")).who:
            others = reading.owners.topic - mate.who
            yield reading.claim(token, "teammate", owners=(mate.who,), rival=others)
        elif token.has("place"):
            yield reading.claim(token, "place", places=frozenset({token.word}))
            yield from _feat(token, reading)
        elif not token.number and not _claims_no_first(token, reading):
            yield from _comparison(token, reading)
            yield from _feat(token, reading)


def _is_unknown_name(token: Token, reading: Reading) -> bool:
    """Notice "Smith won", although the roster has no Smith."""
    verb = reading.sentence.after(token)
    acts = verb.has("win", "score", "finish", "retired") and not verb.has("wins", "person")
    is_unknown = token.written.istitle() and token.is_unknown
    return acts and is_unknown and all(mention.is_object for mention in reading.owners.mentions)


def _claims_no_first(token: Token, reading: Reading) -> bool:
    """Notice "behind the winner", "second fastest", and "6 wins", whose figure is the claim."""
    sentence = reading.sentence
    if token.has("epithet"):
        is_introduced = sentence.after(token, "badge", "comma").has("name")
        return not (is_introduced and reading.owners.introduced_by(token))
    before = sentence.before(token, "streak", "career", "times", "championship", "entrants")
    if before.form == "ordinal":
        return token.has("fastest", "most", "fastest_lap")
    return before.form == "cardinal" and token.has(*_COUNTABLE)


def _comparison(token: Token, reading: Reading) -> Iterator[Claim]:
    if not token.has("ahead", "behind", "followed", "lead", "advantage"):
        return
    sentence, owners = reading.sentence, reading.owners
    objects = [m for m in owners.in_clause(token) if m.is_object and m.first.index > token.index]
    if objects and not token.has("epithet"):
        rival = objects[0]
        if any_has(sentence.between(token, rival.first), "ahead", "behind"):
            return  # "leads with 393 ahead of Norris": the later word compares
        earlier = [mention for mention in owners.mentions if mention.last.index < token.index]
        subject = (
            [earlier[-1].anyone] if token.has("followed") and earlier else owners.subject(token)
        )
        for party in rival.parties:
            yield reading.claim(
                token,
                "behind" if token.has("behind") else "ahead",
                words=f"{token.written} {rival.first.written}",
                owners=tuple(subject),
                rival=party,
            )
    elif token.has("pace") and token.has("ahead"):
        yield reading.claim(token, "fastest", "lead")
    elif token.has("compared") and reading.owners.is_named(token):
        # With no rival named, he is at least ahead of someone, or behind someone.
        kind = "behind" if token.has("behind") else "ahead"
        yield reading.claim(token, kind, owners=tuple(owners.subject(token)))
    elif token.has("lead") and not sentence.before(token, "article").has(
        "behind", "of", "to", "from"
    ):
        claim = reading.claim(token, "lead")
        anyone = frozenset().union(*claim.owners)  # "A and B are at the top"
        claim = replace(claim, owners=(anyone,) if anyone else ())
        # "Leads the championship with one win" does not say that he leads on wins.
        overall = replace(claim, near=claim.near - {"wins", "podiums"})
        yield replace(claim, otherwise=overall if "championship" in claim.near else None)
    elif token.has("ahead") and sentence.before(token, "points").is_amount:
        yield reading.claim(token, "lead", owners=tuple(owners.subject(token)))


def _feat(token: Token, reading: Reading) -> Iterator[Claim]:
    sentence = reading.sentence
    if tag := next(filter(token.has, _FIGURES), None):
        kind, value = _FIGURES[tag]
        if not (tag == "one_point" and reading.tags & {"fastest_lap", "ahead", "behind", "by"}):
            yield reading.claim(token, kind, number=Numeral((value,), "cardinal"))
    elif prospect := _prospect(token, reading):
        claim = reading.claim(token, prospect, owners=tuple(reading.owners.subject(token)))
        if claim.mood != "unclaimed" and "if" not in reading.tags:
            is_denied = reading.is_negated(token) != token.has("eliminated")
            yield replace(claim, mood="denied" if is_denied else "stated")
    elif achieved := _achievement(token, reading):
        before = sentence.before(token, "career", "championship")
        about = {"last"} if before.has("last") else set()
        if before.form == "ordinal" and before.value == 1 and before.is_spelled:
            about.add("first")
        if achieved == "pole" and any_has(sentence.leading_to(token), "grid", "from"):
            achieved = "started_first"
        claim = reading.claim(token, achieved, about=frozenset(about))
        # In "Hill beat Prost in a Williams 1-2", the result is the team's.
        named = sentence.before(token, "own", "finish").who
        team = frozenset(member for member in named if member.startswith("team:"))
        yield replace(claim, owners=(team,)) if achieved == "one_two" and team else claim


def _prospect(token: Token, reading: Reading) -> str | None:
    """Notice "can still win the title" and "can clinch it in Las Vegas"."""
    clause = reading.sentence.clause(token)
    is_soon = any_has(clause, "place", "soon", "race")
    if reading.sentence.after(token).has("for", "by") and not any_has(clause, "titles"):
        return None  # "in the fight for eighth"
    if token.has("alive", "eliminated"):
        return None if is_soon and reading.is_negated(token) else "alive"
    is_possible = any_has(reading.sentence.leading_to(token), "able")
    if is_possible and (
        token.has("clinch") or (token.has("win", "champion") and any_has(clause, "titles"))
    ):
        return "clinch" if is_soon or token.has("clinch") else "alive"
    return None


def _achievement(token: Token, reading: Reading) -> str | None:
    sentence = reading.sentence
    before = sentence.before(token, "article")
    if token.has("champion") or _takes_a_title(token, sentence):
        return "champion"
    verb = sentence.after(token, "place", "of", "article")
    is_subject = not any_has(sentence.leading_to(token), "for", "of", "in", "poles", "fastest_lap")
    if token.has("race", "place") and is_subject and verb.has("went"):
        return "win" if sentence.after(verb, "to").has("name") else None
    if token.has("takes") and _is_a_race(sentence.after(token, "article"), sentence):
        return "win"
    if token.has("win"):
        return "win" if _is_one_win(token, reading) else None
    if token.has("fastest_lap"):
        is_his = sentence.after(token).has("of") and sentence.at(token.index + 2).has("name")
        if token.has("own_lap") or before.has("own") or is_his or "stints" in reading.tags:
            return "own_lap"
        is_rule = "worth" in reading.tags and not reading.owners.is_named(token)
        return None if is_rule else "fastest_lap"
    if token.has("fastest", "most"):
        return None if before.has("own") else "fastest" if token.has("fastest") else "most"
    if token.has("podiums", "poles"):
        is_yardstick = sentence.before(before, "seconds").is_amount or before.has("behind")
        if token.word.split()[0].endswith("s") or (token.has("poles") and is_yardstick):
            return None  # "most poles", "a 0,2 s da pole"
        return "podium" if token.has("podiums") else "pole"
    return next(filter(token.has, (*_PLAIN, *_PLAIN_OF_THE_FIELD)), None)


def _is_a_race(token: Token, sentence: Sentence) -> bool:
    """Notice what is taken in "took the 2023 Italian Grand Prix", but not in "the race lead"."""
    token = sentence.after(token) if token.form == "year" else token
    goes_on = sentence.after(token, "race").has("lead", "own", "poles", "qualifying", "fastest_lap")
    return token.has("race", "place") and not token.is_plural and not goes_on


def _takes_a_title(token: Token, sentence: Sentence) -> bool:
    """Notice "won the 2024 drivers' title" and "the title went to", but not "won seven titles"."""
    if token.has("titles") and not token.is_plural:
        verb = sentence.after(token)
        return verb.has("went") or (verb.has("copula") and sentence.after(verb).has("for", "win"))
    if not token.has("win", "clinch", "score") or token.has("wins"):
        return False
    for word in sentence.tokens[token.index + 1 :]:
        if word.has("titles"):
            return not word.is_plural and not sentence.after(word).has("lead", "gap", "points")
        is_modifier = word.has("article", "own", "entrants", "championship", "streak")
        if not (
            is_modifier or word.form in ("year", "ordinal") or word.word in PARTICLES["the_sport"]
        ):
            return False
    return False


def _is_one_win(token: Token, reading: Reading) -> bool:
    """Leave "won 6", "won 19-5", "25 for the win" and "most wins" to their figures."""
    sentence = reading.sentence
    before, after = sentence.before(token, "article"), sentence.after(token, "article", "hedge")
    is_counted = after.form == "cardinal" or after.has("ahead", "behind", "most")
    is_counted = is_counted and not (
        after.has("ahead") and sentence.after(after).has("name", "article")
    )
    is_duel = any(score_of(word, sentence) for word in sentence.clause(token))
    is_duel |= after.has("comparison") and "a ordinal" in reading.tags  # "the fight for eighth"
    is_counted |= before.has("times") and sentence.before(before).is_amount
    price = sentence.before(before, "points", "plain", "copula", "went")
    is_priced = before.has("for", "by", "of", "from") and price.is_amount
    is_measure = token.is_plural and before.has("in", "ahead", "most", "by", "of")
    is_measure = is_measure or (token.has("wins") and (before.has("behind") or after.has("tally")))
    is_rule = token.has("wins") and "worth" in reading.tags and not reading.owners.is_named(token)
    return not (is_counted or is_duel or is_priced or is_measure or is_rule or token.has("ahead"))
