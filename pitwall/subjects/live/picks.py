"""What can be said of a race while it runs. Each answer gives the lap."""

from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.subjects.live.facts import OnTrack, RunningOrder
from pitwall.tools.picks import Clause, Person, Picks, Scope, clause, each
from pitwall.tools.track import session_title
from pitwall.tools.tyres import tyre_name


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


def _gap(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    """Each gap is to the leader, and the two can have been taken some seconds apart."""
    rows = result.asked
    behind = [0 if row.position == 1 else row.seconds_behind_leader for row in rows]
    if len(rows) == 2 and behind[0] is not None and behind[1] and behind[1] > behind[0]:
        gap, second = round(behind[1] - behind[0], 1), Person(rows[1].driver)
        yield clause("ahead", Person(rows[0].driver), gap=gap, second=second)
    else:
        yield from (said for row in rows for said in _position(row, result, say))


def _lap(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    yield clause(f"phase.{result.phase}")


def _out(result: RunningOrder, say: Wording) -> Iterator[Clause]:
    drivers = [*map(Person, result.out_of_the_race or ())]
    yield clause("are_out" if drivers else "none_out", drivers=drivers, count=len(drivers))


def _caveats(result: RunningOrder, picks: Sequence[str], say: Wording) -> Iterator[str]:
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
    for_rules={"gap_now": _gap},
    usual=lambda result: [
        "position_now" if result.drivers_asked or result.position_asked else "top_three_now"
    ],
    absences=_absences,
    caveats=_caveats,
)
