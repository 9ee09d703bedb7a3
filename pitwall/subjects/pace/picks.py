"""What can be said of a pace comparison."""

from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.f1.times import parse_time
from pitwall.f1.track.rows import FIRST_TRACK_SEASON
from pitwall.subjects.pace.facts import DriverRace, PaceComparison, StintPace
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, clause, each
from pitwall.tools.remarks import lap_ranges

_ABSENT = ("not_entered", "no_laps")
_NO_FLAGS = ("all_green", "too_short", "none_announced")
_DOUBTS = ("no_pit_data", "fewer_stints", "no_clean_lap", "disagree", "few_laps", "apart", "tyres")


def _absences(result: PaceComparison, say: Wording) -> Iterator[Clause]:
    for note in result.notes:
        if note.key in _ABSENT:
            yield clause(note.key, Person(note.blanks["driver"]))


def _quickest(result: PaceComparison, say: Wording) -> Iterator[Clause]:
    if result.compared == "all" or not any(row.median for row in result.rows):
        yield from _whole_race(result, say)
        return
    part = say(f"pace.say.part.{result.scope}", stint=result.compared)
    yield from _verdict(result.rows, part, say, green=False)
    # A stint cut short by a late safety car says little, so the whole race is offered too.
    if result.stints and any(note.key in ("no_clean_lap", "few_laps") for note in result.notes):
        yield from _whole_race(result, say)


def _whole_race(result: PaceComparison, say: Wording) -> Iterator[Clause]:
    yield from _verdict(result.whole_race, say("pace.say.part.race"), say, green=True)


def _verdict(rows: Sequence[StintPace], part: str, say: Wording, green: bool) -> Iterator[Clause]:
    timed = [
        (Person(row.driver), median, row.green_flag_gap_seconds if green else row.gap_seconds)
        for row in rows
        if (median := row.green_flag_median if green else row.median)
    ]
    if not timed:
        yield from [clause("no_green_laps")] if rows else ()
        return
    (best, time, _), *rest = timed
    blanks = {"part": part, "time": time, "median": say(f"pace.{'green_' * green}median")}
    if not rest:
        seconds = parse_time(time) / 1000
        yield clause("alone", best, **blanks).worth(Kind.TIME, seconds, blanks["median"])
    elif rest[0][2] is None:
        yield clause("level", best, other=rest[0][0], **blanks)
    else:
        others, times = [who for who, _, _ in rest], [median for _, median, _ in rest]
        key = "quickest" if rest[1:] else "quicker"
        yield clause(key, best, gap=rest[0][2], others=others, times=times, **blanks)


def _best_lap(result: PaceComparison, say: Wording) -> Iterator[Clause]:
    for driver in result.drivers:
        rows = [row for row in result.rows if row.driver_id == driver.driver_id]
        part = say(f"pace.say.part.{result.scope}", stint=result.compared)
        if laps := [row.best_lap for row in rows if row.best_lap]:
            best = min(laps, key=parse_time)
            said = clause("best_lap", Person(driver.driver), time=best, part=part)
            yield said.worth(Kind.TIME, parse_time(best) / 1000, "best lap")
        elif driver.laps_timed:
            yield clause("no_clean_lap", Person(driver.driver), part=part)


def _stint_laps(result: PaceComparison, say: Wording) -> Iterator[Clause]:
    if result.stints is None:
        yield clause("no_stints")
    for driver in result.drivers:
        rows = [row for row in result.stints or () if row.driver_id == driver.driver_id]
        spans = [lap_ranges(range(row.first_lap, row.last_lap + 1))[0] for row in rows]
        if rows and result.compared == "all":
            last = rows[-1].last_lap
            yield clause("stints", Person(driver.driver), count=len(rows), laps=spans, last=last)
        elif rows:
            [row] = rows
            length = row.last_lap - row.first_lap + 1
            part = say(f"pace.say.part.{result.scope}", stint=result.compared)
            said = clause("stint", Person(row.driver), count=length, laps=spans, part=part)
            yield said.worth(Kind.LAPS, length, "stint")


def _pit_laps(row: DriverRace, result: PaceComparison, say: Wording) -> Iterator[Clause]:
    if result.stints is None:
        yield clause("no_stints")
    elif (laps := row.pit_laps) is not None:
        key = "pit_laps" if laps else "no_pit_laps"
        yield clause(key, Person(row.driver), laps=laps, count=len(laps))


def _neutralised(result: PaceComparison, say: Wording) -> Iterator[Clause]:
    if laps := result.neutralised_laps:
        key = "announced" if result.timing.is_announced else "neutralised"
        said = clause(key, laps=lap_ranges(laps), count=len(laps))
        yield said.worth(Kind.LAPS, len(laps), "neutralised")
    else:
        yield clause(next(n.key for n in result.notes if n.key in _NO_FLAGS))


def _caveats(result: PaceComparison, picks: Sequence[str], say: Wording) -> Iterator[str]:
    if "safety_car_laps" in picks and result.season < FIRST_TRACK_SEASON:
        yield say("track.messages_start", first=FIRST_TRACK_SEASON)
    if "quickest" in picks:
        yield from (note.said(say) for note in result.notes if note.key in _DOUBTS)
    yield from result.race_notes(say)


PICKS = Picks[PaceComparison](
    "pace.say",
    PaceComparison.event,
    {
        "quickest": _quickest,
        "quickest_over_whole_race": _whole_race,
        "best_lap": _best_lap,
        "stint_laps": _stint_laps,
        "pit_laps": each(lambda result: result.drivers, _pit_laps),
        "safety_car_laps": _neutralised,
    },
    usual=lambda result: ["quickest"],
    absences=_absences,
    caveats=_caveats,
)
