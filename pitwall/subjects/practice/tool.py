"""Free practice and sprint qualifying."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from pitwall.archive.official.book import Book
from pitwall.archive.official.data import book_of
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import NotCovered, NotHeld, NotPublished, NotRunYet, PitWallError
from pitwall.f1.model import PracticeResult, QualifyingResult, Race
from pitwall.f1.names.entrants import team_name
from pitwall.f1.qualifying import against_the_best
from pitwall.f1.times import format_time
from pitwall.subjects.practice import view
from pitwall.subjects.practice.facts import Run, Session, Timesheet, on_the_calendar
from pitwall.subjects.practice.picks import PICKS
from pitwall.tools import provisional
from pitwall.tools.coverage import DataTopic
from pitwall.tools.lookup import RaceChoice
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.tool import TOP, Drivers, Limit, Position, RaceName, Round, Season
from pitwall.tools.topic import Topic
from pitwall.tools.who import Who
from pitwall.voice.leads import lead_of


class Practice(RaceTool[Timesheet]):
    name = "get_practice"
    command = "practice"
    part_of, about = "get_qualifying", "practice"
    session = "fp1"
    covers = (DataTopic.PRACTICE, DataTopic.SPRINT_QUALIFYING)
    picks = PICKS

    async def get_practice(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        session: Annotated[Session, Field(description="Of practice; default fp1")] = "fp1",
        drivers: Drivers = None,
        position: Position = None,
        limit: Limit = TOP,
    ) -> Timesheet:
        """Times in free practice, or in sprint qualifying (sprint pole)."""
        choice = await self.choose(
            {"season": season, "race": race, "round": round, "session": session}
        )
        book = await book_of(self.data)
        official = book.rows(choice.race, session) if book else ()
        if not (rows := official or await self._provisional(choice.race, session)):
            raise self._why_missing(book, choice.race, session)
        runs = _qualifying(rows) if session == "sprint_qualifying" else _practice(rows)
        field = [row.driver for row in rows]
        named = await self.lookup.everyone(drivers or (), choice.race.season, field)
        asked = [driver.id for driver in named]
        asked += [run.driver_id for run in runs if position and run.position == position]
        return Timesheet(
            **RaceFacts.header(choice),
            session=session,
            provisional=not official or None,
            times=[run for n, run in enumerate(runs) if n < limit or run.driver_id in asked],
            entries=len(runs),
            did_not_take_part=[driver.name for driver in named if driver not in field] or None,
            asked_ids=[*dict.fromkeys(asked)],
            drivers_asked=tuple(driver.name for driver in named),
            position_asked=position or None,
        )

    async def choose(self, args: Mapping[str, Any]) -> RaceChoice:
        """The last sprint qualifying is that of the last weekend with a sprint."""
        session = args.get("session", "fp1")
        kind = "sprint" if session == "sprint_qualifying" else on_the_calendar(session)
        return await super().choose({**args, "session": kind})

    async def asked(self, args: Mapping[str, Any]) -> Topic:
        return await super().asked({**args, "session": on_the_calendar(args.get("session", "fp1"))})

    def lead(self, result: Timesheet, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: Timesheet, say: Wording) -> Card:
        return view.card(result, say)

    async def _provisional(self, race: Race, session: Session) -> Sequence[Any]:
        if session == "fp4":
            return ()
        read = provisional.qualifying if session == "sprint_qualifying" else provisional.practice
        return await read(self.lookup.sessions, race, session)

    def _why_missing(self, book: Book | None, race: Race, session: Session) -> PitWallError:
        if book is None:
            topic = "sprint_qualifying" if session == "sprint_qualifying" else "practice"
            return NotCovered(f"the data has no {session} without F1DB", f"answer.no_{topic}")
        details: dict[str, Any] = {"race": race, "subject": session}
        planned = race.session(on_the_calendar(session))
        if session == "sprint_qualifying":
            planned = planned or race.session("sprint_shootout")
        is_listed = race.session("fp1") or session == "sprint_qualifying"
        if planned is None and is_listed:
            return NotHeld(f"the {race.title} has no {session}", "practice.not_held", **details)
        if book.holds(race, "race"):
            return NotCovered(
                f"the data has no {session} of the {race.title}", "error.missing", **details
            )
        if (planned or race.sessions[-1]).end > self.clock.now():
            day = (planned or race.sessions[0]).day
            message = f"the {race.title} {session} has not been run yet; it is on {day}"
            return NotRunYet(message, "practice.not_run_yet", day=day, **details)
        error = NotPublished(race, "race")
        error.key, error.details = "practice.not_published", details
        error.args = (f"the {race.title} {session} has been run; its times are not published yet",)
        return error


def _practice(rows: Sequence[PracticeResult]) -> list[Run]:
    return [_run(row, row.position, row.time_ms, rows[0].time_ms, laps=row.laps) for row in rows]


def _qualifying(rows: Sequence[QualifyingResult]) -> list[Run]:
    """Each gap is to the best time of the driver's last segment."""
    runs = []
    for row in rows:
        segment, own, best = against_the_best(row, rows)
        more = {"segment": f"SQ{segment}" if own else None, "status": row.status}
        runs.append(_run(row, None if row.status else row.position, own, best, **more))
    return runs


def _run(
    row: PracticeResult | QualifyingResult,
    position: int | None,
    own: int | None,
    best: int | None,
    **more: Any,
) -> Run:
    return Run(
        position=position,
        **Who.fields(row.driver),
        team=team_name(row.team),
        time=format_time(own) if own else None,
        gap=f"+{format_time(own - best)}" if own and best and own > best else None,
        **more,
    )


TOOLS = (Practice,)
