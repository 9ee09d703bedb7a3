"""Where the platforms hand in questions and commands."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.apology import apologise
from bot.channels import Channels
from bot.chat import Command, Incoming, Place, Verdict
from bot.clerk import Clerk
from bot.progress import Progress
from bot.settings import BotSettings
from bot.store import Store, StoreUnavailable, retention, threads
from bot.store.admission import Ticket, weigh
from bot.threads import Threads
from pitwall.cards.reply import Reply
from pitwall.core import Core

log = logging.getLogger(__name__)

T = TypeVar("T")  # a released name
_Arrival = tuple[Incoming, asyncio.Future[Verdict]]

_BATCH = 200
_PATIENCE = 20
"""Seconds for which a question waits for an absent store. Discord would not send it again."""


class FrontDesk:
    """The `Desk` and the `Intake` of `bot.chat`."""

    def __init__(
        self,
        settings: BotSettings,
        core: Core,
        store: Store,
        known: Threads,
        alerts: Channels,
        progress: Progress,
        on_question: Callable[[], None],
        on_drop: Callable[[], None] = lambda: None,
    ) -> None:
        """`alerts` is the released name for the channels, which an `Alerts` can stand in for."""
        self._settings = settings
        self._core = core
        self._store = store
        self._known = known
        self._channels = alerts
        self._clerk = Clerk(core, known, alerts, settings.serves)
        self._progress = progress
        self._on_question = on_question
        self._on_drop = on_drop
        self._arrivals: list[_Arrival] = []
        self._admitting: asyncio.Task[None] | None = None

    async def submit(self, incoming: Incoming) -> bool:
        return await self.admit(incoming) in ("taken", "warned")

    async def admit(self, incoming: Incoming) -> Verdict:
        is_in_a_thread = not (incoming.opens_thread or incoming.command)
        if is_in_a_thread and self._settings.serves(incoming.place.workspace):
            self._known.note(incoming.place)
        stored: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._arrivals.append((incoming, stored))
        if self._admitting is None or self._admitting.done():
            self._admitting = asyncio.create_task(self._admit_all())
        return await asyncio.shield(stored)

    async def knows(self, place: Place) -> bool:
        return self._settings.serves(place.workspace) and await self._known.knows(place)

    async def command(self, command: Command) -> Reply:
        try:
            return await self._clerk.carry_out(command)
        except Exception:
            return apologise(f"Could not carry out {command.name}", command.language)

    async def suggest(self, argument: str, typed: str, season: int | None) -> Sequence[str]:
        try:
            toolbox = self._core.toolbox
            names = await self._core.lookup.suggest(toolbox.naming(argument), typed, season)
            return names or toolbox.choices(argument, typed)
        except Exception:
            log.exception("Could not suggest a %s", argument)
            return []

    async def reveal(self, place: Place, spoiler: str) -> Reply | None:
        return await self._channels.reveal(place, spoiler)

    async def joined(self, place: Place, language: str | None = None) -> None:
        if self._settings.serves(place.workspace):
            await self._channels.joined(place, language)

    async def channel_gone(self, place: Place) -> None:
        await self._channels.channel_gone(place)
        await self._known.erase(partial(threads.forget_place, place=place))

    async def removed(self, platform: str, workspace: str) -> None:
        await self._channels.removed(platform, workspace)
        await self._known.erase(
            partial(retention.erase_workspace, platform=platform, workspace=workspace)
        )
        log.info("Erased a workspace", extra={"platform": platform, "workspace": workspace})

    async def _admit_all(self) -> None:
        """Store all that arrived during one transaction in the next, so a burst costs few."""
        while self._arrivals:
            batch, self._arrivals = self._arrivals[:_BATCH], self._arrivals[_BATCH:]
            await self._admit(batch)

    async def _admit(self, batch: Sequence[_Arrival]) -> None:
        work = partial(
            weigh,
            arrivals=[incoming for incoming, _ in batch],
            settings=self._settings,
            now=self._core.clock.now().timestamp(),
        )
        try:
            tickets = await self._store.transact(work, patience=_PATIENCE, urgent=True)
        except Exception as error:
            for arrival in batch:
                if len(batch) == 1 or isinstance(error, StoreUnavailable):
                    arrival[1].set_exception(error)
                else:  # One that cannot be stored must not cost the others their answers.
                    await self._admit([arrival])
            return
        for (incoming, stored), ticket in zip(batch, tickets, strict=True):
            if not isinstance(ticket, Ticket):
                stored.set_result(ticket)
                if ticket == "dropped":
                    self._on_drop()
                continue
            stored.set_result("warned" if ticket.refusal == "too_often" else "taken")
            if not ticket.refusal:
                self._progress.queue_length = ticket.ahead
                self._progress.begin(ticket.id, incoming)
        self._on_question()
