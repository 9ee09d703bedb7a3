"""The grammar's functions from before turns had topics, over today's reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from pitwall.cards.reply import ToolCall
from pitwall.direct import context, pointers
from pitwall.direct import meanings as m
from pitwall.direct.grammar import grammars
from pitwall.direct.planner import Planner
from pitwall.direct.plans import Say
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Word
from pitwall.f1.model import Roster
from pitwall.released.turns import calls_of, topic_of_call, topic_of_turn
from pitwall.tools import topic as typed
from pitwall.tools.lookup import Names
from pitwall.tools.registry import TOOLS
from pitwall.turns import StoredCall, Turn

RACE_TOOLS = ("get_race_results", "get_qualifying", "compare_lap_times", "get_pit_stops")
TABLE_TOOLS = ("get_driver_standings", "get_constructor_standings")
SEASON_TOOLS = (*TABLE_TOOLS, "get_title_outlook")
RULES = tuple(rule for grammar in grammars() for rule in grammar.rules)


def not_in_the_data(q: Reading, setting: Setting) -> Say | None:
    """Practice, tyres and live timing, which this declined, each have a rule now."""
    return None


@dataclass(frozen=True)
class Topic:
    kind: Literal["race", "weekend", "table", "calendar", "career", "unknown"]
    call: StoredCall | None = None
    year: Word | None = None
    race: Word | None = None
    driver: Word | None = None


def topic_of(history: Sequence[Turn]) -> Topic | None:
    topic = context.thread_topic([turn.topic or topic_of_turn(turn) for turn in history])
    if topic is None or topic.scale is None:
        return Topic("unknown") if topic else None
    calls, race = calls_of(history[-1]), topic.race or topic.race_before
    return Topic(
        topic.scale.value,  # type: ignore[arg-type]
        calls[0] if len(calls) == 1 else None,
        Word(m.YEAR, number=topic.season) if topic.season else None,
        Word(m.PLACE, race) if race else None,
        Word(m.DRIVER_NAME, topic.he) if topic.he else None,
    )


def in_thread(q: Reading, topic: Topic | None, setting: Setting) -> Reading | None:
    known = _typed(topic) if topic else None
    whole = pointers.without_pointers(q, known)
    if whole is None or known is None or context.says_when(whole):
        return whole
    return context.lent(whole, known, setting)


def follow_up(q: Reading, previous: StoredCall | None) -> ToolCall | None:
    if previous is None:
        return None
    nothing_known = Setting(datetime.now(UTC), Names(Roster((), (), ())), ())
    return Planner(grammars(), TOOLS).follow_up(q, topic_of_call(previous), nothing_known)


def _typed(topic: Topic) -> typed.Topic:
    known = topic_of_call(topic.call) if topic.call else typed.Topic()
    staged = topic.kind != "table" or known.race
    return known.model_copy(
        update={
            "scale": None if topic.kind == "unknown" else typed.Scale(topic.kind),
            "season": topic.year and topic.year.number,
            "race" if staged else "race_before": topic.race and topic.race.text,
            "answer": topic.driver and topic.driver.text,
        }
    )
