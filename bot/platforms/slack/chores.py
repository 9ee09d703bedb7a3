"""Work that neither an acknowledgement nor an answer waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from bot.chat import DeliveryError, TryLater

logger = logging.getLogger(__name__)

T = TypeVar("T")
PAUSES = (0.5, 1, 2, 4, 8, 15, 30)


class Chores:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, name: str, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    async def finish(self, seconds: float) -> None:
        """Give what is running this long, then cancel it."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._tasks and loop.time() < deadline:
            await asyncio.wait(self._tasks, timeout=deadline - loop.time())
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, DeliveryError | OSError):
            logger.warning("Could not %s in Slack: %s", task.get_name(), error)
        elif error:
            logger.error("Could not %s in Slack", task.get_name(), exc_info=error)


async def patiently(attempt: Callable[[], Awaitable[T]], retry: type[TryLater] = TryLater) -> T:
    """Try for a minute, waiting as long as Slack asks."""
    for pause in PAUSES:
        try:
            return await attempt()
        except retry as error:
            await asyncio.sleep(pause if error.seconds is None else error.seconds)
    return await attempt()
