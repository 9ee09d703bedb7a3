"""Give laps back to the driver who ran them, judging by the classification's lap counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pitwall.f1.model import Lap, Result

FAR_OFF = 15
"""A classification is often wrong by a few laps; past this, the lap chart is someone else's."""


def laps_by_driver(
    laps: Sequence[Lap], results: Sequence[Result]
) -> tuple[dict[str, tuple[Lap, ...]], frozenset[str]]:
    """Return each driver's laps in order, and the drivers whose laps had to be refiled."""
    filed: dict[str, dict[int, Lap]] = defaultdict(dict)
    for lap in laps:
        if lap.time_ms > 0 and lap.number > 0:
            filed[lap.driver_id][lap.number] = lap
    # A disqualified driver is often listed with no laps, whatever he ran.
    completed = {
        result.driver.id: result.laps
        for result in results
        if result.laps is not None and result.outcome != "disqualified"
    }
    unbroken = {driver: _unbroken(filed.get(driver, {})) for driver in {*filed, *completed}}
    owners = _true_owners(unbroken, completed)
    mended = {}
    for driver, numbered in filed.items():
        if driver in owners or driver not in owners.values():
            owner = owners.get(driver, driver)
            # A retired car sometimes has one stray row, many laps after its last.
            last = max(unbroken[driver], completed.get(owner, max(numbered)))
            kept = [numbered[number] for number in sorted(numbered) if number <= last]
            if owner != driver:
                kept = [replace(lap, driver_id=owner) for lap in kept]
            if kept:
                mended[owner] = tuple(kept)
    return mended, frozenset({*owners, *owners.values()})


def _unbroken(numbered: Mapping[int, Lap]) -> int:
    return next(count for count in range(len(numbered) + 1) if count + 1 not in numbered)


def _true_owners(unbroken: Mapping[str, int], completed: Mapping[str, int]) -> dict[str, str]:
    off = {who: abs(unbroken[who] - laps) for who, laps in completed.items()}
    wrong = [who for who in off if off[who]]
    owners = {}
    for holder in wrong:
        claimants = [
            who
            for who in wrong
            if completed[who] == unbroken[holder] > 0
            and (unbroken[who] == completed[holder] or min(off[who], off[holder]) >= FAR_OFF)
        ]
        if len(claimants) == 1:
            owners[holder] = claimants[0]
    return owners
