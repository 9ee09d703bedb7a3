"""The outbox: a row for each channel and event, marked once the platform has taken it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    distinct,
    func,
    insert,
    literal,
    select,
    update,
)

from bot.chat import Place
from bot.store import threads
from bot.store.channels import LOCK, Channel, cancel_alerts, from_row, key
from bot.store.schema import channels, editions, hidden_replies, outbox
from bot.store.sql import lock
from pitwall.cards.reply import Reply
from pitwall.turns import Turn

KEPT = timedelta(days=30)
"""How long a row outlives its use: longer than any event is watched."""
SHUT_OUT = timedelta(days=180)
"""A channel that has refused every alert for this long, which outlasts a winter, is gone."""
cancel = cancel_alerts
"""Its released name."""


@dataclass(frozen=True)
class Told:
    """What a channel has already heard about a subject."""

    content: str
    at: float
    thread: str
    complete: bool


@dataclass(frozen=True)
class Claim:
    id: int
    event: str
    expires: float
    failures: int
    channel: Channel
    told: Told | None
    senders: int
    """How many replicas are sending on this platform now."""


@dataclass(frozen=True)
class Message:
    reply: Reply
    heading: str = ""
    ping: str | None = None
    thread: str = ""
    opens_thread: bool = False
    turns: Sequence[Turn] = ()
    """What questions in its thread will follow on from."""
    edition: int | None = None
    complete: bool = False
    """It holds the championship, or never will."""


@dataclass(frozen=True)
class Alert:
    """An event that this replica's data bears out, and that it may therefore send."""

    write: Callable[[Claim], Awaitable[Message | None]]
    """Returns None if there is no longer anything to tell that channel."""
    edition: int = 0
    charted: bool = False


_other = outbox.alias("other")
_NEXT = (
    select(*outbox.c["id", "event", "subject", "expires", "failures", "urgent"], channels)
    .join_from(outbox, channels)
    .where(outbox.c.event == bindparam("event"), outbox.c.due.is_not(None))
    .where(outbox.c.due <= bindparam("now"), outbox.c.expires > bindparam("now"))
    .where(outbox.c.id.not_in(bindparam("but", expanding=True)))
    .where(channels.c.platform == bindparam("platform"))
    # One at a time for each channel, so that each is written knowing what the last one said.
    .where(outbox.c.channel.not_in(select(_other.c.channel).where(_other.c.owner.is_not(None))))
    .order_by(outbox.c.id)
    .limit(1)
)
_TOLD = (
    select(*outbox.c["sent", "thread", "complete"], editions.c.content)
    .outerjoin(
        editions, (editions.c.subject == outbox.c.subject) & (editions.c.number == outbox.c.edition)
    )
    .where(outbox.c.channel == bindparam("key"), outbox.c.subject == bindparam("subject"))
    .where(outbox.c.sent.is_not(None))
    .order_by(outbox.c.id.desc())
)
_SENDERS = (
    select(func.count(distinct(outbox.c.owner)))
    .join_from(outbox, channels)
    .where(outbox.c.owner.is_not(None), channels.c.platform == bindparam("platform"))
)


def queue(
    connection: Connection,
    subject: str,
    event: str,
    whom: ColumnElement[bool],
    expires: datetime,
    *,
    urgent: bool = False,
) -> int:
    """Add an event for the channels that have not had it, and count them. Needs the lock."""
    had = select(_other.c.id).where(_other.c.channel == channels.c.key, _other.c.event == event)
    values = {
        "event": event,
        "subject": subject,
        "urgent": urgent,
        "due": 0.0,
        "expires": expires.timestamp(),
    }
    rows = select(channels.c.key, *map(literal, values.values())).where(whom, ~had.exists())
    return connection.execute(insert(outbox).from_select(["channel", *values], rows)).rowcount


def told_before(subject: str, edition: int) -> ColumnElement[bool]:
    """Pick the channels whose last word on a subject was an earlier edition."""
    return _told(subject) & ~_told(subject, _other.c.edition >= edition)


