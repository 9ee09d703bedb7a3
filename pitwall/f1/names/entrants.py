"""Find drivers and teams by name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import Generic

from pitwall.f1.model import Career, Driver, Entrant, Team
from pitwall.f1.names.index import aliases, fold, spellings

# With no season to go by, a name goes to one bearer only if his record dwarfs the others':
# Senna is Ayrton, but Hill and Rosberg need a first name.
_ENTRIES_PER_WIN = 20
_DOMINANCE = 4
_STRONG, _WEAK = 0, 1


class Entrants(Generic[Entrant]):
    def __init__(
        self,
        careers: Iterable[Career[Entrant]],
        labels: Callable[[Entrant], Iterable[tuple[str, int]]],
    ) -> None:
        self.careers: dict[str, Career[Entrant]] = {career.who.id: career for career in careers}
        self.labels: dict[str, dict[str, int]] = {}
        # Today's winners keep a claim on a name, however famous its older bearer: Kimi.
        latest = max((max(c.seasons, default=0) for c in self.careers.values()), default=0)
        self._rising = {id_ for id_, c in self.careers.items() if c.wins and latest in c.seasons}
        for career in self.careers.values():
            for label, strength in labels(career.who):
                if folded := fold(label):
                    bearers = self.labels.setdefault(folded, {})
                    bearers[career.who.id] = min(strength, bearers.get(career.who.id, _WEAK))

    def find(
        self, text: str, season: int | None = None, among: Collection[str] = ()
    ) -> list[Entrant]:
        """Narrow by the ids in `among`, then by the season, then by fame."""
        bearers = {
            id_: strength
            for label in spellings(fold(text), self.labels)
            for id_, strength in self.labels[label].items()
        }
        ranked = sorted(bearers, key=self._fame, reverse=True)
        in_season = [id_ for id_ in ranked if season in self.careers[id_].seasons]
        if present := [id_ for id_ in ranked if id_ in among] or in_season:
            strongest = min(bearers[id_] for id_ in present)
            ranked = [id_ for id_ in present if bearers[id_] == strongest]
        elif ranked:
            bar = self._fame(ranked[0]) / _DOMINANCE
            ranked = [id_ for id_ in ranked if self._fame(id_) >= bar or id_ in self._rising]
        return [self.careers[id_].who for id_ in ranked]

    def complete(self, typed: str, season: int | None) -> list[Entrant]:
        """Return those with a name that starts so, the most recent and best known first."""
        start = fold(typed)
        ids = {id_ for label, ids in self.labels.items() if label.startswith(start) for id_ in ids}
        careers = sorted(
            (self.careers[id_] for id_ in ids),
            key=lambda c: (season in c.seasons, max(c.seasons, default=0), self._fame(c.who.id)),
            reverse=True,
        )
        return [career.who for career in careers] or self.find(typed, season)

    def _fame(self, id_: str) -> int:
        return self.careers[id_].entries + _ENTRIES_PER_WIN * self.careers[id_].wins


def index_drivers(careers: Iterable[Career[Driver]]) -> Entrants[Driver]:
    return Entrants(careers, _driver_labels)


def index_teams(careers: Iterable[Career[Team]]) -> Entrants[Team]:
    """Index marques: `mclaren-ford` is found, and counted, as McLaren."""
    members: dict[str, list[Career[Team]]] = defaultdict(list)
    for career in careers:
        members[marque(career.who).id].append(career)
    merged = [
        Career(
            marque(group[0].who),
            frozenset().union(*(career.seasons for career in group)),
            sum(career.entries for career in group),
            sum(career.wins for career in group),
        )
        for group in members.values()
    ]

    def labels(team: Team) -> Iterator[tuple[str, int]]:
        for member in (team, *(career.who for career in members[team.id])):
            yield from ((label, _STRONG) for label in (member.id, member.name, team_name(member)))
        yield from ((alias, _WEAK) for alias in aliases("teams")["names"].get(team.id, ()))

    return Entrants(merged, labels)


def marque(team: Team) -> Team:
    """Return the team behind an entry that the source splits by engine."""
    chassis, split, _ = team.id.partition("-")
    if split and (known := aliases("teams")["marques"].get(chassis)):
        return Team(known["id"], known["name"], team.nationality)
    return team


def team_name(team: Team) -> str:
    return team.name.removesuffix(" F1 Team")


def find_nationality(text: str) -> str | None:
    """Return the source's word for a nationality, given it or its country in any language."""
    labels = nationality_labels()
    found = {labels[label] for label in spellings(fold(text), labels)}
    return found.pop() if len(found) == 1 else None


@cache
def nationality_labels() -> dict[str, str]:
    listed: dict[str, list[str]] = aliases("nationalities")
    return {fold(label): name for name, others in listed.items() for label in (name, *others)}


def _driver_labels(driver: Driver) -> Iterator[tuple[str, int]]:
    # An id such as `verstappen` (Jos) is no stronger than the surname, or Max would lose to it.
    strong = [driver.id, driver.name, driver.family_name, driver.code or ""]
    strong += aliases("drivers").get(driver.id, ())
    strong.append(f"{driver.given_name[:1]} {driver.family_name}")
    yield from ((label, _STRONG) for label in strong)
    yield driver.given_name, _WEAK
    # "de Vries" as "Vries", "Piquet Jr." as "Piquet".
    yield from ((part, _WEAK) for part in fold(driver.family_name).split() if len(part) > 3)
