"""Find the calls that fit a reading, by itself or as part of a thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct import context, fragments, pointers, shapes
from pitwall.direct import meanings as m
from pitwall.direct.grammar import Grammar
from pitwall.direct.plans import Say, said
from pitwall.direct.reading import SHADES, Reading
from pitwall.direct.setting import Setting
from pitwall.direct.talk import small_talk
from pitwall.direct.unsaid import with_the_unsaid
from pitwall.direct.vocabulary import Word
from pitwall.tools.arguments import declaration
from pitwall.tools.tool import Tool
from pitwall.tools.topic import Heard, Scale, Topic

Plan = ToolCall | Say
_OF_A_FRAGMENT = m.QUESTION | m.SUBJECTS | m.SESSION_NAMES | m.FEAT | m.FASTEST_LAP


@dataclass(frozen=True)
class Fit:
    plan: Plan
    heard: Heard | None = field(default=None, compare=False)
    languages: tuple[str, ...] = field(default=(), compare=False)
    """Those in which every word was known."""


class Planner:
    def __init__(self, grammar: Sequence[Grammar], tools: Sequence[type[Tool[Any]]]) -> None:
        self._tiers: list[list[Callable[[Reading, Setting], Plan | None]]] = [
            [rule for each in grammar for rule in each.first],
            [rule for each in grammar for rule in each.rules],
            [rule for each in grammar for rule in each.last],
        ]
        self._follow_ups = {name: it for each in grammar for name, it in each.follow_ups.items()}
        self._watching = [each.watching for each in grammar if each.watching]
        self._tools = {tool.name: tool for tool in tools}
        self._scales = {tool.name: tool.scale for tool in tools}

    def by_itself(self, q: Reading, topic: Topic | None, setting: Setting) -> list[Fit]:
        """Return the plans of a question that this thread cannot change, if it is one."""
        if chat := small_talk(q):
            return [Fit(chat)]
        for rule in self._watching if setting.on_air else ():
            if call := rule(q, topic, setting):
                return [Fit(call, fragments.heard(q, not call.picks))]
        if topic and topic.hanging:
            is_a_fragment = q.continues or q.only(_OF_A_FRAGMENT)
            return [] if is_a_fragment else self.by_itself(q, None, setting)
        if topic and q.has(m.OF_THE_LEADERS) and context.is_in_doubt(q, topic):
            return []
        q = with_the_unsaid(q, topic) if topic else q
        whole = None if context.counts_among_those(q, topic) else _spelt_out(q, topic, setting)
        if whole is None or (topic and q.continues and context.repeats_picks(q, topic)):
            return []
        if topic is None or context.says_when(whole):
            return self._fit(whole, setting)
        scale = self._scale(self._fit(whole, setting)) if q.is_present else None
        if scale and context.means_now(whole, scale, topic):
            return self._fit(context.in_its_championship(whole, topic), setting)
        return []

    def in_thread(self, q: Reading, topic: Topic, setting: Setting) -> list[Fit]:
        if q.has(m.CHART) and q.only(m.CHART) and (call := self._with_its_chart(topic)):
            return [Fit(call)]
        if q.has(m.AS_A_TABLE) and all(m.AS_A_TABLE in w.marks for w in q.without(m.AND).words):
            return [Fit(_with_its_table(topic.call))] if topic.call else []
        q = with_the_unsaid(q, topic)
        if context.is_in_doubt(q, topic):
            return []
        compared = topic.drivers[1:] and topic.scale is not Scale.TABLE
        after_his_race = bool(topic.drivers) and topic.session != "qualifying" and q.continues
        of_a_session = compared or topic.scale is Scale.WEEKEND
        of_a_session = of_a_session or (after_his_race and topic.scale is Scale.RACE)
        if of_a_session and q.has(m.CLASSIFICATION) and q.only(m.CLASSIFICATION):
            q = q.without(m.CLASSIFICATION).plus(Word(m.QUALIFYING))
        is_a_step = q.has(fragments.STEPS)
        if (moved := fragments.stepped(q, topic, setting) if is_a_step else q) is None:
            return []
        q, is_among = moved, context.counts_among_those(q, topic)
        again = fragments.narrowed(q, topic) if is_among else fragments.merged(q, topic)
        tabled = topic.heard is None or topic.heard.wants_table or q.has(m.LISTING)
        tabled = tabled or (topic.scale is Scale.CALENDAR and q.has(m.PLURAL))
        changed = (
            [Fit(f.plan, fragments.heard(again, tabled)) for f in self._fit(again, setting)]
            if again
            else []
        )
        if is_among or (is_a_step and topic.scale is Scale.WEEKEND):
            return changed
        if changed and (
            is_a_step
            or q.has(m.WITH | m.GAP | m.FROM_POLE | m.WHY | m.WHICH_LAP)
            or (topic.call and topic.call.picks)
        ):
            return changed
        is_picked = (
            topic.heard
            and topic.call
            and topic.call.picks
            and topic.scale not in (Scale.WEEKEND, Scale.CALENDAR)
        )
        if not is_picked and (own := self.follow_up(q, topic, setting)):
            # "Is it a sprint?" asks about the weekend, and does not change the session.
            kept = Reading.heard(topic.heard) if q.is_polar else again or Reading([])
            return [Fit(own, fragments.heard(kept, tabled))]
        if context.asks_the_same_of_another(q, topic):
            return changed
        if q.has(m.OF_A_TRACK) and not q.has(m.PLACE) and (track := topic.circuit or topic.race):
            return self._fit(q.without(m.THERE).plus(Word(m.PLACE, track)), setting)
        return self._with_context(q, topic, setting) or changed

    def as_watched(
        self, fits: list[Fit], q: Reading, topic: Topic | None, setting: Setting
    ) -> list[Fit]:
        """While a race is on, "is he ahead?" is about no championship unless it names one."""
        is_of_a_table = q.has(m.OF_A_SEASON | m.POINTS | m.SEASON | m.OF_A_RECORD | m.TOTAL)
        if is_of_a_table or not shapes.is_of_the_race_on(q, topic, setting):
            return fits
        return [fit for fit in fits if self._scale([fit]) is not Scale.TABLE]

    def _with_its_chart(self, topic: Topic) -> ToolCall | None:
        """Return the last call in full, if that always comes with a chart of its own."""
        tool = self._tools.get(topic.call.name) if topic.call and topic.answered else None
        if not (topic.call and tool and tool.scale is Scale.RACE) or tool.drawing is Tool.drawing:
            return None
        is_optional = "chart" in declaration(tool)["parameters"]["properties"]
        return None if is_optional else ToolCall(topic.call.name, topic.call.args)

    def _with_context(self, q: Reading, topic: Topic, setting: Setting) -> list[Fit]:
        if (whole := _spelt_out(q, topic, setting)) is None:
            return []
        filled = whole if context.says_when(whole) else context.lent(whole, topic, setting)
        plans = self._fit(filled, setting, whole) if filled else []
        if q.has(m.VERSUS) or (plans and self._scale(plans) is not Scale.CAREER):
            return plans
        # No word of "Sainz's first win" shows that it is a record, but no race or table has it.
        alone = self._fit(whole, setting)
        is_record = self._scale(alone) is Scale.CAREER
        return alone if is_record and context.is_whole_record(whole, topic, setting) else plans

    def follow_up(self, q: Reading, topic: Topic, setting: Setting) -> ToolCall | None:
        """Read a fragment that changes one thing in the last call: "and Norris?", "and 2023?"."""
        if topic.call is None or not q.without(SHADES | m.HE).words:
            return None
        # "Monaco 2019" is a whole question; "and Monaco 2019?" is not.
        if q.has(m.PLACE) and q.has(m.YEAR) and not q.continues:
            return None
        awaits_season = topic.season is None and topic.scale in (Scale.RACE, Scale.TABLE)
        if awaits_season and q.has(m.YEAR) and q.only(m.YEAR | m.SEASON):
            return topic.again(season=q.number(m.YEAR))
        own = self._follow_ups.get(topic.call.name)
        return own(q, topic, setting) if own else None

    def _fit(self, q: Reading, setting: Setting, typed: Reading | None = None) -> list[Fit]:
        if q.has(m.FORM | m.LAST_FEW | m.HOW_OLD) and not (q.is_past or q.has(m.YEAR | m.FEAT)):
            q = setting.on_todays_grid(q)
        for rules in self._tiers:
            if plans := [plan for rule in rules if (plan := rule(q, setting))]:
                return [
                    Fit(plan, fragments.heard(q, _wants_table(typed or q, plan))) for plan in plans
                ]
        return []

    def _scale(self, fits: Sequence[Fit]) -> Scale | None:
        if len(fits) == 1 and isinstance(plan := fits[0].plan, ToolCall):
            return self._scales.get(plan.name)
        return None


def _with_its_table(call: ToolCall) -> ToolCall:
    return said(call.name, " ".join([*call.picks, "table"]), **call.args) if call.picks else call


def _wants_table(q: Reading, plan: Plan) -> bool:
    if not isinstance(plan, ToolCall) or plan.picks:
        return False
    is_bare = q.only(
        m.RACE_WORDS
        | m.SPRINT
        | m.QUALIFYING
        | m.CONSTRUCTORS
        | m.CHAMPIONSHIP
        | m.HOW
        | m.DRIVER
        | m.NOW
        | m.STOPS
        | m.PRACTICE
    )
    compares = q.has(m.VERSUS | m.FASTER) and plan.focus is None
    if q.has(m.SAME_STAGE) and not q.has(m.WHO | m.SUBJECTS):
        return True
    lists = q.has(m.PLURAL) and q.only(m.WHICH_RACE | m.LEFT | m.YEAR | m.TEAM)
    return (
        q.has(m.LISTING | m.LIST | m.PLURAL_TIMES)
        or lists
        or is_bare
        or compares
        or bool(plan.args.get("grid"))
    )


def _spelt_out(q: Reading, topic: Topic | None, setting: Setting) -> Reading | None:
    if (
        topic is None
        and q.has(m.LAST)
        and q.has(m.WHO)
        and q.only(m.LAST | m.WHO | m.WIN)
        and q.is_past
    ):
        q = q.without(m.LAST).plus(Word(m.LAST_RACE))  # "Who won the last one?"
    if q.is_polar and q.is_past and q.has(m.SUBJECTS | m.HE) and q.words[-1].meaning == m.LAST:
        q = q.without(m.LAST).plus(Word(m.LAST_RACE))  # "Did he win the last one?"
    if q.has(m.RACE_AFTER) and not (q.has(m.AFTER_THAT) or q.is_past) and _is_todays_next(q, topic):
        q = q.swapped(m.RACE_AFTER, Word(m.NEXT))  # "The next one"
    if q.has(m.AMONG) and q.has(m.IN_A_SEASON) and setting.is_a_rookie(q):
        q = q.without(m.Meanings(q.all(m.AMONG)[0].meaning)).plus(Word(m.YEAR, number=setting.year))
        q = Reading(q.words, q.marks - {m.IN_A_SEASON})
    is_open = q.only(m.ROWS) or (q.only(m.SUBJECTS | m.POINTS) and not q.is_present)
    is_open = is_open and not (q.has(m.TOTAL) or (topic and topic.scale is Scale.RACE))
    if q.has(m.MISSED) and q.has(m.ROWS | m.POINTS) and is_open:
        q = q.plus(Word(m.LAST_RACE), Word(m.PAST)).marking(m.WHAT)
    if _is_of_a_career(q, topic, setting):
        q = q.plus(Word(m.CAREER))
    if q.has(m.LIST) and len(q.subjects) == 1 and q.has(m.WINS | m.PODIUMS | m.POLES):
        q = q.plus(Word(m.WHICH_RACE))
    if _waits_this_season(q, setting):
        q = q.plus(Word(m.YEAR, number=setting.year))
    if topic:
        q, topic = pointers.as_pointed_at(q, topic, setting)
    settled = _classification(q, topic, setting) if q.has(m.CLASSIFICATION) else q
    return settled and pointers.without_pointers(settled, topic)


def _is_todays_next(q: Reading, topic: Topic | None) -> bool:
    """After another weekend's dates, "the next one" may be the one after that."""
    if topic is None:
        return q.has(m.TIMING | m.TIME | m.WHERE | m.SESSION_NAMES)
    was_a_no = Reading.heard(topic.heard).is_polar and not topic.argument("race")
    of_a_kind = Reading.heard(topic.heard).has(m.PLACE | m.SESSION_NAMES) or topic.argument("term")
    is_open = not of_a_kind and (topic.scale is not Scale.WEEKEND or was_a_no)
    return q.is_present and q.has(m.TIMING) and is_open


