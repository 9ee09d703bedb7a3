"""A result's messages: the facts are gathered once, and worded once for each language."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.alerts import classification, debrief_view
from bot.alerts.debrief_view import Championship, Story
from bot.alerts.outbox import Claim, Message
from bot.alerts.weekend import Fixture
from bot.chat import TryLater
from pitwall.archive.race_data import RaceData
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import Wording, wording
from pitwall.core import Core
from pitwall.errors import PitWallError
from pitwall.f1.model import Race, Result
from pitwall.f1.track.rows import TrackSession
from pitwall.shared_tasks import Once
from pitwall.subjects.control.facts import ControlReport
from pitwall.subjects.standings.facts import Tally
from pitwall.subjects.title.facts import Outlook
from pitwall.subjects.tyres.facts import TyreReport
from pitwall.tools.timing import best_green_pace

LAPS_SECONDS = 6.0
"""Long enough to fetch laps that are already out. They are never waited for beyond that."""
TABLE_ROWS = 5


async def classified(data: RaceData, fixture: Fixture) -> Sequence[Result]:
    read = data.sprint if fixture.session.kind == "sprint" else data.results
    return await read(fixture.race)


class Debrief:
    """One edition of a race's or a sprint's result."""

    def __init__(self, core: Core, fixture: Fixture, content: str, edition: int) -> None:
        self.edition = edition
        self._core = core
        self._toolbox = core.toolbox
        self._fixture = fixture
        self._content = content
        self._is_sprint = fixture.session.kind == "sprint"
        self._once = Once()

    async def write(self, claim: Claim) -> Message | None:
        async def word(say: Wording) -> Message:
            story = await self._once.get("story", self._story)
            return await debrief_view.debrief(self._toolbox, story, say)

        if not claim.channel.debrief:
            return None
        return replace(await self._worded("debrief", claim, word), edition=self.edition)

    async def write_correction(self, claim: Claim) -> Message | None:
        told = claim.told
        if not told or not (changes := classification.changes(told.content, self._content)):
            return None

        async def word(say: Wording) -> Message:
            story = await self._once.get("correction", self._bare_story)
            return await debrief_view.correction(self._toolbox, story, changes, say)

        message = await self._worded(told.content, claim, word)
        return replace(message, thread=told.thread, edition=self.edition)

    async def write_championship(self, claim: Claim) -> Message | None:
        async def word(say: Wording) -> Message:
            story = await self._bare_story()
            if story.championship is None:
                raise TryLater("the championship table has fallen behind the result")
            return await debrief_view.late_table(self._toolbox, story, say)

        if not claim.told or claim.told.complete:
            return None
        return replace(await self._worded("table", claim, word), thread=claim.told.thread)

    async def table_is_out(self) -> bool:
        return await _table_counts(self._core.data, self._fixture.race)

    async def close(self) -> None:
        await self._once.close()

    async def _worded(
        self, name: str, claim: Claim, word: Callable[[Wording], Coroutine[Any, Any, Message]]
    ) -> Message:
        say = wording(claim.channel.speaks)
        key = name, say.language
        message = await self._once.get(key, lambda: word(say))
        # The folder of charts is pruned, and a channel may be tried again hours later.
        if any(card.chart and not card.chart.path.exists() for card in message.reply.cards):
            self._once.forget(key)
            message = await self._once.get(key, lambda: word(say))
        return message

    async def _story(self) -> Story:
        story = await self._bare_story()
        story = replace(story, **await self._from_openf1())
        if not self._is_sprint:
            with suppress(PitWallError, TimeoutError):
                async with asyncio.timeout(LAPS_SECONDS):
                    pace = await best_green_pace(self._core.data, self._fixture.race)
                    return replace(story, pace=pace)
        return story

    async def _from_openf1(self) -> dict[str, Any]:
        """Return the winner's tyres and the penalties, if they are held or come quickly."""
        race = self._fixture.race
        session: TrackSession = "sprint" if self._is_sprint else "race"
        held = await self._core.lookup.sessions.extras(race, session)
        if not (held and held.is_whole):
            return {}
        args = {"season": race.season, "round": race.round, "session": session}
        calls = (ToolCall(name, args) for name in ("get_tyres", "get_race_control"))
        tyres, control = [(await self._toolbox.attempt(call)).outcome for call in calls]
        return {
            "strategy": tyres.strategies[0] if isinstance(tyres, TyreReport) else None,
            "control": control if isinstance(control, ControlReport) else None,
        }

    async def _bare_story(self) -> Story:
        race = self._fixture.race
        args = {"season": race.season, "round": race.round}
        session = {"session": "sprint"} if self._is_sprint else {}
        call = ToolCall("get_race_results", {**args, **session})
        try:
            championship = await self._championship()
            result = await self._toolbox.run(call)
            now = classification.snapshot(await classified(self._core.data, self._fixture))
        except PitWallError as error:
            raise TryLater(str(error)) from None
        if not classification.same(self._content, now):
            raise TryLater("the result has just changed")
        return Story(race, self._is_sprint, result, championship)

    async def _championship(self) -> Championship | None:
        """Return the table that counts this result, and never an earlier or a later one."""
        race = self._fixture.race
        if not self._is_sprint and not await self.table_is_out():
            return None
        args = {"season": race.season} | ({} if self._is_sprint else {"after_round": race.round})
        attempt = self._toolbox.attempt
        table = await attempt(ToolCall("get_driver_standings", args | {"limit": TABLE_ROWS}))
        title = await attempt(ToolCall("get_title_outlook", args))
        counts = all(
            isinstance(run.outcome, Tally | Outlook)
            and run.outcome.includes_sprint_of == (race.name if self._is_sprint else None)
            for run in (table, title)
        )
        return Championship(table, title) if counts else None


async def _table_counts(data: RaceData, race: Race) -> bool:
    """Tell whether the drivers' table has moved by just what was scored this weekend.

    Jolpica caches a table apart from its result, so it can be from before a penalty.
    """
    try:
        table = await data.standings(race, "drivers")
    except PitWallError:
        return False
    expected: dict[str, float] = defaultdict(float)
    try:
        sprint = await data.sprint(race) if race.session("sprint") else ()
        for result in (*await data.results(race), *sprint):
            expected[result.driver.id] += result.points
        for earlier in await data.calendar(race.season):
            if earlier.round == race.round - 1:
                for row in (await data.standings(earlier, "drivers")).rows:
                    expected[row.who.id] += row.points
    except PitWallError:
        return True  # The archive has already refused a table from before the race.
    return all(abs(row.points - expected[row.who.id]) < 0.01 for row in table.rows)
