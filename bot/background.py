"""Work that goes on beside the questions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from bot.store import StoreUnavailable

log = logging.getLogger(__name__)

T = TypeVar("T")


async def repeat(name: str, work: Callable[[], Awaitable[object]], seconds: float) -> None:
    """Run `work` for ever, with a pause after each time that it returns or fails."""
    while True:
        await survive(name, work())
        await asyncio.sleep(seconds)


async def survive(name: str, work: Awaitable[object]) -> None:
    """Log a failure in place of raising it."""
    try:
        await work
    except StoreUnavailable as error:
        log.warning("%s could not reach the store: %s", name, error)
    except Exception:
        log.exception("%s failed", name)


@asynccontextmanager
async def running(work: Coroutine[Any, Any, T]) -> AsyncIterator[asyncio.Task[T]]:
    """Run `work` beside the block, and no longer."""
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        await cancel([task])


async def cancel(tasks: Iterable[asyncio.Task[Any]]) -> None:
    tasks = [*tasks]
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def until(stop: asyncio.Event, work: Coroutine[Any, Any, object]) -> bool:
    """Run `work`, and tell whether it finished before `stop` was set."""
    async with running(work) as working, running(stop.wait()) as stopping:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
        if finished := working.done():
            working.result()
        return finished
