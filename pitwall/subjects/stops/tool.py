"""Count a race's real pit stops, and find the quickest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.f1.model import Driver
from pitwall.f1.names.entrants import team_name
from pitwall.f1.pace.stops import Visit
from pitwall.f1.pace.timing import Run, Timing
from pitwall.subjects.stops import view
from pitwall.subjects.stops.chart import stints_drawing
from pitwall.subjects.stops.facts import DriverStops, StopReport, TimedStop
from pitwall.subjects.stops.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.remarks import Remark, lap_ranges, remark, seconds, short_name, tyre_remark
from pitwall.tools.timing import stop_timing
from pitwall.tools.tool import COMMA_LIST, Name, Naming, RaceName, Round, Season

SHOWN = 10
Drivers = Annotated[
    Annotated[list[Name], Field(max_length=SHOWN)] | None,
    Field(description="Default: the top ten"),
    COMMA_LIST,
    Naming.DRIVER,
]


class PitStops(RaceTool[StopReport]):
    name = "get_pit_stops"
    command = "stops"
    covers = (DataTopic.PIT_STOPS,)
    picks = PICKS

    async def get_pit_stops(
        self, season: Season, race: RaceName = None, round: Round = None, drivers: Drivers = None
    ) -> StopReport:
        """A race's pit stops (2011 on): how many, which laps, the quickest.

        `stops` counts real stops: not red_flag_laps, nor no_stop_laps (through the pit lane behind
        the safety car, or a drive-through). pit_lane_seconds are for the whole pit lane, not
        the tyre change; say so. Name a compound or a stationary time only if the result has it.
        """
        choice = await self.lookup.race(season, round, race)
        timing = await stop_timing(self.data, choice.race)
        field = [run.driver for run in timing.runs.values()]
        named = [await self.lookup.driver(name, season, field) for name in drivers or ()]
        named = list({driver.id: driver for driver in named}.values())
        wanted = [timing.runs.get(driver.id) for driver in named or field[:SHOWN]]
        runs = [run for run in wanted if run and run.started]
        kinds = Counter(visit.kind for run in timing.runs.values() for visit in run.visits)
        return StopReport(
            **RaceFacts.header(choice),
            field_stops=kinds["stop"],
            field_recorded_visits=kinds.total(),
            field_red_flag_stoppages=kinds["red_flag"] or None,
            field_passes_without_stopping=kinds["safety_car_pass"] + kinds["drive_through"] or None,
            quickest_in_race=_quickest([*timing.runs.values()], timing),
            least_stationary=_quickest([*timing.runs.values()], timing, standing=True),
            quickest_of_named=_quickest(runs, timing) if named else None,
            drivers=[_driver_stops(run, timing, bool(named)) for run in runs],
            notes=[*_notes(timing, named, runs)],
            named=bool(named),
            drivers_asked=tuple(driver.name for driver in named),
            timing=timing,
        )

    def lead(self, result: StopReport, focus: str | None, say: Wording) -> str:
        return view.lead(result, focus, say)

    def card(self, result: StopReport, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: StopReport, say: Wording) -> Drawing | None:
        drivers = [row.driver_id for row in result.drivers]
        return await stints_drawing(
            self.data, result.title(say), result.timing, drivers, say, result.season
        )


def _driver_stops(run: Run, timing: Timing, named: bool) -> DriverStops:
    stops = run.stops
    times = [seconds(stop.duration_ms) if stop.duration_ms else "untimed" for stop in stops]
    standing = [_stationary(stop, timing) for stop in stops]
    return DriverStops(
        driver_id=run.driver.id,
        driver=run.driver.name,
        short_name=short_name(run.driver, timing),
        position=run.result.position,
        stops=len(stops),
        stop_laps=[stop.lap for stop in stops],
        pit_lane_seconds=times if named and times else None,
        stationary_seconds=[each or "untimed" for each in standing]
        if named and any(standing)
        else None,
        compounds=[one.compound or "unknown" for one in timing.tyres.get(run.driver.id, ())]
        or None,
        best=_quickest([run], timing),
        red_flag_laps=run.laps_of("red_flag") or None,
        no_stop_laps=run.laps_of("safety_car_pass", "drive_through") or None,
    )


def _stationary(stop: Visit, timing: Timing) -> str | None:
    """OpenF1 has it to a tenth."""
    ms = timing.stationary_ms.get((stop.driver_id, stop.lap))
    return f"{ms / 1000:.1f}" if ms else None


def _quickest(runs: Sequence[Run], timing: Timing, standing: bool = False) -> TimedStop | None:
    """Go by the time in the pit lane, or else by the time standing still."""
    timed: list[tuple[int, Visit, Run]] = [
        (ms, stop, run)
        for run in runs
        for stop in run.stops
        if stop.duration_ms
        if (
            ms := timing.stationary_ms.get((stop.driver_id, stop.lap))
            if standing
            else stop.duration_ms
        )
    ]
    if not timed:
        return None
    _, stop, run = min(timed, key=lambda each: each[0])
    return TimedStop(
        driver_id=run.driver.id,
        driver=run.driver.name,
        lap=stop.lap,
        pit_lane_seconds=seconds(stop.duration_ms or 0),
        stationary_seconds=_stationary(stop, timing),
        team=team_name(run.result.team),
    )


def _notes(timing: Timing, named: Sequence[Driver], runs: Sequence[Run]) -> Iterator[Remark]:
    for driver in named:
        if driver.id not in timing.runs:
            yield remark("not_entered", driver=driver.name)
        elif not timing.runs[driver.id].started:
            yield remark("did_not_start", driver=driver.name)
    counted = runs if named else timing.runs.values()
    for kind in ("red_flag", "safety_car_pass", "drive_through"):
        if laps := {lap for run in counted for lap in run.laps_of(kind)}:
            yield remark(f"uncounted.{kind}", laps=lap_ranges(laps), count=len(laps))
    if named:
        yield from tyre_remark({run.driver: timing.tyres.get(run.driver.id, ()) for run in runs})
    yield remark("pit_lane_time")
    if not timing.tyres:
        yield remark("no_tyres")


TOOLS = (PitStops,)
