"""What the bot says unasked, and each channel's settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.chat import Command, Outgoing, Place, Platform
from bot.store import Store
from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording
from pitwall.core import Core


@dataclass(frozen=True)
class Preferences:
    language: str | None = None
    timezone: str | None = None


class Alerts:
    def __init__(
        self,
        core: Core,
        store: Store,
        platforms: Mapping[str, Platform],
        serves: Callable[[str], bool] = lambda workspace: True,
    ) -> None:
        """`platforms` is keyed by name, and `serves` is the allow-list of workspaces."""
        self._core = core
        self._store = store
        self._platforms = platforms
        self._serves = serves

    async def run(self) -> None:
        """Send alerts until cancelled. It is started again if it raises."""

    async def command(self, command: Command) -> Reply:
        """Answer any command but `forget`. An empty question gets the `help` of this."""
        say = wording(command.language)
        return Reply(say("desk.help"), language=say.language)

    async def preferences(self, place: Place) -> Preferences | None:
        """Return the settings of the place's channel. Asked for every question."""
        return None

    async def outgoing(self, place: Place, reply: Reply) -> Outgoing:
        """Hide a reply that falls in the channel's spoiler window. Asked for every answer."""
        return Outgoing(reply)

    async def reveal(self, place: Place, key: str) -> Reply | None:
        return None

    async def joined(self, place: Place, language: str | None) -> None: ...

    async def channel_gone(self, place: Place) -> None:
        """A channel was deleted or archived; if `place.thread` is set, only that thread."""

    async def removed(self, platform: str, workspace: str) -> None: ...
