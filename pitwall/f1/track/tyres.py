"""Which tyres a car ran on which laps. The feed's stints are checked against the pit stops."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from pitwall.f1.track.rows import Compound, Recording, TyreStint

_SHIFTS = (0, 1, -1)
"""In some races every stint is listed a lap early."""


class TyreSet(NamedTuple):
    compound: Compound | None
    first_lap: int
    last_lap: int
    """0 if the car did not finish its first lap."""
    age: int | None

    @property
    def laps(self) -> int:
        return self.last_lap - self.first_lap + 1


def tyre_sets(
    stints: Sequence[TyreStint], pit_laps: Collection[int], completed: int
) -> list[TyreSet] | None:
    """Return one car's sets over the laps that it completed.

    None means that the stints cannot be trusted: a change is at no pit stop, or laps are left out.
    """
    listed = [*stints[:1], *(stint for stint in stints[1:] if stint.first_lap is not None)]
    if not listed or _has_a_hole(listed, pit_laps, completed):
        return None
    changes = [(stint.first_lap or 0) - 1 for stint in listed[1:]]
    shift = max(_SHIFTS, key=lambda shift: sum(lap + shift in pit_laps for lap in changes))
    changes = [lap + shift for lap in changes]
    if any(0 < lap < completed and lap not in pit_laps for lap in changes):
        return None
    reach = listed[-1].last_lap
    if changes != sorted(changes) or (reach is not None and reach + 1 < completed):
        return None
    sets: list[TyreSet] = []
    for stint, before, last in zip(listed, [0, *changes], [*changes, completed], strict=True):
        one = TyreSet(stint.compound, max(before, 0) + 1, min(last, completed), stint.age)
        if one.laps > 0 and sets and _is_kept_on(sets[-1], one):
            sets[-1] = sets[-1]._replace(last_lap=one.last_lap)
        elif one.laps > 0:
            sets.append(one)
    return sets or [TyreSet(listed[0].compound, 1, 0, listed[0].age)]


def laps_completed(recording: Recording, car: int) -> int:
    """A lap has been completed if it has a time, or if the next has begun."""
    laps = recording.laps_by_car.get(car)
    return laps[-1].number - (laps[-1].time_ms is None) if laps else 0


def fitted(stints: Sequence[TyreStint], pit_lap: int) -> TyreStint | None:
    """Return the stint that began with a car's visit to the pits, if one did."""
    by_lap = {stint.first_lap: stint for stint in stints[1:]}
    return by_lap.get(pit_lap + 1) or by_lap.get(pit_lap)


def _has_a_hole(listed: Sequence[TyreStint], pit_laps: Collection[int], completed: int) -> bool:
    """A stint's neighbour must not be stretched over it. Their edges can be a lap out."""
    first, last = listed[0], listed[-1]
    return (
        (first.first_lap or 1) > 2
        or any((b.first_lap or 0) - (a.last_lap or completed) > 2 for a, b in pairwise(listed))
        or (
            last.last_lap is None
            and any((last.first_lap or 1) < lap < completed for lap in pit_laps)
        )
    )


def _is_kept_on(before: TyreSet, after: TyreSet) -> bool:
    """A stop-go or a pass behind the safety car starts a stint, on the same set."""
    is_as_old = before.age is not None and after.age == before.age + before.laps
    return is_as_old and before.compound == after.compound
