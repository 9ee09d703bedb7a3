import asyncio
import os
import subprocess
import sys
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from bot import doctor
from bot.settings import BotSettings
from pitwall.archive.invented import INVENTED_NOW
from pitwall.core import open_core
from pitwall.env_file import read_env_file
from tests.support import invented_timing
from tests.support.discord import BOT, LoopbackDiscord
from tests.support.f1db import FakeF1db, invented_release
from tests.support.gemini import API_KEY, GeminiServer, fail, say
from tests.support.jolpica import FakeJolpica
from tests.support.openf1 import FakeOpenF1
from tests.support.postgres import free_port
from tests.support.shared import ROOT
from tests.support.slack import LoopbackSlack


@pytest.fixture
def home(tmp_path):
    with FakeJolpica() as jolpica:
        jolpica.serve_invented()
        jolpica.fill(tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def save(tmp_path, monkeypatch, home):
    """Write a `.env` file for an offline bot with a filled archive, plus these lines."""
    monkeypatch.chdir(tmp_path)

    def save(*lines, **variables):
        usual = {
            "PITWALL_HOME": home,
            "PITWALL_NOW": INVENTED_NOW,
            "PITWALL_OFFLINE": 1,
        }
        rest = [f"{name}={value}" for name, value in (usual | variables).items()]
        (tmp_path / ".env").write_text("\n".join([*lines, *rest]), "utf-8")
        return read_env_file(tmp_path / ".env")

    return save


@pytest.fixture
async def world(monkeypatch):
    """Every service on loopback, and the variables that point at them."""
    monkeypatch.delenv("PITWALL_F1DB_URL")
    monkeypatch.delenv("PITWALL_OPENF1_URL")
    async with AsyncExitStack() as stack:
        gemini = stack.enter_context(GeminiServer(rule=lambda request: say("OK")))
        jolpica = stack.enter_context(FakeJolpica())
        jolpica.serve_invented()
        f1db = stack.enter_context(FakeF1db())
        f1db.release("v2099.4.0", invented_release())
        openf1 = stack.enter_context(FakeOpenF1())
        openf1.serve(invented_timing.race(5))
        slack = await stack.enter_async_context(LoopbackSlack())
        discord = await stack.enter_async_context(LoopbackDiscord())
        variables = gemini.environment | slack.environment() | discord.environment
        variables |= {"PITWALL_JOLPICA_URL": jolpica.url, "PITWALL_OFFLINE": 0}
        variables |= {"PITWALL_F1DB_URL": f1db.url, "PITWALL_OPENF1_URL": openf1.url}
        yield SimpleNamespace(gemini=gemini, jolpica=jolpica, slack=slack, variables=variables)


def details(findings, state):
    return {finding.subject: finding.detail for finding in findings if finding.state == state}


def run_doctor():
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "bot.cli", "doctor"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180)


async def test_a_sound_set_up_is_ok_throughout_and_gives_the_invite_link(save, world):
    environment = save(**world.variables)
    async with open_core(BotSettings.load()) as core:
        await core.keeper.renew_release()
    findings = await doctor.examine(environment)
    assert [finding for finding in findings if finding.state != "ok"] == []
    found = details(findings, "ok")
    assert {"Settings", "Model", "Slack scopes", "Database", "Archive", "Jolpica"} <= found.keys()
    assert f"client_id={BOT}" in found["Discord invite"]


async def test_every_problem_is_found_in_one_run(save, world):
    world.slack.scopes.remove("chat:write")
    world.jolpica.down = 403
    wrong = {
        "GOOGLE_API_KEY": "revoked-key",
        "DISCORD_TOKEN": "revoked-token",
        "PITWALL_DATABASE_URL": f"postgresql://pitwall:hunter22@127.0.0.1:{free_port()}/pitwall",
        "PITWALL_PORT": "eighty",
    }
    findings = await doctor.examine(save(**world.variables | wrong))
    found = details(findings, "problem")
    assert found.keys() == {
        *("Settings", "Model", "Discord token", "Slack scopes", "Database", "Jolpica")
    }
    assert "check GOOGLE_API_KEY" in found["Model"]
    assert "Archive" in details(findings, "ok")
    assert "revoked" not in str(findings) and "hunter22" not in str(findings)


async def test_a_check_is_left_out_while_its_own_setting_is_broken(save, world):
    broken = {"PITWALL_MODEL_TIMEOUT": "soon", "PITWALL_OFFLINE": '"1', "ADK_MAX_LLM_CALLS": 2}
    findings = await doctor.examine(save(**world.variables | broken))
    assert [finding.subject for finding in findings if finding.state == "problem"] == (
        ["Settings"] * 3
    )
    assert details(findings, "note") == {
        "Model": "not checked until PITWALL_MODEL_TIMEOUT is mended",
        "Jolpica": "not checked until PITWALL_OFFLINE is mended",
        "OpenF1": "not checked until PITWALL_OFFLINE is mended",
        "F1DB": "not checked until PITWALL_OFFLINE is mended",
    }
    assert not world.gemini.requests and not world.jolpica.requests


