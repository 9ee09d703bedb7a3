"""Turn a plain question into the one tool call that fits it. When in doubt, do not."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pitwall.archive.race_data import RaceData
from pitwall.cards.reply import Button, ToolCall
from pitwall.clock import Clock
from pitwall.direct import meanings as m
from pitwall.direct.asides import label_without_asides
from pitwall.direct.context import thread_topic
from pitwall.direct.grammar import Grammar, grammars
from pitwall.direct.labels import Labeller
from pitwall.direct.planner import Fit, Planner
from pitwall.direct.plans import Say, WhichSeason
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.talk import Glance, asks_for_a_difference, enclosed_terms
from pitwall.direct.vocabulary import Vocabulary, Word, detect_language, vocabularies
from pitwall.errors import PitWallError
from pitwall.f1.names.index import spellings
from pitwall.f1.names.places import place_key
from pitwall.f1.names.zones import zone_labels
from pitwall.released.turns import topic_of_turn
from pitwall.tools.dictionary import is_ordinary
from pitwall.tools.lookup import LAST, NEXT, Lookup
from pitwall.tools.registry import TOOLS
from pitwall.tools.tool import Tool
from pitwall.tools.topic import Scale, Topic
from pitwall.turns import Turn

_LONGEST_PLAIN_QUESTION = 200
_MOST_WORDS_TO_DROP = 8


class Reader:
    def __init__(
        self,
        lookup: Lookup,
        data: RaceData,
        clock: Clock,
        tools: Sequence[Tool[Any]] | None = None,
        grammar: Sequence[Grammar] | None = None,
    ) -> None:
        """`tools` and `grammar` are those of every subject, unless they are given."""
        self._lookup = lookup
        self._data = data
        self._clock = clock
        tools = [tool(data, lookup, clock) for tool in TOOLS] if tools is None else tools
        self._tools = {tool.name: tool for tool in tools}
        grammar = grammars() if grammar is None else grammar
        self._planner = Planner(grammar, [*map(type, tools)])
        self._guesses = [each.guess for each in grammar if each.guess]
        self._terms = [each.terms for each in grammar if each.terms]
        self._contrasts = [each.contrasts for each in grammar if each.contrasts]

    async def read(self, text: str, history: Sequence[Turn]) -> ToolCall | Say | None:
        return fit.plan if (fit := await self.fit(text, history)) else None

    async def fit(self, text: str, history: Sequence[Turn]) -> Fit | None:
        if len(text) > _LONGEST_PLAIN_QUESTION:
            return None
        topic = topic_of(history)
        stated = re.search(r"(?<!\d)(19[5-9]\d|20\d\d)(?!\d)", text)
        own = int(stated[0]) if stated else self._clock.now().year
        threads = own if stated else (topic and topic.season) or own
        plans = await self._plans(text, topic, own, threads)
        if not plans and not (await self._data.freshness()).complete:
            # With no dump, a season's names are known only once some of it has been fetched.
            with suppress(PitWallError):
                if await self._data.latest_standings(threads, "drivers") is None:
                    await self._data.latest_standings(threads - 1, "drivers")
                plans = await self._plans(text, topic, own, threads)
        plans = plans or await self._definitions(text, topic)
        return plans[0] if len(plans) == 1 else None

    async def glance(self, text: str) -> Glance:
        setting, text = await self._setting(), text[:_LONGEST_PLAIN_QUESTION]
        labeller = Labeller(setting.names, setting.year)
        skims = (labeller.skim(text, each, setting.year) for each in vocabularies() if each.phrases)
        words, unknown = min(skims, key=lambda skim: len(skim[1]))
        marks = frozenset().union(*(word.marks for word in words))
        return Glance(text, Reading(words, marks), bool(unknown), bool(setting.on_air))

    async def guesses(self, glance: Glance, history: Sequence[Turn]) -> list[ToolCall]:
        """Return the calls that fit the known words, then all but one of them, then the names."""
        setting, topic = await self._setting(), topic_of(history)
        words = [word for word in glance.q.words if word.meaning != m.BEYOND_US]
        spoken = [word for word in words if word.meaning != m.FILLER][:_MOST_WORDS_TO_DROP]
        tries = [words, *([w for w in words if w is not left] for left in reversed(spoken))]
        for names in (m.SUBJECTS | m.PLACE | m.YEAR, m.SUBJECTS, m.PLACE, m.BEYOND_US):
            kept = [word for word in words if word.meaning in names.split()]
            tries += [[*kept, Word(guess)] for guess in self._guesses]
        readings = filter(None, (Reading.of(each, setting.year) for each in tries))
        fits = (fit for q in readings for fit in self._fits(q, topic, setting))
        calls = [fit.plan for fit in fits if isinstance(fit.plan, ToolCall)]
        return [*{call.encode(): call for call in calls}.values()]

    async def complete(self, call: ToolCall, timezone: str | None) -> ToolCall | WhichSeason:
        """Fill in what a command may leave out, or ask for the season of a named race."""
        if asking := await self.which_season(call):
            if not asking.is_recent:
                return asking
            call = asking.buttons[0].call
        tool = self._tools.get(call.name)
        return replace(call, args=await tool.complete(call.args, timezone)) if tool else call

    async def which_season(self, call: ToolCall) -> WhichSeason | None:
        """Offer the latest three seasons of a race that is named without one."""
        place, tool = call.args.get("race"), self._tools.get(call.name)
        dated = not place or call.args.get("season") or place_key(str(place)) in LAST | NEXT
        if dated or tool is None or tool.scale not in (Scale.RACE, Scale.TABLE):
            return None
        setting = await self._setting()
        year, key = setting.now.year, place_key(str(place))
        known = key.isdigit() or spellings(key, setting.names.places.labels)
        if not known and (await self._data.freshness()).complete:
            return None  # The tool says that there is no such race.
        named = Reading([Word(m.DRIVER_NAME, str(name)) for name in _drivers(call)])
        is_recent = setting.is_recent(str(place)) and not setting.retired(named)
        seasons = setting.seasons_of(str(place))
        seasons = [*dict.fromkeys([year] * is_recent + seasons)][:3] or [year, year - 1, year - 2]
        rest = {name: value for name, value in call.args.items() if name != "season"}
        buttons = (Button(str(s), replace(call, args={"season": s, **rest})) for s in seasons)
        return WhichSeason(call, tuple(buttons), is_recent)

    async def warm_up(self) -> None:
        await self._lookup.names()
        await asyncio.to_thread(lambda: (detect_language(""), zone_labels()))

    async def _plans(self, text: str, topic: Topic | None, own: int, threads: int) -> list[Fit]:
        """Return every different plan that some language's reading of the text gives.

        A name can go to another bearer in the thread's season than in the question's `own`.
        """
        setting = await self._setting()
        plans: list[Fit] = []
        languages: list[str] = []
        for vocabulary in (each for each in vocabularies() if each.phrases):
            q = await _read(text, vocabulary, own, setting)
            fitting = self._planner.by_itself(q, topic, setting) if q else []
            if topic and not (fitting or topic.hanging):
                if threads != own:
                    q = await _read(text, vocabulary, threads, setting) or q
                q = q and await self._with_teammate(q, topic)
                fitting = self._planner.in_thread(q, topic, setting) if q else []
            fitting = self._planner.as_watched(fitting, q, topic, setting) if q else []
            plans += [plan for plan in fitting if plan not in plans]
            languages += [vocabulary.language] * bool(fitting)
        return [replace(plan, languages=tuple(languages)) for plan in plans]

    def _fits(self, q: Reading, topic: Topic | None, setting: Setting) -> list[Fit]:
        fits = self._planner.by_itself(q, topic, setting)
        if topic and not fits:
            return self._planner.in_thread(q, topic, setting) or self._fits(q, None, setting)
        return fits

    async def _with_teammate(self, q: Reading, topic: Topic) -> Reading:
        """Put a name in place of "his teammate", at the thread's race or else its season's last."""
        if not (q.has(m.HE) and q.has(m.TEAMMATE) and q.only(m.HE | m.TEAMMATE) and topic.he):
            return q
        with suppress(PitWallError):
            year = topic.season or self._clock.now().year
            race = (await self._lookup.race(year, None, topic.race or "last")).race
            results = await self._data.results(race)
            teams = {each.team for each in results if each.driver.name == topic.he}
            names = {each.driver.name for each in results if each.team in teams} - {topic.he}
            if len(names) == 1:
                return Reading([Word(m.AND), Word(m.DRIVER_NAME, names.pop())])
        return q

    async def _definitions(self, text: str, topic: Topic | None) -> list[Fit]:
        """A term may be any words at all, so it is whatever the words that ask for it enclose."""
        is_asked = bool(topic and topic.argument("term"))
        terms = {term for each in vocabularies() for term in enclosed_terms(text, each, is_asked)}
        contrasts = any(asks_for_a_difference(text, each) for each in vocabularies())
        for term in sorted(terms, key=lambda term: (-len(term), term)):
            for explain in self._contrasts if contrasts else self._terms:
                if call := await asyncio.to_thread(explain, term):
                    return [Fit(call)]
        return []

    async def _setting(self) -> Setting:
        now, names = self._clock.now(), await self._lookup.names()
        calendar = [race for race in names.roster.races if race.season == now.year]
        return Setting(now, names, calendar, await self._lookup.sessions.on_air())


def topic_of(history: Sequence[Turn]) -> Topic | None:
    """A turn with no call and no topic, such as a greeting, leaves the topic as it was."""
    turns = [turn for turn in history if turn.topic or turn.tools or turn.pending]
    return thread_topic([turn.topic or topic_of_turn(turn) for turn in turns])


def _drivers(call: ToolCall) -> Sequence[object]:
    """A button's are one string, and it has its season."""
    drivers = call.args.get("drivers")
    return drivers if isinstance(drivers, list) else ()


async def _read(text: str, vocabulary: Vocabulary, season: int, setting: Setting) -> Reading | None:
    labeller = Labeller(setting.names, setting.year)
    labelled = labeller.label(text, vocabulary, season)
    labelled = labelled or label_without_asides(text, labeller, vocabulary, season)
    if not labelled:
        return None
    for slip in (word.slip for word in labelled if word.slip):
        if await asyncio.to_thread(is_ordinary, slip):
            return None
    return Reading.of(labelled, setting.year)
