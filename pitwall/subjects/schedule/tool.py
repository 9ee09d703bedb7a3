"""When and where the sessions are."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from pitwall.cards.reply import Button, Card, Cell, Column, Moment, Table, ToolCall
from pitwall.cards.wording import Wording, wording
from pitwall.errors import NotHeld
from pitwall.f1.model import Race, Session, SessionKind
from pitwall.f1.names.zones import zone_name
from pitwall.tools.lookup import RaceChoice
from pitwall.tools.tool import AnySeason, Facts, Name, RaceName, Round, Tool, ToolResult

Wanted = Literal["race", "qualifying", "sprint", "sprint_qualifying", "fp1", "fp2", "fp3"]


class Slot(Facts):
    session: SessionKind
    weekday: str
    date: datetime.date
    time: str | None
    state: Literal["over", "under way; there is no live timing"] | None
    start: datetime.datetime | None = Field(exclude=True)


class Weekend(Facts):
    round: int
    race: str
    circuit: str
    city: str
    country: str
    sprint_weekend: bool
    race_week: bool
    days_until_race: int | None
    sessions: list[Slot]
    other_races_there: list[str] | None


class Fixture(Facts):
    round: int
    race: str
    date: datetime.date
    sprint: bool | None


class Timetable(ToolResult):
    season: int
    timezone: str
    rounds: int
    rounds_left: int
    weekend: Weekend | None = None
    sprints: int | None = None
    calendar: list[Fixture] | None = None
    wanted: Wanted = Field(exclude=True)
    zone: str | None = Field(exclude=True)


class Schedule(Tool[Timetable]):
    name = "get_schedule"
    command = "next"

    async def get_schedule(
        self,
        season: AnySeason = None,
        race: RaceName = None,
        round: Round = None,
        session: Annotated[Wanted, Field(description="Session asked about")] = "race",
        timezone: Annotated[Name | None, Field(description="Zone or city; default UTC")] = None,
    ) -> Timetable:
        """When and where races are. No arguments: the next weekend's sessions. A race with no
        season: its coming edition. Only a season: the calendar. Times are as planned, in
        `timezone`; never convert them yourself.
        """
        zone, now = self.lookup.zone(timezone or "UTC"), self.clock.now()
        choice = None
        if round or race:
            choice = await self._named(season, round, race)
        elif season is None:
            kind: SessionKind = "sprint" if session == "sprint_qualifying" else session
            choice = RaceChoice(await self.lookup.next(now.year, kind))
        year = choice.race.season if choice else season or now.year
        calendar = await self.lookup.calendar(year)
        return Timetable(
            season=year,
            timezone=zone_name(zone),
            rounds=len(calendar),
            rounds_left=sum(held.end > now for held in calendar),
            weekend=choice and _weekend(choice, zone, now),
            sprints=None if choice else sum(bool(held.session("sprint")) for held in calendar),
            calendar=None if choice else [_fixture(held, zone) for held in calendar],
            wanted=session,
            zone=timezone and zone.key,
        )

    def lead(self, result: Timetable, focus: str | None, say: Wording) -> str:
        weekend = result.weekend
        if weekend is None:
            return _calendar_lead(result, result.calendar or (), focus, say)
        race = say.race(result.season, weekend.race)
        wanted = "sprint" if focus == "sprint" and weekend.sprint_weekend else result.wanted
        # The sprint's qualifying was called the shootout in 2023.
        kinds = (wanted, "sprint_shootout") if wanted == "sprint_qualifying" else (wanted,)
        slot = next((slot for slot in weekend.sessions if slot.session in kinds), None)
        sentences = []
        if focus == "race_week":
            sentences.append(
                say("schedule.race_week" if weekend.race_week else "schedule.no_race_week")
            )
        if focus == "sprint":
            key = "schedule.sprint" if weekend.sprint_weekend else "schedule.no_sprint"
            sentences.append(say(key, race=race))
        if slot is None:
            sentences.append(
                say("schedule.no_session", race=race, session=say(f"session.{wanted}"))
            )
            slot = weekend.sessions[-1]
        state = {None: "coming", "over": "over"}.get(slot.state, "under_way")
        sentences.append(
            say(
                f"schedule.{'race' if slot.session == 'race' else 'session'}_{state}",
                session=say(f"session.{slot.session}"),
                race=race,
                city=weekend.city,
                when=_when(slot, result, "long_date", say),
            )
        )
        if slot.session == "race" and weekend.days_until_race:
            sentences.append(say("schedule.days", count=weekend.days_until_race))
        return " ".join(sentences)

    def card(self, result: Timetable, say: Wording) -> Card:
        zone = {"timezone": result.zone}
        if (weekend := result.weekend) is None:
            columns = (
                Column(say("column.round"), numeric=True),
                Column(say("column.grand_prix")),
                Column(say("column.date")),
                Column(say("session.sprint"), optional=True),
            )
            rows = tuple(
                (
                    str(fixture.round),
                    say.term("races", fixture.race).removesuffix(" Grand Prix"),
                    say.day(fixture.date, "short_date"),
                    "✓" if fixture.sprint else "",
                )
                for fixture in result.calendar or ()
            )
            coming = Button(say("button.next"), ToolCall(self.name, zone))
            title = say("schedule.calendar", season=result.season)
            return Card(title, Table(columns, rows), (), (coming,) if result.rounds_left else ())

        def start(slot: Slot) -> Cell:
            text = _when(slot, result, "short_date", say)
            return Moment(slot.start, text) if slot.start and not result.zone else text

        table = Table(
            (Column(say("column.session")), Column(say("column.start"))),
            tuple((say(f"session.{slot.session}"), start(slot)) for slot in weekend.sessions),
        )
        notes = [
            say(
                "schedule.venue", round=weekend.round, rounds=result.rounds, circuit=weekend.circuit
            )
        ]
        if others := [say.term("races", name) for name in weekend.other_races_there or ()]:
            notes.append(say("race.others", season=result.season, others=others))
        whole = Button(
            say("button.calendar"), ToolCall(self.name, {"season": result.season, **zone})
        )
        return Card(say.race(result.season, weekend.race), table, tuple(notes), (whole,))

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


def _weekend(choice: RaceChoice, zone: ZoneInfo, now: datetime.datetime) -> Weekend:
    race, today = choice.race, now.astimezone(zone).date()
    slots = [_slot(session, zone, now) for session in race.sessions]
    return Weekend(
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


def _when(slot: Slot, result: Timetable, style: str, say: Wording) -> str:
    day = say.day(slot.date, style)
    if slot.time is None:
        return day
    when = say(f"format.{style}_time", day=day, time=slot.time)
    return when if result.zone and style == "short_date" else f"{when} {result.timezone}"


def _calendar_lead(
    result: Timetable, calendar: Sequence[Fixture], focus: str | None, say: Wording
) -> str:
    if focus == "sprint" or result.wanted == "sprint":
        races = [say.term("races", fixture.race) for fixture in calendar if fixture.sprint]
        key = "schedule.sprints" if races else "schedule.no_sprints"
        return say(key, season=result.season, count=len(races), races=races)
    left = say("schedule.left", count=result.rounds_left, season=result.season)
    whole = say(
        "schedule.season",
        season=result.season,
        rounds=result.rounds,
        first=say.term("races", calendar[0].race),
        first_day=calendar[0].date,
        last=say.term("races", calendar[-1].race),
        last_day=calendar[-1].date,
    )
    if focus == "left":
        return f"{left} {whole}"
    return f"{whole} {left}" if 0 < result.rounds_left < result.rounds else whole
