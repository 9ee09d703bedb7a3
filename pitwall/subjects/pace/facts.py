"""The result of a pace comparison, worked out from a race's timing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any

from pydantic import Field

from pitwall.errors import NotHeld
from pitwall.f1.model import Driver
from pitwall.f1.pace.stints import ENOUGH_LAPS, Pace, Stint, barely_overlap, quickest
from pitwall.f1.pace.timing import Run, Timing
from pitwall.f1.times import format_time
from pitwall.f1.track.rows import Compound
from pitwall.f1.track.tyres import TyreSet
from pitwall.tools.fields import About, Honour, Kind
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.remarks import Note, Remark, lap_ranges, remark, seconds, short_name, tyre_remark
from pitwall.tools.tool import Facts
from pitwall.tools.topic import Topic


class StintPace(Facts):
    driver_id: Annotated[str, Kind.ID]
    driver: Annotated[str, Kind.DRIVER]
    short_name: str = Field(exclude=True)
    stint: Annotated[int | None, Kind.STINTS]
    first_lap: Annotated[int, Kind.LAP, About.STINTS]
    last_lap: Annotated[int, Kind.LAP, About.STINTS]
    compound: Annotated[Compound | None, Kind.LABEL] = None
    clean_laps: Annotated[int | None, Kind.LAPS, About.CLEAN] = None
    median: Annotated[str | None, Kind.TIME, About.MEDIAN] = None
    best_lap: Annotated[str | None, Kind.TIME, About.FASTEST_LAP] = None
    gap_seconds: Annotated[str | None, Kind.TIME_GAP, About.MEDIAN] = None
    green_flag_laps: Annotated[int | None, Kind.LAPS, About.GREEN] = None
    green_flag_median: Annotated[str | None, Kind.TIME, About.GREEN, About.MEDIAN] = None
    green_flag_gap_seconds: Annotated[str | None, Kind.TIME_GAP, About.GREEN] = None


class DriverRace(Facts):
    driver_id: Annotated[str, Kind.ID]
    driver: Annotated[str, Kind.DRIVER]
    laps_timed: Annotated[int, Kind.LAPS]
    pit_laps: Annotated[list[int] | None, Kind.LAP, About.STOPS] = None
    red_flag_laps: Annotated[list[int] | None, Kind.LAP, About.NEUTRAL, About.RED_FLAG] = None
    no_stop_laps: Annotated[list[int] | None, Kind.LAP, About.NEUTRAL] = None


class PaceComparison(RaceFacts):
    compared: Annotated[str, Kind.NOTE]
    """`final`, `all`, a stint's number, or `whole race` for want of pit data."""
    fastest_driver_id: Annotated[str | None, Kind.ID, Honour.FASTEST]
    fastest_driver: Annotated[str | None, Kind.NOTE]
    green_flag_quickest_id: Annotated[str | None, Kind.ID, About.GREEN, Honour.FASTEST]
    stints: list[StintPace] | None
    whole_race: Annotated[list[StintPace], About.WHOLE]
    drivers: list[DriverRace]
    neutralised_laps: Annotated[list[int], Kind.LAP, About.NEUTRAL]
    neutralised_lap_count: Annotated[int, Kind.LAPS, About.NEUTRAL]
    notes: Annotated[list[Note], Kind.NOTE]
    timing: Timing = Field(exclude=True, repr=False)

    def thread_topic(self, focus: str | None) -> Topic:
        return self.race_topic(drivers=[each.driver for each in self.drivers], statistic=Kind.TIME)

    @property
    def rows(self) -> list[StintPace]:
        return self.whole_race if self.stints is None else self.stints

    @property
    def scope(self) -> str:
        """What was compared, as a key of the catalogues."""
        return {"final": "final", "all": "all", "whole race": "race"}.get(self.compared, "number")


def compare(timing: Timing, drivers: Sequence[Driver], stint: str) -> dict[str, Any]:
    """Return the fields of a `PaceComparison` that are not its header."""
    runs = [run for driver in drivers if (run := timing.runs.get(driver.id)) and run.laps]
    whole = {run.driver: run.whole for run in runs if run.whole}
    groups = _choose(runs, stint) if timing.has_stops else [whole]
    judged = whole if stint == "all" else groups[0]
    fastest = quickest({who: part.clean for who, part in judged.items()})
    green = quickest({who: part.green for who, part in judged.items()})
    if stint == "all":
        fastest = None
    notes = [
        *_absences(timing, drivers, judged),
        *_doubts(judged, fastest, green),
        *tyre_remark({who: _sets(timing, who, part) for who, part in judged.items()}),
        *_overlaps(groups, stint),
        *_pit_lane(timing, runs),
    ]
    return {
        "compared": stint if timing.has_stops else "whole race",
        "fastest_driver_id": fastest and fastest.id,
        "fastest_driver": fastest and fastest.name,
        "green_flag_quickest_id": green and green.id,
        "stints": [row for group in groups for row in _rows(group, timing)]
        if timing.has_stops
        else None,
        "whole_race": _rows(whole, timing, green_only=timing.has_stops),
        "drivers": [_driver_race(driver, timing) for driver in drivers],
        "neutralised_laps": timing.neutralised,
        "neutralised_lap_count": len(timing.neutralised),
        "notes": notes,
        "timing": timing,
    }


