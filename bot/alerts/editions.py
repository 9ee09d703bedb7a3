"""Agree among replicas on what a start time or a classification is now.

Each replica has its own archive, and one may lag. So an earlier edition comes back only on the
word of a replica that saw the latest one give way to it, as when a penalty is lifted.
"""

import operator
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Connection, insert, select

from bot.alerts.schema import editions


def record(
    connection: Connection,
    subject: str,
    content: str,
    previous: str | None,
    now: datetime,
    same: Callable[[str, str], bool] = operator.eq,
) -> tuple[int | None, bool]:
    """Return the edition's number, or None if this replica lags, and whether it is new.

    `previous` is what this replica saw when it last looked. The caller holds the alerts' lock.
    """
    known = connection.execute(
        select(editions).where(editions.c.subject == subject).order_by(editions.c.number.desc())
    ).all()
    if known and same(known[0].content, content):
        return known[0].number, False
    saw_the_change = known and previous is not None and same(known[0].content, previous)
    if not saw_the_change and any(same(edition.content, content) for edition in known):
        return None, False
    number = known[0].number + 1 if known else 1
    connection.execute(
        insert(editions).values(
            subject=subject, number=number, content=content, seen=now.timestamp()
        )
    )
    return number, True


def subjects(connection: Connection) -> set[str]:
    return set(connection.scalars(select(editions.c.subject)))
