"""What the pace tools have in common when they put a result into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import InstanceOf, PlainSerializer

from pitwall.cards.wording import Wording, wording
from pitwall.f1.model import Driver
from pitwall.f1.pace.neutralised import periods
from pitwall.f1.pace.timing import Timing


@dataclass(frozen=True)
class Remark:
    """A caveat, written once: the model reads it in English, the card in the fan's language."""

    key: str
    blanks: Mapping[str, object]

    def said(self, say: Wording) -> str:
        return say(f"pace.note.{self.key}", **self.blanks)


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


def short_name(driver: Driver, timing: Timing) -> str:
    """Return the family name, with an initial if two in the race share it."""
    shared = any(
        run.driver.family_name == driver.family_name and run.driver.id != driver.id
        for run in timing.runs.values()
    )
    return f"{driver.given_name[:1]}. {driver.family_name}" if shared else driver.family_name
