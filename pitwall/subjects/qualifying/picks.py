"""What can be said of qualifying and the grid."""

from collections.abc import Iterator, Sequence
from functools import partial

from pitwall.cards.wording import Wording
from pitwall.f1.times import parse_time
from pitwall.subjects.qualifying import view
from pitwall.subjects.qualifying.facts import Attempt, Order
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, clause, each, is_ahead
from pitwall.tools.remarks import gap_seconds, seconds
from pitwall.tools.tool import ALL_ROWS, TOP

_STATUSES = {"Not classified": "unclassified", "Disqualified": "thrown_out"}


def _rows(result: Order) -> Sequence[Attempt]:
    if result.drivers_asked or result.position_asked:
        rows = result.qualifying
        return [row for each in result.asked_ids for row in rows if row.driver_id == each]
    return result.qualifying[:1]


def _named(result: Order) -> Sequence[Attempt]:
    return _rows(result) if result.drivers_asked else ()


def _absences(result: Order, say: Wording) -> Iterator[Clause]:
    for name in result.did_not_take_part or ():
        yield clause("absent", driver=Person(name))
    if result.position_asked and not result.asked_ids:
        by_grid = result.grid_asked or not result.fastest_in_qualifying
        key = "nobody" if not by_grid else "nobody_started" if result.has_grid else "no_grid_yet"
        yield clause(key, position=say.ordinal(result.position_asked))


def _pole(result: Order, say: Wording) -> Iterator[Clause]:
    fastest, front = result.fastest_in_qualifying, result.first_on_grid
    pole = result.pole
    agreed = fastest and pole and fastest.driver == pole.driver
    if fastest:
        yield clause("pole" if agreed else "fastest", Person(fastest.driver)).opening()
    if pole and not agreed:
        yield clause("pole" if result.official_pole else "from_pole", Person(pole.driver))
    if front and front != pole:
        yield clause("started", Person(front.driver), grid=say.ordinal(1))
    if not fastest and not front:
        yield clause("no_pole")


