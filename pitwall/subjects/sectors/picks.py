"""What can be said of two qualifying laps."""

from collections.abc import Iterator

from pitwall.cards.wording import Wording
from pitwall.subjects.sectors.facts import Flying, LapComparison
from pitwall.tools.picks import Clause, Person, Picks, clause, each


def _absences(result: LapComparison, say: Wording) -> Iterator[Clause]:
    yield from result.absences(say)
    yield from (clause("no_time", Person(name)) for name in result.set_no_time or ())


def _best(row: Flying, result: LapComparison, say: Wording) -> Iterator[Clause]:
    gap = (row.gap or "").removeprefix("+")
    key = "slower" if gap else "best"
    yield clause(key, Person(row.driver), time=row.time, segment=row.segment, gap=gap)


def _sectors(result: LapComparison, say: Wording) -> Iterator[Clause]:
    for row in result.best_laps:
        won = [gap for gap in result.sector_gaps or () if gap.quicker == row.driver]
        gains = [say("sectors.say.gain", sector=gap.sector, gap=gap.by_seconds) for gap in won]
        if gains:
            yield clause("gained", Person(row.driver), gains=gains)
        elif result.sector_gaps is None and row.sector_times:
            yield clause("sectors", Person(row.driver), times=row.sector_times)


def _trap(row: Flying, result: LapComparison, say: Wording) -> Iterator[Clause]:
    if speed := row.speed_trap_kph:
        yield clause("trap", Person(row.driver), speed=speed)


PICKS = Picks[LapComparison](
    "sectors.say",
    LapComparison.event,
    {
        "best_lap": each(lambda result: result.best_laps, _best),
        "sectors": _sectors,
        "speed_trap": each(lambda result: result.best_laps, _trap),
    },
    usual=lambda result: ["best_lap", "sectors"],
    absences=_absences,
    caveats=lambda result, picks, say: result.race_notes(say),
)
