"""The real drafter, runner and clients, with one small tool and a scripted model server."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, date, datetime

import pytest

from pitwall.agent.drafter import AgentDrafter
from pitwall.archive.invented import INVENTED_NOW
from pitwall.archive.race_data import Freshness
from pitwall.clock import Clock
from pitwall.core import open_core
from pitwall.errors import BadArguments
from pitwall.f1.model import Career, Driver, Roster, Team
from pitwall.settings import Settings
from pitwall.tools.lookup import Lookup
from pitwall.tools.tool import Season, Tool, ToolResult
from pitwall.tools.toolbox import Toolbox
from tests.support.clock import ManualClock
from tests.support.gemini import GeminiServer


class Winner(ToolResult):
    season: int
    day: date = date(2024, 11, 3)
    results: tuple[dict, ...] = (
        {"driver": "Max Verstappen", "position": 1, "status": "Finished", "points": 26},
    )


class WinnerTool(Tool[Winner]):
    name = "get_winner"
    command = "winner"

    async def get_winner(self, season: Season, trouble: str | None = None) -> Winner:
        """Name a winner."""
        match trouble:
            case "expected":
                raise BadArguments("provide exactly one of round or race")
            case "grouped":
                raise ExceptionGroup("tasks", [BadArguments("provide a race")])
            case "bug":
                raise KeyError("oops")
            case "grouped bug":
                raise ExceptionGroup("tasks", [BadArguments("provide a race"), KeyError("oops")])
            case "slow":
                await asyncio.sleep(0.05)
        return Winner(season=season)

    def lead(self, result, focus, say):
        return "Written by code."

    def card(self, result, say):
        raise NotImplementedError


class SmallData:
    ROSTER = Roster(
        drivers=[
            Career(Driver("max_verstappen", "Max", "Verstappen"), frozenset({2024}), 200, 60),
            Career(Driver("ocon", "Esteban", "Ocon"), frozenset({2024}), 150, 1),
        ],
        teams=[Career(Team("red_bull", "Red Bull"), frozenset({2024}), 800, 120)],
        races=[],
    )

    async def freshness(self):
        return Freshness(date(2026, 7, 27), complete=True)

    async def roster(self):
        return self.ROSTER


@pytest.fixture
def gemini():
    with GeminiServer() as server:
        yield server


@pytest.fixture
async def make_drafter(gemini, monkeypatch):
    monkeypatch.setattr("pitwall.agent.callbacks.RETRY_PAUSE_SECONDS", 0)
    made = []

    def make(**variables):
        usual = {"PITWALL_VOICE": "model", "PITWALL_FALLBACK_MODEL": "none"}
        settings = Settings.load(gemini.environment | usual | variables)
        data, clock = SmallData(), Clock(datetime(2026, 7, 28, 12, tzinfo=UTC))
        lookup = Lookup(data, clock)
        toolbox = Toolbox([WinnerTool(data, lookup, clock)], data, None)
        made.append(AgentDrafter(settings, toolbox, lookup, clock))
        return made[-1]

    yield make
    for drafter in made:
        await drafter.close()


@pytest.fixture
def drafter(make_drafter):
    return make_drafter()


@pytest.fixture
async def make_core(invented_home, gemini, monkeypatch):
    """Open the whole core in the default voice, with every question left to the model."""
    monkeypatch.setattr("pitwall.agent.callbacks.RETRY_PAUSE_SECONDS", 0)
    async with AsyncExitStack() as stack:

        async def make(home=invented_home, now=INVENTED_NOW, **variables):
            local = {"PITWALL_HOME": str(home), "PITWALL_OFFLINE": "1", "PITWALL_DIRECT": "0"}
            settings = Settings.load(gemini.environment | local | variables)
            return await stack.enter_async_context(open_core(settings, ManualClock(now)))

        yield make
