"""What the commands that answer in the terminal share."""

import asyncio
import io
import logging
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import cache

from bot.cli.data import download_first_dump
from pitwall.core import Core, open_core
from pitwall.settings import Settings, read_environment


@contextmanager
def local_core(settings: Settings) -> Iterator[tuple[Core, asyncio.Runner]]:
    """Open the core, downloading F1 history on the first run.

    The loop runs only inside `runner.run`, so waiting for input between calls blocks nothing and
    Ctrl-C works at a prompt.
    """
    logging.basicConfig(handlers=[_LateFormatting()], level=logging.WARNING)
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            core = runner.run(stack.enter_async_context(open_core(settings)))
            runner.run(download_first_dump(core.keeper))
            yield core, runner
        finally:
            runner.run(stack.aclose())


def lines(prompt: str) -> Iterator[str]:
    """Yield standard input's lines that are not blank, prompting only on a terminal."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while True:
        if sys.stdin.isatty():
            print(prompt, end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return
        if line := line.removeprefix("\ufeff").strip():
            yield line


class _LateFormatting(logging.StreamHandler):  # type: ignore[type-arg]
    """Load the redacting formatter only if something is logged, which is rare."""

    def format(self, record: logging.LogRecord) -> str:
        return _formatter().format(record)


@cache
def _formatter() -> logging.Formatter:
    from bot.logs import formatter

    return formatter("text", read_environment())
