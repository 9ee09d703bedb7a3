"""Write `home/` by running the released bot on the invented season.

    cd CHECKOUT_OF_6650f75 && .venv/bin/python PATH/TO/write_home.py

`archive.sql` and `store.sql` are the home's two databases. `chats.json` is what the loopback
Slack and Discord held when the bot stopped.
"""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

OUT = Path(__file__).resolve().parent / "home"
QUESTION = "who won round 2?"
WAITING = "who won round 3?"


async def use(home):
    from aiohttp import web

    from bot.app import PLATFORMS, assemble
    from bot.settings import BotSettings
    from bot.store import open_store
    from pitwall.archive.invented import INVENTED_NOW, build_invented
    from pitwall.core import open_core
    from tests.bot.harness import serving
    from tests.support.clock import ManualClock
    from tests.support.discord import BOT, LoopbackDiscord
    from tests.support.platform import eventually
    from tests.support.slack import ADMIN, LoopbackSlack

    build_invented(home)
    settings = BotSettings(home=home, offline=True, drain_seconds=0)
    async with (
        LoopbackSlack() as slack,
        LoopbackDiscord() as discord,
        open_store(settings) as store,
        open_core(settings, ManualClock(INVENTED_NOW)) as core,
    ):
        lobby, fans = discord.add_channel(), discord.add_channel()
        environment, tools = slack.environment() | discord.environment, core.toolbox.commands()
        platforms = [make(settings, environment, tools, web.Application()) for make in PLATFORMS]
        service = assemble(settings, core, store, platforms)
        async with serving(service, None) as bot:
            await eventually(lambda: all(service.checks().values()) and discord.commands)

            words = "subscribe race 45 spoilers 100 language pt timezone Lisbon"
            await slack.slash(words, channel="C2", user=ADMIN)
            await slack.post_number(1)
            await discord.response(
                await discord.slash(fans, "subscribe", manager=True, sessions="race", ping="77")
            )
            answer = await slack.answer_in((await slack.mention(QUESTION)).ts)
            hidden = await slack.answer_in(
                (await slack.mention("who won the last race?", channel="C2")).ts
            )
            posted = await discord.response(await discord.slash(lobby, "ask", question=QUESTION))
            await bot.settled()

            # An answer that is saved and not sent, and then questions that nobody claims.
            slack.fail("chat.postMessage", "ratelimited", retry_after=3600)
            unsent = await slack.mention(WAITING, channel="C3")
            await slack.until(lambda: slack.refusals)
            service.worker._round = lambda last=None: asyncio.sleep(0.01)
            mention = await slack.mention(WAITING)
            await slack.slash(WAITING, channel="C4")
            message = await discord.say(lobby, f"<@{BOT}> {WAITING}")
            command = await discord.slash(lobby, "results", round=4)
            await discord.until(lambda: command.callback)
            await bot.drain()

    return {
        "now": INVENTED_NOW.isoformat(),
        "slack": {
            "answer": asdict(answer) | {"at": 0},
            "hidden": asdict(hidden) | {"at": 0},
            "waiting": [unsent.ts, mention.ts],
        },
        "discord": {
            "lobby": lobby,
            "fans": fans,
            "channels": discord.channels,
            "answer": posted,
            "waiting": message,
            "deferred": asdict(command) | {"sent": 0},
        },
    }


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        [version] = db.execute("PRAGMA user_version").fetchone()
        text = "\n".join([f"PRAGMA user_version = {version};", *db.iterdump(), ""])
    # A port of this run may be another program's when the tests run.
    return re.sub(r"127\.0\.0\.1:\d+", "127.0.0.1:0", text)


def main():
    sys.path.insert(0, "")
    OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        chats = asyncio.run(use(Path(home)))
        for name in "archive", "store":
            (OUT / f"{name}.sql").write_text(dump(Path(home, f"{name}.sqlite3")), "utf-8")
    (OUT / "chats.json").write_text(json.dumps(chats, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
