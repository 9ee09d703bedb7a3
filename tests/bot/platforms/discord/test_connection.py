"""Logging in, intents, shards, the server's comings and goings, and the doctor."""

import asyncio
import subprocess
import sys

import pytest
from discord.backoff import ExponentialBackoff

from bot.chat import Outgoing, Place, TryLater
from bot.platforms.discord import create, diagnose
from bot.settings import BotSettings
from pitwall.cards.reply import Reply
from pitwall.settings import SettingsError
from tests.support.discord import BOT, CONTENT_INTENT, GUILD, INVITED, TOKEN


@pytest.fixture(autouse=True)
def no_back_off(monkeypatch):
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda self: 0)


def content_intents(server):
    return [bool(identify["intents"] & CONTENT_INTENT) for identify in server.identifies]


def test_without_a_token_there_is_no_platform_and_no_library():
    script = (
        "import sys; from bot.platforms.discord import create; "
        "assert create(None, {}, {}, None) is None and 'discord' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"PITWALL_DISCORD_SHARD_IDS": "0"}, "needs PITWALL_DISCORD_SHARD_COUNT"),
        ({"PITWALL_DISCORD_SHARD_IDS": "1,2", "PITWALL_DISCORD_SHARD_COUNT": "2"}, "from 0 to 1"),
        ({"PITWALL_DISCORD_SHARD_COUNT": "many"}, "PITWALL_DISCORD_SHARD_COUNT"),
        ({"DISCORD_TOKEN": "“pasted”"}, "DISCORD_TOKEN: has spaces or characters"),
    ],
)
def test_bad_settings_name_their_cause(variables, cause):
    with pytest.raises(SettingsError, match=cause):
        create(BotSettings.load({}), {"DISCORD_TOKEN": TOKEN} | variables, {}, None)


async def test_refused_token_says_how_to_get_another(start):
    with pytest.raises(SettingsError, match="Reset Token") as raised:
        await start(DISCORD_TOKEN="wrong.token")
    assert "wrong.token" not in str(raised.value)


@pytest.mark.parametrize("flags", [0, 1 << 18, 1 << 19])
async def test_content_intent_is_asked_for_only_when_granted(server, start, flags):
    server.application["flags"] = flags
    await start(DISCORD_TOKEN=f"Bot {TOKEN}")
    assert content_intents(server) == [bool(flags)]


@pytest.mark.parametrize("shards", [{}, {"PITWALL_DISCORD_SHARD_COUNT": "1"}])
async def test_refused_intent_is_dropped_and_the_bot_goes_on(server, channel, start, shards):
    server.message_content = False
    await start(**shards)
    question = await server.say(channel, f"<@{BOT}> who won?")
    await server.answers(question["id"])
    assert content_intents(server) == [True, False]


async def test_outage_at_start_up_is_outlived(server, channel, start):
    server.fail("GET", "/users/@me", 503, times=2)
    desk = await start(wait=False)
    with pytest.raises(TryLater):
        await desk.platform.post(Place("discord", GUILD, channel), Outgoing(Reply("Soon")))
    await server.until(lambda: desk.platform.ready)


async def test_failed_registration_does_not_stop_the_bot(server, channel, start, caplog):
    server.fail("PUT", "/commands", 429, retry_after=3600)
    desk = await start(wait=False)
    await server.until(lambda: desk.platform.ready and "Cannot register /f1" in caplog.text)
    question = await server.say(channel, f"<@{BOT}> who won?")
    assert await server.answers(question["id"])


async def test_start_up_overwrites_one_command_and_deletes_none(server, desk):
    writes = [(method, body) for method, _, body in server.requests if method != "GET"]
    assert [(method, [one["name"] for one in body]) for method, body in writes] == [("PUT", ["f1"])]


async def test_too_many_servers_for_one_shard_stops_with_the_remedy(server, desk, caplog):
    await server.disconnect(4011)
    await server.until(lambda: "PITWALL_DISCORD_SHARD_COUNT" in caplog.text)
    assert not desk.platform.ready and len(server.identifies) == 1


async def test_it_is_not_ready_while_it_reconnects(server, desk):
    server.may_resume = asyncio.Event()
    await server.disconnect(4000)
    await server.until(lambda: not desk.platform.ready)
    server.may_resume.set()
    await server.until(lambda: desk.platform.ready)
    assert len(server.identifies) == 1


async def test_outage_is_not_a_removal(server, desk, channel):
    await server.emit("GUILD_DELETE", {"id": GUILD, "unavailable": True})
    await server.delete_channel(channel)
    await server.until(lambda: desk.news)
    assert desk.news == [("gone", Place("discord", GUILD, channel))]


async def test_welcome_goes_to_a_new_server_where_the_bot_may_write(server, desk):
    guild = server.add_guild()
    server.add_channel(guild, deny=["send_messages"])
    open_channel = server.add_channel(guild)
    await server.rejoin(GUILD)
    await server.join(guild)
    await server.until(lambda: desk.news)
    assert desk.news == [("joined", Place("discord", guild, open_channel))]


async def test_doctor_gives_the_invite_link(server):
    findings = await diagnose(server.environment)
    assert {finding.state for finding in findings} == {"ok"}
    assert f"client_id={BOT}&scope=bot+applications.commands" in findings[-1].detail
    assert findings[-1].detail.endswith(f"permissions={INVITED.value}")


@pytest.mark.parametrize(
    ("application", "variables", "state", "remedy"),
    [
        ({"flags": 0}, {}, "note", "switch on Message Content Intent"),
        ({"interactions_endpoint_url": "https://a.example"}, {}, "problem", "clear Interactions"),
        ({"bot_require_code_grant": True}, {}, "problem", "switch off Requires OAuth2"),
        (
            {"install_params": {"scopes": ["applications.commands"], "permissions": "0"}},
            {},
            "note",
            "add the scope bot",
        ),
        ({"approximate_guild_count": 3000}, {}, "problem", "SHARD_COUNT to 3"),
        ({}, {"DISCORD_TOKEN": "wrong"}, "problem", "Reset Token"),
        ({}, {"DISCORD_TOKEN": "xoxb-1"}, "problem", "is Slack's"),
        ({}, {"DISCORD_TOKEN": ""}, "note", "DISCORD_TOKEN is not set"),
        ({}, {"PITWALL_DISCORD_SHARD_IDS": "1"}, "problem", "needs PITWALL_DISCORD_SHARD_COUNT"),
    ],
)
async def test_doctor_says_how_to_mend(server, application, variables, state, remedy):
    server.application |= application
    [finding] = [one for one in await diagnose(server.environment | variables) if one.state != "ok"]
    assert finding.state == state and remedy in finding.detail


async def test_command_heard_by_two_replicas_is_carried_out_once(server, channel, start, caplog):
    desks = [await start(), await start()]
    await server.response(await server.slash(channel, "forget"))
    await server.until(lambda: "Cannot acknowledge" in caplog.text)
    assert sorted(len(desk.commands) for desk in desks) == [0, 1]
