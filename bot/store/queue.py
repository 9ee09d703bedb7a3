"""The questions that are still to be answered, shared by all replicas.

A replica claims a question, saves its answer, sends it and then finishes it. Only the oldest
question of a thread can be claimed, which keeps a thread in order.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, func, select, update

from bot.chat import Incoming, Place
from bot.store import threads
from bot.store.schema import questions
from bot.store.sql import thread_key

Refusal = Literal["not_allowed", "too_long", "too_often", "busy"]
Lane = Literal["quick", "model", "suspect"]
"""A suspect was being answered in two crashes. It runs apart, so that a third names the cause."""

SUSPECT_CRASHES = 2


class Stage(IntEnum):
    """In the order in which they are served."""

    REFUSED = 0
    OPENING = 1
    """Its answer is on the wire, and will start a thread."""
    ANSWERED = 2
    NEW = 3
    NEEDS_MODEL = 4


@dataclass(frozen=True)
class Claim:
    id: int
    owner: str
    lane: Lane
    incoming: Incoming
    received: float
    refusal: Refusal | None
    crashes: int
    answer: str | None
    history: list[str]
    """The thread's turns as JSON."""
    may_follow_opening: bool
    """Its thread looks new, while an answer that starts a thread is being sent to its channel."""

    @property
    def mine(self) -> dict[str, Any]:
        """The values for `HELD`."""
        return {"claim": self.id, "holder": self.owner}


HELD = (questions.c.id == bindparam("claim")) & (questions.c.owner == bindparam("holder"))

_INCOMING = TypeAdapter(Incoming)
_LENGTH = select(func.count()).select_from(questions).where(questions.c.refusal.is_(None))
_CHANGE = update(questions).where(HELD)
_TAKE = update(questions).where(questions.c.id.in_(bindparam("claims", expanding=True)))
_FINISH = (
    delete(questions).where(questions.c.id == bindparam("claim")).returning(questions.c.remember)
)
_CHANNEL = (questions.c.platform, questions.c.workspace, questions.c.channel)
_OPENINGS = select(questions.c.id, *_CHANNEL).where(
    questions.c.stage == Stage.OPENING, questions.c.owner.is_not(None)
)
_OPENINGS_HERE = _OPENINGS.where(*(column == bindparam(column.name) for column in _CHANNEL))


