"""Plain questions about penalties, safety cars, red flags and deleted laps."""

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct import shapes
from pitwall.direct.grammar import Grammar
from pitwall.direct.meanings import declare
from pitwall.direct.plans import call, said
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.f1.track.rows import FIRST_TRACK_SEASON
from pitwall.tools.topic import Topic

PENALTY, DELETED = declare("penalty", m.OF_A_RACE), declare("deleted", m.OF_A_RACE)
TIME_PENALTY = declare("time_penalty", PENALTY)
CONTROL = declare("race_control", m.OF_A_RACE, m.LISTING)
FLAG, DEPLOYED = declare("flag", m.OF_A_RACE), declare("deployed")
SAFETY_CAR, VSC, RED_FLAG = (declare(name, FLAG) for name in ("safety_car", "vsc", "red_flag"))

_WHERE = m.RACE_WORDS | m.SESSION_NAMES | m.IS_THERE | m.HOW_MANY | m.ALREADY | m.NOW
_OF_FLAGS = FLAG | m.WHICH_LAP | m.WHEN | m.LAPS | DEPLOYED
_WHOM = m.DRIVER_NAME | m.WHO | m.DRIVER


def control(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, flags = q.names(m.DRIVER_NAME), q.which(SAFETY_CAR | VSC | RED_FLAG)
    if q.has(PENALTY):
        picks, words = "penalties", PENALTY | _WHOM | m.WHY | m.WHICH_LAP | m.TIME | m.FULL
    elif q.has(DELETED):
        picks, words = "deleted_laps", DELETED | _WHOM | m.WHY | m.LAP | m.LAPS | m.WHICH_LAP
        words |= m.TIME | m.LAP_TIME
    elif flags:
        picks, words = " ".join(flags), _OF_FLAGS | m.IS_OUT | m.STILL
    else:
        picks, words = "", CONTROL
    if not (q.has(PENALTY | DELETED | FLAG | CONTROL) and q.only(words | _WHERE)):
        return None
    doubts = (
        shapes.is_in_general(q, setting),
        # "When was the last red flag?" and "how many penalties did he get?" are of no one race.
        q.has(m.HOW_MANY) and drivers and not (q.has(m.NAMED_RACE) or setting.on_air),
        q.has(m.ALREADY | m.NOW | m.IS_OUT | m.STILL) and not setting.on_air,
        q.has(m.WHY) and not (drivers or q.has(m.NAMED_RACE) or setting.on_air),
        q.has(m.HOW_MANY) and q.has(TIME_PENALTY),
        q.has(m.HOW_MANY) and q.has(m.LAPS) and flags,
    )
    if any(doubts) or (where := shapes.session(q, setting)) is None:
        return None
    is_early = (where["season"] or setting.year) < FIRST_TRACK_SEASON
    if is_early and flags and q.only(_OF_FLAGS | _WHERE) and not where["session"]:
        return said("compare_lap_times", "safety_car_laps", **where)
    if picks:
        return said("get_race_control", picks, **where, drivers=drivers)
    return call("get_race_control", None, **where)


def follow_up(q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
    return shapes.same_question(q, topic)


GRAMMAR = Grammar(
    [control], {"get_race_control": follow_up}, watching=shapes.while_watching(control)
)
