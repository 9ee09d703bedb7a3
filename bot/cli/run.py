"""`pitwall run`: serve every platform that has tokens."""

import asyncio
import logging
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import click

from bot.cli.data import download_first_dump
from bot.settings import BotSettings
from pitwall.errors import PitWallError
from pitwall.settings import SettingsError, read_environment

log = logging.getLogger(__name__)


@click.command()
def run() -> None:
    """Serve Slack and Discord, whichever have tokens."""
    # `pitwall --help` loads this module too, and should not wait for the whole bot.
    from bot import logs

    environment = read_environment()
    settings = BotSettings.load(environment)
    logs.configure(settings, environment)
    # SQLite's thread gives up the interpreter for every row. At the default 5 ms to win it back
    # from a busy event loop, storing a burst would make acknowledgements late.
    sys.setswitchinterval(0.0005)
    try:
        asyncio.run(_serve(settings, environment))
    except (SettingsError, PitWallError):
        raise
    except Exception:
        # Through the log, which hides the secrets that a traceback may hold.
        log.exception("Pit Wall stopped on an error")
        raise SystemExit(1) from None


async def _serve(settings: BotSettings, environment: Mapping[str, str]) -> None:
    from bot.app import serve

    stop, main = asyncio.Event(), asyncio.current_task()

    def on_signal() -> None:
        """Drain on the first signal. On a second, leave what waits in the store."""
        if stop.is_set() and main:
            main.cancel()
        stop.set()

    with suppress(NotImplementedError):  # Windows
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, on_signal)
    with suppress(asyncio.CancelledError):
        await serve(settings, environment, stop, partial(download_first_dump, warn=log.warning))
    log.info("Stopped")
