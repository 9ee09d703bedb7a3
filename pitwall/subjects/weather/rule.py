"""Plain questions about the weather that a session had."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.meanings import declare
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.tools.topic import Topic

RAIN, TEMPERATURE, WIND = (declare(name, m.WEATHER) for name in ("rain", "temperature", "wind"))
_FACTS = {RAIN: "rain", TEMPERATURE: "temperatures", WIND: "wind_humidity"}


def weather(q: Reading, setting: Setting) -> ToolCall | None:
    words = m.RACE_WORDS | m.SESSION_NAMES | m.WEATHER | m.HOW | m.IS_THERE | m.CIRCUIT
    words |= m.NOW | m.STILL if setting.on_air else words
    words |= m.WHEN | m.WHICH_LAP | m.START if q.has(RAIN) and q.has(m.NAMED_RACE) else m.WEATHER
    if not (q.has(m.WEATHER) and q.only(words)):
        return None
    if q.has(m.START) and not q.has(m.WHEN | m.WHICH_LAP):
        return None
    # Of a race to come, or with no race in sight, it asks for a forecast.
    is_dated = q.has(m.YEAR | m.LAST_RACE) or q.is_past
    is_to_come = setting.is_to_come(q.text(m.PLACE), q.number(m.YEAR)) and not q.is_past
    is_watched = setting.on_air and (not q.has(m.NAMED_RACE) or shapes.is_todays(q))
    if not (is_watched or (is_dated and not is_to_come)) or not (
        where := shapes.session(q, setting)
    ):
        return None
    if facts := q.which(RAIN | TEMPERATURE | WIND):
        return said("get_weather", " ".join(_FACTS[each] for each in facts), **where)
    return call("get_weather", None, **where)


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    return None if q.has(m.DRIVER_NAME) else shapes.same_question(q, topic)


GRAMMAR = Grammar([weather], {"get_weather": follow_up}, watching=shapes.while_watching(weather))
