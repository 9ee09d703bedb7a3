"""Plain questions about the race that is on."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct.grammar import Grammar
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Word
from pitwall.tools.tool import TOP
from pitwall.tools.topic import Scale, Topic

ORDER = m.declare("running_order", m.LISTING)

_NOW = m.LIVE | m.NOW | m.RACE | m.SPRINT | m.STILL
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
    is_explicit = q.has(m.LIVE | m.RACE | m.SPRINT | m.TYRES)
    is_elsewhere = topic and topic.answered and topic.scale not in (Scale.RACE, Scale.WEEKEND, None)
    if (is_elsewhere and not is_explicit) or q.is_past or q.continues:
        return None
    if topic and topic.scale is Scale.RACE and not (q.is_present or q.has(m.NOW | m.LIVE)):
        race = setting.on_air and setting.on_air[0]
        if not race or (topic.season, topic.race) != (race.season, race.name):
            return None
    if q.has(m.HE) and topic and topic.he:
        q = q.swapped(m.HE, Word(m.DRIVER_NAME, topic.he))
    return _now(q, setting)


def unheard(q: Reading, setting: Setting) -> ToolCall | None:
    """With no feed running, the tool reads the race itself or says why it cannot."""
    of_a_race = q.is_present and q.has(m.LEAD) and q.has(m.RACE) and not q.has(m.PLACE)
    is_asked = (
        q.has(m.LIVE) or of_a_race or (setting.under_way and not (q.is_past and q.has(m.TYRES)))
    )
    if setting.on_air or not is_asked:
        return None
    if fitting := (None if q.is_past else _now(q, setting)):
        return fitting
    is_racing = q.only(_RACING | m.LIVE | m.WHO | m.RACE | m.WHERE | m.DRIVER_NAME)
    return call("get_live_order", None) if is_racing and q.has(_RACING | m.LIVE) else None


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
        if q.has(m.RETIRE | m.OUT) and q.only(_NOW | m.DRIVER_NAME | m.RETIRE | m.OUT):
            return said("get_live_order", "position_now", drivers=drivers)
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
    if q.has(m.RETIRE | m.OUT) and q.only(_NOW | m.WHO | m.IS_THERE | m.RETIRE | m.OUT):
        return said("get_live_order", "out_now")
    if q.has(m.LEAD | m.ORDINAL | m.GAP) and q.only(_NOW | m.WHO | m.LEAD | m.ORDINAL | m.GAP):
        return said("get_live_order", "position_now", position=position)
    is_the_order = q.has(m.LIVE | ORDER) or (
        q.has(m.HOW | m.ROWS) and q.has(m.RACE | m.SPRINT | m.NOW)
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
