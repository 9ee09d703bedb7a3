"""What an answer costs, from Slack's event to its post, against a bare ADK turn.

The baseline is ADK's runner with our tools, SQLite sessions and nothing else. It calls an
instant loopback model twice and one tool once, as a "model answer" does. They take turns, in one
process.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from google.adk.agents import LlmAgent
from google.adk.models import Gemini
from google.adk.runners import Runner
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from google.adk.tools.tool_context import ToolContext
from google.genai import types

from benchmarks.scene import (
    LEAD,
    NO_QUOTAS,
    ONE_CALL,
    OPEN,
    PICKED,
    PLAIN,
    fill_archive,
    model_rule,
)
from bot import logs
from bot.app import serve
from bot.settings import BotSettings
from pitwall.agent.tools import DataTool
from pitwall.cards.reply import ToolCall
from pitwall.core import Core, open_core
from pitwall.tools.toolbox import Toolbox
from tests.support.gemini import API_KEY, GeminiServer
from tests.support.slack import LoopbackSlack

WARM_UP = 10
SHORT_THREAD, LONG_THREAD = 10, 1000
RATIOS = (
    ("tool call", "bare ADK turn", 0.1),
    ("model answer", "bare ADK turn", 1.5),
    ("one-call answer", "bare ADK turn", 0.9),
    ("one-call answer after 10", "bare ADK turn", 1.3),
    ("direct answer", "bare ADK turn", 0.5),
    ("model answer after 1,000", "model answer after 10", 1.3),
    ("direct answer after 1,000", "direct answer after 10", 1.3),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--database-url", help="an empty PostgreSQL database for the store")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        environment = fill_archive(Path(home)) | NO_QUOTAS | {"PITWALL_PORT": "0"}
        if options.database_url:
            environment["PITWALL_DATABASE_URL"] = options.database_url
        medians = asyncio.run(measure(environment, options.rounds))
    print(f"Medians of {options.rounds} interleaved rounds")
    for name, seconds in medians.items():
        print(f"  {name:<26} {seconds * 1000:6.1f} ms")
    for subject, baseline, target in RATIOS:
        ratio = medians[subject] / medians[baseline]
        verdict = "met" if ratio <= target else "MISSED"
        print(f"{subject} / {baseline}: {ratio:.2f} (target {target} at most: {verdict})")


async def measure(environment: dict[str, str], rounds: int) -> dict[str, float]:
    async with AsyncExitStack() as stack:
        gemini = stack.enter_context(GeminiServer(rule=model_rule(environment), keep=False))
        slack = await stack.enter_async_context(LoopbackSlack())
        environment = environment | slack.environment() | gemini.environment
        settings = BotSettings.load(environment)
        logs.configure(
            settings, environment, stack.enter_context((settings.home / "log").open("w"))
        )
        core = await stack.enter_async_context(open_core(settings))
        runner = _bare_runner(settings, core.toolbox)
        stop = asyncio.Event()
        stack.push_async_callback(
            asyncio.wait_for, asyncio.create_task(serve(settings, environment, stop)), 60
        )
        stack.callback(stop.set)

        async def thread_of(messages: int) -> str:
            thread: str = (await slack.mention(PLAIN)).ts
            for _ in range(messages - 1):
                await slack.say(PLAIN, thread=thread)
            await slack.answer_in(thread, messages, 600)
            return thread

        async def answer(text: str, thread: str | None = None) -> float:
            before, number = gemini.count, len(slack.posts) + 1
            asked = await slack.mention(text, thread=thread, twice=False, wait=False)
            post = await slack.post_number(number)
            assert gemini.count - before == {OPEN: 2, ONE_CALL: 1, PLAIN: 0}[text], post.text
            assert (PICKED if text == ONE_CALL else " won the ") in post.shown and len(
                post.blocks
            ) > 1, post.text
            return float(post.at - asked.at)

        calls = cycle(await _tool_calls(core))

        async def tool_call() -> float:
            call, started = next(calls), time.monotonic()
            await core.toolbox.run(call)
            return time.monotonic() - started

        long, times = await thread_of(LONG_THREAD), defaultdict(list)
        for _ in range(WARM_UP + rounds):
            # Both threads end in the same turns, so that they differ in length alone.
            short = await thread_of(SHORT_THREAD)
            for _ in range(SHORT_THREAD):
                await answer(PLAIN, long)
            cases: dict[str, Callable[[], Awaitable[float]]] = {
                "bare ADK turn": partial(_bare_turn, runner),
                "tool call": tool_call,
                "model answer": partial(answer, OPEN),
                "one-call answer": partial(answer, ONE_CALL),
                "direct answer": partial(answer, PLAIN),
                "direct answer after 10": partial(answer, PLAIN, short),
                "direct answer after 1,000": partial(answer, PLAIN, long),
                "model answer after 10": partial(answer, OPEN, short),
                "model answer after 1,000": partial(answer, OPEN, long),
                "one-call answer after 10": partial(answer, ONE_CALL, short),
            }
            for name, case in cases.items():
                await asyncio.sleep(0.02)  # Keeps one case's tidying up out of the next.
                times[name].append(await case())
        return {name: statistics.median(taken[WARM_UP:]) for name, taken in times.items()}


async def _tool_calls(core: Core) -> list[ToolCall]:
    """Return a call of every tool for each of the latest races, so that few find a warm cache."""
    calls = []
    for race in (await core.data.history()).races[-6:]:
        drivers = [result.driver.name for result in (await core.data.results(race))[:2]]
        weekend = {"season": race.season, "race": race.name}
        stage = {"season": race.season, "after_round": race.round}
        calls += [
            ToolCall("get_race_results", weekend),
            ToolCall("get_qualifying", weekend),
            ToolCall("get_driver_standings", stage),
            ToolCall("get_constructor_standings", stage),
            ToolCall("compare_lap_times", {**weekend, "drivers": drivers}),
            ToolCall("get_pit_stops", weekend),
            ToolCall("get_schedule", weekend),
            ToolCall("get_records", {"stat": "wins", "driver": drivers[0]}),
            ToolCall("get_head_to_head", {"season": race.season, "drivers": drivers}),
            ToolCall("get_title_outlook", stage),
        ]
    return calls


class _BareTool(DataTool):
    """Our tool, without the record that our callbacks keep."""

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> Any:
        return (await self._toolbox.run(ToolCall(self.name, args))).json


def _bare_runner(settings: BotSettings, toolbox: Toolbox) -> Runner:
    agent = LlmAgent(
        name="bare",
        model=Gemini(
            model=settings.model, base_url=settings.model_url, client_kwargs={"api_key": API_KEY}
        ),
        instruction="Answer questions about Formula 1.",
        tools=[_BareTool(declaration, toolbox) for declaration in toolbox.declarations()],
    )
    sessions = SqliteSessionService(str(settings.home / "bare.sqlite3"))
    return Runner(app_name="bare", agent=agent, session_service=sessions)


async def _bare_turn(runner: Runner) -> float:
    """Time one turn. Creating its session is left out, to the baseline's advantage."""
    session = await runner.session_service.create_session(app_name="bare", user_id="fan")
    started = time.monotonic()
    turn = runner.run_async(
        user_id="fan", session_id=session.id, new_message=types.UserContent(OPEN)
    )
    events = [event async for event in turn]
    seconds = time.monotonic() - started
    assert LEAD in str(events[-1].content)
    return seconds


if __name__ == "__main__":
    main()
