"""Each driver's tyres in a race, checked against every source of pit stops."""

from collections.abc import Sequence

from pitwall.archive.track.sessions import Held
from pitwall.cards.charts.drawing import TyreBar
from pitwall.cards.wording import Wording
from pitwall.f1.model import PitStop, Result
from pitwall.f1.track.course import Course
from pitwall.f1.track.flags import race_periods
from pitwall.f1.track.rows import Compound
from pitwall.f1.track.tyres import TyreSet, laps_completed, tyre_sets


def tyres_of(
    held: Held, results: Sequence[Result], stops: Sequence[PitStop]
) -> dict[str, list[TyreSet]]:
    """By driver's id, for those whose stints can be trusted. Either list may be empty."""
    recording, found = held.recording, {}
    distances = {result.driver.id: result.laps for result in results}
    periods = race_periods(recording, Course.of(recording))
    stoppages = {p.first_lap for p in periods if p.flag == "red_flag" and p.first_lap}
    for number, (_, driver, _) in recording.cars.items():
        laps = recording.laps_by_car.get(number)
        if laps and held.lap:
            completed = laps[-1].number
        elif (official := distances.get(driver.id)) is not None:
            completed = official
        elif held.is_whole or held.instant:
            completed = laps_completed(recording, number)
        else:
            continue  # Nothing could show that its stints end early.
        pitted = {visit.lap for visit in recording.visits if visit.car == number} | stoppages
        pitted |= {stop.lap for stop in stops if stop.driver_id == driver.id}
        if sets := tyre_sets(recording.stints_by_car.get(number, ()), pitted, completed):
            found[driver.id] = sets
    return found


def tyre_name(compound: Compound | None, say: Wording) -> str:
    return say(f"track.tyres.{compound or 'unknown'}")


def letter(compound: Compound | None) -> str:
    """As on a timing screen, in any language."""
    return (compound or "?")[0].upper()


def set_in_words(one: TyreSet, say: Wording) -> str:
    """Say a set with its laps: "hards (laps 15–56)"."""
    key = "track.set" if one.laps > 0 else "track.set_unraced"
    laps = f"{one.first_lap}–{one.last_lap}" if one.laps > 1 else str(one.first_lap)
    return say(key, tyres=tyre_name(one.compound, say), laps=laps, count=one.laps)


def tyre_bars(sets: Sequence[TyreSet], say: Wording) -> tuple[TyreBar, ...]:
    return tuple(
        TyreBar(
            one.first_lap,
            one.last_lap,
            letter(one.compound),
            say(f"track.compound.{one.compound or 'unknown'}"),
        )
        for one in sets
        if one.laps > 0
    )
