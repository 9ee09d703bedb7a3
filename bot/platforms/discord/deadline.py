"""A time limit on each request. discord.py sets none, and must not be cancelled while it waits.

So the limit runs only from when a request leaves until its answer has been read.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

import aiohttp

SECONDS = 10.0

_limit: ContextVar[tuple[asyncio.Timeout, object] | None] = ContextVar("limit", default=None)


@asynccontextmanager
async def per_request() -> AsyncIterator[None]:
    """Raise `TimeoutError` if one of this task's requests takes too long."""
    async with asyncio.timeout(None) as timeout:
        token = _limit.set((timeout, asyncio.current_task()))
        try:
            yield
        finally:
            _limit.reset(token)


def tracing() -> aiohttp.TraceConfig:
    async def start(*_: object) -> None:
        _set(asyncio.get_running_loop().time() + SECONDS)

    async def stop(*_: object) -> None:
        _set(None)

    config = aiohttp.TraceConfig()
    config.on_request_start.append(start)
    config.on_response_chunk_received.append(stop)
    config.on_request_exception.append(stop)
    return config


def _set(when: float | None) -> None:
    timeout, task = _limit.get() or (None, None)
    if timeout and task is asyncio.current_task() and not timeout.expired():
        timeout.reschedule(when)
