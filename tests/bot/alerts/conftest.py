from contextlib import AsyncExitStack

import pytest

from bot import alerts
from bot.alerts import dispatcher
from pitwall.cards.charts.painter import Painter
from pitwall.cards.reply import Chart
from tests.bot.alerts.paddock import Paddock
from tests.support.clock import ManualClock
from tests.support.jolpica import FakeJolpica


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(alerts, "TICK_SECONDS", 0.02)
    monkeypatch.setattr(dispatcher, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(dispatcher, "OTHER_PACE", dispatcher.Pace(1000))


@pytest.fixture
def drawings(monkeypatch, tmp_path):
    """What was charted. Only the weekend's test spends time on real pictures."""
    drawn, path = [], tmp_path / "chart.png"
    path.touch()

    async def paint(self, drawing):
        drawn.append(drawing)
        return Chart(path, drawing.alt)

    monkeypatch.setattr(Painter, "paint", paint)
    return drawn


@pytest.fixture
async def world(tmp_path, database_url):
    """The invented season with two rounds run. Round 3, a sprint weekend, is a day away."""
    clock = ManualClock("2099-04-30T09:00:00+00:00")
    async with AsyncExitStack() as stack:
        jolpica = stack.enter_context(FakeJolpica(clock))
        jolpica.serve_invented(rounds=2)
        yield Paddock(stack, jolpica, tmp_path, database_url)


@pytest.fixture
async def paddock(world, drawings):
    await world.start()
    return world
