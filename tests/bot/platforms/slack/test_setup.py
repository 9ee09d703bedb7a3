import json
import logging
import os
import re
import subprocess
import sys

import aiohttp
import jsonschema
import pytest
from aiohttp import web

from bot.platforms.slack import create, diagnose
from bot.platforms.slack.doctor import SCOPES
from bot.settings import BotSettings
from pitwall.settings import SettingsError
from tests.support.shared import ROOT, shared
from tests.support.slack import APP_TOKEN, BOT_TOKEN, MANIFEST, signature


def test_the_manifest_follows_slacks_schema():
    schema = json.loads(shared("specs/slack-manifest.schema.1.0.0.json").read_text())
    jsonschema.validate(MANIFEST, schema)


def test_the_manifest_the_doctor_and_the_docs_name_the_same_scopes():
    documented = re.findall(r"`(\w+:\w+|commands)`", (ROOT / "docs/slack.md").read_text("utf-8"))
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == set(SCOPES)
    assert set(documented) == {*SCOPES, "connections:write"}


def test_without_tokens_there_is_no_platform_and_no_sdk():
    program = (
        "import sys, bot.platforms.slack as slack; "
        "print(slack.create(None, {}, {}, None), {'slack_sdk', 'aiohttp'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "None set()\n"


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"SLACK_BOT_TOKEN": "xoxb-secret"}, "SLACK_SIGNING_SECRET"),
        ({"SLACK_APP_TOKEN": "xapp-secret"}, "without a bot token"),
        ({"SLACK_BOT_TOKEN": "xapp-secret"}, "holds an app-level token"),
        ({"SLACK_BOT_TOKEN": "xoxp-secret"}, "holds a user's token"),
        ({"SLACK_BOT_TOKEN": "xoxb-a", "SLACK_APP_TOKEN": "xoxb-secret"}, "not an app-level"),
        ({"SLACK_BOT_TOKEN": "xoxb-secret…"}, "stray character"),
    ],
)
async def test_unusable_tokens_are_refused_with_the_cause(environment, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        create(BotSettings.load({}), environment, {}, web.Application())
    [finding] = await diagnose(environment)
    assert (finding.state, finding.detail) == ("problem", str(refusal.value))
    assert "-secret" not in finding.detail


@pytest.mark.parametrize(
    ("variable", "token"), [("SLACK_BOT_TOKEN", "xoxb-wrong"), ("SLACK_APP_TOKEN", "xapp-wrong")]
)
async def test_a_token_that_slack_refuses_is_named(slack, start, variable, token):
    with pytest.raises(SettingsError, match=f"refused {variable} .invalid_auth"):
        await start(**{variable: token})
    findings = await diagnose(slack.environment() | {variable: token})
    [problem] = [finding.detail for finding in findings if finding.state == "problem"]
    assert f"Set {variable} to" in problem


async def test_swapped_tokens_work_and_are_pointed_out(slack, start):
    swapped = {"SLACK_BOT_TOKEN": APP_TOKEN, "SLACK_APP_TOKEN": BOT_TOKEN}
    assert (await start(**swapped)).platform.ready
    note, *rest = await diagnose(slack.environment() | swapped)
    assert "swapped" in note.detail
    assert [finding.state for finding in rest] == ["ok"] * 3


async def test_the_doctor_names_a_missing_scope(slack):
    slack.scopes.remove("files:write")
    findings = await diagnose(slack.environment(http=True))
    assert [finding.state for finding in findings] == ["ok", "problem", "note"]
    assert "files:write (for charts)" in findings[1].detail


async def test_an_outage_is_not_blamed_on_the_tokens_and_is_waited_out(slack, start):
    slack.fail("auth.test", "service_unavailable", status=503, times=2)
    [finding] = await diagnose(slack.environment())
    assert "Check the network" in finding.detail

    desk = await start()
    assert not desk.platform.ready
    await slack.until(lambda: desk.platform.ready)


async def test_oauth_variables_do_not_switch_oauth_on(slack, start, monkeypatch, caplog):
    for name in ("SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_BOT_TOKEN"):
        monkeypatch.setenv(name, "1.2")
    desk = await start()
    await slack.mention("who won?")
    assert len(desk.questions) == 1
    assert os.environ["SLACK_CLIENT_ID"] == "1.2"
    assert caplog.records == []


async def test_it_reconnects_when_slack_refreshes_the_socket(slack, desk):
    await slack.connected()
    [old] = slack.sockets
    await slack.refresh_connections()
    await slack.until(lambda: slack.sockets and old not in slack.sockets)
    assert (await slack.mention("who won?")).acked


async def test_it_still_sends_after_it_stops_receiving(slack, either_desk):
    await slack.mention("who won?")
    await either_desk.platform.stop_receiving()
    await either_desk.answer()
    assert (either_desk.platform.ready, len(slack.posts)) == (False, 1)


async def test_only_freshly_signed_requests_are_heard(slack, start):
    await start(http=True)
    body = json.dumps({"type": "url_verification", "challenge": "abc"})
    garbled = signature(body) | {"X-Slack-Request-Timestamp": "soon"}
    answers = []
    async with aiohttp.ClientSession(headers={"Content-Type": "application/json"}) as session:
        for headers in (
            signature(body),
            {},
            signature(body, "x"),
            signature(body, age=900),
            garbled,
        ):
            async with session.post(slack.events_url, data=body, headers=headers) as response:
                answers.append((response.status, "abc" in await response.text()))
    assert answers[0] == (200, True)
    assert set(answers[1:]) <= {(401, False), (400, False)}


async def test_debug_logs_hold_no_token_message_or_response_url(slack, start, caplog):
    caplog.set_level(logging.DEBUG)
    desk = await start()
    slack.outside.add("C2")
    await slack.slash("a private question", channel="C2")
    await desk.answer()
    assert not re.search("xoxb|xapp|/respond/|private question", caplog.text)
