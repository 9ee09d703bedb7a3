"""Add whom the thread is about, where a question leaves them unsaid."""

from pitwall.direct import meanings as m
from pitwall.direct.context import is_of_an_order, year_of
from pitwall.direct.pointers import counted_in, in_its_scope, pair_of
from pitwall.direct.reading import Reading
from pitwall.direct.vocabulary import Word
from pitwall.tools.topic import Scale, Topic, only

_TOTALS = m.WINS | m.POLES | m.PODIUMS | m.TITLES | m.STARTS
_IN_A_ROW = m.POINTS | m.WINS | m.PODIUMS | m.POLES
_A_TABLE = m.CHAMPIONSHIP | m.STANDINGS


def with_the_unsaid(q: Reading, topic: Topic) -> Reading:
    """The first of `_CASES` that knows the question decides."""
    he, team = topic.he, only(topic.teams)
    own = Word(m.DRIVER_NAME, he) if he else Word(m.TEAM_NAME, team) if team else None
    whole = (case(q, topic, own) for case in _CASES)
    return next((one for one in whole if one is not None), q)


def _at_the_same_stage(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    """Read "where was he at this point last year?"."""
    if not (q.has(m.SAME_STAGE) and topic.scale is Scale.TABLE and not q.subjects):
        return None
    named = topic.drivers or topic.teams
    is_someones = (named or q.has(m.HE)) and not q.has(m.STANDINGS | m.WHO)
    whom = [*filter(None, pair_of(topic) if named[1:] else [own])] if is_someones else []
    if q.has(m.HE | m.THEY) and not whom:
        return q.without(m.THEY | m.WHERE) if Reading.heard(topic.heard).has(m.LISTING) else q
    return q.without(m.THEY | m.HE | m.HOW | m.WHERE).plus(*whom)


def _of_the_leaders(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    """Read "the gap between the top two?"."""
    if not (q.has(m.OF_THE_LEADERS) and topic.scale is Scale.TABLE):
        return None
    contest = Word(m.CONSTRUCTORS if topic.championship == "constructors" else m.CHAMPIONSHIP)
    return in_its_scope(q.plus(Word(m.LEAD), contest), topic) if q.only(m.GAP) else q


def _against_a_rival(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    """Read "the gap to Norris?" and "more than Senna?"."""
    if q.has(m.RIVAL) and len(q.subjects) == 1 and not q.has(m.THEY):
        q = q.plus(*counted_in(topic)) if q.has(m.MORE) and not q.has(m.COUNTED) else q
        is_alike = own and q.has(m.Meanings(own.meaning))
        both = q.swapped(m.HE, own).marking(m.CLAIM) if own and is_alike else None
        return in_its_scope(both, topic) if both else q
    if q.has(m.INVERTS) and q.is_polar and len(q.subjects) == 1 and own:
        return in_its_scope(q.plus(own).marking(m.CLAIM), topic)
    return None


def _his_teammate(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    if q.has(m.HE) and q.has(m.TEAMMATE) and (asked := topic.argument("driver")):
        return q.swapped(m.HE, Word(m.DRIVER_NAME, asked)) if q.has(m.WHO) else q
    return None


def _their_gap(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    is_bare = q.has(m.GAP) and q.only(m.GAP | m.THEY) and not q.has(m.OF_THE_LEADERS)
    pair = pair_of(topic)
    return in_its_scope(q.swapped(m.THEY, *pair), topic) if pair and is_bare else None


def _his_gap(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    """After someone's place in a race, "by how much?" is not the winner's margin."""
    is_his = topic.scale is Scale.RACE and len(topic.drivers) == 1 and is_of_an_order(topic)
    is_bare = q.has(m.GAP) and q.only(m.GAP) and not q.has(m.OF_THE_LEADERS | m.OWNED)
    return q.plus(own) if topic.call and is_his and is_bare else None


def _his_tyres_or_stops(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    """Read "and on which tyres?" after a question about one driver's race."""
    is_his = topic.scale is Scale.RACE and len(topic.drivers) == 1 and topic.session == "race"
    is_bare = q.has(m.WHAT | m.HOW_MANY) and q.only(m.TYRES | m.STOPS | m.HOW_MANY)
    leans = q.continues or not (q.is_present or q.is_past)
    return q.plus(own) if is_his and is_bare and leans and q.has(m.TYRES | m.STOPS) else None


def _best_finish(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    if not (own and q.has(m.BEST_FINISH) and _is_in_that_table(q, topic) and not q.continues):
        return None
    is_open = q.only(m.BEST_FINISH | m.HE | m.THEY | m.NOW)
    return q.without(m.HE | m.THEY).plus(own, year_of(topic)) if is_open else q


def _from_pole(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    is_bare = q.has(m.FROM_POLE) and q.only(m.POLE) and topic.scale is Scale.RACE
    return q.plus(own, Word(m.PAST)) if topic.he and is_bare else None


def _which_ones(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    if not (q.has(m.WHICH_ONES | m.LIST) and q.only(m.THEY)):
        return None
    return q.swapped(m.THEY, Word(m.WHICH_RACE, marks=frozenset({m.PLURAL}))).marking(m.PLURAL)


def _in_his_row(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    """Read "how many wins?" after someone's place in a table."""
    of_a_row = _is_in_that_table(q, topic) and not topic.race and not q.has(m.OF_THOSE)
    counts = q.has(m.HOW_MANY) and q.has(_IN_A_ROW) and q.only(m.HOW_MANY | _IN_A_ROW)
    return q.plus(own, year_of(topic)) if own and of_a_row and counts else None


def _about_the_same(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    if not ((topic.drivers or topic.teams) and _is_about_the_same(q, topic)):
        return None
    return q.plus(own) if own else q.plus(*pair_of(topic))


def _which_team(q: Reading, topic: Topic, own: Word | None) -> Reading | None:
    is_another = q.continues and not q.has(m.WITH | m.HE | m.DRIVE)
    of_a_team = q.has(m.TEAM) and q.has(m.WHAT | m.WITH) and not (q.has(m.PLURAL) or is_another)
    if not (topic.he and of_a_team):
        return None
    if topic.scale is Scale.RACE and q.only(m.TEAM):
        return q.plus(own)
    if topic.scale is Scale.TABLE and q.only(m.TEAM | m.DRIVE | m.HE):
        his = q.swapped(m.HE, Word(m.DRIVER_NAME, topic.he))
        return his.plus(Word(m.DRIVE), None if q.is_present else year_of(topic))
    return None


_CASES = (
    _at_the_same_stage,
    _of_the_leaders,
    _against_a_rival,
    _his_teammate,
    _their_gap,
    _his_gap,
    _his_tyres_or_stops,
    _best_finish,
    _from_pole,
    _which_ones,
    _in_his_row,
    _about_the_same,
    _which_team,
)
"""Each is given the thread's one driver or team, if it has one."""


def _is_in_that_table(q: Reading, topic: Topic) -> bool:
    return topic.scale is Scale.TABLE and not q.has(m.TOTAL | m.EVER)


def _is_about_the_same(q: Reading, topic: Topic) -> bool:
    """Tell "how many titles?" and "and in the championship?" after a question about someone."""
    if q.has(m.OF_THOSE | m.IS_THERE):
        return False
    if q.has(m.HOW_MANY) and q.has(m.YEAR) and q.only(m.HOW_MANY | _TOTALS | m.RETIRE | m.YEAR):
        return q.has(_TOTALS | m.RETIRE) and not q.is_past
    if q.has(m.GAP) and q.has(m.BEHIND) and q.only(m.GAP | m.BEHIND) and not topic.race:
        return topic.scale is Scale.TABLE
    if q.has(m.GAP) and q.has(m.POLE) and q.only(m.GAP | m.POLE | m.BEHIND):
        return topic.scale is Scale.RACE
    if q.has(m.ORIGIN) and q.only(m.ORIGIN | m.WHERE):
        return topic.scale is not Scale.RACE
    if q.has(m.TEAM) and q.has(m.PLURAL) and q.only(m.TEAM | m.DRIVE) and topic.drivers:
        return Reading.heard(topic.heard).only(m.DRIVER_NAME | m.PROFILE | m.WHO | m.CAREER)
    if topic.scale is Scale.CAREER and not topic.narrowed:
        counts = q.has(m.BEST_FINISH) or (q.has(m.HOW_MANY) and q.has(_TOTALS | m.RETIRE | m.RACES))
        return counts and q.only(m.HOW_MANY | _TOTALS | m.RETIRE | m.RACES | m.BEST_FINISH)
    is_placed = q.has(m.CHAMPIONSHIP | m.STANDINGS) and q.has(m.LEANS)
    return is_placed and q.only(_A_TABLE if topic.teams else _A_TABLE | m.DRIVER)
