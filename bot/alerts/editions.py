"""Agree among replicas on what a start time or a classification is now.

Each replica has its own archive, and one may lag. So an earlier edition comes back only on the
word of a replica that saw the latest one give way to it, as when a penalty is lifted, or once no
replica has seen the latest one for a while.
"""

import operator
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from bot.store.schema import editions

_RENEW_SECONDS = 60
_ABANDONED_SECONDS = 300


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
    if known:
        latest = known[0]
        unseen = abs(now.timestamp() - latest.seen)
        if same(latest.content, content):
            if unseen > _RENEW_SECONDS:
                row = (editions.c.subject == subject) & (editions.c.number == latest.number)
                connection.execute(update(editions).where(row).values(seen=now.timestamp()))
            return latest.number, False
        saw_the_change = previous is not None and same(latest.content, previous)
        is_earlier = any(same(edition.content, content) for edition in known)
        if is_earlier and not saw_the_change and unseen < _ABANDONED_SECONDS:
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
