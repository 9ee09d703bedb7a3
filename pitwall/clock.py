"""The time, passed in so that it can be set."""

import time
from datetime import UTC, datetime, timedelta


class Clock:
    """Tell the time in UTC. Given a start, run on from that instant."""

    def __init__(self, start: datetime | None = None) -> None:
        self._start = start
        self._started = time.monotonic()

    def now(self) -> datetime:
        if self._start is None:
            return datetime.now(UTC)
        return self._start.astimezone(UTC) + timedelta(seconds=time.monotonic() - self._started)