def _ready(lane: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    earlier = questions.alias("earlier")
    return (
        select(questions)
        .where(
            lane,
            (questions.c.stage != Stage.NEW)
            | questions.c.speaker.not_in(bindparam("but", expanding=True)),
            questions.c.owner.is_(None),
            questions.c.id <= bindparam("last"),
            questions.c.platform.in_(bindparam("platforms", expanding=True)),
            func.coalesce(questions.c.progress_owner, bindparam("holder")) == bindparam("holder"),
            ~select(earlier.c.id)
            .where(earlier.c.thread == questions.c.thread, earlier.c.id < questions.c.id)
            .exists(),
        )
        .order_by(questions.c.stage, questions.c.turn, questions.c.id)
        .limit(bindparam("room"))
        .with_for_update(skip_locked=True)
    )


_SUSPECT = questions.c.crashes >= SUSPECT_CRASHES
_READY = {
    "quick": _ready(~_SUSPECT & (questions.c.stage < Stage.NEEDS_MODEL)),
    "model": _ready(~_SUSPECT & (questions.c.stage == Stage.NEEDS_MODEL)),
    "suspect": _ready(_SUSPECT),
}
_SPARED = _READY["model"].where(questions.c.turn == 0)


def claim(
    connection: Connection,
    owner: str,
    platforms: Collection[str],
    last: int | None,
    lane: Lane,
    room: int,
    spare: bool = False,
    but: Collection[str] = (),
) -> list[Claim]:
    """Take up to `room` questions from a lane, none of them later than `last`.

    The model's `spare` room is for workspaces that had nothing else in the queue. New questions
    of the speakers in `but` are left.
    """
    values = {"holder": owner, "platforms": [*platforms], "last": 2**62 if last is None else last}
    ready = _SPARED if spare else _READY[lane]
    rows = (
        connection.execute(ready, {**values, "room": room, "but": [*but]}).all() if room > 0 else []
    )
    if not rows:
        return []
    connection.execute(_TAKE, {"claims": [row.id for row in rows], "owner": owner})
    keys = {row.thread for row in rows if row.thread}
    # In this order, a thread that is opened between the two reads is not missed.
    opening_in = {row[1:] for row in connection.execute(_OPENINGS).all()} if keys else set()
    histories = threads.histories(connection, keys)
    return [
        Claim(
            id=row.id,
            owner=owner,
            lane=lane,
            incoming=_decode_incoming(row.incoming),
            received=row.received,
            refusal=row.refusal,
            crashes=row.crashes,
            answer=row.answer,
            history=histories.get(row.thread, []),
            may_follow_opening=histories.get(row.thread) == []
            and (row.platform, row.workspace, row.channel) in opening_in,
        )
        for row in rows
    ]


def pass_to_model(connection: Connection, claim: Claim) -> None:
    """Give a question back, to wait for room in the model's lane."""
    connection.execute(_CHANGE, {**claim.mine, "stage": Stage.NEEDS_MODEL, "owner": None})


def save_answer(connection: Connection, claim: Claim, answer: str) -> bool:
    """Keep an answer until it is sent. False if the question is no longer this replica's."""
    values = {"stage": Stage.ANSWERED, "answer": answer, "reserved_calls": 0, "crashes": 0}
    return connection.execute(_CHANGE, {**claim.mine, **values}).rowcount == 1


def mark_opening(connection: Connection, claim: Claim, on_the_wire: bool) -> None:
    stage = Stage.OPENING if on_the_wire else Stage.ANSWERED
    connection.execute(_CHANGE, {**claim.mine, "stage": stage})


def finish(
    connection: Connection, claim: Claim, place: Place | None, turn: str | None, now: float
) -> None:
    """Erase a question, and add its turn to the thread in which it was answered, if any."""
    remember = connection.scalar(_FINISH, {"claim": claim.id})
    if remember and place:
        if claim.incoming.opens_thread or place != claim.incoming.place:
            threads.touch(connection, [(place, claim.incoming.speaker)], now)
        elif not threads.exists(connection, place):
            return
        if turn:
            threads.add_turn(connection, thread_key(place), turn)


def release(connection: Connection, owner: str, but: Collection[int]) -> None:
    """Give back the questions that a replica holds and is not working on."""
    held = (questions.c.owner == owner) & questions.c.id.not_in(but)
    connection.execute(update(questions).where(held).values(owner=None))


def take_progress(connection: Connection, question: int, owner: str) -> bool:
    """Win the right to show a sign of progress, and with it the duty to send the answer."""
    free = (
        (questions.c.id == question)
        & (questions.c.stage >= Stage.NEW)
        & questions.c.progress_owner.is_(None)
        & (func.coalesce(questions.c.owner, owner) == owner)
    )
    taken = connection.execute(update(questions).where(free).values(progress_owner=owner))
    return taken.rowcount == 1


def opening(connection: Connection, place: Place) -> set[int]:
    """Return the questions whose answers are being sent to this channel to start a thread."""
    channel = {"platform": place.platform, "workspace": place.workspace, "channel": place.channel}
    return set(connection.scalars(_OPENINGS_HERE, channel).all())


def length(connection: Connection) -> int:
    return connection.scalar(_LENGTH) or 0


def newest(connection: Connection) -> int:
    return connection.scalar(select(func.max(questions.c.id))) or 0


def encode_incoming(incoming: Incoming) -> str:
    text = json.dumps(_INCOMING.dump_python(incoming, warnings=False), ensure_ascii=False)
    # Half of a surrogate pair, left where a client cut an emoji, is not valid UTF-8.
    text = text.encode(errors="replace").decode()
    # A row that cannot be read back would fail every claim that takes it.
    _decode_incoming(text)
    return text


def _decode_incoming(text: str) -> Incoming:
    # Pydantic's own parser would keep 16,000 ids in its cache of strings, and the pages under them.
    return _INCOMING.validate_python(json.loads(text))