async def test_a_misspelt_variable_holds_back_the_check_that_it_was_meant_for(save, world):
    variables = world.variables | {"PITWALL_OFFLINE": "", "PITWALL_OFLINE": 1}
    findings = await doctor.examine(save('OTHER="never closed', **variables))
    assert "until PITWALL_OFFLINE is mended" in details(findings, "note")["Jolpica"]
    assert "Archive" in details(findings, "ok") and not world.jolpica.requests


async def test_a_check_that_hangs_or_crashes_does_not_hide_the_others(save, monkeypatch):
    async def crash(environment):
        raise KeyError("team")

    monkeypatch.setattr(doctor, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(doctor.slack, "diagnose", crash)
    monkeypatch.setattr(doctor.discord, "diagnose", lambda environment: asyncio.Event().wait())
    findings = await doctor.examine(save())
    assert "KeyError" in details(findings, "problem")["Slack"]
    assert "no answer" in details(findings, "problem")["Discord"]
    assert "Database" in details(findings, "ok")


@pytest.mark.parametrize(
    ("line", "state", "says"),
    [
        ("PITWALL_MODLE=x", "problem", "did you mean PITWALL_MODEL?"),
        ("PITWAL_PORT=1", "problem", "did you mean PITWALL_PORT?"),
        ("PITWALL_DB_URL=x", "note", "PITWALL_DB_URL is not a setting"),
        ("PITWALL_DISCORD_TOKEN=x", "problem", "did you mean DISCORD_TOKEN?"),
        ("DISCORD_BOT_TOKEN=x", "problem", "did you mean DISCORD_TOKEN?"),
        ("GOOGLE_APIKEY=x", "problem", "did you mean GOOGLE_API_KEY?"),
        ("PITWALL_PORT=1\nPITWALL_PORT=2", "note", "line 2: PITWALL_PORT replaces the value on"),
        ("PITWALL_HOST=::1", "note", "the environment has its own PITWALL_HOST"),
        ("COMPOSE_DEBUG", "note", "line 1: not NAME=value, so it is passed over"),
        ("SSL_CERT_FILE=/ca.pem", "note", "works only in the environment"),
    ],
)
async def test_a_setting_that_has_no_effect_is_pointed_out(save, monkeypatch, line, state, says):
    monkeypatch.setenv("PITWALL_HOST", "127.0.0.1")
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    findings = await doctor.examine(save(line, "SLACK_WEBHOOK_URL=x", "PORT=1", "MODEL=x"))
    [found] = [one for one in findings if one.subject == "Settings" and one.state != "ok"]
    assert found.state == state and says in found.detail


async def test_an_empty_archive_is_a_problem_only_offline_and_nothing_is_created(
    save, world, tmp_path
):
    home = tmp_path / "new"
    offline = await doctor.examine(save(PITWALL_HOME=home))
    assert "data import" in details(offline, "problem")["Archive"]
    url = world.jolpica.url
    online = await doctor.examine(
        save(PITWALL_HOME=home, PITWALL_OFFLINE=0, PITWALL_JOLPICA_URL=url)
    )
    assert "data sync" in details(online, "note")["Archive"]
    assert not details(online, "problem") and not home.exists()


async def test_an_archive_that_is_behind_names_the_missing_race(save):
    findings = await doctor.examine(save(PITWALL_NOW="2099-12-31"))
    assert "lacks the 2099" in details(findings, "note")["Archive"]


async def test_a_mirror_address_with_a_path_is_explained(save, world):
    url = f"{world.jolpica.url}/ergast/f1"
    world.jolpica.down = 404
    findings = await doctor.examine(save(PITWALL_OFFLINE=0, PITWALL_JOLPICA_URL=url))
    assert "must be an origin" in details(findings, "problem")["Jolpica"]


def test_no_key_and_no_tokens_are_notes_that_say_what_works(save):
    save()
    assert not BotSettings.load().has_model
    done = run_doctor()
    assert (done.returncode, done.stderr) == (0, "")
    assert "set GOOGLE_API_KEY" in done.stdout and "`pitwall chat` work" in done.stdout


def test_a_problem_exits_with_1_and_no_secret_is_printed_even_if_a_server_quotes_it(save):
    with GeminiServer(fail(418, f"no tea for {API_KEY} or signing-s3cret")) as gemini:
        save("stray-s3cret", SLACK_SIGNING_SECRET="signing-s3cret", **gemini.environment)
        done = run_doctor()
    assert (done.returncode, done.stderr) == (1, "")
    assert ".env, line 1: expected NAME=value" in done.stdout and "no tea" in done.stdout
    assert API_KEY not in done.stdout and "s3cret" not in done.stdout
