"""Run each fetch once, however many wait for it, and let one that failed wait its turn."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from pitwall.archive.database import ArchiveError
from pitwall.archive.reader import Attempt
from pitwall.archive.timetable import MINUTE, doubling, has_passed
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.jolpica.allowance import NotAsked
from pitwall.shared_tasks import SharedTasks

log = logging.getLogger(__name__)


class Fetches:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._running = SharedTasks()
        self._failed: dict[str, Attempt] = {}
        self.unreachable = False

    async def run(
        self, name: str, fetch: Callable[[], Awaitable[None]], patience: float | None
    ) -> None:
        """Wait for a fetch, or raise `SourceUnavailable`. One that outlasts `patience` goes on."""
        if name not in self._running:
            self._refuse_if_just_failed(name)
        task = self._running.start(name, lambda: self._run(name, fetch))
        await asyncio.wait([task], timeout=patience)
        if not task.done():
            self.unreachable = True
            raise SourceUnavailable("Jolpica is slow to answer")
        task.result()

    async def close(self) -> None:
        await self._running.close()

    def _refuse_if_just_failed(self, name: str) -> None:
        # Longer than the client's own rest, so that one broken answer cannot starve the others.
        if last := self._failed.get(name):
            wait = doubling(MINUTE, last.misses, 30 * MINUTE)
            if not has_passed(wait, last.at, self._clock.now()):
                raise SourceUnavailable(str(last.cause))

    async def _run(self, name: str, fetch: Callable[[], Awaitable[None]]) -> None:
        try:
            await fetch()
        except NotAsked:
            self.unreachable = True
            raise
        except SourceUnavailable as error:
            self.unreachable = True
            raise self._failure(name, error.reason) from error
        except ArchiveError as error:
            raise self._failure(name, str(error), "the archive cannot be written") from error
        else:
            self.unreachable = False
            self._failed.pop(name, None)

    def _failure(self, name: str, cause: str, reason: str | None = None) -> SourceUnavailable:
        log.warning("Cannot fetch %s: %s", name, cause)
        misses = self._failed[name].misses + 1 if name in self._failed else 1
        self._failed[name] = Attempt(self._clock.now(), misses, reason or cause)
        return SourceUnavailable(reason or cause)
