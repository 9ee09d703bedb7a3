"""Read days, dates and times of day, and the session that each is given to."""

from pitwall.agent.fact_check.claims import Claim, Reading
from pitwall.agent.fact_check.numerals import Numeral
from pitwall.agent.fact_check.sentence import Sentence, Token
from pitwall.agent.fact_check.series import series_of, unit_of
from pitwall.agent.fact_check.vocabulary import PARTICLES

_SESSIONS = ("sprint_qualifying", "sprint", "qualifying", "fp1", "fp2", "fp3", "practice", "race")


def date_claim(token: Token, reading: Reading) -> Claim | None:
    found = _read(token, reading.sentence)
    if found is None:
        return None
    kind, value = found
    session = _session(token, reading)
    about = frozenset({session} if session else ())
    number = Numeral((value,), "cardinal")
    return reading.claim(token, kind, number=number, about=about, owners=(), is_named=False)


def _read(token: Token, sentence: Sentence) -> tuple[str, float] | None:
    for kind in ("weekday", "month"):
        if nth := token.nth(kind):
            return kind, nth
    if token.value is None:
        return None
    if token.form == "clock":
        return "clock", token.value
    if token.form not in ("cardinal", "ordinal") or unit_of(token, sentence):
        return None
    series = series_of(token, sentence)
    before = sentence.before(series[0], "article", "days")
    if month := sentence.after(series[-1], "of").nth("month") or before.nth("month"):
        return "date", month * 100 + token.value
    return ("day", token.value) if before.nth("weekday") else None


def _session(token: Token, reading: Reading) -> str | None:
    sentence = reading.sentence
    weekend = {*PARTICLES["weekend"]}
    named = [w for w in sentence.tokens if w.has(*_SESSIONS) and weekend.isdisjoint(w.word.split())]
    near = [word for word in named if word.clause == token.clause] or named
    # "Qualifying for the Dutch GP" is about qualifying, and "the Dutch GP" alone about the race.
    sessions = [word for word in near if not word.has("gp")] or near
    if not sessions:
        return None
    earlier = [word for word in sessions if word.index < token.index]
    nearest = earlier[-1] if earlier else sessions[0]
    session = next(filter(nearest.has, _SESSIONS))
    days = sum(bool(word.nth("weekday")) for word in sentence.clause(token))
    is_whole_weekend = (
        days > 1 or reading.tags & {"weekend", "dash"} or len(series_of(token, sentence)) > 1
    )
    return None if session == "race" and is_whole_weekend else session
