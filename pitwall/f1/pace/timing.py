"""One race's laps and stops, mended and interpreted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pitwall.f1.model import Driver, Lap, PitStop, Result
from pitwall.f1.pace.misfiled import laps_by_driver
from pitwall.f1.pace.neutralised import neutralised_laps
from pitwall.f1.pace.stints import Stint, clean_laps, green_laps, split_stints, whole_race
from pitwall.f1.pace.stops import Visit, VisitKind, classify_visits
from pitwall.f1.track.tyres import TyreSet


@dataclass(frozen=True, eq=False)
class Run:
    """One driver's race."""

    result: Result
    laps: tuple[Lap, ...]
    green_laps: tuple[Lap, ...]
    visits: tuple[Visit, ...]
    stints: tuple[Stint, ...]
    """Split at every recorded visit. Empty when the race has no pit data."""
    whole: Stint | None
    refiled: bool
    """The source has this driver's laps under another name, or another's under this one."""

    @property
    def driver(self) -> Driver:
        return self.result.driver

    @property
    def started(self) -> bool:
        return self.result.outcome not in ("did_not_start", "did_not_qualify") or bool(self.laps)

    @property
    def last_lap(self) -> int:
        return self.laps[-1].number if self.laps else self.result.laps or 0

    @property
    def stops(self) -> list[Visit]:
        return [visit for visit in self.visits if visit.kind == "stop"]

    def laps_of(self, *kinds: VisitKind) -> list[int]:
        return [visit.lap for visit in self.visits if visit.kind in kinds]


@dataclass(frozen=True, eq=False)
class Timing:
    runs: Mapping[str, Run]
    """By driver id, in finishing order."""
    neutralised: tuple[int, ...]
    has_stops: bool
    is_announced: bool = False
    """The neutralised laps are race control's, and not inferred."""
    tyres: Mapping[str, Sequence[TyreSet]] = field(default_factory=dict)
    stationary_ms: Mapping[tuple[str, int], int] = field(default_factory=dict)
    """By driver id and lap."""

    @property
    def distance(self) -> int:
        return max((run.last_lap for run in self.runs.values()), default=0)


@dataclass(frozen=True)
class Flagged:
    """The laps under a safety car or a red flag, by race control's messages."""

    laps: tuple[int, ...]
    own: frozenset[tuple[str, int]]
    """Each driver's id with each lap of his that was touched, which may not be the leader's."""


def analyse(
    results: Sequence[Result],
    laps: Sequence[Lap],
    stops: Sequence[PitStop],
    flagged: Flagged | None = None,
) -> Timing:
    by_driver, refiled = laps_by_driver(laps, results)
    pit_laps: dict[str, set[int]] = defaultdict(set)
    for stop in stops:
        pit_laps[stop.driver_id].add(stop.lap)
    neutralised = flagged.laps if flagged else neutralised_laps(by_driver, pit_laps)
    visits = sorted(classify_visits(stops, neutralised), key=lambda visit: visit.lap)
    runs = {}
    for result in results:
        driver = result.driver.id
        own = by_driver.get(driver, ())
        slow = {
            *neutralised,
            *(lap for who, lap in (flagged.own if flagged else ()) if who == driver),
        }
        runs[driver] = Run(
            result,
            own,
            tuple(green_laps(clean_laps(own, pit_laps[driver]), slow)),
            tuple(visit for visit in visits if visit.driver_id == driver),
            tuple(split_stints(own, pit_laps[driver], slow)) if stops else (),
            whole_race(own, pit_laps[driver], slow),
            driver in refiled,
        )
    return Timing(runs, neutralised, bool(stops), flagged is not None)
