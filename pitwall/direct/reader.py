"""Turn a plain question into the one tool call that fits it. When in doubt, do not."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pitwall.archive.race_data import RaceData
from pitwall.cards.reply import Button, ToolCall
from pitwall.clock import Clock
from pitwall.direct.follow_ups import follow_up
from pitwall.direct.labels import Labeller
from pitwall.direct.plans import Say, WhichSeason
from pitwall.direct.reading import Reading
from pitwall.direct.rules import RULES
from pitwall.direct.setting import Setting
from pitwall.direct.thread import RACE_TOOLS, SEASON_TOOLS, Topic, in_thread, topic_of
from pitwall.direct.vocabulary import Word, vocabularies
from pitwall.errors import PitWallError
from pitwall.f1.names.places import place_key
from pitwall.f1.names.zones import zone_labels
from pitwall.tools.lookup import LAST, NEXT, Lookup
from pitwall.tools.timing import green_pace_ranking
from pitwall.turns import Turn

_LONGEST_PLAIN_QUESTION = 200


class Reader:
    def __init__(self, lookup: Lookup, data: RaceData, clock: Clock) -> None:
        self._lookup = lookup
        self._data = data
        self._clock = clock

    async def read(self, text: str, history: Sequence[Turn]) -> ToolCall | Say | None:
        if len(text) > _LONGEST_PLAIN_QUESTION:
            return None
        setting, topic = await self._setting(), topic_of(history)
        stated = re.search(r"(?<!\d)(19[5-9]\d|20\d\d)(?!\d)", text)
        season = (
            int(stated[0])
            if stated
            else topic.year.number
            if topic and topic.year
            else setting.year
        )
        plans = _plans(text, setting, topic, season)
        if not plans and not (await self._data.freshness()).complete:
            # With no dump, a season's names are known only once some of it has been fetched.
            with suppress(PitWallError):
                await self._data.latest_standings(season, "drivers")
                plans = _plans(text, await self._setting(), topic, season)
        return plans[0] if len(plans) == 1 else None

    async def complete(self, call: ToolCall, timezone: str | None) -> ToolCall | WhichSeason:
        """Fill in what a command may leave out, or ask for the season of a named race."""
        if asking := await self.which_season(call):
            return asking
        args = dict(call.args)
        if call.name == "get_schedule" and timezone:
            args.setdefault("timezone", timezone)
        if call.name in RACE_TOOLS and not (args.get("race") or args.get("round")):
            args["race"] = "last"
        if call.name in RACE_TOOLS + SEASON_TOOLS and not args.get("season"):
            args["season"] = self._clock.now().year
        if call.name == "compare_lap_times" and not args.get("drivers"):
            args = {"stint": "all", **args, "drivers": await self._quickest(args)}
        return replace(call, args=args)

    async def which_season(self, call: ToolCall) -> WhichSeason | None:
        """Offer the latest three seasons of a race that is named without one."""
        place = str(call.args.get("race") or "last")
        dated = call.args.get("season") or place_key(place) in LAST | NEXT
        if dated or call.name not in RACE_TOOLS + SEASON_TOOLS:
            return None
        setting = await self._setting()
        year = setting.now.year
        seasons = setting.seasons_of(place)[:3] or [year, year - 1, year - 2]
        buttons = (Button(str(s), replace(call, args={"season": s, **call.args})) for s in seasons)
        return WhichSeason(call, tuple(buttons))

    async def warm_up(self) -> None:
        await self._lookup.names()
        await asyncio.to_thread(lambda: (vocabularies(), zone_labels()))

    async def _quickest(self, args: Mapping[str, Any]) -> list[str]:
        """Return whom to compare when a question about pace names nobody."""
        round = args.get("round")
        race = (
            await self._lookup.race(int(args["season"]), round and int(round), args.get("race"))
        ).race
        ranking = await green_pace_ranking(self._data, race) or await self._data.results(race)
        return [each.driver.id for each in ranking[:3]]

    async def _setting(self) -> Setting:
        now, names = self._clock.now(), await self._lookup.names()
        calendar = [race for race in names.roster.races if race.season == now.year]
        return Setting(now, names, calendar)


def _plans(text: str, setting: Setting, topic: Topic | None, season: int) -> list[ToolCall | Say]:
    """Return every different plan that some language's reading of the text gives."""
    labeller = Labeller(setting.names, setting.year)
    plans: list[ToolCall | Say] = []
    for vocabulary in vocabularies():
        labelled = labeller.label(text, vocabulary, season)
        q = Reading.of(labelled, setting.year) if labelled else None
        q = _classification(q, setting, topic) if q and q.has("classification") else q
        if q is None:
            continue
        fitting: list[ToolCall | Say | None] = [follow_up(q, topic.call if topic else None)]
        if fitting == [None] and (whole := in_thread(q, topic, setting)):
            fitting = [rule(whole, setting) for rule in RULES]
        plans += [plan for plan in fitting if plan and plan not in plans]
    return plans


def _classification(q: Reading, setting: Setting, topic: Topic | None) -> Reading | None:
    """In Portuguese, one word is qualifying, a race's result and the championship table."""
    q = q.without("classification")
    if q.has("when what_time time fastest versus") or (q.has("next") and not q.has("after")):
        return q.plus(Word("qualifying"))
    if q.has("place race last last_race") and not q.has("after"):
        return None
    about_a_race = setting.race_weekend or (topic and topic.kind in ("race", "weekend"))
    table = q.has("championship constructors driver team after year")
    return q.plus(Word("standings")) if table or not about_a_race else None
