"""What the pace tools have in common when they put a result into words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from pydantic import InstanceOf, PlainSerializer

from pitwall.cards.wording import Wording, wording
from pitwall.f1.model import Driver
from pitwall.f1.pace.neutralised import periods
from pitwall.f1.pace.timing import Timing
from pitwall.f1.times import parse_time
from pitwall.f1.track.tyres import TyreSet


@dataclass(frozen=True)
class Remark:
    """A caveat, written once: the model reads it in English, the card in the fan's language."""

    key: str
    blanks: Mapping[str, object]

    def said(self, say: Wording) -> str:
        blanks = {name: _worded(value, say) for name, value in self.blanks.items()}
        return say(self.key if self.key.startswith("track.") else f"pace.note.{self.key}", **blanks)


def _worded(value: object, say: Wording) -> object:
    if isinstance(value, tuple):  # of items that are lists themselves
        return "; ".join(str(_worded(item, say)) for item in value)
    if isinstance(value, list):
        return [_worded(item, say) for item in value]
    return value.said(say) if isinstance(value, Remark) else value


def tyre_remark(ran: Mapping[Driver, Sequence[TyreSet]]) -> Iterator[Remark]:
    """Name each driver's tyres, in the order in which he ran them."""
    each = [
        remark(
            "track.ran",
            driver=driver.family_name,
            tyres=[
                remark("track.sets", tyres=remark(f"track.tyres.{name}"), count=len([*run]))
                for name, run in groupby(one.compound or "unknown" for one in sets)
            ],
        )
        for driver, sets in ran.items()
        if sets
    ]
    if each:
        yield remark("tyres", each=(*each,))


def remark(key: str, **blanks: object) -> Remark:
    return Remark(key, blanks)


Note = Annotated[
    InstanceOf[Remark], PlainSerializer(lambda note: note.said(wording()), return_type=str)
]


def lap_ranges(laps: Iterable[int]) -> list[str]:
    """Write laps as `28–32`, `39`."""
    return [str(first) if first == last else f"{first}–{last}" for first, last in periods(laps)]


def seconds(ms: int) -> str:
    return f"{ms // 1000}.{ms % 1000:03}"


def gap_seconds(gap: str) -> str:
    """Write `+1:02.345` as `62.345`."""
    return seconds(parse_time(gap.removeprefix("+")))


def short_name(driver: Driver, timing: Timing) -> str:
    """Return the family name, with an initial if two in the race share it."""
    shared = any(
        run.driver.family_name == driver.family_name and run.driver.id != driver.id
        for run in timing.runs.values()
    )
    return f"{driver.given_name[:1]}. {driver.family_name}" if shared else driver.family_name
