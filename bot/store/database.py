"""Run transactions on SQLite or PostgreSQL without holding up the event loop."""

import asyncio
import math
import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import Connection, StaticPool, create_engine, exc
from sqlalchemy.ext.asyncio import create_async_engine

from bot.settings import BotSettings
from bot.store.migrations import migrate
from pitwall.settings import SettingsError

T = TypeVar("T")
Work = Callable[[Connection], T]

STORE_FILE = "store.sqlite3"
_ROUTINE_TRANSACTIONS = 4
_RESTORE = (
    "Stop Pit Wall, delete that file and its -wal and -shm, restore a backup, and start it again. "
    "With no backup it starts with no subscriptions or threads"
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Lost connection, rolled back (deadlock), out of resources, shutting down, idle for too long.
_PASSING_SQLSTATES = ("08", "25", "40", "53", "57")


class StoreUnavailable(Exception):
    """The database cannot be used now. The text holds no secret."""


class StoreLost(StoreUnavailable):
    """It is deleted or damaged, so only work that cannot do without it waits."""


class Store(ABC):
    description: str
    """Says where the store is, without a password."""

    def __init__(self) -> None:
        self._routine = asyncio.Semaphore(_ROUTINE_TRANSACTIONS)

    async def transact(self, work: Work[T], *, patience: float = 5, urgent: bool = False) -> T:
        """Run `work(connection)` in one transaction, which may be on another thread.

        While the database is away it is run again, for `patience` seconds, so it should do
        nothing but SQL. Urgent work does not queue behind the rest.
        """
        deadline = time.monotonic() + patience
        pause = 0.05
        while True:
            try:
                async with nullcontext() if urgent else self._routine:
                    return await self._run(work)
            except StoreUnavailable as error:
                is_hopeless = isinstance(error, StoreLost) and patience < math.inf
                if is_hopeless or time.monotonic() + pause > deadline:
                    raise
            await asyncio.sleep(pause)
            pause = min(pause * 2, 1)

    @abstractmethod
    async def _run(self, work: Work[T]) -> T: ...

    @abstractmethod
    async def scrub(self) -> None:
        """Remove what can still be read in the files of rows that were deleted."""

    @abstractmethod
    async def close(self) -> None: ...


@asynccontextmanager
async def open_store(settings: BotSettings) -> AsyncIterator[Store]:
    """Connect and migrate. A store that cannot be used raises `SettingsError`."""
    store = connect(settings)
    try:
        # SQLite does not wait for another process that is turning on the write-ahead log.
        await first_contact(store, migrate, patience=10 if settings.database_url else 1)
        yield store
    finally:
        await store.close()


def connect(settings: BotSettings) -> Store:
    if settings.database_url:
        return _Postgres(settings.database_url.get_secret_value())
    return _Sqlite(settings.home / STORE_FILE)


async def first_contact(store: Store, work: Work[T], patience: float = 0) -> T:
    """Run a transaction whose failure is for the operator to mend."""
    try:
        return await store.transact(work, patience=patience)
    except (StoreUnavailable, exc.DBAPIError) as error:
        cause = getattr(error, "orig", error)
        raise SettingsError(f"cannot use {store.description}: {cause}") from None


class _Sqlite(Store):
    """One connection on one thread, so a transaction costs a single hop from the loop."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.description = f"the store {path} (PITWALL_HOME)"
        self._path = path
        self._inode: int | None = None
        self._damage = ""
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=StaticPool, hide_parameters=True
        )

    async def _run(self, work: Work[T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._transact, work))

    async def scrub(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._empty_journal))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._engine.dispose))
        self._thread.shutdown()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)
        self._inode = self._path.stat().st_ino
        connection = sqlite3.connect(self._path, timeout=2, isolation_level=None)
        # NORMAL survives a crash of the process, and spares each commit a wait for the disk.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        return connection

    def _transact(self, work: Work[T]) -> T:
        try:
            self._check_file()
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return work(connection)
        except exc.OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                raise
            raise StoreUnavailable(str(error.orig)) from None
        except exc.DatabaseError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                self._damage = f"{self._path} is damaged ({error.orig}). {_RESTORE}"
                raise StoreLost(self._damage) from None
            raise
        except OSError as error:
            raise StoreUnavailable(str(error)) from None

    def _check_file(self) -> None:
        """SQLite would go on writing to a file that has no name, and all of it be lost."""
        if self._damage:
            raise StoreLost(self._damage)
        if self._inode and not (self._path.exists() and self._path.stat().st_ino == self._inode):
            raise StoreLost(f"{self._path} was deleted or replaced. {_RESTORE}")

    def _empty_journal(self) -> None:
        with closing(self._engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


class _Postgres(Store):
    """A pool on an event loop of its own.

    On the bot's loop, each statement would wait behind every model turn, holding its locks.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self.description = "the PostgreSQL database of PITWALL_DATABASE_URL"
        # SQLAlchemy's URLs say `ssl` where PostgreSQL's own say `sslmode`.
        rest = url.partition("://")[2].replace("?ssl=", "?sslmode=").replace("&ssl=", "&sslmode=")
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=partial(self._connect, f"postgresql://{rest}"),
            pool_size=2 * _ROUTINE_TRANSACTIONS,
            max_overflow=0,
            hide_parameters=True,
        )
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="store", daemon=True)
        self._thread.start()

    async def _run(self, work: Work[T]) -> T:
        return await asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(self._transact(work), self._loop)
        )

    async def scrub(self) -> None:
        """Leave it to the server's vacuum."""

    async def close(self) -> None:
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._dispose(), self._loop))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _transact(self, work: Work[T]) -> T:
        try:
            async with self._engine.begin() as connection:
                return await connection.run_sync(work)
        except exc.DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None) or ""
            if error.connection_invalidated or state.startswith(_PASSING_SQLSTATES):
                raise StoreUnavailable(str(error.orig)) from None
            raise
        except (OSError, exc.TimeoutError, asyncpg.InternalClientError) as error:
            raise StoreUnavailable(str(error) or "it did not answer in time") from None

    async def _dispose(self) -> None:
        if rolling_back := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(rolling_back, timeout=3)
        await self._engine.dispose()

    @staticmethod
    async def _connect(url: str) -> Any:
        try:
            return await asyncpg.connect(
                url,
                timeout=5,
                command_timeout=30,
                # A replica that freezes in a transaction must not keep its locks.
                server_settings={"idle_in_transaction_session_timeout": "10s"},
            )
        except (ValueError, OverflowError):
            raise SettingsError(
                "PITWALL_DATABASE_URL cannot be read: write postgresql://USER:PASSWORD@HOST:PORT/"
                "NAME, with signs such as @, / and # in the password percent-encoded"
            ) from None
        except (asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise StoreUnavailable(str(error)) from None
