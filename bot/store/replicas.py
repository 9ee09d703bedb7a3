"""The processes that share the store. Deleting one's row frees all that it had claimed."""

from sqlalchemy import Connection, delete, select, update

from bot.store.schema import outbox, questions, replicas
from bot.store.sql import upsert


def join(connection: Connection, replica: str) -> None:
    new = upsert(connection, replicas).on_conflict_do_nothing()
    connection.execute(new, {"id": replica, "beat": 0})


def beat(connection: Connection, replica: str) -> dict[str, int]:
    """Show a sign of life, and return every replica's count of them."""
    connection.execute(
        update(replicas).where(replicas.c.id == replica).values(beat=replicas.c.beat + 1)
    )
    return {row.id: row.beat for row in connection.execute(select(replicas)).all()}


def bury(connection: Connection, replica: str, last_beat: int) -> bool:
    """Free a dead replica's questions, noting the crash on those that it was answering."""
    silent = select(replicas).where(replicas.c.id == replica, replicas.c.beat == last_beat)
    if connection.execute(silent.with_for_update()).first() is None:
        return False
    connection.execute(
        update(questions)
        .where(questions.c.owner == replica, questions.c.answer.is_(None))
        .values(crashes=questions.c.crashes + 1)
    )
    leave(connection, replica)
    return True


def leave(connection: Connection, replica: str) -> None:
    # These may have been on the wire, and an alert that has failed is looked for before it is sent.
    in_hand = outbox.c.owner == replica
    connection.execute(update(outbox).where(in_hand).values(failures=outbox.c.failures + 1))
    connection.execute(delete(replicas).where(replicas.c.id == replica))