def _is_of_a_career(q: Reading, topic: Topic | None, setting: Setting) -> bool:
    """With no season in sight, "did Prost win at Spa?" asks whether he ever did."""
    is_open = q.is_polar and q.has(m.PLACE) and q.has(m.FEAT) and not (topic and topic.season)
    return is_open and q.only(m.DRIVER_NAME | m.PLACE | m.FEAT) and setting.retired(q)


def _waits_this_season(q: Reading, setting: Setting) -> bool:
    """Nobody asks "has he won yet?" of a winner's career, or of an old hand's first point."""
    is_open = q.only(m.SUBJECTS | m.ALREADY | m.FEAT | m.POINTS | m.RACE | m.RACES | m.IS_THERE)
    so_far = q.has(m.YET) or (q.has(m.ALREADY) and q.has(m.POINTS) and q.is_polar)
    if not (so_far and len(q.subjects) == 1 and is_open and not q.has(m.CONTEST)):
        return False
    is_racing = setting.active(q, setting.year) and not q.has(m.TOTAL)
    return is_racing and (q.has(m.POINTS) or setting.has_won(q))


def _classification(q: Reading, topic: Topic | None, setting: Setting) -> Reading | None:
    """In Portuguese, one word is qualifying, a race's result and the championship table."""
    q = q.without(m.CLASSIFICATION)
    timed = q.has(m.WHEN | m.WHAT_TIME | m.TIME | m.FASTEST | m.VERSUS)
    his_own = q.has(m.DRIVER_NAME) and q.has(m.HOW) and q.has(m.PAST)
    his_own = his_own and not q.has(m.CONTEST | m.YEAR | m.DRIVER | m.AFTER)
    if his_own and topic and topic.scale is Scale.TABLE:
        return None
    if timed or his_own or (q.has(m.NEXT) and not q.has(m.AFTER)):
        return q.plus(Word(m.QUALIFYING))
    if q.has(m.PLACE | m.RACE | m.LAST | m.LAST_RACE) and not q.has(m.AFTER):
        return None
    about_a_race = setting.race_weekend or (topic and topic.scale in (Scale.RACE, Scale.WEEKEND))
    table = q.has(m.CHAMPIONSHIP | m.CONSTRUCTORS | m.DRIVER | m.TEAM | m.AFTER | m.YEAR)
    return q.plus(Word(m.STANDINGS)) if table or not about_a_race else None
