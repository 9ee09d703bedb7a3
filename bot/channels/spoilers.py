"""Hide what would give a recent result away, and keep it for those who ask to see it."""

import hashlib
import logging
from datetime import UTC, datetime, time, timedelta
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from bot.chat import Outgoing, Place
from bot.store import Store, channels
from bot.store.channels import MAX_SPOILER_HOURS
from bot.store.schema import channels as channel_rows
from bot.store.schema import hidden_replies
from bot.store.sql import upsert
from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording
from pitwall.core import Core
from pitwall.errors import PitWallError
from pitwall.f1.model import Race, RaceKey

log = logging.getLogger(__name__)

HIDDEN_LIFE = timedelta(days=14)
_LONGEST_WINDOW = timedelta(hours=MAX_SPOILER_HOURS)
_WITH_A_RESULT = ("sprint", "qualifying", "race")
_REPLY = TypeAdapter(Reply)


class Spoilers:
    def __init__(self, core: Core, store: Store) -> None:
        self._core = core
        self._store = store

    async def wrap(self, place: Place, reply: Reply) -> Outgoing:
        if reply.rests_on is None:
            return Outgoing(reply)
        now = self._core.clock.now()
        race, age = await self._latest_session(reply.rests_on, now)
        if age >= _LONGEST_WINDOW:
            return Outgoing(reply)
        hide = partial(_hide, place=place, reply=reply, age=age, now=now)
        if (key := await self._store.transact(hide)) is None:
            return Outgoing(reply)
        # Not a card's title: whom a model chose to look up can give the winner away.
        say = wording(reply.language)
        return Outgoing(reply, key, say("alerts.spoilers", race=race) if race else "")

    async def reveal(self, place: Place, key: str) -> Reply | None:
        if not (key.isascii() and key.isalnum()):
            return None
        find = (
            select(hidden_replies.c.reply)
            .join_from(hidden_replies, channel_rows)
            .where(hidden_replies.c.key == key)
            .where(hidden_replies.c.expires > self._core.clock.now().timestamp())
            .where(channel_rows.c.platform == place.platform)
            .where(channel_rows.c.workspace == place.workspace)
        )
        saved = await self._store.transact(lambda connection: connection.scalar(find))
        return _REPLY.validate_json(saved) if saved else None

    async def _latest_session(
        self, rests_on: RaceKey, now: datetime
    ) -> tuple[Race | None, timedelta]:
        """Return how long ago the last session that a reply may reflect was due to end.

        That is negative while it runs. Where the calendar cannot say, it is no time at all.
        """
        listener = self._core.lookup.sessions.listener
        # A start can be brought forward, and the calendar not say so.
        live = listener.race if listener else None
        if live and live.race.key == rests_on and live.has_begun:
            return live.race, now - (live.flag or now)
        if rests_on[0] < (now - _LONGEST_WINDOW).year:
            return None, timedelta.max
        try:
            calendar = await self._core.data.calendar(rests_on[0])
        except PitWallError as error:
            log.warning("No calendar to tell a spoiler by: %s", error)
            calendar = ()
        if not any(race.key == rests_on for race in calendar):
            return None, timedelta()
        for race in reversed(calendar):
            for session in reversed(race.sessions) if race.key <= rests_on else ():
                start = session.start or datetime.combine(session.day, time(), UTC)
                if session.kind in _WITH_A_RESULT and start <= now:
                    return race, now - session.end
        return None, timedelta.max


def _hide(
    connection: Connection, place: Place, reply: Reply, age: timedelta, now: datetime
) -> str | None:
    """Keep a reply that falls in its channel's window, and return the key to it."""
    hours = channels.load(connection, place).spoilers
    if not hours or age >= timedelta(hours=hours):
        return None
    channel, saved = channels.key(place), _REPLY.dump_json(reply).decode()
    key = hashlib.sha256(f"{channel} {saved}".encode()).hexdigest()[:32]
    expires = (now + HIDDEN_LIFE).timestamp()
    connection.execute(
        upsert(connection, hidden_replies)
        .values(key=key, channel=channel, reply=saved, expires=expires)
        .on_conflict_do_update(index_elements=["key"], set_={"expires": expires})
    )
    return key
