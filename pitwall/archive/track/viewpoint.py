"""How far into a race the asker is. No tool takes it as an argument, so no model can change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from pitwall.f1.model import RaceKey
from pitwall.f1.track.rows import TrackSession

MAX_DELAY_SECONDS = 600


@dataclass(frozen=True)
class Viewpoint:
    behind: float = 0
    """Seconds: a channel's delay, or how long after the race its replay is."""
    replay: tuple[RaceKey, TrackSession] | None = None
    delay: float = 0
    """In a replay's thread, the channel's delay for a race that is live."""


_viewpoint: ContextVar[Viewpoint] = ContextVar("viewpoint")


@contextmanager
def seen_from(viewpoint: Viewpoint) -> Iterator[None]:
    token = _viewpoint.set(viewpoint)
    try:
        yield
    finally:
        _viewpoint.reset(token)


def viewpoint() -> Viewpoint:
    return _viewpoint.get(Viewpoint())