def _choose(runs: Sequence[Run], stint: str) -> list[dict[Driver, Stint]]:
    """Return the stints to set side by side: one group, or one for each number."""
    if stint == "final" or not runs:
        return [{run.driver: run.stints[-1] for run in runs}]
    most = max(len(run.stints) for run in runs)
    if stint != "all" and int(stint) > most:
        raise NotHeld(
            f"none of these drivers ran a stint {stint}; pass 1 to {most}, 'final' or 'all'",
            "pace.no_such_stint",
            stint=stint,
            count=most,
        )
    return [
        {run.driver: run.stints[number - 1] for run in runs if len(run.stints) >= number}
        for number in (range(1, most + 1) if stint == "all" else [int(stint)])
    ]


def _rows(
    group: Mapping[Driver, Stint], timing: Timing, green_only: bool = False
) -> list[StintPace]:
    """Return a row for each driver, the quickest first, with gaps to the quickest."""

    def rank(driver: Driver) -> tuple[bool, int]:
        pace = group[driver].green if green_only else group[driver].clean
        return (False, pace.median_ms) if pace else (True, 0)

    rows = []
    for driver in sorted(group, key=rank):
        part = group[driver]
        figures: dict[str, Any] = {"green_flag_laps": part.green.laps if part.green else 0}
        if not green_only:
            figures["clean_laps"] = part.clean.laps if part.clean else 0
        if part.clean and not green_only:
            figures["median"] = format_time(part.clean.median_ms)
            figures["best_lap"] = format_time(part.clean.best_ms)
            figures["gap_seconds"] = _gap(part.clean, [each.clean for each in group.values()])
        if part.green:
            greens = [each.green for each in group.values()]
            figures["green_flag_median"] = format_time(part.green.median_ms)
            figures["green_flag_gap_seconds"] = _gap(part.green, greens)
        rows.append(
            StintPace(
                driver_id=driver.id,
                driver=driver.name,
                short_name=short_name(driver, timing),
                stint=part.number,
                first_lap=part.first_lap,
                last_lap=part.last_lap,
                compound=sets[0].compound
                if len(sets := _sets(timing, driver, part)) == 1
                else None,
                **figures,
            )
        )
    return rows


def _sets(timing: Timing, driver: Driver, part: Stint) -> list[TyreSet]:
    own = timing.tyres.get(driver.id, ())
    return [one for one in own if one.first_lap <= part.last_lap and part.first_lap <= one.last_lap]


def _gap(pace: Pace, rivals: Sequence[Pace | None]) -> str | None:
    behind = pace.median_ms - min(rival.median_ms for rival in rivals if rival)
    return seconds(behind) if behind else None


def _driver_race(driver: Driver, timing: Timing) -> DriverRace:
    run = timing.runs.get(driver.id)
    if not (run and run.laps and timing.has_stops):
        return DriverRace(
            driver_id=driver.id, driver=driver.name, laps_timed=len(run.laps) if run else 0
        )
    return DriverRace(
        driver_id=driver.id,
        driver=driver.name,
        laps_timed=len(run.laps),
        pit_laps=[visit.lap for visit in run.visits],
        red_flag_laps=run.laps_of("red_flag") or None,
        no_stop_laps=run.laps_of("safety_car_pass", "drive_through") or None,
    )


def _absences(
    timing: Timing, drivers: Sequence[Driver], judged: Mapping[Driver, Stint]
) -> Iterator[Remark]:
    if not timing.has_stops:
        yield remark("no_pit_data")
    for driver in drivers:
        run = timing.runs.get(driver.id)
        if run is None:
            yield remark("not_entered", driver=driver.name)
        elif not run.laps:
            yield remark("no_laps", driver=driver.name)
        elif driver not in judged:
            yield remark("fewer_stints", driver=driver.name, count=len(run.stints))
    if unmeasured := [driver.name for driver, part in judged.items() if part.clean is None]:
        yield remark("no_clean_lap", drivers=unmeasured, count=len(unmeasured))


def _doubts(
    judged: Mapping[Driver, Stint], fastest: Driver | None, green: Driver | None
) -> Iterator[Remark]:
    if fastest and green and fastest != green and (pace := judged[green].green):
        yield remark("disagree", driver=green.name, time=format_time(pace.median_ms))
    few = [
        driver.name
        for driver, part in judged.items()
        if part.clean and (part.green is None or part.green.laps < ENOUGH_LAPS)
    ]
    if few:
        yield remark("few_laps", drivers=few)


def _overlaps(groups: Sequence[Mapping[Driver, Stint]], stint: str) -> Iterator[Remark]:
    apart = [
        number
        for number, group in enumerate(groups, start=1)
        if any(barely_overlap(*pair) for pair in combinations(group.values(), 2))
    ]
    if apart and stint == "all":
        yield remark("some_apart", stints=apart, count=len(apart))
    elif apart:
        yield remark("apart")


def _pit_lane(timing: Timing, runs: Sequence[Run]) -> Iterator[Remark]:
    if laps := sorted({lap for run in runs for lap in run.laps_of("red_flag")}):
        yield remark("red_flag", laps=laps, count=len(laps))
    passes = {lap for run in runs for lap in run.laps_of("safety_car_pass", "drive_through")}
    if passes:
        yield remark("passes", laps=lap_ranges(passes), count=len(passes))
    if refiled := [run.driver.name for run in runs if run.refiled]:
        yield remark("refiled", drivers=refiled)
    if timing.neutralised:
        ranges = lap_ranges(timing.neutralised)
        key = "announced" if timing.is_announced else "neutralised"
        yield remark(key, laps=ranges, count=len(timing.neutralised))
    elif timing.is_announced:
        yield remark("none_announced")
    else:
        yield remark("all_green" if timing.distance > ENOUGH_LAPS else "too_short")
