"""Stay within Discord's global limit, which discord.py waits out only after breaking it."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

_WINDOW = 1
_LONGEST_JOURNEY = 1
"""A request that takes longer is waiting for its own channel, and must not hold up others."""


@dataclass
class _Turn:
    counts_until: float


class Pacer:
    """Counts each request until a second after its response.

    Spacing the starts is not enough: requests that are delayed on the way arrive in a bunch.
    """

    def __init__(self, requests_a_second: int) -> None:
        self._recent = deque((_Turn(0) for _ in range(requests_a_second)), maxlen=requests_a_second)
        self._line = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        """Whether half of this second's allowance is used."""
        return self._recent[len(self._recent) // 2].counts_until > time.monotonic()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._line:
            while (wait := self._recent[0].counts_until - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(min(wait, _WINDOW))
            turn = _Turn(time.monotonic() + _LONGEST_JOURNEY + _WINDOW)
            self._recent.append(turn)
        try:
            yield
        finally:
            turn.counts_until = min(turn.counts_until, time.monotonic() + _WINDOW)
