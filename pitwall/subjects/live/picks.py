"""What can be said of a race while it runs. Each answer gives the lap."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from pitwall.cards.wording import Wording
from pitwall.f1.times import format_time
from pitwall.f1.track.progress import Timed
from pitwall.f1.track.rows import Compound
from pitwall.subjects.live.facts import NEIGHBOURS, OnTrack, RunningOrder
from pitwall.tools.picks import Clause, Person, Picks, Scope, clause, each
from pitwall.tools.track import session_title
from pitwall.tools.tyres import tyre_name

_ON = {f"on_{compound}_now": compound for compound in get_args(Compound)}


def _scope(result: RunningOrder, say: Wording) -> Scope:
    key = "live.at_the_flag" if result.phase == "finished" else "live.on_lap"
    race = session_title(result.season, result.race, result.session, say)
    return Scope(say(key, lap=result.lap, race=race))


def _absences(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield from result.absences(say)
    if result.position_asked and not result.asked:
        yield clause("nobody", position=say.ordinal(result.position_asked))


def _position(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    who, second = Person(row.driver), result.running_order[1:2]
    if row.is_out:
        yield clause("out", who)
    elif row.position == 1:
        yield clause("first" if result.phase == "finished" else "leads", who).opening()
        for other in second:
            gap = other.seconds_behind_leader
            yield clause("margin" if gap else "from", who, gap=gap, second=Person(other.driver))
    else:
        yield clause("placed", who, position=say.ordinal(row.position)).opening()
        if row.seconds_behind_leader:
            yield clause("behind", who, gap=row.seconds_behind_leader)
        elif row.laps_behind_leader:
            yield clause("lapped", who, count=row.laps_behind_leader)


def _top_three(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield clause("placed", Person(row.driver), position=say.ordinal(row.position))


def _tyres(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    if row.is_out:
        yield clause("out", Person(row.driver))
    else:
        yield clause("tyres", Person(row.driver), tyres=tyre_name(row.compound, say))


def _stops(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    laps = [*map(str, row.pitted_on_laps or ())]
    yield clause("pitted" if laps else "not_pitted", Person(row.driver), laps=laps, count=len(laps))


def _apart(rows: Sequence[OnTrack]) -> float | None:
    """Each gap is to the leader, and the two can have been taken some seconds apart."""
    behind = [0 if row.position == 1 else row.seconds_behind_leader for row in rows]
    if len(rows) == 2 and behind[0] is not None and behind[1] and behind[1] > behind[0]:
        return round(behind[1] - behind[0], 1)
    return None


def _gap(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    rows = result.asked
    if gap := _apart(rows):
        yield clause("ahead", Person(rows[0].driver), gap=gap, second=Person(rows[1].driver))
    else:
        yield from (said for row in rows for said in _position(row, result, say))


def _lacks_its_gap(result: RunningOrder) -> bool:
    rows = [row for row in result.asked if not row.is_out]
    if len(rows) == 2:
        return not (_apart(rows) or any(row.laps_behind_leader for row in rows))
    behind = [row for row in rows if row.position > 1] or result.running_order[1 : 1 + len(rows)]
    return not all(row.seconds_behind_leader or row.laps_behind_leader for row in behind)


def _next_car(step: int, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    rows = result.beside(step)
    if len(rows) < 2:
        for row in rows:
            is_last = step > 0 and not row.is_out
            yield from _last(row, result, say) if is_last else _position(row, result, say)
        return
    other, own = rows if step < 0 else reversed(rows)
    key, gap = "next_ahead" if step < 0 else "next_behind", _apart(rows)
    position = say.ordinal(other.position)
    yield clause(key, Person(other.driver), position=position, other=Person(own.driver)).opening()
    if gap:
        yield clause("by", Person(other.driver), gap=gap)


def _last(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield clause("last", Person(row.driver), position=say.ordinal(row.position))


def _gain(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    who, started = Person(row.driver), row.so_far.started
    yield from [clause("out", who)] if row.is_out else _top_three(row, result, say)
    if started:
        yield clause("started", who, position=say.ordinal(started))


def _most_gained(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    rows = [row for row in result.most_gained if row.gained]
    drivers, count = [Person(row.driver) for row in rows], rows[0].gained if rows else 0
    yield clause("most_gained" if rows else "none_gained", drivers=drivers, count=count)


def _timed(key: str, row: OnTrack, timed: Timed | None) -> Clause:
    if timed is None:
        return clause("untimed", Person(row.driver))
    return clause(key, Person(row.driver), time=format_time(timed.time_ms), lap=timed.lap)


def _fastest_lap(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    others = [row for row in result.asked if result.drivers_asked and row not in result.fastest]
    yield from (_timed("best_lap", row, row.so_far.best_lap) for row in others)
    yield from (_timed("fastest_lap", row, row.so_far.best_lap) for row in result.fastest)
    if not (others or result.fastest):
        yield clause("none_timed")


def _last_lap(row: OnTrack, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield _timed("last_lap", row, row.so_far.last_lap)


def _incidents(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    for note in dict.fromkeys(row.so_far.latest_note for row in result.asked):
        drivers = [Person(row.driver) for row in result.asked if row.so_far.latest_note == note]
        if note:
            yield clause("incident", drivers=drivers, lap=note.lap, text=note.text)
        else:
            yield from (clause("no_incident", driver=driver) for driver in drivers)


def _on(compound: Compound, result: RunningOrder, say: Wording) -> Iterator[Clause]:
    if result.drivers_asked:
        for row in result.asked:
            is_plain = row.compound and not (row.is_out or result.asked[1:])
            verdict = row.compound == compound if is_plain else None
            yield from (said.answering(verdict) for said in _tyres(row, result, say))
        return
    drivers = [Person(row.driver) for row in result.running if row.compound == compound]
    key = "all_on" if len(drivers) == len(result.running) else "are_on" if drivers else "none_on"
    yield clause(key, drivers=drivers, count=len(drivers), tyres=tyre_name(compound, say))


def _not_stopped(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    drivers = [Person(row.driver) for row in result.running if not row.pitted_on_laps]
    key = "none_pitted" if len(drivers) == len(result.running) else "yet_to_pit"
    yield clause(key if drivers else "all_pitted", drivers=drivers, count=len(drivers))


def _running(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield clause("running", running=len(result.running), cars=len(result.field))


def _laps_left(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    left = (result.planned_laps or 0) - result.lap
    if result.phase == "finished" or left < 0:
        yield from _lap(result, say)
    else:
        yield clause("laps_left" if left else "final_lap", count=left, laps=result.planned_laps)


def _lap(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield clause(f"phase.{result.phase}")


def _out(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    drivers = [*map(Person, result.out_of_the_race or ())]
    if len(drivers) == 1:
        yield clause("out", drivers[0])
    else:
        yield clause("are_out" if drivers else "none_out", drivers=drivers)


def _caveats(result: RunningOrder, picks: Sequence[str], say: Wording) -> Iterator[str]:
    if "gap_now" in picks and _lacks_its_gap(result):
        yield say("live.caveat.no_gap")
    if {"position_now", "incidents_now"} <= {*picks}:
        yield say("live.caveat.unseen")
    if "laps_left_now" in picks and not result.planned_laps and result.phase != "finished":
        yield say("live.caveat.no_distance")
    seems_in = "is_out_now" in picks and not all(row.is_out for row in result.asked)
    if seems_in or "running_now" in picks or "out_now" in picks:
        yield say("live.caveat.late")
    unknown = sum(row.compound is None for row in result.running)
    if unknown and not (result.drivers_asked or _ON.keys().isdisjoint(picks)):
        yield say("live.caveat.tyres_unknown", count=unknown)
    if result.silent_minutes:
        yield say("live.silent", minutes=result.silent_minutes)
    elif result.phase != "racing" and "lap_now" not in picks:
        yield say(f"live.caveat.{result.phase}")


PICKS = Picks[RunningOrder](
    "live.say",
    _scope,
    {
        "position_now": each(lambda result: result.asked, _position),
        "top_three_now": each(lambda result: result.running_order[:3], _top_three),
        "tyres_now": each(lambda result: result.asked, _tyres),
        "lap_now": _lap,
        "out_now": _out,
        "stops_now": each(lambda result: result.asked, _stops),
    },
    for_rules={
        "gap_now": _gap,
        "is_out_now": each(lambda result: result.asked, _position),
        **{name: partial(_next_car, step) for name, step in NEIGHBOURS.items()},
        **{name: partial(_on, compound) for name, compound in _ON.items()},
        "last_now": each(lambda result: result.running[-1:], _last),
        "gain_now": each(lambda result: result.asked, _gain),
        "most_gained_now": _most_gained,
        "fastest_lap_now": _fastest_lap,
        "last_lap_now": each(lambda result: result.asked, _last_lap),
        "incidents_now": _incidents,
        "not_stopped_now": _not_stopped,
        "running_now": _running,
        "laps_left_now": _laps_left,
    },
    usual=lambda result: [
        "position_now" if result.drivers_asked or result.position_asked else "top_three_now"
    ],
    absences=_absences,
    caveats=_caveats,
)
