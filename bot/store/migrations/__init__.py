"""Bring a store up to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.sql import lock
from pitwall.settings import SettingsError

_FOLDER = Path(__file__).parent


def migrate(connection: Connection) -> None:
    """Upgrade in the caller's transaction. Of replicas that start together, one does the work."""
    lock(connection, "migrations")
    if not is_current(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")


def is_current(connection: Connection) -> bool:
    """Tell whether the store needs no migration, and refuse one from a newer version."""
    scripts = ScriptDirectory(_FOLDER)
    found = MigrationContext.configure(connection).get_current_revision()
    newest = scripts.get_current_head()
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise SettingsError(
            f"the store was written by a newer version of Pit Wall (schema {found}; this version "
            f"knows up to {newest}). Upgrade Pit Wall, or restore a backup of the store"
        )
    return found == newest
