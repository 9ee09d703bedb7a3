"""The threads that a race is being told into."""

import json
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
    update,
)

from bot.chat import Place
from bot.store import threads
from bot.store.channels import LOCK, Channel, from_row, key, load, save
from bot.store.schema import broadcasts, channels
from bot.store.sql import lock
from pitwall.archive.track.viewpoint import Viewpoint
from pitwall.f1.model import RaceKey
from pitwall.f1.track.rows import TrackSession
from pitwall.turns import Turn

LIFE = timedelta(hours=12)

_IS_A_REPLAY = broadcasts.c.behind.is_not(None)
_RUNNING = broadcasts.c.ended.is_(False)
_OWN = [column for column in broadcasts.c if column.name != "channel"]
_ROWS = select(*_OWN, channels).join_from(broadcasts, channels).where(_RUNNING)
_ONE = _ROWS.where(broadcasts.c.id == bindparam("id"), broadcasts.c.owner == bindparam("owner"))
_REPLAYS = select(broadcasts).where(
    broadcasts.c.channel == bindparam("key"), _IS_A_REPLAY, _RUNNING
)


@dataclass(frozen=True)
class Broadcast:
    id: int
    channel: Channel
    race: RaceKey
    session: TrackSession
    replay_behind: float | None
    since: float
    thread: str | None
    board: str | None
    told: tuple[str, ...]
    opened: float = 0
    """When the row was added."""

    @property
    def behind(self) -> float:
        return self.channel.delay if self.replay_behind is None else self.replay_behind

    @property
    def place(self) -> Place:
        return replace(self.channel.place, thread=self.thread or "")


@dataclass(frozen=True)
class Claimed:
    ids: set[int]
    """All that are ours."""
    new: list[Broadcast]
    senders: int
    """How many replicas have any on this platform."""


def open_live(
    connection: Connection, platform: str, race: RaceKey, session: TrackSession, now: datetime
) -> None:
    """Add a row for each channel that follows races live and has none for this one."""
    lock(connection, LOCK)
    subject = _live_subject(race, session)
    values = _values(subject, race, session, 0, now)
    had = select(broadcasts.c.id).where(
        broadcasts.c.channel == channels.c.key, broadcasts.c.subject == subject
    )
    rows = select(channels.c.key, *map(literal, values.values()))
    rows = rows.where(channels.c.live, channels.c.platform == platform, ~had.exists())
    connection.execute(insert(broadcasts).from_select(["channel", *values], rows))


def open_replay(
    connection: Connection,
    place: Place,
    starter: str,
    language: str | None,
    view: tuple[RaceKey, TrackSession, datetime],
    most: int,
    now: datetime,
) -> bool:
    """Start a replay at that instant of that race, unless the workspace has `most` running."""
    lock(connection, LOCK)
    here = (channels.c.platform == place.platform) & (channels.c.workspace == place.workspace)
    running = select(func.count()).select_from(broadcasts.join(channels))
    is_current = broadcasts.c.expires > now.timestamp()
    if (connection.scalar(running.where(here, _IS_A_REPLAY, _RUNNING, is_current)) or 0) >= most:
        return False
    channel = load(connection, place)
    save(connection, replace(channel, locale=channel.locale or language))
    race, session, since = view
    values = _values(f"replay {secrets.token_hex(8)}", race, session, since.timestamp(), now)
    values |= {"channel": key(place), "starter": starter, "behind": (now - since).total_seconds()}
    connection.execute(insert(broadcasts), values)
    return True


def stop_replays(connection: Connection, place: Place, starter: str | None) -> tuple[int, int]:
    """Stop this thread's, or else the channel's, that `starter` began, or anyone if None.

    Return how many were stopped, and how many of other people's were not.
    """
    rows = connection.execute(_REPLAYS, {"key": key(place)}).all()
    meant = [row for row in rows if place.thread and row.thread == place.thread] or rows
    own = [row.id for row in meant if starter in (None, row.starter)]
    connection.execute(delete(broadcasts).where(broadcasts.c.id.in_(own)))
    return len(own), len(meant) - len(own)


