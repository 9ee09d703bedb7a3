from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct.grammar import Grammar
from pitwall.direct.meanings import declare
from pitwall.direct.plans import call
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.tools.topic import Topic

SETS = declare("sets", m.OF_A_RACE)


def sets(q: Reading, setting: Setting) -> ToolCall | None:
    fits = q.has(SETS) and q.only(SETS | m.RACE_WORDS | m.DRIVER_NAME | m.HOW_MANY | m.TYRES)
    race = setting.race(q) if fits and len(q.subjects) == 1 else None
    return call("count_tyre_sets", None, **race, whose=q.subjects[0]) if race else None


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    fits = q.only(m.DRIVER_NAME) and len(q.subjects) == 1
    return topic.again(whose=q.subjects[0]) if fits else None


GRAMMAR = Grammar([sets], {"count_tyre_sets": follow_up})