def _position(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    if row.status:
        key = _STATUSES.get(row.status, "status")
        yield clause(key, Person(row.driver), status=say.term("status", row.status).lower())
    elif row.position is None:
        yield from _grid(row, result, say)
        yield _lacking("absent", row, result)
    elif row.position == 1:
        yield next(_pole(result, say)).worth(Kind.POSITION, 1, "qualifying")
    else:
        said = clause("qualified", Person(row.driver), position=say.ordinal(row.position))
        yield said.worth(Kind.POSITION, row.position, "qualifying").opening()


def _time(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    if row.time is None:
        yield _lacking("no_time", row, result)
        return
    said = clause("time", Person(row.driver), time=row.time, segment=_in_segment(row, result, say))
    yield said.worth(Kind.TIME, parse_time(row.time) / 1000, _segment(row))


def _lacking(key: str, row: Attempt, result: Order) -> Clause:
    """Where the whole session is missing, that is said once, and not of each driver."""
    timed = result.fastest_in_qualifying
    return clause(key, driver=Person(row.driver)) if timed else clause("untimed")


def _every_time(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    if not (row.q2 or row.q3):
        yield from _time(row, result, say)
        return
    times = [
        time + say("qualifying.say.segment", segment=segment)
        for segment, time in (("Q1", row.q1), ("Q2", row.q2), ("Q3", row.q3))
        if time
    ]
    yield clause("time", Person(row.driver), time=times, segment="")


def _gap(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    who, segment = Person(row.driver), _in_segment(row, result, say)
    second = next((other for other in result.qualifying if other.position == 2), None)
    if row.gap:
        yield clause("gap", who, gap=gap_seconds(row.gap), segment=segment)
    elif row.position == 1 and second and second.gap and _margin_holds(row, second):
        yield clause("margin", who, gap=gap_seconds(second.gap), second=Person(second.driver))
    else:
        yield from _time(row, result, say)


def _behind_the_fastest(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    """Fans measure against the pole lap, whichever segment a driver's own time is from."""
    first = result.qualifying[0]
    gap = parse_time(row.time) - parse_time(first.time) if row.time and first.time else 0
    if gap <= 0 or first.position != 1:
        yield from _gap(row, result, say)
        return
    blanks = {"gap": seconds(gap), "first": Person(first.driver), "time": row.time}
    yield clause("behind", Person(row.driver), segment=_in_segment(row, result, say), **blanks)


def _margin_holds(first: Attempt, second: Attempt) -> bool:
    """The second's gap is to the best time of his own last segment, which may be another's."""
    if not (first.time and second.time and second.gap) or _segment(first) != _segment(second):
        return False
    return parse_time(second.time) - parse_time(first.time) == parse_time(second.gap[1:])


def _segment(row: Attempt) -> str:
    return "Q3" if row.q3 else "Q2" if row.q2 else "Q1"


def _in_segment(row: Attempt, result: Order, say: Wording) -> str:
    knockout = any(other.q3 or other.q2 for other in result.qualifying)
    return say("qualifying.say.segment", segment=_segment(row)) if knockout else ""


def _grid(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    who = Person(row.driver)
    if not result.has_grid:
        yield clause("no_grid_yet")
    elif row.grid and _may_have_taken_over(row, result):
        yield clause("car_started", who, grid=say.ordinal(row.grid)).worth(Kind.GRID, row.grid)
    elif row.grid == 1 and result.first_on_grid == result.pole:
        yield clause("from_pole", who).worth(Kind.GRID, 1)
    elif row.grid:
        yield clause("started", who, grid=say.ordinal(row.grid)).worth(Kind.GRID, row.grid)
    else:
        yield clause("pit_lane", who) if row.pit_lane_start else clause("no_slot", driver=who)


def _may_have_taken_over(row: Attempt, result: Order) -> bool:
    """The source gives a car's slot to all who shared it, and only the pole sitter is known."""
    if row.grid == 1 and result.first_on_grid:
        return row.driver != result.first_on_grid.driver
    return any(
        other is not row
        and (other.driver == row.driver or (other.grid, other.team) == (row.grid, row.team))
        for other in result.qualifying
    )


def _team(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    yield clause("team", Person(row.driver), team=row.team)


def _top_three(result: Order) -> list[Attempt]:
    return [row for row in result.qualifying if row.position in (1, 2, 3)] or _slots(result, 3)


def _slots(result: Order, count: int) -> list[Attempt]:
    started = [row for row in result.qualifying if row.grid and row.grid <= count]
    return sorted(started, key=lambda row: row.grid or 0) or result.qualifying[:1]


def _top(result: Order, say: Wording) -> list[Clause]:
    if result.fastest_in_qualifying:
        return [*each(_top_three, _position)(result, say)]
    return [*each(_top_three, _grid)(result, say), clause("untimed")]


def _did_take_pole(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    """Without F1DB, if one was fastest and another started first, neither gets a yes or no."""
    if pole := result.official_pole:
        is_his = row.driver == pole.driver
        own = clause("pole", Person(row.driver)) if is_his else next(_position(row, result, say))
        yield own.answering(is_his)
        yield from _pole(result, say) if is_his or row.position == 1 else ()
        return
    claims = {each.driver for each in (result.fastest_in_qualifying, result.first_on_grid) if each}
    if row.driver in claims:
        yield from (said.answering(len(claims) == 1 or None) for said in _pole(result, say))
    else:
        yield next(_position(row, result, say)).answering(False if claims else None)


def _knocked_out(segment: int, result: Order, say: Wording) -> Iterator[Clause]:
    out = [*map(Person, (result.out_in_q1 if segment == 1 else result.out_in_q2) or ())]
    yield clause(
        "out" if out else "no_knockout", drivers=out, count=len(out), segment=f"Q{segment}"
    )


def _reached(row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    if row.segment:
        key = (
            "reached"
            if row.segment == 3 or (row.segment == 2 and not result.out_in_q2)
            else "went_out"
        )
        yield clause(key, Person(row.driver), segment=f"Q{row.segment}")
    else:
        yield from _position(row, result, say)


def _got_to(segment: int, row: Attempt, result: Order, say: Wording) -> Iterator[Clause]:
    if row.segment and row.segment >= segment:
        yield clause("reached", Person(row.driver), segment=f"Q{row.segment}").answering(True)
    else:
        yield from (
            no.answering(False if row.segment else None) for no in _reached(row, result, say)
        )


def _penalties(result: Order, say: Wording) -> Iterator[Clause]:
    given = {each.driver: each for each in result.grid_penalties or ()}
    for name in [row.driver for row in _rows(result)] if result.asked_ids else given:
        if name in given:
            yield clause("penalty", Person(name), penalty=view.penalty(given[name], say))
        elif result.has_penalties:
            yield clause("no_own_penalty", Person(name))
        else:
            yield clause("penalties_unknown")
    if not (given or result.asked_ids):
        yield clause("no_penalty" if result.has_penalties else "penalties_unknown")


def _caveats(result: Order, picks: Sequence[str], say: Wording) -> Iterator[str]:
    if result.is_aggregate and {"time", "gap", "q1_q2_q3_times"} & {*picks}:
        yield say("qualifying.aggregate")
    yield from result.race_notes(say)


def _usual(result: Order) -> list[str]:
    if result.drivers_asked or result.position_asked:
        return ["grid"] if result.grid_asked else ["position", "time", "grid"]
    if result.grid_asked:
        return ["first_two_on_grid"]
    return ["pole", "time"] if result.fastest_in_qualifying else ["pole"]


PICKS = Picks[Order](
    "qualifying.say",
    Order.event,
    {
        "pole": _pole,
        "top_three": _top,
        "first_two_on_grid": each(lambda result: _slots(result, 2), _grid),
        "position": each(_rows, _position),
        "time": each(_rows, _time),
        "q1_q2_q3_times": each(_rows, _every_time),
        "gap": each(_rows, _gap),
        "grid": each(_rows, _grid),
        "team": each(_rows, _team),
        "out_in_q1": partial(_knocked_out, 1),
        "out_in_q2": partial(_knocked_out, 2),
        "segment_reached": each(_rows, _reached),
        "grid_penalties": _penalties,
        "did_take_pole": each(_named, _did_take_pole),
    },
    usual=_usual,
    absences=_absences,
    caveats=_caveats,
    rows={"top_three": TOP, "gap": TOP, "first_two_on_grid": ALL_ROWS},
    for_rules={
        "is_ahead": is_ahead(_named, _position),
        "behind_the_fastest": each(_named, _behind_the_fastest),
        "reached_q2": each(_named, partial(_got_to, 2)),
        "reached_q3": each(_named, partial(_got_to, 3)),
    },
)
