"""The few things that SQLite and PostgreSQL spell differently, and the keys of rows."""

from urllib.parse import quote
from zlib import crc32

from sqlalchemy import BigInteger, Connection, Table, func, literal, select
from sqlalchemy.dialects import postgresql, sqlite

from bot.chat import Place


def lock(connection: Connection, name: str) -> None:
    """Keep other replicas out of `name` until the transaction ends.

    SQLite needs nothing: there, every transaction has the whole file to itself.
    """
    if connection.dialect.name == "postgresql":
        number = literal(crc32(f"pitwall {name}".encode()), BigInteger)
        connection.execute(select(func.pg_advisory_xact_lock(number)))


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """Return an insert that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
    if connection.dialect.name == "postgresql":
        return postgresql.insert(table)
    return sqlite.insert(table)


def workspace_key(place: Place, *names: str) -> str:
    """Name something within a workspace, so that no id can reach into another's."""
    return "/".join(quote(part, safe="") for part in (place.platform, place.workspace, *names))


def thread_key(place: Place) -> str:
    return workspace_key(place, place.channel, place.thread)
