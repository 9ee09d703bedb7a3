"""What the subjects that read OpenF1 have in common."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from pitwall.archive.track.sessions import Held
from pitwall.cards.wording import Wording
from pitwall.errors import NotRunYet
from pitwall.f1.model import Driver, Race, SessionKind
from pitwall.f1.names.index import fold
from pitwall.f1.track.completeness import unnamed_cars
from pitwall.f1.track.course import Course
from pitwall.f1.track.rows import RACES, TrackSession
from pitwall.f1.track.stewards import Penalty
from pitwall.tools.fields import Kind
from pitwall.tools.lookup import RaceChoice
from pitwall.tools.picks import Clause, Person, Scope, clause
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.tool import R
from pitwall.tools.topic import Topic

_IN_WORDS = 8

AnySession = Annotated[TrackSession, Field(description="Default race")]


class TrackFacts(RaceFacts):
    session: Annotated[TrackSession, Kind.LABEL]
    up_to_lap: Annotated[int | None, Kind.LAP] = None
    """Set while the asker is still watching the race."""
    did_not_take_part: Annotated[list[str] | None, Kind.NOTE] = None
    drivers_asked: tuple[str, ...] = Field(default=(), exclude=True)

    @property
    def is_a_race(self) -> bool:
        return self.session in RACES

    def thread_topic(self, focus: str | None) -> Topic:
        return self.race_topic(self.session, drivers=self.drivers_asked)

    def title(self, say: Wording) -> str:
        return session_title(self.season, self.race, self.session, say)

    def event(self, say: Wording) -> Scope:
        """Its name holds its preposition, which differs by session in some languages."""
        race = say.race(self.season, self.race)
        return Scope(say(f"track.during.{self.session}", race=race))

    def absences(self, say: Wording) -> Iterator[Clause]:
        return (clause("absent", Person(name)) for name in self.did_not_take_part or ())

    def race_notes(self, say: Wording) -> tuple[str, ...]:
        so_far = (say("track.so_far", lap=self.up_to_lap),) if self.up_to_lap else ()
        return (*so_far, *super().race_notes(say))


@dataclass(frozen=True)
class Found:
    choice: RaceChoice
    held: Held
    named: Mapping[int, Driver]
    """Those who were asked about and took part, by their cars."""
    header: dict[str, Any]
    """The fields of `TrackFacts`."""


class TrackTool(RaceTool[R]):
    # The fact check cannot tell which lap, set or sector a figure belongs to.
    leads_itself = True
    is_openf1s = True
    needs_a_start = False
    """It has nothing to say to one who is watching the cars on the grid."""

    async def find(
        self, choice: RaceChoice, session: TrackSession, names: Iterable[str] | None = None
    ) -> Found:
        held = await self.lookup.sessions.read(choice.race, session)
        cars = {car.driver: number for number, car in held.recording.cars.items()}
        named = await self.lookup.everyone(names or (), choice.race.season, [*cars])
        if unnamed_cars(held.recording) and any(driver not in cars for driver in named):
            raise self.lookup.sessions.lacks(choice.race, session)
        if held.instant and self.needs_a_start and Course.of(held.recording).start is None:
            raise not_started(choice.race)
        header = RaceFacts.header(choice) | {
            "session": session,
            "up_to_lap": held.lap,
            "did_not_take_part": [driver.name for driver in named if driver not in cars] or None,
            "drivers_asked": tuple(driver.name for driver in named),
            "is_as_watched": held.instant is not None,
        }
        return Found(choice, held, {cars[who]: who for who in named if who in cars}, header)

    async def locate(
        self, season: int, race: str | None, round: int | None, session: TrackSession
    ) -> RaceChoice:
        return await self.choose(
            {"season": season, "race": race, "round": round, "session": session}
        )

    async def choose(self, args: Mapping[str, Any]) -> RaceChoice:
        """The last sprint qualifying is that of the last weekend with a sprint."""
        session: SessionKind = args.get("session", self.session)
        kind = "sprint" if session == "sprint_qualifying" else session
        return await super().choose({**args, "session": kind})

    async def complete(self, args: Mapping[str, Any], timezone: str | None) -> dict[str, Any]:
        """With no race named, take the one that the asker is watching."""
        is_open = not {"race", "round", "season", "session"} & args.keys()
        if is_open and self.session == "race" and (on := await self.lookup.sessions.on_air()):
            return {**args, "season": on[0].season, "round": on[0].round, "session": on[1]}
        return await super().complete(args, timezone)


def not_started(race: Race) -> NotRunYet:
    return NotRunYet(f"the {race.title} has not started", "live.not_started", race=race)


def session_title(season: int, race: str, session: TrackSession, say: Wording) -> str:
    title = say.race(season, race)
    return title if session == "race" else f"{title} ({say(f'subject.{session}')})"


def sanction_in_words(penalty: Penalty, say: Wording, style: str = "sanction") -> str:
    """`style` is `sanction`, with its article, or `brief` for a list or a table."""
    is_timed = penalty.sanction == "stop_go" and penalty.amount
    return say(
        f"track.{style}.{penalty.sanction}{'_timed' if is_timed else ''}", count=penalty.amount
    )


def reason_in_words(reason: str, say: Wording) -> str:
    """Race control writes in English, so a reason that we do not know stays so."""
    known = say.term("track.reasons", fold(reason).replace(" ", "_"))
    return reason if known == fold(reason).replace(" ", "_") else known


def for_reason(reason: str | None, say: Wording) -> str:
    return say("track.for", reason=reason_in_words(reason, say)) if reason else ""


def penalty_in_a_list(name: str, penalty: Penalty, say: Wording) -> str:
    reason = [reason_in_words(penalty.reason, say)] if penalty.reason else []
    return f"{say.person(name)} ({', '.join([sanction_in_words(penalty, say, 'brief'), *reason])})"


def first_few(items: list[str], say: Wording) -> list[str]:
    more = len(items) - _IN_WORDS
    return items if more < 2 else [*items[:_IN_WORDS], say("track.more", count=more)]
