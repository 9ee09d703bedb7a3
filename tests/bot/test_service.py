import asyncio
import socket

import aiohttp
import pytest
from aiohttp import web
from prometheus_client.parser import text_string_to_metric_families

from bot import service
from bot.app import assemble, serve
from bot.health import serve_http
from bot.settings import BotSettings
from bot.store import open_store
from pitwall.settings import SettingsError
from tests.bot.harness import on_postgres, serving
from tests.support.platform import RecordingPlatform, eventually


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def test_readiness_follows_the_platforms_and_liveness_does_not(start_bot):
    bot = await start_bot()
    async with serve_http(web.Application(), BotSettings(port=0), bot.service) as port:
        assert (await get(port, "/readyz"))[0] == 200

        bot.chat.ready = False

        assert await get(port, "/readyz") == (
            503,
            '{"answering": true, "store": true, "chat": false}',
        )
        assert (await get(port, "/healthz"))[0] == 200


@on_postgres
async def test_readiness_follows_the_database(start_bot, postgres):
    bot = await start_bot(lease_seconds=1)
    async with serve_http(web.Application(), BotSettings(port=0), bot.service) as port:
        await asyncio.to_thread(postgres.stop)
        try:
            await eventually(lambda: not bot.service.checks()["store"])
            assert (await get(port, "/metrics"))[0] == 200
        finally:
            await asyncio.to_thread(postgres.start)
        await eventually(lambda: bot.service.checks()["store"])


async def test_metrics_count_what_happened(start_bot):
    bot = await start_bot()
    for text in ("plain", "why", "x" * 2000, "bug"):
        await bot.chat.ask(text)
    await bot.drain()

    async with serve_http(web.Application(), BotSettings(port=0), bot.service) as port:
        _, page = await get(port, "/metrics")

    found = {
        (sample.name.removeprefix("pitwall_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    for route in ("direct", "model", "refused", "error"):
        assert found["answers_total", "chat", route] == found["answer_seconds_count", route] == 1
    assert found["model_tokens_total", "input"] == 900
    assert found["fact_checks_total", "passed"] == 1
    assert found["refusals_total", "too_long"] == 1
    assert found["jolpica_allowance_remaining",] == 500
    assert found["archive_age_seconds",] >= 0


async def test_a_taken_port_stops_only_a_bot_that_receives_on_it(start_bot, caplog):
    bot = await start_bot()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = BotSettings(port=taken.getsockname()[1])
        async with serve_http(web.Application(), settings, bot.service) as port:
            assert port is None
        assert "PITWALL_PORT" in caplog.text

        with_events = web.Application()
        with_events.router.add_post("/events", get)
        with pytest.raises(SettingsError, match="PITWALL_PORT"):
            async with serve_http(with_events, settings, bot.service):
                pass


async def test_with_no_tokens_it_says_what_to_set(tmp_path):
    with pytest.raises(SettingsError, match=r"DISCORD_TOKEN.*SLACK_BOT_TOKEN"):
        await serve(BotSettings(home=tmp_path, offline=True), {}, asyncio.Event())


@pytest.mark.parametrize("download", [lambda: _fail(), asyncio.Future], ids=["fails", "hangs"])
async def test_the_first_download_cannot_keep_the_bot_down(invented_core, monkeypatch, download):
    monkeypatch.setattr(service, "_FIRST_RUN_SECONDS", 0.05)
    settings, chat = BotSettings(home=invented_core.settings.home), RecordingPlatform()
    async with (
        open_store(settings) as store,
        serving(assemble(settings, invented_core, store, [chat]), chat, download),
    ):
        assert (await chat.ask("who won the last race?")).outgoing.reply.cards


async def test_background_work_is_started_again_after_an_error(start_bot, monkeypatch):
    monkeypatch.setattr(service, "_RESTART_SECONDS", 0.01)
    monkeypatch.setattr(service, "_EXPIRY_SECONDS", 0.01)
    failures = {"keeper": 0, "alerts": 0, "expiry": 0}

    def failing(name):
        failures[name] += 1
        return _fail()

    def break_everything(bot):
        bot.core.keeper.run = lambda: failing("keeper")
        bot.alerts.run = lambda: failing("alerts")
        bot.expire = lambda: failing("expiry")

    bot = await start_bot(prepare=break_everything)

    await eventually(lambda: min(failures.values()) >= 3)
    assert (await bot.chat.ask("hi")).lead == "re: hi"


async def _fail():
    raise OSError("broken")
