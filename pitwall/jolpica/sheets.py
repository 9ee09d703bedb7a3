"""The tables of a race weekend, and the rules by which the dump and the API read alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, get_args

from pitwall.f1.model import Outcome, Race, Result, Session, SessionKind

Topic = Literal["qualifying", "sprint", "race", "drivers", "constructors", "laps", "pit_stops"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


@dataclass(frozen=True)
class Sheet:
    """One table of one weekend, such as its qualifying or the drivers' standings after it."""

    race: Race
    topic: Topic
    rows: tuple[Any, ...]
    """By topic: `QualifyingResult`, `Result`, `Standing`, `Lap` or `PitStop`."""

    @classmethod
    def of(cls, race: Race, topic: Topic, rows: Iterable[Any]) -> "Sheet":
        if topic in ("race", "sprint"):
            rows = _with_sound_times(list(rows))
        return cls(race, topic, tuple(sorted(rows, key=_ORDER[topic])))


@dataclass(frozen=True)
class DumpOffer:
    url: str
    sha256: str
    size: int
    uploaded: datetime | None


class Calendar(list[Race]):
    def __init__(self, races: Iterable[Race], undated: dict[int, str]) -> None:
        """`undated` is the circuit of each round that is listed with no date."""
        super().__init__(races)
        self.undated = undated


def outcome(position_text: str, status: str) -> Outcome:
    """Read Ergast's position text, which is a number even for some disqualified cars."""
    if position_text in ("D", "E") or status in ("Disqualified", "Excluded"):
        return "disqualified"
    if position_text == "F" or status in ("Did not qualify", "Did not prequalify"):
        return "did_not_qualify"
    if position_text == "W" or status == "Did not start":
        return "did_not_start"
    return "classified" if position_text.isdigit() else "retired"


def running_order(sessions: Iterable[Session]) -> tuple[Session, ...]:
    usual = get_args(SessionKind)
    return tuple(
        sorted(sessions, key=lambda s: (s.kind == "race", s.day, s.end, usual.index(s.kind)))
    )


def _with_sound_times(results: list[Result]) -> Iterator[Result]:
    """Drop the times at which cars stopped: the dump has them all, and the API has some."""
    winning = min((r.time_ms for r in results if r.position == 1 and r.time_ms), default=0)
    for result in results:
        is_junk = result.time_ms and (result.position is None or result.time_ms < winning)
        yield replace(result, time_ms=None) if is_junk else result


def _by_finish(row: Any) -> tuple[Any, ...]:
    # Of those who shared a car, the one who took it to the flag has its time.
    return row.order, row.time_ms is None, -(row.laps or 0), row.driver.id


def _by_rank(row: Any) -> tuple[Any, ...]:
    return row.position is None, row.position, -row.points, row.who.id


_ORDER: Mapping[Topic, Callable[[Any], tuple[Any, ...]]] = {
    "qualifying": lambda row: (row.position, row.driver.id),
    "sprint": _by_finish,
    "race": _by_finish,
    "drivers": _by_rank,
    "constructors": _by_rank,
    "laps": lambda row: (row.driver_id, row.number),
    "pit_stops": lambda row: (row.lap, row.driver_id, row.duration_ms or 0),
}