def told_in_part(subject: str) -> ColumnElement[bool]:
    return _told(subject) & ~_told(subject, _other.c.complete.is_(True))


def any_channel(connection: Connection, whom: ColumnElement[bool]) -> bool:
    return connection.scalar(select(channels.c.key).where(whom).limit(1)) is not None


def claim(
    connection: Connection,
    owner: str,
    platform: str,
    events: Collection[str],
    but: Collection[int],
    now: datetime,
) -> Claim | None:
    """Take the most pressing row among these events. It is ours until our lease ends."""
    lock(connection, LOCK)
    wanted = {"now": now.timestamp(), "but": [*but], "platform": platform}
    # Each event's first is at the front of an index. One query for them all would sort every row.
    firsts = [
        row for event in events for row in connection.execute(_NEXT, wanted | {"event": event})
    ]
    if not firsts:
        return None
    row = min(firsts, key=lambda row: (not row.urgent, row.id))
    connection.execute(update(outbox).where(outbox.c.id == row.id).values(owner=owner))
    sent = connection.execute(_TOLD, {"key": row.key, "subject": row.subject}).all()
    last = next((one for one in sent if one.content), None)
    told = last and Told(last.content, last.sent, last.thread, any(one.complete for one in sent))
    senders = connection.scalar(_SENDERS, {"platform": platform}) or 1
    return Claim(row.id, row.event, row.expires, row.failures, from_row(row), told or None, senders)


def release(connection: Connection, owner: str, platform: str, but: Collection[int]) -> None:
    """Free a row whose claim was committed as the connection broke, and so never heard of."""
    ours = outbox.c.channel.in_(select(channels.c.key).where(channels.c.platform == platform))
    lost = (outbox.c.owner == owner) & outbox.c.id.not_in(but) & ours
    connection.execute(update(outbox).where(lost).values(owner=None))


def mark_sent(
    connection: Connection, claim: Claim, message: Message, where: Place, now: datetime
) -> None:
    lock(connection, LOCK)
    told = {"edition": message.edition, "complete": message.complete, "thread": where.thread}
    marked = connection.execute(
        update(outbox)
        .where(outbox.c.id == claim.id)
        .values(due=None, owner=None, sent=now.timestamp(), **told)
    )
    # A workspace that was erased during the send must not get a thread back.
    if marked.rowcount:
        connection.execute(
            update(channels).where(channels.c.key == key(where)).values(refused=None)
        )
        for turn in message.turns:
            threads.register(connection, where, turn, now)


def put_back(
    connection: Connection, claim: Claim, owner: str, due: datetime | None, failures: int = 0
) -> None:
    """Give up a claim. With no `due`, the row is never sent."""
    connection.execute(
        update(outbox)
        .where(outbox.c.id == claim.id, outbox.c.owner == owner)
        .values(owner=None, due=due and due.timestamp(), failures=outbox.c.failures + failures)
    )


def note_refusal(connection: Connection, place: Place, now: datetime) -> None:
    first = (channels.c.key == key(place)) & channels.c.refused.is_(None)
    connection.execute(update(channels).where(first).values(refused=now.timestamp()))


def expire(connection: Connection, now: datetime) -> None:
    lock(connection, LOCK)
    instant, old = now.timestamp(), (now - KEPT).timestamp()
    connection.execute(delete(hidden_replies).where(hidden_replies.c.expires < instant))
    connection.execute(delete(outbox).where(outbox.c.expires < old))
    unsent = outbox.c.due.is_not(None) & (outbox.c.expires < instant)
    connection.execute(update(outbox).where(unsent).values(due=None))
    unused = editions.c.subject.not_in(select(outbox.c.subject))
    connection.execute(delete(editions).where(editions.c.seen < old, unused))
    connection.execute(delete(channels).where(channels.c.refused < (now - SHUT_OUT).timestamp()))


def _told(subject: str, *how: ColumnElement[bool]) -> ColumnElement[bool]:
    sent = select(_other.c.channel).where(_other.c.subject == subject, _other.c.sent.is_not(None))
    return channels.c.key.in_(sent.where(*how))
