"""What can be said of a championship table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pitwall.cards.wording import Wording
from pitwall.subjects.standings.facts import Row, Tally
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, clause, each, is_ahead, whether
from pitwall.tools.tool import ALL_ROWS, TOP


def _rows(result: Tally) -> Sequence[Row]:
    if result.asked_ids or result.not_in_table or result.position_asked:
        return result.asked
    return result.standings[:1]


def _named(result: Tally) -> Sequence[Row]:
    return _rows(result) if result.asked_ids and not result.position_asked else ()


def _ranked(result: Tally) -> list[Row]:
    return [row for row in result.standings if row.position]


def _absences(result: Tally, say: Wording) -> Iterator[Clause]:
    for name in result.not_in_table or ():
        yield clause("absent", Person(name) if result.championship == "drivers" else name)
    if result.nobody_ranked_at:
        yield clause(f"nobody_{result.now_or_then}", position=say.ordinal(result.nobody_ranked_at))


def _position(row: Row, result: Tally, say: Wording) -> Iterator[Clause]:
    if row.excluded_from_championship:
        yield clause("excluded", row.subject)
        return
    state = "leader" if row.position == 1 else "ranked" if row.position else "unranked"
    said = clause(f"{state}_{result.tense}", row.subject, position=say.ordinal(row.position or 0))
    yield said.worth(Kind.POSITION, row.position, "table").opening()


def _points(row: Row, result: Tally, say: Wording) -> Iterator[Clause]:
    said = clause(f"has_{result.tense}", row.subject, amount=say("points.total", count=row.points))
    yield said.worth(Kind.POINTS, row.points).opening()


def _standing(row: Row, result: Tally, say: Wording) -> list[Clause]:
    return [*_position(row, result, say), *_points(row, result, say)]


def _wins(row: Row, result: Tally, say: Wording) -> Iterator[Clause]:
    key = "wins" if row.wins else "no_wins"
    yield clause(f"{key}_{result.tense}", row.subject, count=row.wins).worth(Kind.WINS, row.wins)


def _gap_to_leader(row: Row, result: Tally, say: Wording) -> Iterator[Clause]:
    leader = result.standings[0]
    if row is leader and len(_rows(result)) == 1:
        yield from _lead_margin(result, say)
    elif row.gap is None:
        yield from _position(row, result, say)
    else:
        yield _apart("behind", row, leader, row.gap, result, say)


def _gap_to_place_above(row: Row, result: Tally, say: Wording) -> Iterator[Clause]:
    ranked = _ranked(result)
    if row.gap_to_place_above is None:
        yield from _position(row, result, say)
    else:
        above = ranked[ranked.index(row) - 1]
        yield _apart("behind", row, above, row.gap_to_place_above, result, say)


def _lead_margin(result: Tally, say: Wording) -> Iterator[Clause]:
    first, *others = _ranked(result)
    yield from (replace(said, figure=None) for said in _position(first, result, say))
    # With `limit` at 1, the second may be missing.
    if others and others[0].position == 2 and (margin := result.lead_margin) is not None:
        yield _apart("ahead", first, others[0], margin, result, say).worth(Kind.POINTS_GAP, margin)


def _apart(way: str, row: Row, other: Row, gap: float, result: Tally, say: Wording) -> Clause:
    key = f"{way if gap else 'level'}_{result.tense}"
    return clause(key, row.subject, gap=say("points.total", count=gap), other=other.subject)


def _team(row: Row, result: Tally, say: Wording) -> Iterator[Clause]:
    if row.driver and row.team:
        teams = [*(row.earlier_teams or ()), row.team]
        tense = "then" if row.earlier_teams else result.now_or_then
        yield clause(f"team_{tense}", row.subject, teams=teams)


def _rounds_run(result: Tally, say: Wording) -> Iterator[Clause]:
    key = "rounds_all" if result.after_round == result.rounds else "rounds"
    said = clause(key, count=result.after_round, rounds=result.rounds)
    yield said.at(result.whole_season(say))


def _without_points(result: Tally, say: Wording) -> Iterator[Clause]:
    """A final table may list only those who scored, or leave out dropped points."""
    if result.tense == "now":
        names = [row.subject for row in result.standings if not row.points]
        yield clause("scoreless" if names else "all_scored", names=names, count=len(names))


def _caveats(result: Tally, picks: Sequence[str], say: Wording) -> Iterator[str]:
    yield from result.missing(say)
    for row in filter(result.entered_again, result.standings):
        if row.id in result.asked_ids:
            yield say("standings.note.entered_again", who=row.name)
    if result.caution:
        yield say("standings.note.doubtful")


PICKS = Picks[Tally](
    "standings.say",
    Tally.stage,
    {
        "leader_or_champion": each(lambda result: result.standings[:1], _position),
        "top_three": each(lambda result: _ranked(result)[:3], _standing),
        "position": each(_rows, _position),
        "points": each(_rows, _points),
        "wins": each(_rows, _wins),
        "gap_to_leader": each(_rows, _gap_to_leader),
        "gap_to_place_above": each(_rows, _gap_to_place_above),
        "lead_margin": _lead_margin,
        "team": each(_rows, _team),
        "last_place": each(lambda result: _ranked(result)[-1:], _position),
        "rounds_run": _rounds_run,
        "is_first": each(_named, whether(lambda row: row.position == 1, _position)),
    },
    usual=lambda result: ["position", "points", "gap_to_leader"],
    absences=_absences,
    caveats=_caveats,
    rows=dict.fromkeys(("top_three", "gap_to_leader", "lead_margin"), TOP)
    | dict.fromkeys(("gap_to_place_above", "last_place", "without_points"), ALL_ROWS),
    for_rules={
        "is_ahead": is_ahead(_named, _standing),
        "has_points": each(_named, whether(lambda row: row.points > 0, _points)),
        "without_points": _without_points,
    },
)
