"""What the deployment files must agree on with the code. No container is started."""

import asyncio
import json
import re
import sys
from configparser import ConfigParser

import pytest
import yaml
from aiohttp import test_utils, web

from bot.platforms.discord.settings import DiscordSettings
from bot.settings import BotSettings
from pitwall.settings import Variables
from tests.support.shared import ROOT

DEPLOY = ROOT / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
CLOSING_SECONDS = 15


def services(name):
    return yaml.safe_load((DEPLOY / name).read_text())["services"]


def test_a_stop_leaves_time_to_drain():
    unit = ConfigParser(interpolation=None)
    unit.read(DEPLOY / "pitwall.service")
    compose = services("compose.base.yaml")["bot"]["stop_grace_period"].removesuffix("s")
    for grace in (compose, unit["Service"]["TimeoutStopSec"]):
        assert int(grace) >= BotSettings().drain_seconds + CLOSING_SECONDS


def test_every_variable_in_a_deployment_file_is_a_setting():
    named = {
        name for file in DEPLOY.iterdir() for name in re.findall(r"PITWALL_\w+", file.read_text())
    }
    assert named and named <= Variables.names()


def test_replicas_share_a_database_and_split_the_shards_and_archives():
    replicas = [one for name, one in services("compose.replicas.yaml").items() if "bot" in name]
    loaded = [DiscordSettings.load(one["environment"]) for one in replicas]
    [count] = {one.shard_count for one in loaded}
    assert sorted(shard for one in loaded for shard in one.shards) == [*range(count)]
    [url] = {BotSettings.load(one["environment"]).database_url for one in replicas}
    assert url is not None
    assert len({one["volumes"][0] for one in replicas}) == len(replicas) > 1


def test_the_database_has_no_default_password_and_no_published_port():
    postgres = services("compose.replicas.yaml")["postgres"]
    assert postgres["environment"]["POSTGRES_PASSWORD"].startswith("${POSTGRES_PASSWORD:?")
    assert "ports" not in postgres


def test_the_build_context_holds_what_is_copied_and_nothing_else():
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", DOCKERFILE, re.M)
    copied = {name for copy in copies for name in copy.split()}
    assert "*" in rules and copied == {rule[1:] for rule in rules if rule.startswith("!")}
    assert all((ROOT / name).exists() for name in copied)


@pytest.mark.parametrize(("status", "exit_code"), [(200, 0), (503, 1)])
async def test_the_images_health_check_follows_readiness(status, exit_code):
    async def ready(request):
        return web.Response(status=status)

    app = web.Application()
    app.router.add_get("/readyz", ready)
    _, *arguments = json.loads(re.search(r"^ +CMD (.+)$", DOCKERFILE, re.M)[1])
    async with test_utils.TestServer(app) as server:
        environment = {"PITWALL_PORT": str(server.port)}
        probe = await asyncio.create_subprocess_exec(sys.executable, *arguments, env=environment)
        assert await probe.wait() == exit_code
