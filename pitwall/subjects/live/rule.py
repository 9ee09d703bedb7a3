"""Plain questions about the race that is on."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.shapes import Fact, facts_asked
from pitwall.direct.vocabulary import Word
from pitwall.subjects.live.facts import NEIGHBOURS
from pitwall.tools.tool import TOP
from pitwall.tools.topic import Topic

ORDER = m.declare("running_order", m.LISTING)
INQUIRY, NOT_STOPPED = m.declare("inquiry"), m.declare("not_stopped")
LAPPED, IN_THE_POINTS = m.declare("lapped"), m.declare("in_the_points")
SAME, TO_THE_LEADER = m.declare("same"), m.declare("to_the_leader")
_TOOL = "get_live_order"
_NOW = m.LIVE | m.NOW | m.RACE | m.SPRINT | m.STILL
_OUT = m.RETIRE | m.OUT | m.IS_OUT
_FRONT = m.LEAD | m.ORDINAL | m.GAP | m.AHEAD
_APART = m.GAP | m.AHEAD | m.BEHIND
_RACING = m.LEAD | m.NOW | m.RESULT | m.WIN | m.HOW | m.RETIRE
_PLACING = m.WHERE | m.HOW | m.FINISH | m.DRIVE | m.LEAD
_ANYONE = m.WHO | m.IS_THERE | m.DRIVER | m.CARS
_TIMED = m.TIME | m.LAP_TIME | m.WHAT_TIME

# These are asked in any tense.
_OF_THEM_SO_FAR = (
    # To the grammar, "done" is a word for starts.
    Fact("stops_now", (m.STOPS | NOT_STOPPED,), m.HOW_MANY | m.WHEN | m.WHICH_LAP | m.STARTS),
    Fact("incidents_now", (INQUIRY,), m.WHY | m.IS_THERE),
    Fact("position_now incidents_now", (m.WHY, _OUT)),
    Fact("is_out_now", (_OUT,), m.HOW),
    Fact("position_now", (m.HOW,)),
    Fact("gain_now", (m.WHERE, m.START)),
    Fact("gain_now", (m.GAIN,), m.HOW_MANY),
    Fact("fastest_lap_now", (m.FASTEST_LAP,), _TIMED),
    Fact("last_lap_now", (m.LAST, m.LAP), _TIMED),
)
_SO_FAR = (
    Fact("out_now", (_OUT,), _ANYONE | m.HOW_MANY),
    Fact("not_stopped_now", (NOT_STOPPED,), _ANYONE),
    Fact("fastest_lap_now", (m.FASTEST_LAP,), m.WHO | _TIMED),
    Fact("most_gained_now", (m.GAINED,), m.WHO),
)
_OF_THEM_NOW = (
    Fact("gap_now", (m.GAP | m.BEHIND | LAPPED,), _PLACING),
    Fact("position_now", (_PLACING | m.NOW,)),
    Fact("position_now", (IN_THE_POINTS, m.POINTS), is_polar=True),
    Fact("position_now", (m.ORDINAL | m.BOTTOM,), is_polar=True),
)
_JUST_NOW = (
    Fact("lap_now", (m.WHICH_LAP,)),
    Fact("laps_left_now", (m.LAPS, m.LEFT | m.HOW_MANY), m.IS_THERE),
    Fact("running_now", (m.HOW_MANY, m.CARS | m.DRIVER, m.DRIVE | m.LEFT | m.STILL)),
    Fact("last_now", (m.BOTTOM | m.LAST, m.WHO), m.DRIVE),
    Fact("top_three_now", (m.PODIUM,), m.WHO),
    Fact("gap_now", (m.GAP,), m.WHO | _FRONT),
    Fact("position_now", (_FRONT,), m.WHO),
)
_OF_ONE = {
    "not_stopped_now": "stops_now",
    "most_gained_now": "gain_now",
    **dict.fromkeys(("top_three_now", "last_now", "out_now", "running_now"), "position_now"),
    **dict.fromkeys(("lap_now", "laps_left_now"), "position_now"),
}
"""What "and Norris?" asks after a fact of the whole field."""
_OF_A_PLACE = {"position_now", "gap_now", "tyres_now"}


def watched(q: Reading, topic: Topic | None, setting: Setting) -> ToolCall | None:
    """While a race is on, the present tense is about it, unless the thread is about a table."""
    if (
        topic
        and topic.call
        and topic.call.name == _TOOL
        and (again := follow_up(q, topic, setting))
    ):
        return again
    if setting.is_another_session(q) or not shapes.is_of_the_race_on(q, topic, setting):
        return None
    if q.has(m.HE) and topic and topic.he:
        q = q.swapped(m.HE, Word(m.DRIVER_NAME, topic.he))
    if q.has(m.PLACE) and setting.is_on(q.text(m.PLACE)):
        q = q.without(m.PLACE)
    return _so_far(q) or (None if q.is_past else _now(q, setting))


def unheard(q: Reading, setting: Setting) -> ToolCall | None:
    """With no feed running, the tool reads the race itself or says why it cannot."""
    of_a_race = q.is_present and q.has(m.LEAD) and q.has(m.RACE) and not q.has(m.PLACE)
    is_asked = (
        q.has(m.LIVE) or of_a_race or (setting.under_way and not (q.is_past and q.has(m.TYRES)))
    )
    if setting.on_air or setting.is_another_session(q) or not is_asked:
        return None
    if fitting := (None if q.is_past else _so_far(q) or _now(q, setting)):
        return fitting
    is_racing = q.only(_RACING | m.LIVE | m.WHO | m.RACE | m.WHERE | m.DRIVER_NAME)
    return call(_TOOL, None) if is_racing and q.has(_RACING | m.LIVE) else None


def _said(picks: str | None, q: Reading, **more: object) -> ToolCall | None:
    drivers, teams = q.names(m.DRIVER_NAME), q.names(m.TEAM_NAME)
    # "In F1" is of more than one race, though "how many stops in total?" is not.
    if not picks or teams[1:] or (q.has(m.TOTAL) and not q.has(m.STOPS)):
        return None
    # "How is Hamilton doing in the Ferrari?" is no question about Leclerc.
    is_his_own = drivers and not q.has(_APART)
    return said(_TOOL, picks, drivers=drivers, team=not is_his_own and q.text(m.TEAM_NAME), **more)


def _so_far(q: Reading) -> ToolCall | None:
    words = _NOW | m.ALREADY | m.SUBJECTS
    if q.has(m.TEAM_NAME) and q.has(m.RETIRE) and not (q.is_polar or q.has(m.QUESTION)):
        return None  # "Ferrari DNFs"
    if q.subjects and q.is_past and q.has(m.HOW) and q.only(words | m.HOW | m.START):
        return _said("position_now incidents_now", q)  # "What happened to him?"
    return _said(facts_asked(q, words, _OF_THEM_SO_FAR if q.subjects else _SO_FAR), q)


def _now(q: Reading, setting: Setting) -> ToolCall | None:
    if q.has(m.PLACE) and setting.is_on(q.text(m.PLACE)):
        q = q.without(m.PLACE)
    is_now = q.is_present or q.has(m.NOW | m.LIVE)
    of_tyres = _NOW | m.TYRES | m.SUBJECTS | m.DRIVE
    of_tyres |= SAME if q.subjects[1:] or q.has(m.TEAM_NAME) else m.LEAD
    if q.has(m.TYRES) and is_now and q.only(of_tyres):
        return _said("tyres_now", q) if q.subjects or q.has(m.LEAD) else call(_TOOL, None)
    if q.subjects:
        return _said(_of_them(q), q)
    if picks := facts_asked(q, _NOW, _JUST_NOW):
        return _said(picks, q, position=q.number(m.ORDINAL))
    is_the_order = q.has(m.LIVE | ORDER | m.ROWS | IN_THE_POINTS) or (
        q.has(m.HOW) and q.has(m.RACE | m.SPRINT | m.NOW)
    )
    words = _NOW | ORDER | m.HOW | m.ROWS
    words |= m.WHO | m.POINTS if q.has(IN_THE_POINTS) else m.STANDINGS
    return call(_TOOL, None) if is_the_order and q.only(words) and (q.rows or 0) <= TOP else None


def _of_them(q: Reading) -> str | None:
    words = _NOW | m.SUBJECTS
    if q.marked(m.MORE, m.PRESENT):  # "Who is ahead" is one word.
        q = q.swapped(m.MORE, Word(m.WHO), Word(m.AHEAD))
    compares = q.has(_APART) or (q.has(m.VERSUS) and q.has(m.NOW | m.LIVE | m.RACE))
    if q.subjects[1:] and compares and q.only(words | _APART | m.VERSUS | m.WHO):
        return "gap_now"
    # "Who is behind Hamilton?", and not "who is Hamilton behind?".
    order = [word.meaning for word in q.without(_NOW | m.AND).words]
    if order in ([m.WHO, m.BEHIND, m.DRIVER_NAME], [m.WHO, m.AHEAD, m.DRIVER_NAME]):
        return "car_behind_now" if q.has(m.BEHIND) else "car_ahead_now"
    if q.is_present and q.only(m.SUBJECTS) and not (q.has(m.WHAT) or q.subjects[1:]):
        return "position_now"  # "Cadê o Bortoleto?"
    # The gap to a driver is not his gap to the leader.
    return None if q.has(m.RIVAL) else facts_asked(q, words, _OF_THEM_NOW)


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    if q.has(m.GAP) and q.only(m.GAP | m.BEHIND | m.THEY | m.NOW):
        return _their_gap(q, topic)
    is_his = len(topic.drivers) == 1 and q.has(m.HOW_MANY) and not q.has(m.PAST)
    if is_his and q.has(m.STOPS) and q.only(m.STOPS | m.HOW_MANY):
        return said(_TOOL, "stops_now", drivers=[*topic.drivers])
    if not q.only(m.SUBJECTS | m.ORDINAL) or len(q.which(m.SUBJECTS | m.ORDINAL)) != 1:
        return None
    before = topic.call.picks if topic.call else ()
    picks = [_OF_ONE.get(fact, fact) for fact in before] or ["position_now"]
    if q.has(m.ORDINAL) and not {*picks} <= _OF_A_PLACE:
        return None
    if picks[0] in NEIGHBOURS and (q.subjects[1:] or q.has(m.TEAM_NAME)):
        return None
    return _said(" ".join(picks), q, position=q.number(m.ORDINAL))


def _their_gap(q: Reading, topic: Topic) -> ToolCall | None:
    whom = [*filter(None, topic.drivers or [topic.answer])]
    if not whom or q.has(m.OF_THE_LEADERS):
        return None
    if q.has(TO_THE_LEADER):
        return said(_TOOL, "position_now" if whom[1:] else "gap_now", drivers=whom)
    is_to_the_next = q.has(m.BEHIND) and q.has(m.DEFINITE) and not whom[1:]  # "The gap behind"
    return said(_TOOL, "car_behind_now" if is_to_the_next else "gap_now", drivers=whom)


GRAMMAR = Grammar([unheard], {_TOOL: follow_up}, watching=watched)
