"""Erase what has been kept for long enough, or belongs to a workspace that has left."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, select

from bot.store.schema import model_calls, questions, receipts, threads
from bot.store.sql import lock

RECEIPT_LIFE = timedelta(hours=25)
"""Slack may redeliver an event for a day."""
_BATCH = 500


def expire(connection: Connection, now: datetime, thread_life: timedelta) -> bool:
    """Erase a batch, small enough to delay no question, and tell whether there may be more."""
    lock(connection, "expiry")
    erased = []
    for table, age, life in (
        (threads, threads.c.active, thread_life),
        (receipts, receipts.c.received, RECEIPT_LIFE),
    ):
        old = age < (now - life).timestamp()
        batch = table.c.key.in_(select(table.c.key).where(old).limit(_BATCH))
        erased.append(connection.execute(delete(table).where(old, batch)).rowcount)
    yesterday = (now - timedelta(days=1)).date().isoformat()
    connection.execute(delete(model_calls).where(model_calls.c.day < yesterday))
    abandoned = questions.c.received < (now - thread_life - RECEIPT_LIFE).timestamp()
    connection.execute(delete(questions).where(abandoned))
    return _BATCH in erased


def erase_workspace(connection: Connection, platform: str, workspace: str) -> None:
    for table in (questions, threads, receipts, model_calls):
        connection.execute(
            delete(table).where(table.c.platform == platform, table.c.workspace == workspace)
        )
