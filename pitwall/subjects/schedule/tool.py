"""When and where the sessions are."""

import datetime
import math
from collections.abc import Mapping
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import Field

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording, wording
from pitwall.errors import BadArguments, NotHeld, UnknownName
from pitwall.f1.model import Race, Session, SessionKind
from pitwall.f1.names.index import fold
from pitwall.f1.names.zones import circuit_zone, zone_name
from pitwall.subjects.schedule import season_view, view
from pitwall.subjects.schedule.facts import Fixture, Slot, Timetable, Wanted, Weekend
from pitwall.subjects.schedule.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.lookup import RaceChoice
from pitwall.tools.tool import AnySeason, Name, Naming, RaceName, Round, Tool
from pitwall.tools.topic import Scale

_TRACK = "track"


class Schedule(Tool[Timetable]):
    name = "get_schedule"
    command = "next"
    scale = Scale.WEEKEND
    covers = (DataTopic.SCHEDULE,)
    picks = PICKS
    leads_itself = True

    async def get_schedule(
        self,
        season: AnySeason = None,
        race: RaceName = None,
        round: Round = None,
        session: Annotated[Wanted, Field(description="Only if asked")] = "race",
        timezone: Annotated[
            Name | None, Field(description="Zone, city or 'track'; default UTC"), Naming.TIMEZONE
        ] = None,
    ) -> Timetable:
        """When and where races are. No arguments: the next weekend's sessions. A race with no
        season: its coming edition. Only a season: the calendar.

        Times are as planned, in `timezone`; never convert them yourself.
        """
        at_the_track = fold(timezone or "") == _TRACK
        zone = self.lookup.zone("UTC" if at_the_track else timezone or "UTC")
        now = self.clock.now()
        choice = None
        if round or race:
            choice = await self._named(season, round, race)
        elif season is None:
            kind: SessionKind = "sprint" if session == "sprint_qualifying" else session
            choice = RaceChoice(await self.lookup.next(now.year, kind))
        if at_the_track:
            zone = _track_zone(choice)
        year = choice.race.season if choice else season or now.year
        calendar = await self.lookup.calendar(year)
        return Timetable(
            season=year,
            timezone=zone_name(zone),
            rounds=len(calendar),
            rounds_left=sum(held.end > now for held in calendar),
            weekend=choice and _weekend(choice, zone, now, session),
            sprints=None if choice else sum(bool(held.session("sprint")) for held in calendar),
            calendar=None if choice else [_fixture(held, zone) for held in calendar],
            wanted=session,
            zone=timezone and zone.key,
        )

    async def complete(self, args: Mapping[str, Any], timezone: str | None) -> dict[str, Any]:
        return {**args} if "timezone" in args or not timezone else {**args, "timezone": timezone}

    def lead(self, result: Timetable, focus: str | None, say: Wording) -> str:
        lead = (view.lead if result.weekend else season_view.lead)(result, focus, say)
        is_unheard = result.weekend and self.lookup.sessions.listener is None
        return (
            f"{lead} {say('lacking.live')}"
            if is_unheard and view.is_under_way(result, focus)
            else lead
        )

    def in_question(self, result: Timetable, focus: str | None) -> Timetable:
        if result.calendar is None:
            return result
        return result.model_copy(update={"calendar": season_view.part(result, focus)})

    def card(self, result: Timetable, say: Wording) -> Card:
        return (view.card if result.weekend else season_view.card)(result, say)

    async def _named(self, season: int | None, round: int | None, race: str | None) -> RaceChoice:
        if season:
            return await self.lookup.race(season, round, race)
        now = self.clock.now()
        following = bool(await self.data.calendar(now.year + 1))
        try:
            choice = await self.lookup.race(now.year, round, race)
        except NotHeld:
            if not following:
                raise
            return await self.lookup.race(now.year + 1, round, race)
        if following and choice.race.end <= now and race != "last":
            try:
                return await self.lookup.race(now.year + 1, round, race)
            except NotHeld:
                pass
        return choice


def _track_zone(choice: RaceChoice | None) -> ZoneInfo:
    if choice is None:
        raise BadArguments("track time belongs to one race; give `race`, or another timezone")
    if (zone := circuit_zone(choice.race.circuit)) is None:
        raise UnknownName("that track's time zone is not known; give a city", "error.unknown_zone")
    return zone


def _weekend(choice: RaceChoice, zone: ZoneInfo, now: datetime.datetime, wanted: Wanted) -> Weekend:
    race, today = choice.race, now.astimezone(zone).date()
    slots = [_slot(session, zone, now) for session in race.sessions]
    weekend = Weekend(
        round=race.round,
        race=race.name,
        circuit=race.circuit.name,
        city=race.circuit.locality,
        country=race.circuit.country,
        sprint_weekend=race.session("sprint") is not None,
        race_week=race.end > now and (race.day - today).days < 7,
        days_until_race=(slots[-1].date - today).days if race.end > now else None,
        sessions=slots,
        other_races_there=[other.name for other in choice.others] or None,
    )
    slot = view.slot_of(weekend, wanted)
    if slot is None or slot.start is None or slot.start <= now:
        return weekend
    minutes = math.ceil((slot.start - now).total_seconds() / 60)
    return weekend.model_copy(update={"minutes_until_session": minutes})


def _slot(session: Session, zone: ZoneInfo, now: datetime.datetime) -> Slot:
    local = session.start and session.start.astimezone(zone)
    day = local.date() if local else session.day
    started = session.start is not None and session.start <= now
    return Slot(
        session=session.kind,
        weekday=wording().day(day, "weekday"),
        date=day,
        time=local and f"{local:%H:%M}",
        state="over"
        if session.end <= now
        else ("under way; there is no live timing" if started else None),
        start=session.start,
    )


def _fixture(race: Race, zone: ZoneInfo) -> Fixture:
    start = race.sessions[-1].start
    day = start.astimezone(zone).date() if start else race.day
    return Fixture(
        round=race.round, race=race.name, date=day, sprint=bool(race.session("sprint")) or None
    )


TOOLS = (Schedule,)
