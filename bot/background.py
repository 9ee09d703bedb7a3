"""Work that goes on beside the questions."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from bot.store import StoreUnavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

LAST_SENDS_SECONDS = 3
"""At a stop, how long what is on the wire has to land."""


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
        _warn_once(name, str(error), minute=time.monotonic() // 60)
    except Exception:
        log.exception("%s failed", name)


@lru_cache(maxsize=32)
def _warn_once(name: str, cause: str, minute: float) -> None:
    log.warning("%s could not reach the store: %s", name, cause)


async def rest(woken: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await woken.wait()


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


async def wind_up(jobs: dict[int, asyncio.Task[None]], on_the_wire: Collection[int]) -> None:
    """End every job, but give those that are sending a moment to record it."""
    landing = {jobs[id] for id in on_the_wire}
    await cancel({*jobs.values()} - landing)
    if landing:
        await asyncio.wait(landing, timeout=LAST_SENDS_SECONDS)
        await cancel(landing)
    jobs.clear()


async def until(stop: asyncio.Event, work: Coroutine[Any, Any, object]) -> bool:
    """Run `work`, and tell whether it finished before `stop` was set."""
    async with running(work) as working, running(stop.wait()) as stopping:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
        if finished := working.done():
            working.result()
        return finished
