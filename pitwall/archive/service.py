"""Put the archive together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pitwall.archive.archive_data import ArchiveData
from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.keeper import Keeper
from pitwall.archive.race_data import RaceData
from pitwall.archive.reader import Reader
from pitwall.archive.source import RaceDataSource
from pitwall.archive.top_up import TopUp
from pitwall.clock import Clock
from pitwall.jolpica.allowance import Allowance, FileAllowance
from pitwall.settings import Settings

if TYPE_CHECKING:
    from pitwall.jolpica.client import JolpicaClient

ALLOWANCE_FILE = "allowance.sqlite3"


@dataclass(frozen=True)
class Archive:
    data: RaceData
    keeper: Keeper


@asynccontextmanager
async def open_archive(
    settings: Settings,
    clock: Clock,
    allowance: Allowance | None = None,
    source: RaceDataSource | None = None,
) -> AsyncIterator[Archive]:
    """Open the archive in `settings.home`. Unless given another source, it fills from Jolpica."""
    async with AsyncExitStack() as stack:
        reader = await asyncio.to_thread(Reader, settings.home / ARCHIVE_FILE)
        stack.callback(reader.close)
        clients = await stack.enter_async_context(AsyncExitStack())
        connecting = asyncio.Lock()

        async def connect() -> RaceDataSource:
            nonlocal source
            async with connecting:
                if source is None:
                    client = await asyncio.to_thread(_jolpica, settings, clock, allowance)
                    clients.push_async_callback(client.close)
                    source = client
                return source

        top_up = TopUp(reader, clock, None if settings.offline else connect)
        stack.push_async_callback(top_up.fetches.close)
        yield Archive(ArchiveData(reader, top_up, clock), Keeper(reader, top_up, clock))


def _jolpica(settings: Settings, clock: Clock, allowance: Allowance | None) -> "JolpicaClient":
    # Most questions need no request, and loading these takes longer than answering one.
    import httpx

    from pitwall.jolpica.client import JolpicaClient
    from pitwall.jolpica.requests import Requests

    allowance = allowance or FileAllowance(settings.home / ALLOWANCE_FILE)
    return JolpicaClient(Requests(httpx.AsyncClient(), clock, allowance), settings.jolpica_url)
