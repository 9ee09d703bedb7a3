"""What can be said of a race's pit stops."""

from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.subjects.stops.facts import DriverStops, StopReport, TimedStop
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, clause, each


def _rows(result: StopReport) -> Sequence[DriverStops]:
    return result.drivers if result.named else result.drivers[:1]


def _absences(result: StopReport, say: Wording) -> Iterator[Clause]:
    for note in result.notes:
        if note.key in ("not_entered", "did_not_start"):
            yield clause(note.key, Person(note.blanks["driver"]))


def _stops(row: DriverStops, result: StopReport, say: Wording) -> Iterator[Clause]:
    key = "made" if row.stops else "made_none"
    said = clause(key, Person(row.driver), count=row.stops, laps=row.stop_laps)
    yield said.worth(Kind.STOPS, row.stops)


def _times(row: DriverStops, result: StopReport, say: Wording) -> Iterator[Clause]:
    if not row.stops or not row.best:
        yield from _quickest(row, result, say)
    elif row.pit_lane_seconds:
        yield clause("times", Person(row.driver), times=_by_lap(row.pit_lane_seconds, row, say))
        if row.stationary_seconds:
            yield clause("stood", Person(row.driver), times=stationary_times(row, say))


def stationary_times(row: DriverStops, say: Wording) -> list[str]:
    return _by_lap(row.stationary_seconds or (), row, say)


def _by_lap(times: Sequence[str], row: DriverStops, say: Wording) -> list[str]:
    return [
        say("stops.say.timed" if time[0].isdigit() else "stops.say.untimed", time=time, lap=lap)
        for time, lap in zip(times, row.stop_laps, strict=True)
    ]


def _stationary(result: StopReport, say: Wording) -> Iterator[Clause]:
    if best := None if result.named else result.least_stationary:
        yield clause("stood_least", Person(best.driver), time=best.stationary_seconds, lap=best.lap)
    elif not result.named:
        yield clause("none_stood")
    for row in result.drivers if result.named else ():
        if row.stationary_seconds:
            yield clause("stood", Person(row.driver), times=stationary_times(row, say))
        else:
            yield clause("no_stood", driver=Person(row.driver))


def _quickest(row: DriverStops, result: StopReport, say: Wording) -> Iterator[Clause]:
    if row.best:
        yield _timed("own_best", row.best)
    elif row.stops:
        yield clause("no_time", driver=Person(row.driver))
    else:
        yield from _stops(row, result, say)


def _quickest_in_race(result: StopReport, say: Wording) -> Iterator[Clause]:
    best = result.quickest_in_race
    yield _timed("quickest", best) if best else clause("none_timed")
    if stop := result.least_stationary:
        yield clause("stood_least", Person(stop.driver), time=stop.stationary_seconds, lap=stop.lap)


def _timed(key: str, stop: TimedStop) -> Clause:
    said = clause(
        key, Person(stop.driver), time=stop.pit_lane_seconds, lap=stop.lap, team=stop.team
    )
    return said.worth(Kind.SECONDS, float(stop.pit_lane_seconds))


def _field_stops(result: StopReport, say: Wording) -> Iterator[Clause]:
    yield clause("field", count=result.field_stops).worth(Kind.STOPS, result.field_stops, "field")


def _caveats(result: StopReport, picks: Sequence[str], say: Wording) -> Iterator[str]:
    if {"stops", "field_stops"} & {*picks}:
        yield from (note.said(say) for note in result.notes if note.key.startswith("uncounted"))
    yield from result.race_notes(say)


PICKS = Picks[StopReport](
    "stops.say",
    StopReport.event,
    {
        "stops": each(_rows, _stops),
        "stop_times": each(_rows, _times),
        "own_quickest": each(_rows, _quickest),
        "quickest_in_race": _quickest_in_race,
        "field_stops": _field_stops,
        "stationary": _stationary,
    },
    usual=lambda result: ["stops"] if result.named else ["field_stops", "stops"],
    absences=_absences,
    caveats=_caveats,
)
