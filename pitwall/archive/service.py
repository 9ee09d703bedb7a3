"""Put the archive together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.keeper import Keeper
from pitwall.archive.official.data import OfficialData
from pitwall.archive.official.releases import Releases
from pitwall.archive.race_data import RaceData
from pitwall.archive.reader import Reader
from pitwall.archive.source import RaceDataSource
from pitwall.archive.top_up import TopUp
from pitwall.archive.track.fetcher import Fetcher
from pitwall.archive.track.keeper import SessionKeeper
from pitwall.archive.track.live import Listener
from pitwall.archive.track.sessions import Sessions
from pitwall.archive.track.shelf import Shelf
from pitwall.clock import Clock
from pitwall.jolpica.allowance import Allowance, FileAllowance
from pitwall.openf1 import limits
from pitwall.settings import Settings
from pitwall.shared_tasks import Once

if TYPE_CHECKING:
    from pitwall.f1db.client import F1dbClient
    from pitwall.jolpica.client import JolpicaClient
    from pitwall.openf1.client import OpenF1Client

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
    openf1_allowance: Allowance | None = None,
) -> AsyncIterator[Archive]:
    """Open the archive in `settings.home`. Unless given another source, it fills from Jolpica,
    F1DB and OpenF1.
    """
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

        f1db: F1dbClient | None = None

        async def connect_to_f1db() -> "F1dbClient":
            nonlocal f1db
            async with connecting:
                if f1db is None:
                    f1db = await asyncio.to_thread(_f1db, settings)
                    clients.push_async_callback(f1db.close)
                return f1db

        releases = Releases(reader, clock, None if settings.offline or source else connect_to_f1db)
        top_up = TopUp(reader, clock, None if settings.offline else connect)
        stack.push_async_callback(top_up.fetches.close)
        data = OfficialData(reader, top_up, clock, releases)
        keeper, files = Keeper(reader, top_up, clock, data), Shelf(settings.home)
        data.sessions = Sessions(files, data, clock)
        if not (settings.offline or source):
            made = Once()

            async def open_openf1() -> "OpenF1Client":
                client = await asyncio.to_thread(openf1_client, settings, clock, openf1_allowance)
                clients.push_async_callback(client.close)
                return client

            fetcher = Fetcher(files, data, clock, lambda: made.get("client", open_openf1))
            stack.push_async_callback(fetcher.tasks.close)
            listener = Listener(settings, fetcher, data, clock) if settings.openf1_account else None
            data.sessions = Sessions(files, data, clock, fetcher, listener)
            keeper.chores.append(SessionKeeper(files, fetcher, data, clock).tick)
        yield Archive(data, keeper)


def local_openf1_allowance(settings: Settings) -> Allowance:
    path = settings.home / "openf1-allowance.sqlite3"
    return FileAllowance(path, limits.MINUTE_SECONDS, limits.SPACING_SECONDS)


def openf1_client(settings: Settings, clock: Clock, allowance: Allowance | None) -> "OpenF1Client":
    import httpx

    from pitwall.openf1.client import OpenF1Client

    allowance = allowance or local_openf1_allowance(settings)
    origin, account = settings.openf1_url, settings.openf1_account
    return OpenF1Client(httpx.AsyncClient(), origin, clock, allowance, account)


def _f1db(settings: Settings) -> "F1dbClient":
    import httpx

    from pitwall.f1db.client import F1dbClient

    return F1dbClient(httpx.AsyncClient(), settings.f1db_url)


def _jolpica(settings: Settings, clock: Clock, allowance: Allowance | None) -> "JolpicaClient":
    # Most questions need no request, and loading these takes longer than answering one.
    import httpx

    from pitwall.jolpica.client import JolpicaClient
    from pitwall.jolpica.requests import Requests

    allowance = allowance or FileAllowance(settings.home / ALLOWANCE_FILE)
    requests = Requests(httpx.AsyncClient(), clock, allowance, None, settings.jolpica_hourly_limit)
    return JolpicaClient(requests, settings.jolpica_url)
