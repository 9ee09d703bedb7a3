"""Notice which sources an answer drew on, so that its source line credits what was used."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Use:
    official: bool = False
    openf1: bool = False


_use: ContextVar[Use] = ContextVar("use")


@contextmanager
def watching() -> Iterator[Use]:
    token = _use.set(use := Use())
    try:
        yield use
    finally:
        _use.reset(token)


def note_use() -> None:
    _use.get(Use()).official = True


def note_openf1() -> None:
    _use.get(Use()).openf1 = True
