"""Plain questions about practice and sprint qualifying."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.plans import call
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Word
from pitwall.tools.topic import Topic

FRIDAY = m.declare("friday")
_SESSIONS = m.PRACTICE | m.SPRINT_QUALIFYING
_OUTCOME = m.LEAD | m.WHO | m.WIN | m.RESULT | m.FASTEST | m.FINISH | m.HOW


def practice(q: Reading, setting: Setting) -> ToolCall | None:
    sessions, drivers = q.which(_SESSIONS), q.names(m.DRIVER_NAME)
    words = m.RACE_WORDS | _SESSIONS | _OUTCOME | m.ROWS | m.FULL | FRIDAY
    words |= m.DRIVER_NAME | m.WHERE if drivers else m.ORDINAL
    if setting.asks_for_lap_times(q):
        q = q.swapped(m.TIME, Word(m.RESULT))
    is_asked = q.has(_OUTCOME) or (drivers and q.has(m.WHERE) and q.is_past)
    if len(sessions) != 1 or q.has(m.UNNUMBERED) or not (is_asked and q.only(words)):
        return None
    if (race := setting.race(q, "fp1")) is None:
        return None
    return call(
        "get_practice",
        None,
        **race,
        session=str(sessions[0]),
        drivers=drivers,
        position=q.number(m.ORDINAL),
        limit=q.rows,
    )


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    if len(sessions := q.which(_SESSIONS)) == 1 and q.only(_SESSIONS) and topic.race:
        return topic.again(
            season=topic.season, race=topic.race, round=None, session=str(sessions[0])
        )
    return shapes.same_question(q, topic, m.DRIVER_NAME | m.ORDINAL)


GRAMMAR = Grammar([practice], {"get_practice": follow_up})
