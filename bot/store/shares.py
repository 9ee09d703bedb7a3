"""Share the queue out: workspaces take turns, and users within each.

A question is given its turn as it is stored, so that claiming one reads an index and sorts nothing.
That leaves earlier turns as they were, so a workspace's are dealt again when its users pile up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, Row, bindparam, func, select, update

from bot.chat import Incoming
from bot.store.queue import Stage, length
from bot.store.schema import questions

_HANDFUL = 3
_DEAL_EVERY = 5
"""Of one user's questions. Dealing rewrites the line, which is too dear for every arrival."""
_WAITING = questions.c.refusal.is_(None)
_WHERE = (questions.c.platform, questions.c.workspace)
_BY_USER = (
    select(*_WHERE, questions.c.speaker, func.count().label("held"))
    .where(_WAITING, questions.c.workspace.in_(bindparam("workspaces", expanding=True)))
    .group_by(*_WHERE, questions.c.speaker)
)
_OWN = _BY_USER.where(questions.c.speaker.in_(bindparam("speakers", expanding=True)))
# Not a row for each user: on SQLite's thread, every row waits for the interpreter.
_users = _BY_USER.subquery()
_ALIKE = (_users.c.platform, _users.c.workspace, _users.c.held)
_SPREAD = select(*_ALIKE, func.count()).group_by(*_ALIKE)
_MOST = (
    select(func.count()).where(_WAITING).group_by(*_WHERE).order_by(func.count().desc()).limit(1)
)
_FRONT = select(func.min(questions.c.turn)).where(
    questions.c.stage >= Stage.NEW, questions.c.owner.is_(None), questions.c.turn > 0
)

# Waiting for a row could deadlock with an erasure, and a locked one is about to leave anyway.
_LINE = (
    select(questions.c.id, questions.c.speaker, questions.c.turn)
    .where(_WAITING, questions.c.owner.is_(None))
    .where(*(column == bindparam(column.name) for column in _WHERE))
    .order_by(questions.c.id)
    .with_for_update(skip_locked=True)
)
_MOVE = update(questions).where(questions.c.id == bindparam("question"))


class Shares:
    """How much those who have just arrived have in the queue. Needs the admission lock."""

    def __init__(self, connection: Connection, arrivals: Sequence[Incoming], limit: int) -> None:
        self.total = length(connection)
        self._limit = limit
        self._own = Counter[tuple[str, ...]]()
        self._spread = defaultdict[tuple[str, str], Counter[int]](Counter)
        """For each workspace, how many of its users hold each number of questions."""
        self._front, self._most = 1, 0
        self._uneven = set[tuple[str, str]]()
        if not self.total:
            return
        whose = {
            "workspaces": [*{one.place.workspace for one in arrivals}],
            "speakers": [*{one.speaker for one in arrivals}],
        }
        for *user, held in connection.execute(_OWN, whose).all():
            self._own[(*user,)] = held
        for platform, workspace, held, users in connection.execute(_SPREAD, whose).all():
            self._spread[platform, workspace][held] = users
        self._front = connection.scalar(_FRONT) or 1
        if self.total + len(arrivals) > limit:
            self._most = connection.scalar(_MOST) or 0

    def has_room(self, incoming: Incoming) -> bool:
        """A full queue takes as many again from modest workspaces, and a few commands."""
        if self.total < self._limit:
            return True
        held, modest = self._held(incoming), max(self._limit // 10, _HANDFUL)
        is_modest = held < modest and held + 1 < self._most
        is_an_order = incoming.command is not None and held < self._limit + modest
        return self.total < 2 * self._limit + modest and (is_modest or is_an_order)

    def take_turn(self, incoming: Incoming) -> int:
        """Count a question in.

        A workspace's only one goes ahead of every backlog, and a user's ahead of their workspace's.
        """
        spread, user = self._spread[_workspace(incoming)], (*_workspace(incoming), incoming.speaker)
        before = self._own[user]
        ahead = sum(min(held, before + 1) * users for held, users in spread.items())
        if ahead and not before:
            ahead = 1 + spread[1]
        self._own[user] += 1
        spread[before] -= bool(before)
        spread[before + 1] += 1
        self.total += 1
        self._most = max(self._most, held := self._held(incoming))
        if self._own[user] % _DEAL_EVERY == 0 and ahead < held - 1:
            self._uneven.add(_workspace(incoming))
        return ahead and self._front - 1 + ahead

    def even_out(self, connection: Connection) -> None:
        """Call this once the questions that took turns are stored."""
        for platform, workspace in self._uneven:
            line = connection.execute(_LINE, {"platform": platform, "workspace": workspace}).all()
            if moves := [*_dealt(line)]:
                connection.execute(_MOVE, moves)

    def _held(self, incoming: Incoming) -> int:
        return sum(held * users for held, users in self._spread[_workspace(incoming)].items())


def _dealt(line: Sequence[Row[int, str, int]]) -> Iterator[dict[str, int]]:
    """Hand a line's turns round its users, one question to a turn.

    No turn is brought forward, so dealing cannot cost another workspace its place.
    """
    held, rounds, turn = Counter[str](), {}, -1
    for id, speaker, old in line:
        held[speaker] += 1
        rounds[id] = held[speaker], old
    for id, slot in zip(
        sorted(rounds, key=rounds.__getitem__), sorted(row.turn for row in line), strict=True
    ):
        if (turn := max(turn + 1, slot)) != rounds[id][1]:
            yield {"question": id, "turn": turn}


def _workspace(incoming: Incoming) -> tuple[str, str]:
    return incoming.place.platform, incoming.place.workspace
