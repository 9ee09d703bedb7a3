"""Watch for a result: queue its debrief, and then any correction to it."""

import asyncio
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, true

from bot.alerts import classification, editions, outbox
from bot.alerts.debrief import Debrief, classified
from bot.alerts.outbox import Alert
from bot.alerts.weekend import Fixture, fixtures
from bot.store import Store
from bot.store.channels import LOCK, following
from bot.store.schema import channels
from bot.store.sql import lock
from pitwall.core import Core
from pitwall.errors import PitWallError

NEWS = timedelta(days=3)
"""A result that appears later than this after its session gets no debrief."""
WATCHED = timedelta(days=14)
"""Nor does a change get a correction after this."""
LATE_JOINER = timedelta(hours=12)
"""Who subscribes later than this after a session is not waiting for its result."""
_WORTH_SENDING = timedelta(days=1)


class Results:
    def __init__(self, core: Core, store: Store) -> None:
        self.alerts: Mapping[str, Alert] = {}
        self._core = core
        self._store = store
        self._seen: dict[str, str] = {}
        self._debriefs: dict[str, Debrief] = {}
        self._looking = asyncio.Lock()

    async def look(self) -> None:
        async with self._looking:
            now, alerts = self._core.clock.now(), dict[str, Alert]()
            recent = {
                fixture.name: fixture
                for fixture in await fixtures(self._core.data, now - WATCHED, now)
                if fixture.session.kind in ("sprint", "race")
                and timedelta() <= now - fixture.session.end < WATCHED
            }
            for name in self._debriefs.keys() - recent.keys():
                await self._debriefs.pop(name).close()
                del self._seen[name]
            for fixture in recent.values():
                alerts |= await self._look_at(fixture)
                self.alerts = {**self.alerts, **alerts}
            self.alerts = alerts

    async def close(self) -> None:
        for debrief in self._debriefs.values():
            await debrief.close()

    async def _look_at(self, fixture: Fixture) -> dict[str, Alert]:
        try:
            content = classification.snapshot(await classified(self._core.data, fixture))
        except PitWallError:
            return {}
        now, subject = self._core.clock.now(), f"{fixture.name}/result"
        plan = partial(self._plan, fixture=fixture, subject=subject, content=content, now=now)
        edition, any_lack_table = await self._store.transact(plan)
        if edition is None:
            return {}
        self._seen[fixture.name] = content
        debrief = self._debriefs.get(fixture.name)
        if debrief is None or debrief.edition != edition:
            debrief = self._debriefs[fixture.name] = Debrief(self._core, fixture, content, edition)
        alerts = {
            f"{subject}/debrief": Alert(debrief.write, edition, charted=True),
            f"{subject}/correction/{edition}": Alert(debrief.write_correction, edition),
        }
        if any_lack_table and await debrief.table_is_out():
            event = f"{subject}/championship"
            await self._store.transact(partial(_queue_table, fixture=fixture, subject=subject))
            alerts[event] = Alert(debrief.write_championship, edition, charted=True)
        return alerts

    def _plan(
        self, connection: Connection, fixture: Fixture, subject: str, content: str, now: datetime
    ) -> tuple[int | None, bool]:
        """Return the result's edition, and whether any debrief went out with no championship."""
        lock(connection, LOCK)
        edition, is_new = editions.record(
            connection, subject, content, self._seen.get(fixture.name), now, classification.same
        )
        end, is_sprint = fixture.session.end, fixture.session.kind == "sprint"
        wanting = channels.c.debrief.is_(True) & (following("sprint") if is_sprint else true())
        # Only as the result first appears, so that nobody who subscribes afterwards gets it.
        if is_new and edition == 1 and now - end < NEWS:
            whom = wanting & (channels.c.subscribed <= (end + LATE_JOINER).timestamp())
            outbox.queue(connection, subject, f"{subject}/debrief", whom, _last_chance(fixture))
        if edition and edition > 1:
            whom = channels.c.subscribed.is_not(None) & outbox.told_before(subject, edition)
            event = f"{subject}/correction/{edition}"
            outbox.queue(connection, subject, event, whom, now + NEWS)
        lacking = wanting & outbox.told_in_part(subject)
        return edition, now < _last_chance(fixture) and outbox.any_channel(connection, lacking)


def _queue_table(connection: Connection, fixture: Fixture, subject: str) -> None:
    lock(connection, LOCK)
    whom = channels.c.debrief.is_(True) & outbox.told_in_part(subject)
    outbox.queue(connection, subject, f"{subject}/championship", whom, _last_chance(fixture))


def _last_chance(fixture: Fixture) -> datetime:
    return fixture.session.end + NEWS + _WORTH_SENDING
