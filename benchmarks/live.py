"""A live race, from a real Mosquitto through both client libraries to loopback servers.

The servers enforce the platforms' rate limits. The race runs at its own pace, from its second half
on, when there is most to work through. First two channels follow it, and then 1,000, of which half
speak Portuguese. Memory is the whole process's, with the servers in it.
"""

import asyncio
import itertools
import resource
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.crowd import (
    LANGUAGES,
    answer_times,
    count_429s,
    crowd,
    on_both_platforms,
    read_sizes,
    subscribe,
    time_until,
)
from benchmarks.scene import NO_QUOTAS, fill_archive
from bot.background import running
from bot.live import show
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.clock import Clock
from pitwall.core import open_core
from pitwall.subjects.live.commentary import comment
from tests.bot.harness import serving
from tests.support import invented_timing
from tests.support.mosquitto import Mosquitto
from tests.support.openf1 import FakeOpenF1, recorded
from tests.support.shared import ROUND_11_DUMP, SHARED
from tests.support.trackside import Trackside

PENALTIES, PENALTY_GAP = 9, 1.5
_SECONDS = itertools.count(11)
"""Each made-up penalty has its own length, by which its post is known."""


def main() -> None:
    sizes = read_sizes(__doc__)
    if (SHARED / ROUND_11_DUMP).exists():
        tables, now = recorded("2024/21_race"), datetime.fromisoformat("2024-11-03T17:30:00Z")
    else:
        tables, now = invented_timing.race(5), invented_timing.lights_out(5) + timedelta(minutes=50)
    with tempfile.TemporaryDirectory() as home:
        # In a process of its own, so that the import does not count as the bot's memory.
        with ProcessPoolExecutor(1) as apart:
            environment = apart.submit(fill_archive, Path(home)).result() | NO_QUOTAS
        with FakeOpenF1(Clock(now), [(1, 3), (60, 30)]) as server, Mosquitto() as broker:
            track = Trackside(tables, server, broker)
            track.until(now)
            asyncio.run(measure(environment, track, *sizes))


async def measure(environment: dict[str, str], track: Any, in_discord: int, in_slack: int) -> None:
    async with crowd(in_discord, in_slack) as (slack, discord, places):
        lobby = discord.add_channel()
        environment |= slack.environment() | discord.environment
        settings = BotSettings(
            **BotSettings.load(environment).model_dump() | track.settings | {"offline": False}
        )

        def reached(words: str, since: tuple[int, int] = (0, 0)) -> Counter[str]:
            sent = (post.channel for post in slack.posts[since[0] :] if words in post.text)
            asked = discord.requests[since[1] :]
            posted = (
                path
                for method, path, body in asked
                if method == "POST" and words in (body.get("content") or "")
            )
            return Counter([*sent, *posted])

        async def penalty() -> tuple[float, Callable[[], Counter[str]]]:
            """Return the seconds until the first channel has it, and a count of those that do."""
            length, since = next(_SECONDS), (len(slack.posts), len(discord.requests))
            text = f"FIA STEWARDS: {length} SECOND TIME PENALTY FOR CAR 1 - REASON{length}"
            row = {"date": track.clock.now().isoformat(), "message": text}
            started = time.monotonic()
            track.publish([("race_control", track.broker.numbered(row))])
            while not reached(f"reason{length}", since):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
            return time.monotonic() - started, lambda: reached(f"reason{length}", since)

        async with open_store(settings) as store, open_core(settings, track.clock) as core:
            service = on_both_platforms(settings, environment, core, store)
            await subscribe(store, [places[0], places[-1]], live=True)
            async with serving(service, None) as bot, running(play(track)):
                await time_until(lambda: len(reached("OpenF1")) == 2, 60)
                quiet, few = await answer_times(slack, discord, lobby), []
                for _ in range(PENALTIES):
                    few.append((await penalty())[0])
                    await asyncio.sleep(PENALTY_GAP)

                await subscribe(store, places, live=True)
                limit = 120 + in_slack * 2 + in_discord / 2
                busy = await answer_times(slack, discord, lobby, lambda: len(reached("OpenF1")) > 9)
                await time_until(
                    lambda: len(reached(f"reason{PENALTIES + 10}")) == len(places), limit
                )
                with patch.object(show, "comment", wraps=comment) as written:
                    many, count = await penalty()
                    everyone = await time_until(lambda: len(count()) == len(places), limit)
                await bot.drain()

    direct, first = statistics.mean(quiet.values()), statistics.median(few)
    print(f"Direct answer: {direct * 1000:.0f} ms")
    print(f"Broker to first post: {first / direct:.1f} times that (target 3)")
    print(f"The same with {len(places)} channels, once: {many / direct:.1f} times")
    once = sum(times == 1 for times in count().values())
    print(f"Channels with that post once: {once} (target {len(places)}), in {everyone:.0f} s")
    most = max(Counter(call.args[0].key for call in written.call_args_list).values())
    print(f"Times that an event was worded: {most} (target {len(LANGUAGES)}, once a language)")
    refused = count_429s(slack, discord) + track.server.throttled
    print(f"429s: {refused}, other limits broken: {len(discord.violations)} (target 0)")
    for platform in quiet:
        ratio = busy[platform] / quiet[platform]
        print(f"Median answer in {platform} meanwhile: {ratio:.1f} times as long (target 2)")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Peak memory: {peak:.0f} MB (target 400)")


async def play(track: Any) -> None:
    while True:
        track.publish(track.until(track.clock.now()))
        await asyncio.sleep(0.1)


if __name__ == "__main__":
    main()
