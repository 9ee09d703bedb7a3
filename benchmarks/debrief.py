"""One debrief to 1,000 channels, through both real client libraries to loopback servers.

The servers enforce the platforms' rate limits. Half the channels speak Portuguese. Questions are
asked before and during the sending, to show what it costs an answer.
"""

import asyncio
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path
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
from bot.alerts import debrief_view
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.core import open_core
from tests.bot.harness import serving
from tests.support.clock import ManualClock
from tests.support.platform import eventually


def main() -> None:
    sizes = read_sizes(__doc__)
    with tempfile.TemporaryDirectory() as home:
        environment = fill_archive(Path(home)) | NO_QUOTAS
        asyncio.run(measure(environment, *sizes))


async def measure(environment: dict[str, str], in_discord: int, in_slack: int) -> None:
    async with crowd(in_discord, in_slack) as (slack, discord, places):
        lobby = discord.add_channel()

        def received() -> Counter[str]:
            found = Counter(post.channel for post in slack.posts if post.channel.startswith("C9"))
            return found + Counter({p.channel: len(discord.history[p.channel]) for p in places})

        def finished(platform: str) -> bool:
            if platform == "slack":
                return len(slack.uploads) >= in_slack
            return all(
                (posts := discord.history[place.channel]) and posts[0]["id"] in discord.channels
                for place in reversed(places[in_slack:])
            )

        environment |= slack.environment() | discord.environment
        settings = BotSettings.load(environment)
        clock = ManualClock(settings.now)
        async with open_store(settings) as store, open_core(settings, clock) as core:
            race = (await core.lookup.race(clock.now().year, None, "last")).race
            service = on_both_platforms(settings, environment, core, store)
            clock.set(race.end - timedelta(hours=1))
            await subscribe(store, places, debrief=True)

            async with serving(service, None) as bot:
                await eventually(lambda: all(service.checks().values()))
                quiet = await answer_times(slack, discord, lobby)
                with patch.object(debrief_view, "debrief", wraps=debrief_view.debrief) as written:
                    clock.set(race.end + timedelta(minutes=30))
                    limit = 120 + in_slack * 2 + in_discord / 5
                    busy, *seconds = await asyncio.gather(
                        answer_times(slack, discord, lobby, lambda: bool(received())),
                        time_until(lambda: finished("discord"), limit),
                        time_until(lambda: finished("slack"), limit),
                    )
                await bot.drain()

    once = sum(count == 1 for count in received().values())
    refused = count_429s(slack, discord)
    print(f"Channels with exactly one debrief: {once} (target {len(places)})")
    print(f"Times written: {written.call_count} (target {len(LANGUAGES)}, once a language)")
    print(f"429s: {refused}, other limits broken: {len(discord.violations)} (target 0)")
    print(f"Discord, {in_discord} messages with chart and thread: {seconds[0]:.0f} s")
    print(f"Slack, {in_slack} messages with chart: {seconds[1]:.0f} s")
    for platform in quiet:
        before, during = quiet[platform], busy[platform]
        print(
            f"Median answer in {platform} meanwhile: {during * 1000:.0f} ms, "
            f"{during / before:.1f} times the {before * 1000:.0f} ms before"
        )


if __name__ == "__main__":
    main()
