"""Read a race's laps and stops, and keep their analysis for the next question."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pitwall.archive.official.credit import note_openf1
from pitwall.archive.race_data import RaceData
from pitwall.archive.track.sessions import Held, sessions_in
from pitwall.errors import NotCovered, NotPublished
from pitwall.f1.model import Driver, Lap, PitStop, Race, Result
from pitwall.f1.pace.stints import ENOUGH_LAPS
from pitwall.f1.pace.timing import Flagged, Timing, analyse
from pitwall.f1.track.course import Course
from pitwall.f1.track.flags import flagged_laps, race_periods, slowed_laps
from pitwall.f1.track.rows import Recording
from pitwall.tools.tyres import tyres_of

RACES_KEPT = 16
MOST_OF_THE_RACE = 0.75


async def race_timing(data: RaceData, race: Race, fetch: bool = False) -> Timing:
    """Analyse a race that has lap times, with its stops if the data holds them.

    What is held of OpenF1 is used, and with `fetch` it is briefly waited for.
    """
    laps = await data.laps(race)
    results = await data.results(race)
    try:
        stops = await data.pit_stops(race)
    except (NotCovered, NotPublished):
        stops = ()
    return await _analysed(results, laps, stops, await sessions_in(data).extras(race, fetch=fetch))


async def stop_timing(data: RaceData, race: Race) -> Timing:
    """Analyse a race that has pit stops, with its lap times if the data holds them."""
    stops = await data.pit_stops(race)
    results = await data.results(race)
    try:
        laps = await data.laps(race)
    except (NotCovered, NotPublished):
        laps = ()
    return await _analysed(results, laps, stops, await sessions_in(data).extras(race))


@dataclass(frozen=True)
class BestPace:
    driver: Driver
    median_ms: int
    laps: int


async def best_green_pace(data: RaceData, race: Race) -> BestPace | None:
    """Return the best whole-race green-flag median among those who ran most of the race."""
    try:
        return next(iter(await green_pace_ranking(data, race)), None)
    except (NotCovered, NotPublished):
        return None


async def green_pace_ranking(data: RaceData, race: Race) -> list[BestPace]:
    timing = await race_timing(data, race)
    paces = [
        BestPace(run.driver, green.median_ms, green.laps)
        for run in timing.runs.values()
        if run.whole and (green := run.whole.green) and green.laps >= ENOUGH_LAPS
        if len(run.laps) >= timing.distance * MOST_OF_THE_RACE
    ]
    return sorted(paces, key=lambda pace: pace.median_ms)


async def _analysed(
    results: Sequence[Result], laps: Sequence[Lap], stops: Sequence[PitStop], held: Held | None
) -> Timing:
    rows = tuple(results), tuple(laps), tuple(stops)
    if held is None:
        return await asyncio.to_thread(_analyse_once, *rows)

    def with_openf1() -> Timing:
        recording = held.recording
        standing = {
            (recording.driver(visit.car).id, visit.lap): visit.stationary_ms
            for visit in recording.visits
            if visit.stationary_ms
        }
        timing = _analyse_once(*rows, _flagged(recording) if held.is_whole else None)
        return replace(timing, tyres=tyres_of(held, results, stops), stationary_ms=standing)

    timing = await asyncio.to_thread(with_openf1)
    if timing.is_announced or timing.tyres or timing.stationary_ms:
        note_openf1()
    return timing


def _flagged(recording: Recording) -> Flagged:
    periods = race_periods(recording, Course.of(recording))
    own = (
        (car.driver.id, lap)
        for number, car in recording.cars.items()
        for lap in slowed_laps(recording, periods, number)
    )
    return Flagged((*flagged_laps(recording),), frozenset(own))


# Keyed by the rows themselves, so a corrected race is never answered from its old analysis.
_analyse_once = lru_cache(maxsize=RACES_KEPT)(analyse)
