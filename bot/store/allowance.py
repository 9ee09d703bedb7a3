"""Each source's allowance of requests, shared by all replicas."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select

from bot.store.database import Store, StoreUnavailable
from bot.store.schema import jolpica_requests, openf1_requests
from bot.store.sql import lock
from pitwall.jolpica.allowance import Allowance
from pitwall.openf1 import limits


@dataclass(frozen=True)
class Counting:
    name: str
    table: Table
    seconds: float
    spacing: float = 0


JOLPICA = Counting("jolpica", jolpica_requests, 3600)
OPENF1 = Counting("openf1", openf1_requests, limits.MINUTE_SECONDS, limits.SPACING_SECONDS)


class SharedAllowance:
    """Count in the store, and also in `local`, which this machine's other commands use."""

    def __init__(self, store: Store, local: Allowance, counting: Counting = JOLPICA) -> None:
        self._counting = counting
        self._store = store
        self._local = local

    async def take(self, now: datetime, limit: int) -> bool:
        try:
            take = partial(_take, now=now, limit=limit, counting=self._counting)
            taken = await self._store.transact(take, patience=1)
        except StoreUnavailable:
            taken = True
        return taken and await self._local.take(now, limit)


def used(connection: Connection, now: datetime) -> int:
    return _count(connection, JOLPICA.table, now, JOLPICA.seconds)


def _take(connection: Connection, now: datetime, limit: int, counting: Counting) -> bool:
    table = counting.table
    lock(connection, counting.name)
    connection.execute(delete(table).where(~_within(table, now, counting.seconds)))
    is_too_soon = counting.spacing and _count(connection, table, now, counting.spacing)
    if is_too_soon or _count(connection, table, now, counting.seconds) >= limit:
        return False
    connection.execute(insert(table), {"at": now.timestamp()})
    return True


def _count(connection: Connection, table: Table, now: datetime, seconds: float) -> int:
    return connection.scalar(select(func.count()).where(_within(table, now, seconds))) or 0


def _within(table: Table, now: datetime, seconds: float) -> ColumnElement[bool]:
    return func.abs(table.c.at - now.timestamp()) < seconds
