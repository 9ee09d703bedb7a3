"""Plain questions about pit stops."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.tools.topic import Topic

STOPS = m.STOPS
HOW_LONG = m.HOW_LONG
STATIONARY = m.declare("stationary", m.OF_A_RACE)


def stops(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, quickest = q.names(m.DRIVER_NAME), q.has(m.FASTEST)
    words = m.RACE_WORDS | STOPS | m.DRIVER_NAME | m.TYRES | m.TIME | m.LAP_TIME | m.CHART
    if q.has(m.HOW_MANY):
        words |= m.HOW  # "Did he do in Hungary"
    words |= m.FASTEST | m.WHO | m.TEAM if quickest else m.HOW_MANY
    if drivers and not quickest:
        words |= m.WHEN | m.WHICH_LAP | HOW_LONG
    of_the_winner = q.marked(m.WIN, m.PERSON) and not (drivers or quickest)
    if of_the_winner:
        words |= m.WIN
    race = setting.race(q) if q.has(STOPS) and q.only(words) and len(drivers) <= 4 else None
    if race and q.has(m.TEAM):
        is_one = not (drivers or q.has(m.PLURAL)) and q.has(m.NAMED_RACE)
        return said("get_pit_stops", "quickest_in_race", **race) if is_one else None
    if race and of_the_winner:
        return said("get_pit_stops", "stops", **race)
    if race and q.has(HOW_LONG | m.TIME | m.LAP_TIME) and drivers and not quickest:
        return said("get_pit_stops", "stop_times", **race, drivers=drivers)
    return (
        call("get_pit_stops", "quickest" if quickest else None, **race, drivers=drivers)
        if race
        else None
    )


def stationary(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, words = q.names(m.DRIVER_NAME), m.RACE_WORDS | STOPS | STATIONARY | m.TIME | m.LAP_TIME
    words |= m.DRIVER_NAME | HOW_LONG if drivers else m.WHO | m.FASTEST
    fits = q.has(STATIONARY) and q.has(m.DRIVER_NAME | m.FASTEST) and q.only(words)
    race = setting.race(q) if fits else None
    return said("get_pit_stops", "stationary", **race, drivers=drivers) if race else None


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    return shapes.same_question(q, topic)


GRAMMAR = Grammar([stops, stationary], {"get_pit_stops": follow_up})
