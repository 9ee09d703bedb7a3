"""Remind channels of a session, and tell those that were reminded if it moves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from bot.alerts import editions, outbox
from bot.alerts.outbox import Alert, Claim, Message
from bot.alerts.weekend import Fixture, fixtures
from bot.store import Store
from bot.store.channels import LOCK, MAX_MINUTES, following
from bot.store.schema import channels
from bot.store.sql import lock
from pitwall.cards.reply import Card, Column, Moment, Reply, Table, ToolCall
from pitwall.cards.wording import Wording, wording
from pitwall.core import Core
from pitwall.f1.names.zones import find_zone, zone_name

_LONGEST_LEAD = timedelta(minutes=MAX_MINUTES)
_JUST_TOLD = timedelta(minutes=15)
"""Word of a new start stands in for a reminder that would follow it this soon."""


class Reminders:
    def __init__(self, core: Core, store: Store) -> None:
        self.alerts: Mapping[str, Alert] = {}
        self._core = core
        self._store = store
        self._seen: dict[str, str] = {}

    async def look(self) -> None:
        """Queue what is due by the clock and the calendar."""
        clock = self._core.clock
        season = await fixtures(self._core.data, clock.now(), clock.now() + _LONGEST_LEAD)
        now = clock.now()
        coming = [(one, start) for one in season if (start := one.session.start) and start > now]
        self.alerts = await self._store.transact(partial(self._plan, coming=coming, now=now))
        self._seen = {fixture.name: start.isoformat() for fixture, start in coming}

    def _plan(
        self, connection: Connection, coming: Sequence[tuple[Fixture, datetime]], now: datetime
    ) -> dict[str, Alert]:
        lock(connection, LOCK)
        alerts, known = {}, editions.subjects(connection)
        for fixture, start in coming:
            subject = f"{fixture.name}/start"
            if start - now > _LONGEST_LEAD and subject not in known:
                continue
            edition, _ = editions.record(
                connection, subject, start.isoformat(), self._seen.get(fixture.name), now
            )
            if edition is None:
                continue
            minutes_left = math.ceil((start - now) / timedelta(minutes=1))
            due = {"reminder": channels.c.minutes >= minutes_left}
            if edition > 1:
                due = {"moved": outbox.told_before(subject, edition), **due}
            for kind, whom in due.items():
                event = f"{subject}/{kind}/{edition}"
                followers = following(fixture.followed_as) & whom
                outbox.queue(connection, subject, event, followers, start, urgent=True)
                alerts[event] = Alert(partial(self._write, fixture, start, edition), edition)
        return alerts

    async def _write(
        self, fixture: Fixture, start: datetime, edition: int, claim: Claim
    ) -> Message | None:
        channel, told, now = claim.channel, claim.told, self._core.clock.now()
        was = datetime.fromisoformat(told.content) if told else start
        just_told = told and now.timestamp() - told.at < _JUST_TOLD.total_seconds()
        if fixture.followed_as not in channel.sessions or (just_told and was == start):
            return None
        say, race = wording(channel.speaks), fixture.race
        zone = find_zone(channel.timezone or "") or ZoneInfo("UTC")
        kind = fixture.session.kind
        lead = say(
            "alerts.reminder.starts" if was == start else "alerts.reminder.moved",
            session=say(f"session.{kind}"),
            race=race,
            wait=_span(start - now, say),
        )
        rows = [(say(f"session.{kind}"), _moment(start, zone, say))]
        if was != start:
            rows.append((say("alerts.reminder.was"), _moment(was, zone, say)))
        table = Table((Column(say("column.session")), Column(say("column.start"))), tuple(rows))
        # The weekend's own card brings the venue and the source line.
        toolbox = self._core.toolbox
        call = ToolCall("get_schedule", {"season": race.season, "round": race.round})
        cards = (await toolbox.present([await toolbox.attempt(call)], say)).cards
        card = cards[0] if cards else Card(say.race(race.season, race.name))
        reply = Reply(lead, (replace(card, table=table, buttons=()),), language=say.language)
        return Message(reply, ping=channel.ping, edition=edition)


def _moment(at: datetime, zone: ZoneInfo, say: Wording) -> Moment:
    return Moment(at, f"{say.moment(at, zone, 'short_date')} {say.zone(zone_name(zone))}")


def _span(wait: timedelta, say: Wording) -> list[str]:
    minutes = max(1, round(wait / timedelta(minutes=1)))
    return say.span(minutes if minutes < 24 * 60 else minutes - minutes % 60)
