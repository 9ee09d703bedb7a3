"""The minute after the flag, ten times over, against a real `pitwall run`.

A burst is 2,000 questions in 20 seconds, from 500 new threads in 50 channels, over Socket Mode.
Half need the model, which is instant, and an eighth have a chart. Reads memory from Linux's /proc.
"""

import argparse
import asyncio
import re
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.scene import NO_QUOTAS, ONE_CALL, PICKED, PLAIN, fill_archive, model_rule
from tests.bot.process import pitwall_run
from tests.support.gemini import GeminiServer
from tests.support.slack import LoopbackSlack

THREADS, CHANNELS, TURNS, SECONDS = 500, 50, 4, 20
QUESTIONS = THREADS * TURNS
DIRECT = (PLAIN, "driver standings", "when is the next race?", "pit stops in the last race")
ACK_SECONDS, MEGABYTES, GROWTH = 3, 400, 1.01


@dataclass(frozen=True)
class Burst:
    slowest_ack: float
    right: int
    """Questions answered once, in their thread's order, by the route that they needed."""
    posts: int
    direct_wait: float
    """The median for a thread's first question, if it is direct."""
    seconds: float
    megabytes: float
    peak_megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bursts", type=int, default=10)
    parser.add_argument("--database-url", help="an empty PostgreSQL database for the store")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        environment = fill_archive(Path(home)) | NO_QUOTAS
        if options.database_url:
            environment["PITWALL_DATABASE_URL"] = options.database_url
        bursts = asyncio.run(measure(environment, options.bursts))

    ack, peak = max(burst.slowest_ack for burst in bursts), bursts[-1].peak_megabytes
    once = all(burst.right == burst.posts == QUESTIONS for burst in bursts)
    _judge(f"Slowest acknowledgement {ack:.2f} s", f"{ACK_SECONDS} s", ack <= ACK_SECONDS)
    _judge(f"{sum(burst.right for burst in bursts)} answered once, in order", "all", once)
    _judge(f"Peak memory {peak:.0f} MB", f"under {MEGABYTES} MB", peak < MEGABYTES)
    # The first bursts load what is loaded on demand, and fill the caches.
    growth = bursts[-1].megabytes / bursts[:3][-1].megabytes
    _judge(f"Memory, last burst / third: {growth:.3f}", f"{GROWTH} at most", growth <= GROWTH)


async def measure(environment: dict[str, str], count: int) -> list[Burst]:
    bursts = []
    with GeminiServer(rule=model_rule(environment), keep=False) as gemini:
        async with LoopbackSlack() as slack:
            environment = environment | slack.environment() | gemini.environment
            home, now = environment["PITWALL_HOME"], environment["PITWALL_NOW"]
            async with pitwall_run(home, now, environment) as bot:
                await bot.answering()
                print("burst  slowest ack  right  posts  direct wait  all answered  memory")
                for number in range(1, count + 1):
                    burst = await _burst(slack, bot.process.pid)
                    bursts.append(burst)
                    print(
                        f"{number:5}  {burst.slowest_ack:9.2f} s  {burst.right:5}  {burst.posts:5}"
                        f"  {burst.direct_wait:9.2f} s  {burst.seconds:10.1f} s"
                        f"  {burst.megabytes:5.1f} MB",
                        flush=True,
                    )
    return bursts


async def _burst(slack: Any, pid: int) -> Burst:
    started = time.monotonic()
    threads: list[list[Any]] = [[] for _ in range(THREADS)]
    for number in range(QUESTIONS):
        await asyncio.sleep(started + number * SECONDS / QUESTIONS - time.monotonic())
        turn, thread = divmod(number, THREADS)
        asked, text = threads[thread], _question(thread, turn)
        how = {"channel": f"C{thread % CHANNELS}", "user": f"U{thread}", "wait": False}
        asked.append(
            await (
                slack.say(text, thread=asked[0].ts, **how) if asked else slack.mention(text, **how)
            )
        )
    await slack.until(lambda: len(slack.posts) >= QUESTIONS, 900)
    seconds = time.monotonic() - started
    await asyncio.sleep(2)  # Time for a doubled answer to show.

    answers = [slack.posts_in(asked[0].ts) for asked in threads]
    burst = Burst(
        slowest_ack=max(
            sent.acked_at - sent.at if sent.acked else float("inf")
            for asked in threads
            for sent in asked
        ),
        right=sum(
            (PICKED in post.shown) == (_question(thread, turn) == ONE_CALL) and len(post.blocks) > 1
            for thread, posts in enumerate(answers)
            if len(posts) == TURNS
            for turn, post in enumerate(posts)
        ),
        posts=len(slack.posts),
        direct_wait=statistics.median(
            answers[thread][0].at - threads[thread][0].at for thread in range(0, THREADS, 2)
        ),
        seconds=seconds,
        megabytes=_megabytes(pid, "VmRSS"),
        peak_megabytes=_megabytes(pid, "VmHWM"),
    )
    for record in (slack.posts, slack.calls, slack.uploads, *answers):
        record.clear()
    return burst


def _question(thread: int, turn: int) -> str:
    return ONE_CALL if (thread + turn) % 2 else DIRECT[(thread + turn) // 2 % len(DIRECT)]


def _megabytes(pid: int, field: str) -> float:
    """With the process that draws the charts."""
    [kilobytes] = re.findall(rf"{field}:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    children = " ".join(one.read_text() for one in Path(f"/proc/{pid}/task").glob("*/children"))
    return int(kilobytes) * 1024 / 1e6 + sum(_megabytes(int(id), field) for id in children.split())


def _judge(figure: str, target: str, met: bool) -> None:
    print(f"{figure} (target {target}: {'met' if met else 'MISSED'})")


if __name__ == "__main__":
    main()
