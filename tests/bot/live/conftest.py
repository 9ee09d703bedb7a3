import pytest

from bot.alerts import dispatcher
from bot.live import broadcaster
from pitwall.archive.track import live
from tests.bot.both import discord, slack, start

__all__ = ["discord", "slack", "start"]


@pytest.fixture(autouse=True)
def _quickly(monkeypatch, no_charts):
    for name, seconds in {"TICK_SECONDS": 0.02, "CLAIM_SECONDS": 0.1, "CHANNEL_SECONDS": 0}.items():
        monkeypatch.setattr(broadcaster, name, seconds)
    monkeypatch.setattr(broadcaster, "EDITS_A_MINUTE", {})
    monkeypatch.setattr(dispatcher, "PACES", {})
    monkeypatch.setattr(dispatcher, "OTHER_PACE", dispatcher.Pace(1000))
    monkeypatch.setattr(live, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(live, "RETRY_SECONDS", (0.02,) * 6)
