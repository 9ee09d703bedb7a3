"""The `pitwall` command."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from pitwall.errors import PitWallError
from pitwall.settings import SettingsError

# Each command's module loads only when it runs, so that `ask` never waits for the chat libraries.
_MODULES = {
    "demo": "demo",
    "ask": "terminal",
    "chat": "terminal",
    "replay": "replay",
    "tool": "tool",
    "data": "data",
    "run": "run",
    "doctor": "doctor",
}

_ALLOCATIONS_PER_COLLECTION = 1_000_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f"bot.cli.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (SettingsError, PitWallError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="pitwall-bot")
def main() -> None:
    """Pit Wall: Formula 1 answers for Slack, Discord and the terminal."""


def start() -> None:
    """Be the script. A sixth of one answer's time would go on collecting no garbage."""
    if sys.argv[1:2] == ["ask"]:
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        atexit.register(gc.freeze)
    main()
