"""Model calls a day for each workspace. Calls are reserved first, so none can overspend."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, bindparam, func, insert, select, update

from bot.chat import Place
from bot.store.queue import HELD, Claim
from bot.store.schema import model_calls, questions
from bot.store.sql import lock, workspace_key

_TODAY = (
    (model_calls.c.platform == bindparam("on"))
    & (model_calls.c.workspace == bindparam("of"))
    & (model_calls.c.day == bindparam("today"))
)
_USED = select(model_calls.c.calls).where(_TODAY)
_ADD = update(model_calls).where(_TODAY).values(calls=model_calls.c.calls + bindparam("more"))
_RESERVED = select(func.sum(questions.c.reserved_calls)).where(
    questions.c.platform == bindparam("on"),
    questions.c.workspace == bindparam("of"),
    questions.c.id != bindparam("claim"),
    questions.c.owner.is_not(None),
)
_RESERVE = update(questions).where(HELD)


@dataclass(frozen=True)
class Reservation:
    day: date
    calls: int


def is_spent(connection: Connection, claim: Claim, day: date, limit: int) -> bool:
    """Tell whether the day's calls are gone, with none that could still be handed back."""
    account = _account(claim.incoming.place, day)
    used = connection.scalar(_USED, account) or 0
    return used >= limit and not connection.scalar(_RESERVED, {**account, "claim": claim.id})


def reserve(
    connection: Connection, claim: Claim, day: date, limit: int, wanted: int
) -> Reservation | None:
    """Set calls aside: fewer than wanted, or none, at the end of the quota.

    None means to ask again, because other questions hold calls that they may not use.
    """
    place = claim.incoming.place
    account = _account(place, day)
    lock(connection, f"model calls {workspace_key(place)}")
    used = connection.scalar(_USED, account)
    calls = max(0, min(wanted, limit - (used or 0)))
    if calls < wanted and connection.scalar(_RESERVED, {**account, "claim": claim.id}):
        # Two questions that each kept a reservation from before a crash would wait for ever.
        connection.execute(_RESERVE, {**claim.mine, "reserved_calls": 0})
        return None
    if not connection.execute(_RESERVE, {**claim.mine, "reserved_calls": calls}).rowcount:
        return Reservation(day, 0)
    if used is None:
        row = {"platform": place.platform, "workspace": place.workspace, "day": day.isoformat()}
        connection.execute(insert(model_calls), {**row, "calls": calls})
    else:
        connection.execute(_ADD, {**account, "more": calls})
    return Reservation(day, calls)


def refund(connection: Connection, claim: Claim, unused: Reservation) -> None:
    """Hand back calls that were not made. Call it before the answer is saved."""
    place = claim.incoming.place
    lock(connection, f"model calls {workspace_key(place)}")
    held = _RESERVE.where(questions.c.reserved_calls > 0)
    if connection.execute(held, {**claim.mine, "reserved_calls": 0}).rowcount:
        connection.execute(_ADD, {**_account(place, unused.day), "more": -unused.calls})


def _account(place: Place, day: date) -> dict[str, str]:
    return {"on": place.platform, "of": place.workspace, "today": day.isoformat()}
