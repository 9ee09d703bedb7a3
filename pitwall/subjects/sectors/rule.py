"""Plain questions that set two qualifying laps side by side."""

from dataclasses import replace

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.meanings import declare
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.tools.topic import Topic

SECTORS, TRAP = declare("sectors", m.OF_A_RACE, m.LISTING), declare("speed_trap", m.OF_A_RACE)

_LAPS = m.LAP | m.LAPS | m.FASTEST_LAP | m.FASTEST_LAPS
_SESSIONS = m.QUALIFYING | m.SPRINT_QUALIFYING | m.CLASSIFICATION


def best_laps(q: Reading, setting: Setting) -> ToolCall | None:
    drivers = q.names(m.DRIVER_NAME)
    words = m.RACE_WORDS | _SESSIONS | _LAPS | SECTORS | TRAP | m.DRIVER_NAME | m.VERSUS | m.CHART
    words |= m.BEST | m.TIME | m.LAP_TIME | m.HOW
    if len(drivers) == 2:
        words |= m.WHO | m.FASTER | m.FASTEST | m.WHERE | m.GAP
    of_two_laps = len(drivers) == 2 and q.has(_LAPS) and q.has(_SESSIONS)
    doubts = (
        len(drivers) > 2,
        q.has(TRAP) and not drivers,  # The whole field's.
        q.has(m.RACE) and not q.has(_SESSIONS | m.FULL_NAME),
        q.has(m.FASTEST_LAP | m.FASTEST_LAPS) and not q.has(_SESSIONS),  # The race's.
        q.has(TRAP) and q.has(m.FULL_NAME) and not q.has(_SESSIONS),
        q.has(m.BEST) and not q.has(_LAPS),  # A best sector can be of another lap.
        shapes.is_in_general(q, setting) and not drivers,
    )
    if not ((q.has(SECTORS | TRAP) or of_two_laps) and q.only(words)) or any(doubts):
        return None
    if (race := setting.race(q, "qualifying")) is None:
        return None
    args = {
        **race,
        "drivers": drivers,
        "session": q.has(m.SPRINT_QUALIFYING) and "sprint_qualifying",
    }
    if q.has(TRAP) and not q.has(SECTORS):
        return said("compare_best_laps", "speed_trap", **args)
    return call("compare_best_laps", None, **args)


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    """A new name is set against the first of the last two."""
    asked, drivers = shapes.same_question(q, topic), q.names(m.DRIVER_NAME)
    if asked and len(drivers) == 1 and topic.drivers[1:]:
        return replace(asked, args={**asked.args, "drivers": [topic.drivers[0], *drivers]})
    return asked


GRAMMAR = Grammar([], {"compare_best_laps": follow_up}, first=[best_laps])
