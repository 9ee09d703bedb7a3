"""Who is in the evidence, and which words name a driver, a team or a place."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from pitwall.f1.model import Race
from pitwall.f1.names.index import fold
from pitwall.f1.names.places import place_key
from pitwall.tools.lookup import Names

Party = frozenset[str]
"""The drivers or teams that a name may stand for, as `driver:Max Verstappen` or `team:mclaren`."""

# Many ordinary words are the names of drivers who started a race or two.
_ENTRIES_OF_A_KNOWN_SURNAME = 5
_ENTRIES_OF_A_KNOWN_FIRST_NAME = 30


def is_team(party: Party) -> bool:
    return all(member.startswith("team:") for member in party)


@lru_cache(maxsize=1)
def _nationalities(names: Names) -> set[str]:
    return {fold(career.who.nationality or "") for career in names.roster.drivers}


class Cast:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._own_labels: dict[str, set[str]] = defaultdict(set)
        self._calendars: dict[int | None, Sequence[Race]] = {}
        self.present: set[str] = set()

    def add(self, kind: Literal["driver", "team"], name: str) -> Party:
        """Note someone whom a result names, even if the roster has not heard of them."""
        label = fold(name)
        teams = self._names.teams.labels.get(label, {}) if kind == "team" else {}
        ids = [id_ for id_, weak in teams.items() if weak == min(teams.values())]
        party = frozenset(f"{kind}:{id_}" for id_ in ids or [name])
        for words in (label, label.rpartition(" ")[2]) if kind == "driver" else (label,):
            self._own_labels[words] |= party
        self.present |= party
        return party

    def with_id(self, driver_id: str) -> Party:
        career = self._names.drivers.careers.get(driver_id)
        return frozenset({f"driver:{career.who.name if career else driver_id}"})

    def named(self, label: str, written: str, opens_sentence: bool) -> Party:
        """Return whom these words name: those in the evidence if any, else strangers to it."""
        known, strangers = set(self._own_labels.get(label, ())), set()
        for kind, index in (("driver", self._names.drivers), ("team", self._names.teams)):
            for id_, weak in index.labels.get(label, {}).items():
                career = index.careers[id_]
                is_code = label == (getattr(career.who, "code", None) or "").lower()
                if is_code and not written.isupper() and label not in fold(career.who.name).split():
                    continue
                member = f"{kind}:{career.who.name if kind == 'driver' else id_}"
                may_be_a_word = opens_sentence and " " not in label
                bar = _ENTRIES_OF_A_KNOWN_SURNAME if may_be_a_word else 0
                if member in self.present:
                    known.add(member)
                elif weak and may_be_a_word and kind == "driver":
                    continue  # "Mark the date"
                elif career.entries >= (_ENTRIES_OF_A_KNOWN_FIRST_NAME if weak else bar):
                    strangers.add(member)
        return frozenset(known or (strangers if written[0].isupper() else ()))

    def is_nationality(self, word: str) -> bool:
        return word in _nationalities(self._names)

    def is_place(self, words: Sequence[str]) -> bool:
        key = place_key(" ".join(words))
        whole = key.startswith(words[0]) and key.endswith(words[-1])
        return whole and key in self._names.places.labels

    def is_at(self, place: str, race: str, season: int | None) -> bool:
        """Say whether a place, as written, is where a race (or a circuit or country) is."""
        if season not in self._calendars:
            races = self._names.roster.races
            self._calendars[season] = [held for held in races if season in (held.season, None)]
        found = self._names.places.find(place, self._calendars[season]).races
        return place_key(place) == place_key(race) or any(
            race in (held.name, held.circuit.name, held.circuit.country) for held in found
        )
