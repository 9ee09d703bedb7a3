"""Threads: who took part, and the turns that make up each one's ADK session."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from bot.chat import Place
from bot.store.schema import questions, speakers, threads, turns
from bot.store.sql import thread_key, upsert
from pitwall.turns import HISTORY_TURNS, Turn

_EXISTS = select(threads.c.key).where(threads.c.key == bindparam("key"))
_HISTORY = (
    select(turns.c.thread, turns.c.turn)
    .where(turns.c.thread.in_(bindparam("keys", expanding=True)))
    .order_by(turns.c.id)
)
_IN_THREAD = turns.c.thread == bindparam("key")
_TRIM = delete(turns).where(
    _IN_THREAD,
    turns.c.id.not_in(
        select(turns.c.id).where(_IN_THREAD).order_by(turns.c.id.desc()).limit(HISTORY_TURNS)
    ),
)


def register(connection: Connection, place: Place, turn: Turn, now: datetime) -> None:
    """Make `place` one of the bot's threads, with a turn that follow-ups will see."""
    touch(connection, [(place, None)], now.timestamp())
    add_turn(connection, thread_key(place), turn.model_dump_json())


def touch(connection: Connection, visits: Sequence[tuple[Place, str | None]], now: float) -> None:
    """Create or renew threads, noting who spoke in each."""
    rows = {
        thread_key(place): {
            "platform": place.platform,
            "workspace": place.workspace,
            "channel": place.channel,
            "active": now,
        }
        for place, _ in visits
    }
    new = upsert(connection, threads)
    connection.execute(
        new.on_conflict_do_update(index_elements=["key"], set_={"active": new.excluded.active}),
        [{"key": key, **row} for key, row in rows.items()],
    )
    if spoke := [{"thread": thread_key(place), "speaker": who} for place, who in visits if who]:
        connection.execute(upsert(connection, speakers).on_conflict_do_nothing(), spoke)


def add_turn(connection: Connection, key: str, turn: str) -> None:
    """Append a turn, and drop those that no later question would see."""
    connection.execute(insert(turns), {"thread": key, "turn": turn})
    connection.execute(_TRIM, {"key": key})


def exists(connection: Connection, place: Place) -> bool:
    return connection.scalar(_EXISTS, {"key": thread_key(place)}) is not None


def histories(connection: Connection, keys: Collection[str]) -> dict[str, list[str]]:
    """Return each thread's turns as JSON, oldest first."""
    found: dict[str, list[str]] = {key: [] for key in keys}
    if keys:
        for key, turn in connection.execute(_HISTORY, {"keys": [*keys]}).all():
            found[key].append(turn)
    return found


def forget_speaker(connection: Connection, place: Place, speaker: str) -> int:
    """Erase the threads of this workspace in which someone took part, and count them."""
    connection.execute(
        update(questions)
        .where(questions.c.platform == place.platform, questions.c.workspace == place.workspace)
        .where(questions.c.speaker == speaker)
        .values(remember=False)
    )
    took_part = select(speakers.c.thread).where(
        speakers.c.thread == threads.c.key, speakers.c.speaker == speaker
    )
    return _erase(connection, _in_workspace(place) & took_part.exists())


def forget_place(connection: Connection, place: Place) -> int:
    """Erase a thread, or all the threads of a channel."""
    if place.thread:
        return _erase(connection, threads.c.key == thread_key(place))
    return _erase(connection, _in_workspace(place) & (threads.c.channel == place.channel))


def _in_workspace(place: Place) -> ColumnElement[bool]:
    return (threads.c.platform == place.platform) & (threads.c.workspace == place.workspace)


def _erase(connection: Connection, which: ColumnElement[bool]) -> int:
    # A question on its way is still answered, but must not bring the thread back.
    doomed = questions.c.thread.in_(select(threads.c.key).where(which))
    connection.execute(update(questions).where(doomed).values(remember=False))
    return connection.execute(delete(threads).where(which)).rowcount
