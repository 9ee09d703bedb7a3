"""A lock that workspaces get in turn, and users within each."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

_asker: ContextVar[tuple[str, str]] = ContextVar("asker", default=("", ""))


def take_turns_as(workspace: str, user: str) -> None:
    """Say on whose behalf this task works."""
    _asker.set((workspace, user))


class FairLock:
    def __init__(self) -> None:
        self._lines: dict[str, dict[str, deque[asyncio.Future[None]]]] = {}
        """In the order of their next turns. The holder's stays first until it is done."""

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        (workspace, user), mine = _asker.get(), asyncio.get_running_loop().create_future()
        self._lines.setdefault(workspace, {}).setdefault(user, deque()).append(mine)
        self._call_first()
        try:
            await asyncio.shield(mine)
            yield
        finally:
            self._leave(workspace, user, mine)
            self._call_first()

    def users_in_line(self) -> list[str]:
        return [user for users in self._lines.values() for user in users]

    def _call_first(self) -> None:
        if users := next(iter(self._lines.values()), None):
            first = next(iter(users.values()))[0]
            if not first.done():
                first.set_result(None)

    def _leave(self, workspace: str, user: str, mine: asyncio.Future[None]) -> None:
        users = self._lines[workspace]
        users[user].remove(mine)
        if mine.done():
            users[user] = users.pop(user)
            self._lines[workspace] = self._lines.pop(workspace)
        if not users[user]:
            del users[user]
        if not users:
            del self._lines[workspace]