def stop_live(connection: Connection, place: Place) -> None:
    connection.execute(delete(broadcasts).where(broadcasts.c.channel == key(place), ~_IS_A_REPLAY))


def replays(connection: Connection, place: Place) -> dict[str, Viewpoint]:
    """Return where each of a channel's replays stands, by its thread."""
    rows = connection.execute(_REPLAYS, {"key": key(place)})
    return {
        row.thread: Viewpoint(row.behind, ((row.season, row.round), row.session))
        for row in rows
        if row.thread is not None
    }


def claim(
    connection: Connection,
    owner: str,
    platform: str,
    live: tuple[RaceKey, TrackSession] | None,
    held: Collection[int],
    now: datetime,
) -> Claimed:
    """Take the replays that nobody has, and the live threads of the race that we follow."""
    on_platform = broadcasts.c.channel.in_(
        select(channels.c.key).where(channels.c.platform == platform)
    )
    can_tell: ColumnElement[bool] = _IS_A_REPLAY
    if live:
        can_tell |= broadcasts.c.subject == _live_subject(*live)
    wanted = on_platform & can_tell & _RUNNING & (broadcasts.c.expires > now.timestamp())
    owners = connection.scalars(select(broadcasts.c.owner).where(wanted).distinct()).all()
    if None in owners:
        lock(connection, LOCK)
        connection.execute(
            update(broadcasts).where(wanted, broadcasts.c.owner.is_(None)).values(owner=owner)
        )
    elif owner not in owners:
        return Claimed(set(), [], 1)
    ours = wanted & (broadcasts.c.owner == owner)
    ids = {*connection.scalars(select(broadcasts.c.id).where(ours))}
    rows = connection.execute(_ROWS.where(ours)).all() if ids.difference(held) else []
    new = [_from_row(row) for row in rows if row.id not in held]
    return Claimed(ids, new, len({*owners, owner} - {None}))


def reload(connection: Connection, id: int, owner: str) -> Broadcast | None:
    """Return a row with its channel's settings of this moment, if it is still ours to post to."""
    row = connection.execute(_ONE, {"id": id, "owner": owner}).first()
    return _from_row(row) if row else None


def record(connection: Connection, row: Broadcast) -> bool:
    values = {"thread": row.thread, "board": row.board, "told": json.dumps(row.told)}
    changed = connection.execute(update(broadcasts).where(broadcasts.c.id == row.id), values)
    return bool(changed.rowcount)


def record_opening(connection: Connection, row: Broadcast, turn: Turn, now: datetime) -> None:
    # A workspace that was erased during the send must not get a thread back.
    if record(connection, row):
        threads.register(connection, row.place, turn, now)


def end(connection: Connection, id: int) -> None:
    ended = update(broadcasts).where(broadcasts.c.id == id)
    connection.execute(ended.values(ended=True, owner=None, starter=None))


def expire(connection: Connection, now: datetime) -> None:
    connection.execute(delete(broadcasts).where(broadcasts.c.expires < now.timestamp()))


def _live_subject(race: RaceKey, session: TrackSession) -> str:
    return f"live {race[0]} {race[1]} {session}"


def _values(
    subject: str, race: RaceKey, session: TrackSession, since: float, now: datetime
) -> dict[str, Any]:
    where = {"subject": subject, "season": race[0], "round": race[1], "session": session}
    return where | {"since": float(since), "expires": (now + LIFE).timestamp()}


def _from_row(row: Any) -> Broadcast:
    return Broadcast(
        row.id,
        from_row(row),
        (row.season, row.round),
        row.session,
        row.behind,
        row.since,
        row.thread,
        row.board,
        (*json.loads(row.told),),
        row.expires - LIFE.total_seconds(),
    )
