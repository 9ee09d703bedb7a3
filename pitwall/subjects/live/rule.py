"""Plain questions about the race that is on."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Word
from pitwall.tools.tool import TOP
from pitwall.tools.topic import Topic

ORDER = m.declare("running_order", m.LISTING)

_NOW = m.LIVE | m.NOW | m.RACE | m.SPRINT | m.STILL
_OUT = m.RETIRE | m.OUT | m.IS_OUT
_FRONT = m.LEAD | m.ORDINAL | m.GAP | m.AHEAD
_APART = m.GAP | m.AHEAD | m.BEHIND | m.VERSUS
_RACING = m.LEAD | m.NOW | m.RESULT | m.WIN | m.HOW | m.RETIRE
_PLACING = m.WHERE | m.HOW | m.GAP | m.BEHIND | m.FINISH | m.DRIVE | m.LEAD


def watched(q: Reading, topic: Topic | None, setting: Setting) -> ToolCall | None:
    """While a race is on, the present tense is about it, unless the thread is about a table."""
    if (
        topic
        and topic.call
        and topic.call.name == "get_live_order"
        and (again := follow_up(q, topic, setting))
    ):
        return again
    if not shapes.is_of_the_race_on(q, topic, setting):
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
    if setting.on_air or not is_asked:
        return None
    if fitting := (None if q.is_past else _so_far(q) or _now(q, setting)):
        return fitting
    is_racing = q.only(_RACING | m.LIVE | m.WHO | m.RACE | m.WHERE | m.DRIVER_NAME)
    return call("get_live_order", None) if is_racing and q.has(_RACING | m.LIVE) else None


def _so_far(q: Reading) -> ToolCall | None:
    """These are asked in any tense."""
    drivers, words = q.names(m.DRIVER_NAME), _NOW | m.ALREADY | m.DRIVER_NAME
    if drivers and q.has(m.STOPS) and q.only(words | m.STOPS | m.HOW_MANY | m.WHEN | m.WHICH_LAP):
        return said("get_live_order", "stops_now", drivers=drivers)
    if drivers and q.has(m.HOW | _OUT) and q.only(words | m.HOW | _OUT):
        return said("get_live_order", "position_now", drivers=drivers)
    if not drivers and q.has(_OUT) and q.only(words | m.WHO | m.IS_THERE | _OUT):
        return said("get_live_order", "out_now")
    return None


def _now(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, position = q.names(m.DRIVER_NAME), q.number(m.ORDINAL)
    if q.has(m.PLACE) and setting.is_on(q.text(m.PLACE)):
        q = q.without(m.PLACE)
    is_now = q.is_present or q.has(m.NOW | m.LIVE)
    if q.has(m.TYRES) and is_now and q.only(_NOW | m.TYRES | m.DRIVER_NAME | m.LEAD | m.DRIVE):
        if drivers or q.has(m.LEAD):
            return said("get_live_order", "tyres_now", drivers=drivers)
        return call("get_live_order", None)
    if drivers:
        if len(drivers) == 2 and q.has(m.GAP) and q.only(_NOW | m.DRIVER_NAME | _APART):
            return said("get_live_order", "gap_now", drivers=drivers)
        fits = q.has(_PLACING | m.NOW) and q.only(_NOW | m.DRIVER_NAME | _PLACING)
        # The gap between two drivers is not the gap to the leader.
        is_between = q.has(m.GAP | m.BEHIND) and (drivers[1:] or q.has(m.RIVAL))
        return (
            said("get_live_order", "position_now", drivers=drivers)
            if fits and not is_between
            else None
        )
    if q.has(m.WHICH_LAP) and q.only(_NOW | m.WHICH_LAP):
        return said("get_live_order", "lap_now")
    if q.has(_FRONT) and q.only(_NOW | m.WHO | _FRONT):
        return said("get_live_order", "position_now", position=position)
    is_the_order = q.has(m.LIVE | ORDER | m.ROWS) or (
        q.has(m.HOW) and q.has(m.RACE | m.SPRINT | m.NOW)
    )
    fits = (
        is_the_order
        and q.only(_NOW | ORDER | m.HOW | m.ROWS | m.STANDINGS)
        and (q.rows or 0) <= TOP
    )
    return call("get_live_order", None) if fits else None


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    if not q.only(m.DRIVER_NAME | m.ORDINAL) or len(q.which(m.DRIVER_NAME | m.ORDINAL)) != 1:
        return None
    fact = "tyres_now" if topic.call and "tyres_now" in topic.call.picks else "position_now"
    return said(
        "get_live_order", fact, drivers=q.names(m.DRIVER_NAME), position=q.number(m.ORDINAL)
    )


GRAMMAR = Grammar([unheard], {"get_live_order": follow_up}, watching=watched)
