"""Share the queue out: workspaces take turns, and users within each.

A question is given its turn as it is stored, so that claiming one reads an index and sorts nothing.
"""

from collections import Counter, defaultdict

from sqlalchemy import Connection, func, select

from bot.chat import Incoming
from bot.store.queue import Stage
from bot.store.schema import questions

_HANDFUL = 3
_WHOSE = (questions.c.platform, questions.c.workspace, questions.c.speaker)
_HELD = select(*_WHOSE, func.count()).where(questions.c.refusal.is_(None)).group_by(*_WHOSE)
_FRONT = select(func.min(questions.c.turn)).where(
    questions.c.stage >= Stage.NEW, questions.c.owner.is_(None), questions.c.turn > 0
)


class Shares:
    """Who has how much in the queue. Needs the admission lock."""

    def __init__(self, connection: Connection) -> None:
        self._users = defaultdict[tuple[str, str], Counter[str]](Counter)
        self._workspaces = Counter[tuple[str, str]]()
        for platform, workspace, speaker, count in connection.execute(_HELD).all():
            self._users[platform, workspace][speaker] = count
            self._workspaces[platform, workspace] += count
        self.total = self._workspaces.total()
        self._front = (self.total and connection.scalar(_FRONT)) or 1

    def has_room(self, incoming: Incoming, limit: int) -> bool:
        """A full queue takes as many again from modest workspaces, and a few commands."""
        if self.total < limit:
            return True
        held, modest = self._workspaces[_workspace(incoming)], max(limit // 10, _HANDFUL)
        is_modest = held < modest and held + 1 < max(self._workspaces.values())
        is_an_order = incoming.command is not None and held < limit + modest
        return self.total < 2 * limit + modest and (is_modest or is_an_order)

    def take_turn(self, incoming: Incoming) -> int:
        """Count a question in. A workspace's only one goes ahead of every backlog, and a user's
        only one ahead of their workspace's.
        """
        users = self._users[_workspace(incoming)]
        rounds = users[incoming.speaker] + 1
        ahead = sum(min(count, rounds) for count in users.values())
        if rounds == 1 and ahead:
            ahead = 1 + [*users.values()].count(1)
        users[incoming.speaker] += 1
        self._workspaces[_workspace(incoming)] += 1
        self.total += 1
        return ahead and self._front - 1 + ahead


def _workspace(incoming: Incoming) -> tuple[str, str]:
    return incoming.place.platform, incoming.place.workspace
