"""The real alerts and core, between a season that a test plays out and a recording chat."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import func, select

from bot.alerts import Alerts
from bot.background import cancel, running
from bot.channels import Channels
from bot.chat import Command
from bot.clerk import Clerk
from bot.settings import BotSettings
from bot.store import open_store, threads
from bot.store.schema import outbox
from bot.store.sql import thread_key
from bot.threads import Threads
from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.writer import store_calendar, store_sheets
from pitwall.core import open_core
from pitwall.jolpica.sheets import TOPICS, Sheet
from pitwall.turns import Question, Turn
from tests.support.platform import RecordingPlatform, eventually

SEASON, ROUND = 2099, 3


class Paddock:
    def __init__(self, stack, jolpica, folder, database_url):
        self.jolpica, self.clock = jolpica, jolpica.clock
        self.chat = RecordingPlatform()
        self.home, self.folder = folder / "home", folder
        self.database_url = database_url
        self.replicas = []
        self._stack = stack
        self._read = 0
        jolpica.fill(self.home)

    async def start(self, home=None, chat=None, run=True):
        """Start a replica. With another `home`, it has an archive of its own."""
        enter = self._stack.enter_async_context
        settings = BotSettings(home=self.home, database_url=self.database_url, offline=True)
        self.store = await enter(open_store(settings))
        settings = settings.model_copy(update={"home": home or self.home})
        self.core = await enter(open_core(settings, self.clock))
        chat = chat or self.chat
        self.channels = Channels(self.core, self.store, {chat.name: chat})
        self.alerts = Alerts(self.core, self.store, {chat.name: chat}, channels=self.channels)
        if run:
            self.replicas.append((self.alerts, await enter(running(self.alerts.run()))))
        return self.alerts

    async def stop(self):
        await cancel(task for _, task in self.replicas)
        self.replicas.clear()

    # The season

    def session(self, kind, round=ROUND):
        return self.jolpica.race(SEASON, round).session(kind)

    def before(self, kind, round=ROUND, **span):
        self.clock.set(self.session(kind, round).start - timedelta(**span))

    def after(self, kind, round=ROUND, **span):
        self.clock.set(self.session(kind, round).end + timedelta(**span))

    def move(self, kind, **span):
        self.jolpica.move(SEASON, ROUND, kind, **span)
        self.take_calendar()

    def take_calendar(self):
        store_calendar(self.home / ARCHIVE_FILE, self.jolpica.races, self.clock.now())

    def publish(self, *topics, round=ROUND, home=None):
        """Put these sheets in the archive as Jolpica now has them; with none, the weekend's."""
        race = self.jolpica.race(SEASON, round)
        held = {topic: self.jolpica.sheets.get((SEASON, race.name, topic)) for topic in TOPICS}
        sheets = [Sheet(race, topic, held[topic]) for topic in topics or TOPICS if held[topic]]
        archive = (home or self.home) / ARCHIVE_FILE
        store_sheets(archive, sheets, self.jolpica.races, self.clock.now())

    def finishers(self, topic="race"):
        race = self.jolpica.race(SEASON, ROUND)
        return [row.driver for row in self.jolpica.sheets[SEASON, race.name, topic]]

    def disqualify_the_winner(self):
        """Everyone else moves up a place, in the result and in the tables."""
        for place in range(1, sum(1 for _ in self.finishers()) - 1):
            self.jolpica.swap(SEASON, ROUND, place, place + 1)

        def strike(rows):
            out = replace(rows[-2], order=len(rows), outcome="disqualified", status="Disqualified")
            return [*rows[:-2], replace(rows[-1], order=len(rows) - 1), out]

        self.jolpica.change(SEASON, ROUND, "race", strike)

    # The channels

    async def command(self, text, channel="paddock", may_manage=True, workspace="club", **more):
        name, _, words = text.partition(" ")
        place = self.chat.place(channel=channel, workspace=workspace)
        clerk = Clerk(self.core, Threads(self.store), self.channels)
        reply = await clerk.carry_out(Command(name, place, "ana", may_manage, words, **more))
        return reply.lead

    async def news(self):
        """Let every replica look and send all that it can, and return what is new in the chat."""
        await settle(self.store, self.clock, [alerts for alerts, _ in self.replicas])
        read, self._read = self._read, len(self.chat.sent)
        return self.chat.sent[read:]

    async def ask_in(self, place, text):
        key = thread_key(place)
        stored = await self.store.transact(lambda db: threads.histories(db, [key])[key])
        history = [*map(Turn.model_validate_json, stored)]
        return (await self.core.engineer.answer(Question(text), history)).reply

    async def count(self, table):
        return await self.store.transact(
            lambda db: db.scalar(select(func.count()).select_from(table))
        )


async def settle(store, clock, replicas):
    """Wait until the outbox holds nothing that these could send now, nor a look would add."""

    async def busy():
        events = [event for alerts in replicas for event in alerts._offered()]
        now = clock.now().timestamp()
        due = outbox.c.event.in_(events) & (outbox.c.due <= now) & (outbox.c.expires > now)
        waiting = select(outbox.c.id).where(due | outbox.c.owner.is_not(None))
        return await store.transact(lambda db: db.scalar(waiting)) is not None

    async def settled():
        was_busy = await busy()
        for alerts in replicas:
            await asyncio.gather(alerts._tick(alerts._reminders), alerts._tick(alerts._results))
        return not (was_busy or await busy())

    await eventually(settled)
