"""Add whom the thread is about, where a question leaves them unsaid."""

from pitwall.direct import meanings as m
from pitwall.direct.context import year_of
from pitwall.direct.pointers import counted_in, in_its_scope, pair_of
from pitwall.direct.reading import Reading
from pitwall.direct.vocabulary import Word
from pitwall.tools.topic import Scale, Topic, only

_TOTALS = m.WINS | m.POLES | m.PODIUMS | m.TITLES | m.STARTS
_IN_A_ROW = m.POINTS | m.WINS | m.PODIUMS | m.POLES
_A_TABLE = m.CHAMPIONSHIP | m.STANDINGS


def with_the_unsaid(q: Reading, topic: Topic) -> Reading:
    """Add whom the thread is about, to "the gap to Norris?", "how many titles?", "which team?"."""
    he, team = topic.he, only(topic.teams)
    own = Word(m.DRIVER_NAME, he) if he else Word(m.TEAM_NAME, team) if team else None
    named, pair = topic.drivers or topic.teams, pair_of(topic)
    if q.has(m.SAME_STAGE) and topic.scale is Scale.TABLE and not q.subjects:
        is_someones = (named or q.has(m.HE)) and not q.has(m.STANDINGS | m.WHO)
        whom = [*filter(None, pair if named[1:] else [own])] if is_someones else []
        if q.has(m.HE | m.THEY) and not whom:
            return q.without(m.THEY | m.WHERE) if Reading.heard(topic.heard).has(m.LISTING) else q
        return q.without(m.THEY | m.HE | m.HOW | m.WHERE).plus(*whom)
    if q.has(m.OF_THE_LEADERS) and topic.scale is Scale.TABLE:
        contest = Word(m.CONSTRUCTORS if topic.championship == "constructors" else m.CHAMPIONSHIP)
        return in_its_scope(q.plus(Word(m.LEAD), contest), topic) if q.only(m.GAP) else q
    if q.has(m.RIVAL) and len(q.subjects) == 1 and not q.has(m.THEY):
        q = q.plus(*counted_in(topic)) if q.has(m.MORE) and not q.has(m.COUNTED) else q
        is_alike = own and q.has(m.Meanings(own.meaning))
        both = q.swapped(m.HE, own).marking(m.CLAIM) if own and is_alike else None
        return in_its_scope(both, topic) if both else q
    if q.has(m.INVERTS) and q.is_polar and len(q.subjects) == 1 and own:
        return in_its_scope(q.plus(own).marking(m.CLAIM), topic)
    if q.has(m.HE) and q.has(m.TEAMMATE) and (asked := topic.argument("driver")):
        return q.swapped(m.HE, Word(m.DRIVER_NAME, asked)) if q.has(m.WHO) else q
    if pair and q.has(m.GAP) and q.only(m.GAP | m.THEY) and not q.has(m.OF_THE_LEADERS):
        return in_its_scope(q.swapped(m.THEY, *pair), topic)
    in_that_table = topic.scale is Scale.TABLE and not q.has(m.TOTAL | m.EVER)
    if own and q.has(m.BEST_FINISH) and in_that_table and not q.continues:
        is_open = q.only(m.BEST_FINISH | m.HE | m.THEY | m.NOW)
        return q.without(m.HE | m.THEY).plus(own, year_of(topic)) if is_open else q
    if he and q.has(m.FROM_POLE) and q.only(m.POLE) and topic.scale is Scale.RACE:
        return q.plus(own, Word(m.PAST))
    if q.has(m.WHICH_ONES | m.LIST) and q.only(m.THEY):
        return q.swapped(m.THEY, Word(m.WHICH_RACE, marks=frozenset({m.PLURAL}))).marking(m.PLURAL)
    of_a_row = in_that_table and not topic.race and q.has(m.HOW_MANY)
    if (
        own
        and of_a_row
        and q.has(_IN_A_ROW)
        and q.only(m.HOW_MANY | _IN_A_ROW)
        and not q.has(m.OF_THOSE)
    ):
        return q.plus(own, year_of(topic))
    if named and _is_about_the_same(q, topic):
        return q.plus(own) if own else q.plus(*pair)
    is_another = q.continues and not q.has(m.WITH | m.HE | m.DRIVE)
    of_a_team = q.has(m.TEAM) and q.has(m.WHAT | m.WITH) and not (q.has(m.PLURAL) or is_another)
    if he and topic.scale is Scale.RACE and of_a_team and q.only(m.TEAM):
        return q.plus(own)
    if he and topic.scale is Scale.TABLE and of_a_team and q.only(m.TEAM | m.DRIVE | m.HE):
        return q.swapped(m.HE, Word(m.DRIVER_NAME, he)).plus(
            Word(m.DRIVE), None if q.is_present else year_of(topic)
        )
    return q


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
