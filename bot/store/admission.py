"""Put questions in the queue: once each, and marked for refusal when past a limit.

A message that is not addressed has a receipt of its own kind, and takes the usual one only with an
answer. So an edit that adds a mention is admitted unless the message has been answered.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from bot.chat import Incoming, Verdict
from bot.settings import BotSettings
from bot.store import channels, threads
from bot.store.queue import Refusal, Stage, encode_incoming
from bot.store.schema import questions, receipts
from bot.store.shares import Shares
from bot.store.sql import lock, thread_key, upsert, workspace_key

_LOCK = "admission"
_MINUTE = 60
_MOST_COMMANDS = 60
_TALLIES = _QUESTIONS, _COMMANDS, _REFUSALS, _WARNINGS = "", " commands", " refusals", " warnings"
"""What is counted for each speaker, as endings of a receipt's `asker`."""
_KEPT_OF_REFUSED = 200
"""Characters: enough to tell the language."""

_SEEN = select(receipts.c.key).where(receipts.c.key.in_(bindparam("keys", expanding=True)))
_ASKED = (
    select(receipts.c.asker, func.count())
    .where(receipts.c.asker.in_(bindparam("askers", expanding=True)))
    .where(receipts.c.received > bindparam("since"), receipts.c.received < bindparam("until"))
    .group_by(receipts.c.asker)
)
_ENQUEUE = insert(questions).returning(questions.c.id, questions.c.incoming)


@dataclass(frozen=True)
class Ticket:
    id: int
    refusal: Refusal | None
    ahead: int
    """How many questions were in the queue before it."""


def admit(
    connection: Connection, arrivals: Sequence[Incoming], settings: BotSettings, now: float
) -> list[Ticket | None]:
    """Like `weigh`, with no word on those that get no ticket."""
    outcomes = weigh(connection, arrivals, settings, now)
    return [one if isinstance(one, Ticket) else None for one in outcomes]


def weigh(
    connection: Connection, arrivals: Sequence[Incoming], settings: BotSettings, now: float
) -> list[Ticket | Verdict]:
    """Store questions in the order given.

    One that was seen before gets no ticket. Nor does one that is not addressed, if it is past a
    limit or its channel wants mentions, or one whose speaker has just been told to slow down.
    """
    # The lock makes the limits exact, and makes ids appear in the order in which they are given.
    lock(connection, _LOCK)
    keys = [*map(_receipt_key, arrivals)]
    askers = [workspace_key(incoming.place, incoming.speaker) for incoming in arrivals]
    seen = set(connection.scalars(_SEEN, {"keys": [*{*keys, *map(_key, arrivals)}]}).all())
    quiet = channels.wanting_mentions(connection, [i.place for i in arrivals if not i.addressed])
    # Replicas' clocks differ a little, so the window reaches into the future too.
    tallies = [asker + kind for asker in {*askers} for kind in _TALLIES]
    window = {"askers": tallies, "since": now - _MINUTE, "until": now + _MINUTE}
    counts = Counter[str](dict(connection.execute(_ASKED, window).all()))
    shares = Shares(connection, arrivals, settings.queue_length)

    outcomes: list[Ticket | Verdict] = ["seen"] * len(arrivals)
    new_receipts, rows, visits, places_in_line = [], [], [], []
    for index, (incoming, key, asker) in enumerate(zip(arrivals, keys, askers, strict=True)):
        if key in seen or _key(incoming) in seen:
            continue
        place = incoming.place
        refusal = _refusal(incoming, settings, {t: counts[asker + t] for t in _TALLIES}, shares)
        if not incoming.addressed and (refusal or channels.key(place) in quiet):
            continue
        if refusal == "too_often" and counts[asker + _WARNINGS]:
            outcomes[index] = "dropped"
            continue
        seen.add(key)
        counts[tally := asker + _tally(incoming, refusal)] += 1
        shared = {"platform": place.platform, "workspace": place.workspace, "received": now}
        new_receipts.append({**shared, "key": key, "asker": tally})
        places_in_line.append((index, refusal, shares.total))
        turn = 0 if refusal else shares.take_turn(incoming)
        rows.append(shared | _row(incoming, refusal) | {"turn": turn})
        if rows[-1]["remember"] and not incoming.opens_thread:
            visits.append((place, incoming.speaker))

    if visits:
        threads.touch(connection, visits, now)
    if rows:
        connection.execute(insert(receipts), new_receipts)
        ids = {text: id_ for id_, text in connection.execute(_ENQUEUE, rows).all()}
        shares.even_out(connection)
        for row, (index, refusal, ahead) in zip(rows, places_in_line, strict=True):
            outcomes[index] = Ticket(ids[row["incoming"]], refusal, ahead)
    return outcomes


def take_answer(connection: Connection, incoming: Incoming, received: float) -> bool:
    """Win the right to answer a message that is not addressed, unless its edit has it."""
    lock(connection, _LOCK)
    place = incoming.place
    receipt = upsert(connection, receipts).values(
        key=_key(incoming), platform=place.platform, workspace=place.workspace, received=received
    )
    return connection.scalar(receipt.on_conflict_do_nothing().returning(receipts.c.key)) is not None


def refund(connection: Connection, incoming: Incoming) -> None:
    """Stop counting a message among its speaker's questions."""
    its_own = receipts.c.key == _receipt_key(incoming)
    connection.execute(update(receipts).where(its_own).values(asker=None))


def _key(incoming: Incoming) -> str:
    return workspace_key(incoming.place, incoming.id)


def _receipt_key(incoming: Incoming) -> str:
    return _key(incoming) if incoming.addressed else f"{_key(incoming)}/overheard"


def _refusal(
    incoming: Incoming, settings: BotSettings, lately: Mapping[str, int], shares: Shares
) -> Refusal | None:
    most = settings.user_questions_per_minute
    if incoming.command is None and (fault := _fault(incoming, settings)):
        refusal = fault
    elif lately[_tally(incoming, None)] >= (
        max(most, _MOST_COMMANDS) if incoming.command else most
    ):
        return "too_often"
    elif shares.has_room(incoming):
        return None
    else:
        refusal = "busy"
    return "too_often" if lately[_REFUSALS] >= most else refusal


def _fault(incoming: Incoming, settings: BotSettings) -> Refusal | None:
    if not settings.serves(incoming.place.workspace):
        return "not_allowed"
    is_too_long = len(incoming.text) > settings.max_question_length and not incoming.call
    return "too_long" if is_too_long else None


def _tally(incoming: Incoming, refusal: Refusal | None) -> str:
    if refusal:
        return _WARNINGS if refusal == "too_often" else _REFUSALS
    return _COMMANDS if incoming.command else _QUESTIONS


def _row(incoming: Incoming, refusal: Refusal | None) -> dict[str, Any]:
    if refusal:
        incoming = replace(incoming, text=incoming.text[:_KEPT_OF_REFUSED])
    # Someone's commands in a channel are carried out in order, as a thread's questions are.
    line = incoming.command and f"{channels.key(incoming.place)} commands of {incoming.speaker}"
    return {
        "channel": incoming.place.channel,
        "thread": None if refusal or incoming.opens_thread else line or thread_key(incoming.place),
        "speaker": incoming.speaker,
        "incoming": encode_incoming(incoming),
        "stage": Stage.REFUSED if refusal else Stage.NEW,
        "refusal": refusal,
        "remember": refusal not in ("not_allowed", "too_often") and not incoming.command,
    }
