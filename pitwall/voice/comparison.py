"""Work out who is ahead, and by how much."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pitwall.cards.wording import Wording
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Figure

# Of these a lower figure is better. Everything else is a count, and the most comes first.
_UNITS = {
    Kind.POSITION: "places",
    Kind.GRID: "places",
    Kind.TIME: "seconds",
    Kind.SECONDS: "seconds",
    Kind.TIME_GAP: "seconds",
}


def best_first(clauses: Sequence[Clause]) -> list[Clause]:
    """Rank the subjects by the first measure that can be compared. Each keeps its clauses."""
    holders, contests = [(one.scope, one.who) for one in clauses], _contests(clauses)
    places = {holder: holders.index(holder) for holder in holders}
    for contest in contests:
        if _measure(clauses[contest[0]]) == _measure(clauses[contests[0][0]]):
            ranked = sorted(contest, key=lambda index: _rank(clauses[index]))
            for seat, taker in zip(contest, ranked, strict=True):
                places[holders[taker]] = holders.index(holders[seat])
    return sorted(clauses, key=lambda one: places[one.scope, one.who])


def gaps(clauses: Sequence[Clause], say: Wording) -> dict[int, str]:
    """Say how the second figure of each contest stands to the first, by its clause's index."""
    return {
        second: _gap(_figure(clauses[first]), _figure(clauses[second]), say)
        for first, second, *_ in _contests(clauses)
        if _is_plain(clauses[first : second + 1])
    }


def _is_plain(said: Sequence[Clause]) -> bool:
    """A gap would mislead after a third subject's figure, or after "lost 5 places"."""
    holders = {(one.scope, one.who) for one in said if one.figure}
    return len(holders) <= 2 and all(one.figure.value >= 0 for one in said if one.figure)


def _contests(clauses: Sequence[Clause]) -> list[list[int]]:
    """Set figures against their like in the same scope, or else against those in other scopes."""
    measures: dict[tuple[Kind, str], dict[object, dict[object, int]]]
    measures = defaultdict(lambda: defaultdict(dict))
    rivals: dict[object, set[object]] = defaultdict(set)
    for index, one in enumerate(clauses):
        if one.figure:
            measures[_measure(one)][one.scope].setdefault(one.who, index)
            rivals[one.figure.kind, one.scope].add(one.who)
    contests = []
    for (kind, _), scopes in measures.items():
        groups = [[*holders.values()] for holders in scopes.values()]
        contests += [group for group in groups if len(group) > 1]
        # Beside a rival, a gap to someone in another scope would pass for the gap to that rival.
        if all(len(rivals[kind, scope]) == 1 for scope in scopes):
            contests.append(sorted(index for group in groups for index in group))
    return [contest for contest in contests if len(contest) > 1]


def _gap(first: Figure, second: Figure, say: Wording) -> str:
    gap = Decimal(str(second.value)) - Decimal(str(first.value))
    if not gap:
        return say("voice.gap.same")
    unit = _UNITS.get(first.kind, "count")
    size = f"{abs(gap):.3f}" if unit == "seconds" else float(abs(gap))
    return say(f"voice.gap.{unit}.{'above' if gap > 0 else 'below'}", count=size)


def _rank(one: Clause) -> float:
    figure = _figure(one)
    return figure.value if figure.kind in _UNITS else -figure.value


def _measure(one: Clause) -> tuple[Kind, str]:
    return _figure(one).kind, _figure(one).of


def _figure(one: Clause) -> Figure:
    assert one.figure
    return one.figure
