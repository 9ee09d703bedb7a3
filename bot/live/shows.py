"""The races that are being told just now."""

from weakref import WeakValueDictionary

from bot.commands.replay import whole
from bot.live.show import LiveShow, Show
from pitwall.core import Core
from pitwall.f1.model import RaceKey
from pitwall.f1.track.rows import TrackSession


class Shows:
    def __init__(self, core: Core) -> None:
        self._lookup = core.lookup
        self._live: LiveShow | None = None
        self._replays: WeakValueDictionary[object, Show] = WeakValueDictionary()

    async def live(self) -> Show | None:
        """Return the race that is on, with its events up to date."""
        listener = self._lookup.sessions.listener
        race = listener.race if listener else None
        if race is None or not race.is_ready:
            self._live = None
            return None
        show = self._live = self._live if self._live and self._live.live is race else LiveShow(race)
        await show.refresh()
        return show

    async def replay(self, key: RaceKey, session: TrackSession) -> Show:
        if (show := self._replays.get((key, session))) is None:
            race = (await self._lookup.race(*key, None, session)).race
            show = Show(race, session)
            await show.take(await whole(self._lookup.sessions, race, session))
            self._replays[key, session] = show
        return show
