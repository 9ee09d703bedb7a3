"""Put the core together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from pitwall.archive.keeper import Keeper
from pitwall.archive.race_data import RaceData
from pitwall.archive.service import open_archive
from pitwall.cards.charts.painter import Painter
from pitwall.cards.charts.studio import Studio
from pitwall.clock import Clock
from pitwall.direct.grammar import grammars
from pitwall.engineer import Engineer
from pitwall.jolpica.allowance import Allowance
from pitwall.settings import Settings
from pitwall.tools.lookup import Lookup
from pitwall.tools.registry import TOOLS
from pitwall.tools.toolbox import Toolbox


@dataclass(frozen=True)
class Core:
    settings: Settings
    clock: Clock
    data: RaceData
    keeper: Keeper
    lookup: Lookup
    toolbox: Toolbox
    engineer: Engineer


@asynccontextmanager
async def open_core(
    settings: Settings,
    clock: Clock | None = None,
    allowance: Allowance | None = None,
    openf1_allowance: Allowance | None = None,
    studio: Studio | None = None,
) -> AsyncIterator[Core]:
    clock = clock or Clock(settings.now)
    async with open_archive(settings, clock, allowance, None, openf1_allowance) as archive:
        data = archive.data
        lookup = Lookup(data, clock)
        archive.keeper.followers.append(lookup.deriver.catch_up)
        tools = [tool(data, lookup, clock) for tool in TOOLS]
        toolbox = Toolbox(tools, data, Painter(settings.home / "charts", studio=studio))
        engineer = Engineer(settings, toolbox, lookup, data, clock, grammars())
        try:
            yield Core(settings, clock, data, archive.keeper, lookup, toolbox, engineer)
        finally:
            await engineer.close()
