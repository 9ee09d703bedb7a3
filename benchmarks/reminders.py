"""The processor's share while reminders go out at Discord's pace, to few channels and to many."""

import asyncio
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection

from bot.alerts import Alerts
from bot.background import running
from bot.chat import Place
from bot.settings import BotSettings
from bot.store import channels, open_store
from pitwall.archive.invented import INVENTED_NOW, build_invented
from pitwall.core import open_core
from tests.support.clock import ManualClock
from tests.support.platform import RecordingPlatform

FEW, MANY, SECONDS = 1000, 10_000, 20


def main() -> None:
    few, many = (asyncio.run(measure(count)) for count in (FEW, MANY))
    print(
        f"{few:.1%} of a core with {FEW} channels, {many:.1%} with {MANY}: {many / few:.1f} times"
    )


async def measure(count: int) -> float:
    def subscribe(connection: Connection) -> None:
        for number in range(count):
            place = Place("discord", f"w{number}", f"c{number}")
            channels.save(connection, channels.Channel(place, sessions=("race",), subscribed=1))

    chat, clock = RecordingPlatform(), ManualClock(INVENTED_NOW)
    chat.name = "discord"
    with tempfile.TemporaryDirectory() as home:
        await asyncio.to_thread(build_invented, Path(home))
        settings = BotSettings(home=Path(home), offline=True)
        async with open_store(settings) as store, open_core(settings, clock) as core:
            await store.transact(subscribe)
            clock.set(
                (await core.data.calendar(INVENTED_NOW.year))[-1].end - timedelta(minutes=140)
            )
            async with running(Alerts(core, store, {chat.name: chat}).run()):
                await asyncio.sleep(3)
                before, sent = time.process_time(), len(chat.sent)
                await asyncio.sleep(SECONDS)
                print(f"{count} channels: {(len(chat.sent) - sent) / SECONDS:.0f} a second")
                return (time.process_time() - before) / SECONDS


if __name__ == "__main__":
    main()
