"""A channel's subscription and settings. Its threads share them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update

from bot.chat import Place
from bot.store.schema import channels, outbox
from bot.store.sql import lock, upsert, workspace_key

LOCK = "alerts"
"""Held to change channels, and to queue or claim their alerts."""
SESSIONS = ("practice", "sprint_qualifying", "sprint", "qualifying", "race")
"""What a channel can follow, in a weekend's order."""
DEFAULT_MINUTES = 30
MAX_MINUTES = 24 * 60
MAX_SPOILER_HOURS = 7 * 24

_LOAD = select(channels).where(channels.c.key == bindparam("key"))
_WANTING_MENTIONS = select(channels.c.key).where(
    channels.c.key.in_(bindparam("keys", expanding=True)), channels.c.replies == "mentions"
)
_ANY_SUBSCRIBED = select(channels.c.key).where(channels.c.subscribed.is_not(None)).limit(1)


@dataclass(frozen=True)
class Channel:
    place: Place
    sessions: tuple[str, ...] = ()
    minutes: int = DEFAULT_MINUTES
    debrief: bool = False
    ping: str | None = None
    spoilers: int = 0
    """Hours."""
    language: str | None = None
    timezone: str | None = None
    locale: str | None = None
    """The server's or the subscriber's, for alerts where no language was chosen."""
    subscribed: float | None = None
    replies: Literal["threads", "mentions"] = "threads"
    """With `mentions`, a message that is not addressed is dropped unread."""
    live: bool = False
    delay: int = 0
    """Seconds for which a live race is held back."""

    @property
    def follows_anything(self) -> bool:
        return bool(self.sessions or self.debrief or self.live)

    @property
    def speaks(self) -> str | None:
        return self.language or self.locale


_PLAIN = [field.name for field in fields(Channel) if field.name not in ("place", "sessions")]


def key(place: Place) -> str:
    return workspace_key(place, place.channel)


def load(connection: Connection, place: Place) -> Channel:
    """Return the defaults for a channel that has no row."""
    row = connection.execute(_LOAD, {"key": key(place)}).first()
    return from_row(row) if row else Channel(Place(place.platform, place.workspace, place.channel))


def from_row(row: Any) -> Channel:
    return Channel(
        Place(row.platform, row.workspace, row.channel),
        tuple(filter(None, row.sessions.split(","))),
        **{name: getattr(row, name) for name in _PLAIN},
    )


def save(connection: Connection, channel: Channel) -> None:
    place = channel.place
    values = {name: getattr(channel, name) for name in _PLAIN}
    values |= {"sessions": f",{','.join(channel.sessions)},", "refused": None}
    where = {"platform": place.platform, "workspace": place.workspace, "channel": place.channel}
    connection.execute(
        upsert(connection, channels)
        .values(key=key(place), **where, **values)
        .on_conflict_do_update(index_elements=["key"], set_=values)
    )


def any_subscribed(connection: Connection) -> bool:
    return connection.scalar(_ANY_SUBSCRIBED) is not None


def wanting_mentions(connection: Connection, places: Sequence[Place]) -> set[str]:
    """Return the keys of those of these channels that answer only when addressed."""
    keys = [*{*map(key, places)}]
    return set(connection.scalars(_WANTING_MENTIONS, {"keys": keys}).all()) if keys else set()


def following(session: str) -> ColumnElement[bool]:
    return channels.c.sessions.contains(f",{session},", autoescape=True)


def cancel_alerts(connection: Connection, place: Place) -> None:
    """Drop what a channel is still to be sent."""
    waiting = outbox.c.due.is_not(None) & outbox.c.owner.is_(None)
    connection.execute(delete(outbox).where(outbox.c.channel == key(place), waiting))


def erase(connection: Connection, place: Place) -> None:
    """Erase a channel. For a thread, send what would have gone there to its channel."""
    lock(connection, LOCK)
    if place.thread:
        there = (outbox.c.channel == key(place)) & (outbox.c.thread == place.thread)
        connection.execute(update(outbox).where(there).values(thread=""))
    else:
        connection.execute(delete(channels).where(channels.c.key == key(place)))


def erase_workspace(connection: Connection, platform: str, workspace: str) -> None:
    lock(connection, LOCK)
    connection.execute(
        delete(channels).where(channels.c.platform == platform, channels.c.workspace == workspace)
    )
