"""The bot's own tables. This is users' data: migrated, never rebuilt.

`Store.transact` runs a function of a connection in one transaction, and the modules here are
made of such functions.
"""

from bot.store.database import Store, StoreUnavailable, open_store
from bot.store.doctor import diagnose

__all__ = ["Store", "StoreUnavailable", "diagnose", "open_store"]
