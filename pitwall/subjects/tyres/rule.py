"""Plain questions about tyres."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.meanings import declare
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.tools.topic import Topic

COMPOUND = declare("compound", m.OF_A_RACE)
_COMPOUNDS = m.any_of(
    *(declare(name, COMPOUND) for name in ("soft", "medium", "hard", "intermediate", "wet"))
)


def tyres(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, compounds = q.names(m.DRIVER_NAME), q.which(_COMPOUNDS)
    words = m.RACE_WORDS | m.SPRINT | m.TYRES | COMPOUND | m.DRIVER_NAME | m.START | m.CHART
    if drivers:
        words |= m.FINISH | m.HOW_OLD | m.VERSUS | m.DRIVE
    elif compounds:
        words |= m.WHO | m.DRIVER | m.IS_THERE
    elif q.marked(m.WIN, m.PERSON):
        words |= m.WIN
    elif q.has(m.START):
        words |= m.DRIVER
    aspects = q.which(m.START | m.FINISH | m.HOW_OLD)
    if not (q.has(m.TYRES | COMPOUND) and q.only(words)) or compounds[1:] or aspects[1:]:
        return None
    # "What are softs?" asks for a meaning, and "what tyres does he use?" for no one race's.
    if q.is_present and not (q.has(m.CHART) or (drivers and q.has(m.NAMED_RACE)) or setting.on_air):
        return None
    if (q.has(m.WIN) and aspects) or (where := shapes.session(q, setting)) is None:
        return None
    is_watched = setting.is_watched(where)
    is_now = q.is_present and not (aspects or q.has(m.AUXILIARY | m.PAST_VERB | m.CHART | m.VERSUS))
    if compounds and is_watched and is_now and not setting.is_another_session(q):
        return said("get_live_order", f"on_{compounds[0]}_now", drivers=drivers)
    args = {**where, "drivers": drivers, "compound": compounds and str(compounds[0])}
    fact = {m.START: "start_tyres", m.FINISH: "end_tyres", m.HOW_OLD: "tyre_ages"}
    if aspects or compounds:
        return said("get_tyres", fact[aspects[0]] if aspects else "tyres", **args)
    return call("get_tyres", None, **args)


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    if (
        len(compounds := q.which(_COMPOUNDS)) == 1
        and q.only(COMPOUND)
        and topic.argument("compound")
    ):
        return topic.again(compound=str(compounds[0]))
    return shapes.same_question(q, topic)


GRAMMAR = Grammar([tyres], {"get_tyres": follow_up})
