"""The bot's one HTTP server: probes and metrics, beside any routes of a platform."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from bot.background import survive
from bot.service import Service
from bot.settings import BotSettings
from pitwall.settings import SettingsError

log = logging.getLogger(__name__)


@asynccontextmanager
async def serve_http(
    app: web.Application, settings: BotSettings, service: Service
) -> AsyncIterator[int | None]:
    """Serve `app` with the probes added, and give its port.

    A port that is taken is an error only if a platform has put routes of its own in `app`.
    """

    async def live(_: web.Request) -> web.Response:
        return web.json_response({"alive": True})

    async def ready(_: web.Request) -> web.Response:
        found = service.checks()
        return web.json_response(found, status=200 if all(found.values()) else 503)

    async def scrape(_: web.Request) -> web.Response:
        await survive("Reading the gauges", service.measure())
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(service.metrics.registry), headers=headers)

    needed = len(app.router.routes()) > 0
    app.add_routes(
        [web.get("/healthz", live), web.get("/readyz", ready), web.get("/metrics", scrape)]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        yield await _listen(runner, settings, needed)
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, settings: BotSettings, needed: bool) -> int | None:
    try:
        await web.TCPSite(runner, settings.host, settings.port, backlog=2048).start()
    except OSError as error:
        problem = (
            f"cannot listen on {settings.host}:{settings.port} ({error.strerror}); "
            "change PITWALL_PORT or PITWALL_HOST"
        )
        if needed:
            raise SettingsError(problem) from None
        log.warning("Running without health checks and metrics: %s", problem)
        return None
    port: int = runner.addresses[0][1]
    log.info("Listening on http://%s:%d", settings.host, port)
    return port
