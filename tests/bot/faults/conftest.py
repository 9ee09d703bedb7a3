import pytest

from bot import clerk, courier
from bot.platforms.discord import deadline
from bot.platforms.slack import chores
from pitwall.archive.invented import INVENTED_NOW
from tests.bot.both import discord, slack, start
from tests.support.clock import ManualClock

__all__ = ["discord", "slack", "start"]


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(chores, "PAUSES", (0.02,) * 7)
    monkeypatch.setattr(clerk, "_PAUSES", (0.02,) * 500)
    monkeypatch.setattr(courier, "_FIRST_PAUSE", 0.02)
    monkeypatch.setattr(courier, "_LONGEST_PAUSE", 0.2)
    monkeypatch.setattr(deadline, "SECONDS", 1)


@pytest.fixture
def clock():
    return ManualClock(INVENTED_NOW)


@pytest.fixture
def restart(start, clock, invented_home):
    return lambda **more: start(clock, home=invented_home, offline=True, **more)


@pytest.fixture
async def bot(restart):
    return await restart()
