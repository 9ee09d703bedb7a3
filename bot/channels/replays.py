"""What `/f1 replay` does. `bot.live` plays what it starts."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from bot.chat import Command, Platform
from bot.commands import replay
from bot.commands.help import written
from bot.store import Store, broadcasts
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import Wording
from pitwall.core import Core
from pitwall.errors import PitWallError
from pitwall.tools.toolbox import ToolRun
from pitwall.tools.track import session_title

PER_WORKSPACE = 3


class Replays:
    def __init__(
        self, core: Core, store: Store, platforms: Mapping[str, Platform], most: int = PER_WORKSPACE
    ) -> None:
        self.on_started: list[Callable[[], None]] = []
        self._core = core
        self._store = store
        self._platforms = platforms
        self._most = most

    async def command(self, command: Command, say: Wording) -> str:
        """Raises `DeliveryError` if the channel cannot be posted in."""
        given, platform = command.options, command.place.platform
        lap = f"lap {given['lap']}" if "lap" in given else ""
        text = " ".join([command.words, given.get("race", ""), given.get("season", ""), lap])
        if given.get("stop") == "on" or replay.is_stop(text):
            return await self._stop(command, say)
        examples = {
            "start": written(platform, "replay", race="brazil 2024"),
            "later": written(platform, "replay", race="brazil 2024", lap="30"),
            "stop": written(platform, "replay", stop="True"),
        }
        try:
            wanted = await replay.find(text.strip(), self._core.lookup, self._core.clock.now())
        except PitWallError as error:
            error.details |= examples
            if error.key == "track.error.too_early":
                error.key = "replay.usage"
            return self._core.toolbox.lead(ToolRun.failed(ToolCall(""), error), say)
        await self._platforms[platform].check_channel(replace(command.place, thread=""))
        start = partial(
            broadcasts.open_replay,
            place=command.place,
            starter=command.speaker,
            language=command.language,
            view=(wanted.race.key, wanted.session, wanted.since),
            most=self._most,
            now=self._core.clock.now(),
        )
        if not await self._store.transact(start):
            return say("replay.too_many", count=self._most, **examples)
        for listener in self.on_started:
            listener()
        race = session_title(wanted.race.season, wanted.race.name, wanted.session, say)
        return say("replay.started", race=race, lap=wanted.lap, **examples)

    async def _stop(self, command: Command, say: Wording) -> str:
        starter = None if command.may_manage else command.speaker
        stop = partial(broadcasts.stop_replays, place=command.place, starter=starter)
        stopped, others = await self._store.transact(stop)
        if stopped:
            return say("replay.stopped", count=stopped)
        return say("replay.not_yours" if others else "replay.none")
