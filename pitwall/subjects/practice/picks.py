"""What can be said of a practice session."""

from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.f1.times import parse_time
from pitwall.subjects.practice.facts import Run, Timesheet
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, Scope, clause, each
from pitwall.tools.remarks import gap_seconds
from pitwall.tools.tool import TOP


def _scope(result: Timesheet, say: Wording) -> Scope:
    session, race = say(f"practice.{result.session}"), result.title(say)
    return Scope(say("practice.of", session=session, race=race), race, session)


def _rows(result: Timesheet) -> Sequence[Run]:
    if result.drivers_asked or result.position_asked:
        return [row for id in result.asked_ids for row in result.times if row.driver_id == id]
    return result.times[:1]


def _absences(result: Timesheet, say: Wording) -> Iterator[Clause]:
    yield from (clause("absent", Person(name)) for name in result.did_not_take_part or ())
    if result.position_asked and not result.asked_ids:
        yield clause("nobody", position=say.ordinal(result.position_asked))


def _position(row: Run, result: Timesheet, say: Wording) -> Iterator[Clause]:
    who = Person(row.driver)
    if row.status:
        yield clause("unclassified" if row.status == "Not classified" else "thrown_out", who)
    elif row.time is None and result.session != "sprint_qualifying":
        yield clause("no_time", who)
    else:
        key = "fastest" if row.position == 1 else "placed"
        said = clause(key, who, position=say.ordinal(row.position or 0))
        yield said.worth(Kind.POSITION, row.position, "practice").opening()


def _time(row: Run, result: Timesheet, say: Wording) -> Iterator[Clause]:
    if row.time is None:
        yield clause("no_time", Person(row.driver))
        return
    said = clause("time", Person(row.driver), time=row.time, segment=_segment(row, say))
    yield said.worth(Kind.TIME, parse_time(row.time) / 1000, row.segment or "")


def _gap(row: Run, result: Timesheet, say: Wording) -> Iterator[Clause]:
    second = next((other for other in result.times if other.position == 2), None)
    if row.gap:
        yield clause(
            "gap", Person(row.driver), gap=gap_seconds(row.gap), segment=_segment(row, say)
        )
    elif row.position == 1 and second and second.gap and second.segment == row.segment:
        gap = gap_seconds(second.gap)
        yield clause("margin", Person(row.driver), gap=gap, second=Person(second.driver))
    else:
        yield from _time(row, result, say)


def _segment(row: Run, say: Wording) -> str:
    return say("practice.segment", segment=row.segment) if row.segment else ""


def _laps(row: Run, result: Timesheet, say: Wording) -> Iterator[Clause]:
    if row.laps is not None:
        yield clause("laps", Person(row.driver), count=row.laps).worth(Kind.LAPS, row.laps)


def _team(row: Run, result: Timesheet, say: Wording) -> Iterator[Clause]:
    yield clause("team", Person(row.driver), team=row.team)


PICKS = Picks[Timesheet](
    "practice.say",
    _scope,
    {
        "position": each(_rows, _position),
        "top_three": each(lambda result: result.times[:3], _position),
        "time": each(_rows, _time),
        "gap": each(_rows, _gap),
        "laps": each(_rows, _laps),
        "team": each(_rows, _team),
    },
    usual=lambda result: ["position", "time"],
    absences=_absences,
    caveats=lambda result, picks, say: result.race_notes(say),
    rows={"top_three": TOP, "gap": TOP},
)
