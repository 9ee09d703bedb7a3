"""What counts as a change to a result: places, points and disqualifications."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pitwall.f1.model import Result


class Line(NamedTuple):
    driver_id: str
    name: str
    position: int | None
    points: float
    outcome: str


class Change(NamedTuple):
    was: Line
    now: Line


def snapshot(results: Sequence[Result]) -> str:
    return json.dumps(
        [Line(r.driver.id, r.driver.name, r.position, r.points, r.outcome) for r in results]
    )


def changes(before: str, after: str) -> list[Change]:
    """Compare two snapshots, in the later one's order.

    The dump and the API may differ on a name, on the order of cars that stopped, on whether a
    late retirement is classified, and on listing non-starters. None of that is news.
    """
    earlier = {line[0]: Line(*line) for line in json.loads(before)}
    later = (Line(*line) for line in json.loads(after))
    pairs = (Change(earlier[now.driver_id], now) for now in later if now.driver_id in earlier)
    return [
        Change(was, now)
        for was, now in pairs
        if was.points != now.points
        or (was.outcome == "disqualified") != (now.outcome == "disqualified")
        or (was.position and now.position and was.position != now.position)
    ]


def same(before: str, after: str) -> bool:
    return before == after or not changes(before, after)
