"""How the race that is on stands, as far as the asker has seen it."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from pitwall.archive.official.data import book_of
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import NotCovered, NotRunYet
from pitwall.f1.model import Race
from pitwall.f1.names.entrants import team_name
from pitwall.f1.track.progress import progress
from pitwall.f1.track.rows import TrackSession
from pitwall.f1.track.standing import silence, standing
from pitwall.subjects.live import view
from pitwall.subjects.live.facts import OnTrack, RunningOrder
from pitwall.subjects.live.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.lookup import LAST, NEXT, RaceChoice
from pitwall.tools.tool import TOP, AnySeason, Drivers, Name, Naming, RaceName, Round
from pitwall.tools.track import TrackTool, not_started
from pitwall.voice.leads import lead_of


class Live(TrackTool[RunningOrder]):
    name = "get_live_order"
    part_of, about = "get_race_story", "live"
    covers = (DataTopic.LIVE,)
    picks = PICKS

    async def get_live_order(
        self,
        season: AnySeason = None,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        position: Annotated[int | None, Field(ge=0, le=60, description="With live")] = None,
        team: Annotated[Name | None, Field(description="With live"), Naming.TEAM] = None,
    ) -> RunningOrder:
        """The race on now: order, gaps, tyres."""
        sessions = self.lookup.sessions
        if (on := await sessions.on_air(may_ask=True)) is None:
            if sessions.listener is None:
                raise NotCovered("there is no live timing here", "answer.no_live")
            raise NotCovered("live timing is for races and sprints; none is on", "live.none_on")
        weekend, session = on
        is_named = round or (race and race not in LAST | NEXT)
        if (
            is_named
            and (await self.locate(season or weekend.season, race, round, session)).race != weekend
        ):
            raise NotCovered(
                f"the race that is on is the {weekend.title}", "live.another", race=weekend
            )
        if team:
            drivers = [*(drivers or ()), *await self._line_up(team, weekend, session)]
        found = await self.find(RaceChoice(weekend), session, drivers)
        recording, instant = found.held.recording, found.held.instant
        if not (instant and recording.messages and recording.places):
            raise NotCovered("the live feed has given nothing so far", "live.no_feed", race=weekend)
        now = await asyncio.to_thread(standing, recording, instant)
        quiet = silence(recording, instant + found.held.unheard)
        if now.phase == "not_started" and quiet:
            raise NotCovered("the live feed has gone quiet", "live.no_feed", race=weekend)
        if now.phase == "not_started":
            raise not_started(weekend)

        done = await asyncio.to_thread(lambda: progress(recording.until(instant)))
        field = {one.car: OnTrack.of(one, recording, done.get(one.car)) for one in now.runners}
        book = await book_of(self.data) if session == "race" else None
        course = book.course(weekend) if book else None
        return RunningOrder(
            **found.header | {"up_to_lap": None},
            lap=now.lap,
            phase=now.phase,
            running_order=[
                row
                for car, row in field.items()
                if row.position <= TOP or row.position == position or car in found.named
            ],
            out_of_the_race=[recording.driver(r.car).name for r in now.runners if r.is_out] or None,
            silent_minutes=int(quiet.total_seconds() // 60) if quiet else None,
            position_asked=position or None,
            field=[*field.values()],
            planned_laps=course.planned_laps if course else None,
        )

    async def _line_up(self, name: str, weekend: Race, session: TrackSession) -> list[str]:
        """OpenF1 has its own names for the teams, so both are looked up."""
        wanted, names = await self.lookup.team(name, weekend.season), await self.lookup.names()
        cars = (await self.lookup.sessions.read(weekend, session)).recording.cars.values()
        own = [
            car.driver.name for car in cars if wanted in names.teams.find(car.team, weekend.season)
        ]
        if not own:
            raise NotCovered(
                f"the feed has no car of {name}", "live.no_team", team=team_name(wanted)
            )
        return own

    async def complete(self, args: Mapping[str, Any], timezone: str | None) -> dict[str, Any]:
        return {**args}

    async def instead(self, args: Mapping[str, Any], error: NotRunYet) -> NotRunYet:
        return error

    def lead(self, result: RunningOrder, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: RunningOrder, say: Wording) -> Card:
        title = view.heading(result.title(say), result.lap, result.phase, say)
        return Card(title, view.table(result.running_order, say), result.race_notes(say))


TOOLS = (Live,)
