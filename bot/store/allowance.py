"""Jolpica's hourly allowance, shared by all replicas."""

from datetime import datetime
from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from bot.store.database import Store, StoreUnavailable
from bot.store.schema import jolpica_requests
from bot.store.sql import lock
from pitwall.jolpica.allowance import Allowance

_HOUR = 3600


class SharedAllowance:
    """Count in the store, and also in `local`, which this machine's other commands use."""

    def __init__(self, store: Store, local: Allowance) -> None:
        self._store = store
        self._local = local

    async def take(self, now: datetime, limit: int) -> bool:
        try:
            taken = await self._store.transact(partial(_take, now=now, limit=limit), patience=1)
        except StoreUnavailable:
            taken = True
        return taken and await self._local.take(now, limit)


def used(connection: Connection, now: datetime) -> int:
    return connection.scalar(select(func.count()).where(_within_an_hour(now))) or 0


def _take(connection: Connection, now: datetime, limit: int) -> bool:
    lock(connection, "jolpica")
    connection.execute(delete(jolpica_requests).where(~_within_an_hour(now)))
    if used(connection, now) >= limit:
        return False
    connection.execute(insert(jolpica_requests), {"at": now.timestamp()})
    return True


def _within_an_hour(now: datetime) -> ColumnElement[bool]:
    return func.abs(jolpica_requests.c.at - now.timestamp()) < _HOUR
