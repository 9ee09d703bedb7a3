"""Small things that every card does alike."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pitwall.cards.wording import Wording
from pitwall.f1.names.index import aliases
from pitwall.tools.who import Who

DASH = "–"


def short_names(names: Sequence[str]) -> list[str]:
    """Shorten drivers' names for a narrow table, keeping namesakes apart."""
    surnames = {name: _surname(name) for name in names}
    bearers = Counter(surnames.values())
    initialled = {name: f"{name[0]}. {surname}" for name, surname in surnames.items()}
    alike = Counter(initialled.values())
    return [
        surnames[name]
        if bearers[surnames[name]] == 1
        else (initialled[name] if alike[initialled[name]] == 1 else name)
        for name in names
    ]


def table_names(rows: Sequence[Who]) -> list[str]:
    """Return drivers' short names, or teams' names."""
    names = [row.name for row in rows]
    return short_names(names) if rows and rows[0].driver else names


def _surname(name: str) -> str:
    words, kept = name.split(), aliases("surnames")
    start = len(words) - (2 if words[-1] in kept["after"] else 1)
    while start > 1 and words[start - 1].lower() in kept["before"]:
        start -= 1
    return " ".join(words[start:])


def championship_totals(totals: Iterable[tuple[str, float | None]], say: Wording) -> list[str]:
    """Say what the championship's table has, for those whose total is not what they scored."""
    each = [
        say("points.had", who=who, points=say("points.total", count=points))
        for who, points in totals
        if points is not None
    ]
    return [say("points.in_the_championship", totals=each)] if each else []


def with_gp(text: str) -> str:
    """Shorten a race's name for a table."""
    return text.replace("Grand Prix", "GP")
