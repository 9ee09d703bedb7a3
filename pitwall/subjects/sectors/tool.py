"""Compare two drivers' best qualifying laps."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from pitwall.archive.track.sessions import Held
from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import BadArguments
from pitwall.f1.times import format_time
from pitwall.f1.track.completeness import is_over
from pitwall.f1.track.timesheet import BestLap, best_laps, timesheet
from pitwall.subjects.sectors import view
from pitwall.subjects.sectors.facts import Flying, LapComparison, SectorGap
from pitwall.subjects.sectors.picks import PICKS
from pitwall.tools.charting import credit
from pitwall.tools.coverage import DataTopic
from pitwall.tools.remarks import seconds
from pitwall.tools.tool import Drivers, RaceName, Round, Season
from pitwall.tools.track import TrackTool
from pitwall.voice.leads import lead_of

Qualifying = Literal["qualifying", "sprint_qualifying"]


class BestLaps(TrackTool[LapComparison]):
    name = "compare_best_laps"
    part_of, about = "compare_lap_times", "qualifying_laps"
    session = "qualifying"
    covers = (DataTopic.QUALIFYING,)
    picks = PICKS

    async def compare_best_laps(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        session: Annotated[Qualifying, Field(description="With about")] = "qualifying",
    ) -> LapComparison:
        """Two drivers' best, by sector and speed."""
        found = await self.find(await self.locate(season, race, round, session), session, drivers)
        recording = found.held.recording
        order = timesheet(recording) if is_over(recording, session) else []
        cars = [*found.named] if drivers else [line.car for line in order[:2]]
        if len(cars) > 2:
            raise BadArguments("laps are compared for two drivers at a time")
        best = {car: min(best_laps(recording, car), key=_time, default=None) for car in cars}
        listed = {line.car: min(filter(None, line.times_ms), default=None) for line in order}
        # A lap can be missing from the feed, and the next best must not pass for it.
        if not order or any(listed.get(car) != (lap and lap.time_ms) for car, lap in best.items()):
            raise self.lookup.sessions.lacks(found.choice.race, session)
        laps = sorted(filter(None, best.values()), key=_time)
        rows = [_flying(lap, laps[0], found.held, session) for lap in laps]
        return LapComparison(
            **found.header,
            best_laps=rows,
            sector_gaps=[*_gaps(*rows)]
            if len(rows) == 2 and all(r.sector_times for r in rows)
            else None,
            set_no_time=[recording.driver(car).name for car in cars if not best[car]] or None,
            held=found.held,
        )

    def lead(self, result: LapComparison, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: LapComparison, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: LapComparison, say: Wording) -> Drawing | None:
        traces = [
            await self.lookup.sessions.trace(result.held, r.best.lap) for r in result.best_laps
        ]
        if not (traces and all(traces)):
            return None
        return view.drawing(result, traces, await credit(self.data, say, openf1=True), say)


def _time(lap: BestLap) -> int:
    return lap.time_ms


def _flying(best: BestLap, quickest: BestLap, held: Held, session: Qualifying) -> Flying:
    sectors, behind = [*filter(None, best.lap.sectors_ms)], best.time_ms - quickest.time_ms
    return Flying(
        driver=held.recording.driver(best.lap.car).name,
        segment=f"{'SQ' if session == 'sprint_qualifying' else 'Q'}{best.segment}",
        time=format_time(best.time_ms),
        gap=f"+{seconds(behind)}" if behind else None,
        # Sectors that do not add up to the lap belong to another.
        sector_times=[*map(seconds, sectors)] if abs(sum(sectors) - best.time_ms) <= 5 else None,
        speed_trap_kph=best.lap.trap_kph,
        best=best,
    )


def _gaps(one: Flying, other: Flying) -> Iterator[SectorGap]:
    pairs = zip(one.best.lap.sectors_ms, other.best.lap.sectors_ms, strict=True)
    for sector, (own, theirs) in enumerate(pairs, 1):
        ahead = (theirs or 0) - (own or 0)
        quicker = (one if ahead > 0 else other).driver if ahead else None
        yield SectorGap(sector=sector, quicker=quicker, by_seconds=seconds(abs(ahead)))


TOOLS = (BestLaps,)
