"""What an answer costs, from Slack's event to its post, against a bare ADK turn.

The baseline is ADK's runner with our tools, SQLite sessions and nothing else. Both sides call
the same instant loopback model twice and one tool once. They take turns, in one process.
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
from pathlib import Path
from typing import Any

from google.adk.agents import LlmAgent
from google.adk.models import Gemini
from google.adk.runners import Runner
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types

from benchmarks.scene import LEAD, NO_QUOTAS, OPEN, PLAIN, fill_archive, model_rule
from bot import logs
from bot.app import serve
from bot.settings import BotSettings
from pitwall.cards.reply import ToolCall
from pitwall.core import open_core
from pitwall.tools.toolbox import Toolbox
from tests.support.gemini import API_KEY, GeminiServer
from tests.support.slack import LoopbackSlack

WARM_UP = 10
SHORT_THREAD, LONG_THREAD = 10, 1000
RATIOS = (
    ("model answer", "bare ADK turn", 1.5),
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
            calls, number = gemini.count, len(slack.posts) + 1
            asked = await slack.mention(text, thread=thread, twice=False, wait=False)
            post = await slack.post_number(number)
            assert gemini.count - calls == (2 if text == OPEN else 0), post.text
            assert (LEAD in post.shown) == (text == OPEN) and len(post.blocks) > 1, post.text
            return float(post.at - asked.at)

        long, times = await thread_of(LONG_THREAD), defaultdict(list)
        for _ in range(WARM_UP + rounds):
            # Both threads end in the same turns, so that they differ in length alone.
            short = await thread_of(SHORT_THREAD)
            for _ in range(SHORT_THREAD):
                await answer(PLAIN, long)
            cases: dict[str, Callable[[], Awaitable[float]]] = {
                "bare ADK turn": partial(_bare_turn, runner),
                "model answer": partial(answer, OPEN),
                "direct answer": partial(answer, PLAIN),
                "direct answer after 10": partial(answer, PLAIN, short),
                "direct answer after 1,000": partial(answer, PLAIN, long),
                "model answer after 10": partial(answer, OPEN, short),
                "model answer after 1,000": partial(answer, OPEN, long),
            }
            for name, case in cases.items():
                await asyncio.sleep(0.02)  # Keeps one case's tidying up out of the next.
                times[name].append(await case())
        return {name: statistics.median(taken[WARM_UP:]) for name, taken in times.items()}


class _BareTool(BaseTool):
    def __init__(self, declaration: dict[str, Any], toolbox: Toolbox) -> None:
        super().__init__(name=declaration["name"], description=declaration["description"])
        self._toolbox = toolbox
        self._declaration = types.FunctionDeclaration(
            name=self.name,
            description=self.description,
            parameters_json_schema=declaration["parameters"],
        )

    def _get_declaration(self) -> types.FunctionDeclaration:
        return self._declaration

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
