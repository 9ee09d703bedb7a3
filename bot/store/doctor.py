"""Check the store for `pitwall doctor`, changing nothing in it."""

import os
from pathlib import Path

from sqlalchemy import Connection, text

from bot.chat import Finding
from bot.settings import BotSettings
from bot.store import queue
from bot.store.database import STORE_FILE, connect, first_contact
from bot.store.migrations import is_current
from pitwall.settings import SettingsError

_SUBJECT = "Database"


async def diagnose(settings: BotSettings) -> list[Finding]:
    path = settings.home / STORE_FILE
    if not settings.database_url and not os.path.exists(path):  # noqa: ASYNC240, PTH110
        return [_missing_file(path)]
    store = connect(settings)
    try:
        return [await first_contact(store, lambda db: _examine(db, store.description))]
    except SettingsError as error:
        return [Finding(_SUBJECT, "problem", str(error))]
    finally:
        await store.close()


def _missing_file(path: Path) -> Finding:
    folder = next(parent for parent in path.parents if os.access(parent, os.F_OK))
    if folder.is_dir() and os.access(folder, os.W_OK):
        return Finding(_SUBJECT, "ok", f"`pitwall run` will create the store {path}")
    mend = "set PITWALL_HOME to a folder that this user can write to"
    return Finding(_SUBJECT, "problem", f"cannot create the store {path}: {mend}")


def _examine(connection: Connection, description: str) -> Finding:
    if is_current(connection):
        waiting = queue.length(connection)
        return Finding(_SUBJECT, "ok", f"{description} is up to date; questions waiting: {waiting}")
    may_create = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
    if connection.dialect.name == "postgresql" and not connection.scalar(may_create):
        mend = "make this user the database's owner, or GRANT CREATE ON SCHEMA public to it"
        return Finding(_SUBJECT, "problem", f"cannot create tables in {description}: {mend}")
    return Finding(_SUBJECT, "ok", f"{description} works; `pitwall run` will migrate it")
