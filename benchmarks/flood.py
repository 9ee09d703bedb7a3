"""One workspace floods a real `pitwall run` while another asks, on SQLite and on PostgreSQL.

Each figure is the other workspace's median wait from the flood's start to its end, as a ratio to
the same question's with no flood.
"""

import asyncio
import itertools
import statistics
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from benchmarks.scene import NO_QUOTAS, OPEN, PLAIN, fill_archive, model_rule
from tests.bot.process import pitwall_run
from tests.support.gemini import GeminiServer
from tests.support.postgres import postgres_cluster
from tests.support.slack import LoopbackSlack

MODEL_SECONDS, PAUSE, EACH, TRIES, TARGET = 0.5, 0.33, 20, 9, 2

_races = itertools.cycle(itertools.product(range(1985, 2026), range(5, 17)))


def _chart() -> str:
    """No two are alike, so none is in the cache."""
    return "chart of the {} drivers standings after round {}".format(*next(_races))


def main() -> None:
    with tempfile.TemporaryDirectory() as home, postgres_cluster() as cluster:
        environment = fill_archive(Path(home)) | NO_QUOTAS
        print("SQLite")
        asyncio.run(measure(environment, 1))
        print("Two replicas on PostgreSQL")
        asyncio.run(measure(environment | {"PITWALL_DATABASE_URL": cluster.new_database()}, 2))


async def measure(environment: dict[str, str], replicas: int) -> None:
    rule: Any = model_rule(environment)
    async with AsyncExitStack() as stack:
        slow = GeminiServer(rule=lambda request: rule(request).after(MODEL_SECONDS), keep=False)
        gemini, slack = stack.enter_context(slow), await stack.enter_async_context(LoopbackSlack())
        environment = environment | slack.environment() | gemini.environment
        for _ in range(replicas):
            home, now = environment["PITWALL_HOME"], environment["PITWALL_NOW"]
            await (await stack.enter_async_context(pitwall_run(home, now, environment))).answering()
        await slack.connected(replicas)
        cases: dict[str, tuple[int, Callable[[], str], Callable[[], str]]] = {
            "A model's answer, among 200": (10, lambda: OPEN, lambda: OPEN),
            "A chart, among 80": (4, _chart, _chart),
            "A plain answer, among 80 charts": (4, _chart, lambda: PLAIN),
        }
        for name, (users, flooded, asked) in cases.items():
            alone = [await _wait(slack, asked()) for _ in range(TRIES + 2 * replicas)][-TRIES:]
            flood = [
                await slack.mention(
                    flooded(), team="TFLOOD", user=f"U{user}", channel=f"C{user}0", wait=False
                )
                for _ in range(EACH)
                for user in range(users)
            ]
            await slack.until(lambda flood=flood: all(sent.acked for sent in flood))
            among: list[float] = []
            while not _is_answered(slack, flood):
                among.append(await _wait(slack, asked()))
                await asyncio.sleep(PAUSE)
            ratio = statistics.median(among) / statistics.median(alone)
            print(
                f"  {name}: {ratio:.1f} times {statistics.median(alone):.3f} s, the slowest of "
                f"{len(among)} {max(among) / statistics.median(alone):.1f} (target {TARGET})"
            )
        print(f"  {len(slack.uploads)} charts were shared")


async def _wait(slack: Any, question: str) -> float:
    sent = await slack.mention(question)
    return float((await slack.answer_in(sent.ts, seconds=300)).at - sent.at)


def _is_answered(slack: Any, flood: list[Any]) -> bool:
    return all(slack.posts_in(sent.ts) for sent in flood)


if __name__ == "__main__":
    main()
