"""Do a piece of work once, however many wait for it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


class SharedTasks:
    """Those who ask for a key while its work is running share that work."""

    _keeps_results = False

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[Any]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    async def get(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Return what the work gave. One caller giving up does not cancel it for the others."""
        return await asyncio.shield(self.start(key, work))

    def start(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        """Return the key's task, which is `work` unless it has one."""
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(partial(self._ended, key))
        return self._tasks[key]

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _ended(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        # Reading the exception keeps asyncio from logging it when all who asked have left.
        failed = task.cancelled() or task.exception() is not None
        if self._tasks.get(key) is task and (failed or not self._keeps_results):
            del self._tasks[key]


class Once(SharedTasks):
    """Also keeps each result for those who ask later. Work that failed is done again."""

    _keeps_results = True

    def forget(self, key: Hashable) -> None:
        if key in self._tasks and self._tasks[key].done():
            del self._tasks[key]
