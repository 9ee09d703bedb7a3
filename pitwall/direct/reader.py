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
from pitwall.direct.context import thread_topic
from pitwall.direct.grammar import Grammar, grammars
from pitwall.direct.labels import Labeller
from pitwall.direct.planner import Plan, Planner
from pitwall.direct.plans import Say, WhichSeason
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Vocabulary, detect_language, vocabularies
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
        self._planner = Planner(grammars() if grammar is None else grammar, [*map(type, tools)])

    async def read(self, text: str, history: Sequence[Turn]) -> ToolCall | Say | None:
        if len(text) > _LONGEST_PLAIN_QUESTION:
            return None
        topic = thread_topic([turn.topic or topic_of_turn(turn) for turn in history])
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
        return plans[0] if len(plans) == 1 else None

    async def complete(self, call: ToolCall, timezone: str | None) -> ToolCall | WhichSeason:
        """Fill in what a command may leave out, or ask for the season of a named race."""
        if asking := await self.which_season(call):
            return asking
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
        seasons = setting.seasons_of(str(place))[:3] or [year, year - 1, year - 2]
        rest = {name: value for name, value in call.args.items() if name != "season"}
        buttons = (Button(str(s), replace(call, args={"season": s, **rest})) for s in seasons)
        return WhichSeason(call, tuple(buttons))

    async def warm_up(self) -> None:
        await self._lookup.names()
        await asyncio.to_thread(lambda: (detect_language(""), zone_labels()))

    async def _plans(self, text: str, topic: Topic | None, own: int, threads: int) -> list[Plan]:
        """Return every different plan that some language's reading of the text gives.

        A name can go to another bearer in the thread's season than in the question's `own`.
        """
        setting = await self._setting()
        plans: list[Plan] = []
        for vocabulary in (each for each in vocabularies() if each.phrases):
            q = await _read(text, vocabulary, own, setting)
            fitting = self._planner.by_itself(q, topic, setting) if q else []
            if topic and not fitting:
                if threads != own:
                    q = await _read(text, vocabulary, threads, setting) or q
                fitting = self._planner.in_thread(q, topic, setting) if q else []
            plans += [plan for plan in fitting if plan not in plans]
        return plans

    async def _setting(self) -> Setting:
        now, names = self._clock.now(), await self._lookup.names()
        calendar = [race for race in names.roster.races if race.season == now.year]
        return Setting(now, names, calendar)


async def _read(text: str, vocabulary: Vocabulary, season: int, setting: Setting) -> Reading | None:
    labelled = Labeller(setting.names, setting.year).label(text, vocabulary, season)
    if not labelled:
        return None
    for slip in (word.slip for word in labelled if word.slip):
        if await asyncio.to_thread(is_ordinary, slip):
            return None
    return Reading.of(labelled, setting.year)
