"""Posts go at full speed until Slack objects, and then at the speed that it asks for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from time import monotonic

from bot.platforms.slack.api import RateLimited

_WARY_SECONDS = 10
# A 429 does not say which limit it is. This many channels in a row point to the workspace's.
_CHANNELS_IN_A_ROW = 5


@dataclass
class _Limit:
    until: float = 0
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)


class Pacer:
    def __init__(self) -> None:
        self._limits: dict[str, _Limit] = {}
        self._refused_in_a_row: set[str] = set()
        self._all_until = 0.0

    @asynccontextmanager
    async def turn(self, channel: str) -> AsyncIterator[None]:
        """Guard one post. It raises `RateLimited` rather than wait, so no other channel waits."""
        limit = self._limits.get(channel)
        # After a 429, posts go one by one, so that a backlog draws one more refusal and not many.
        async with limit.queue if limit else nullcontext():
            wait = max(limit.until if limit else 0, self._all_until) - monotonic()
            if wait > 0:
                raise RateLimited("Slack asked for a pause", wait)
            try:
                yield
            except RateLimited as error:
                self._refused(channel, monotonic() + error.seconds)
                raise
        self._refused_in_a_row.clear()
        if limit and monotonic() > limit.until + _WARY_SECONDS:
            self._limits.pop(channel, None)

    def _refused(self, channel: str, until: float) -> None:
        if channel not in self._limits:
            self._refused_in_a_row.add(channel)
        self._limits.setdefault(channel, _Limit()).until = until
        if len(self._refused_in_a_row) >= _CHANNELS_IN_A_ROW:
            self._all_until = until
            self._refused_in_a_row.clear()
