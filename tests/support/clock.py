from datetime import datetime, timedelta

from pitwall.clock import Clock


class ManualClock(Clock):
    """A clock that moves only when told to."""

    def __init__(self, start):
        self.set(start)

    def now(self):
        return self._now

    def set(self, instant):
        self._now = datetime.fromisoformat(instant) if isinstance(instant, str) else instant

    def advance(self, **span):
        self._now += timedelta(**span)
