"""A home that commit 6650f75 wrote still works. `write_home.py` says how it was made."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiohttp import web

from bot.app import PLATFORMS, assemble
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.core import open_core
from tests.bot.harness import serving
from tests.support.clock import ManualClock
from tests.support.discord import Interaction, LoopbackDiscord, shown
from tests.support.platform import eventually
from tests.support.slack import FAN, LoopbackSlack, Post

HOME = Path(__file__).parent / "home"


@pytest.fixture
async def upgraded(tmp_path):
    """Today's bot on that home, once it has answered all that was waiting."""
    for name in "archive", "store":
        with closing(sqlite3.connect(tmp_path / f"{name}.sqlite3")) as db:
            db.executescript(
                f"PRAGMA synchronous = OFF; {(HOME / f'{name}.sql').read_text('utf-8')}"
            )
    chats = json.loads((HOME / "chats.json").read_text("utf-8"))
    in_slack, in_discord = (SimpleNamespace(**chats[name]) for name in ("slack", "discord"))
    settings, clock = BotSettings(home=tmp_path, offline=True), ManualClock(chats["now"])
    async with (
        LoopbackSlack() as slack,
        LoopbackDiscord() as discord,
        open_store(settings) as store,
        open_core(settings, clock) as core,
    ):
        deferred = Interaction(**in_discord.deferred | {"sent": time.monotonic()})
        discord.interactions[deferred.token] = deferred
        discord.channels |= in_discord.channels
        discord.history[in_discord.lobby] += in_discord.answer, in_discord.waiting, deferred.message
        environment, tools = slack.environment() | discord.environment, core.toolbox.commands()
        platforms = [make(settings, environment, tools, web.Application()) for make in PLATFORMS]
        service = assemble(settings, core, store, platforms)
        async with serving(service, None) as bot:
            await eventually(lambda: all(service.checks().values()) and discord.commands)
            await bot.settled()
            yield slack, in_slack, discord, in_discord, clock
            await bot.drain()
        assert discord.violations == []


def has(text, *words):
    return all(word in text for word in words)


async def test_waiting_questions_are_answered_once(upgraded):
    slack, in_slack, discord, in_discord, _ = upgraded
    assert sorted((post.channel, post.thread) for post in slack.posts) == [
        ("C1", in_slack.waiting[1]),
        ("C3", in_slack.waiting[0]),
        ("C4", ""),
    ]
    assert all(has(post.text, "Varnholt", "Calmeran") for post in slack.posts)
    assert "fan asked: who won round 3?" in slack.posts_in("")[0].shown

    [to_message] = discord.posts(in_discord.waiting["id"])
    _, to_command = discord.posts(in_discord.lobby)
    assert has(to_message["content"], "Varnholt", "Calmeran")
    assert has(to_command["content"], "Okandi", "Tirrakesh")


async def test_threads_take_follow_ups_and_their_buttons_work(upgraded):
    slack, in_slack, discord, in_discord, _ = upgraded
    answer, thread = Post(**in_slack.answer), in_discord.answer["id"]
    await slack.say("and Dravik?", thread=answer.thread)
    await slack.click(answer, "Full table")
    await discord.say(thread, "and Dravik?")
    [follow_up] = await discord.answers(thread)
    table = await discord.response(await discord.press(in_discord.answer, "Full table"))

    for lead in (await slack.answer_in(answer.thread)).text, follow_up["content"]:
        assert has(lead, "Sana Dravik", "4th", "Norhaven"), lead
    for text in (await slack.answer_in(answer.thread, 2)).shown, shown(table):
        assert has(text, "Norhaven", "Okandi", "Ulvestam"), text


async def test_settings_spoilers_and_subscriptions_hold(upgraded):
    slack, in_slack, discord, in_discord, clock = upgraded
    hidden = Post(**in_slack.hidden)
    await slack.click(hidden, "Show only to me")
    revealed = await slack.answer_in(hidden.thread)
    assert revealed.only_for == FAN and revealed.text.startswith("Teo Maravel won")

    again = await slack.answer_in((await slack.mention("driver standings", channel="C2")).ts)
    assert "spoilers" in again.text and "Okandi" not in again.shown
    await slack.slash("settings", channel="C2")
    assert has((await slack.answer_in("", 2)).text, "45 minutos", "100 horas", "Lisbon")

    clock.set("2099-06-14T12:40:00+00:00")
    [in_english] = await discord.answers(in_discord.fans)
    in_portuguese = await slack.answer_in("", 3)
    assert has(in_english["content"], "Ostravel", "20 minutes")
    assert in_english["mention_roles"] == ["77"]
    assert in_portuguese.channel == "C2" and "20 minutos" in in_portuguese.text
