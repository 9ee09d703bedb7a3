"""Put the bot together. All the wiring is here."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, closing
from functools import partial

from aiohttp import web

from bot import memory
from bot.alerts import Alerts
from bot.channels import Channels
from bot.chat import Platform
from bot.conversation import Conversation
from bot.courier import Courier
from bot.desk import FrontDesk
from bot.health import serve_http
from bot.lease import LEASE_SECONDS, Lease
from bot.live import Live
from bot.metrics import Metrics
from bot.platforms import discord, slack
from bot.progress import Progress
from bot.service import Service
from bot.settings import BotSettings
from bot.store import Store, open_store
from bot.store.allowance import OPENF1, SharedAllowance
from bot.threads import Threads
from bot.worker import Worker
from pitwall.archive.keeper import Keeper
from pitwall.archive.service import ALLOWANCE_FILE, local_openf1_allowance
from pitwall.cards.charts.studio import Studio
from pitwall.core import Core, open_core
from pitwall.jolpica.allowance import FileAllowance
from pitwall.settings import SettingsError

PLATFORMS = (
    slack.create,
    discord.create,
)


async def serve(
    settings: BotSettings,
    environment: Mapping[str, str],
    stop: asyncio.Event,
    first_run: Callable[[Keeper], Awaitable[object]] = Keeper.ensure_dump,
) -> None:
    """Serve every platform that has tokens, until `stop` is set."""
    async with open_store(settings) as store, AsyncExitStack() as stack:
        allowance = SharedAllowance(store, FileAllowance(settings.home / ALLOWANCE_FILE))
        openf1 = SharedAllowance(store, local_openf1_allowance(settings), OPENF1)
        studio = stack.enter_context(closing(Studio()))
        async with open_core(settings, None, allowance, openf1, studio) as core:
            http, commands = web.Application(), core.toolbox.commands()
            created = [create(settings, environment, commands, http) for create in PLATFORMS]
            if not any(created):
                raise SettingsError(
                    "no chat platform is set up. In the environment or in .env, set DISCORD_TOKEN "
                    "for Discord, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN (or "
                    "SLACK_SIGNING_SECRET) for Slack. `pitwall chat` needs no token"
                )
            service = assemble(settings, core, store, [*filter(None, created)])
            service.after_warm_up = partial(memory.tend, service.worker)
            async with serve_http(http, settings, service):
                await service.run(stop, partial(first_run, core.keeper))


def assemble(
    settings: BotSettings,
    core: Core,
    store: Store,
    platforms: Sequence[Platform],
    lease_seconds: float = LEASE_SECONDS,
) -> Service:
    named = {platform.name: platform for platform in platforms}
    metrics, known, lease = Metrics(), Threads(store), Lease(store, lease_seconds)
    channels = Channels(core, store, named, settings.replays_per_workspace)
    alerts = Alerts(core, store, named, settings.serves, channels)
    progress = Progress(store, lease, named)
    conversation = Conversation(settings, core, store, known, channels, metrics, named)
    courier = Courier(store, lease, named, channels, core.clock, metrics)
    worker = Worker(
        store,
        lease,
        conversation,
        courier,
        progress,
        named,
        settings.model_concurrency,
        core.toolbox.users_awaiting_charts,
    )
    desk = FrontDesk(
        settings,
        core,
        store,
        known,
        channels,
        progress,
        worker.wake,
        lambda: metrics.refusals.labels("too_often").inc(),
    )
    live = Live(core, store, lease, named, channels, alerts, settings.serves)
    return Service(settings, core, store, named, lease, desk, worker, alerts, metrics, live)
