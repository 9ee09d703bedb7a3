"""What a result's fields mean. A field declares it: `points: Annotated[Number, Kind.POINTS]`."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel


class Kind(StrEnum):
    """What a value is. A flag, a date and a nested object are told by their types."""

    # Names. An object with a driver, or else a team, owns the figures in it.
    DRIVER = auto()
    TEAM = auto()
    RIVAL = auto()
    """The other party to the figures beside it."""
    ID = auto()
    PLACE = auto()
    """A Grand Prix, circuit, city or country."""

    # Text.
    LABEL = auto()
    """One of a set of choices, such as a session, a mode or a tyre compound."""
    STATUS = auto()
    NOTE = auto()

    # Places in an order or in time.
    YEAR = auto()
    ROUND = auto()
    POSITION = auto()
    GRID = auto()
    LAP = auto()
    STINTS = auto()

    # Times and gaps.
    TIME = auto()
    SECONDS = auto()
    TIME_GAP = auto()
    POINTS_GAP = auto()
    LAPS_GAP = auto()
    NEED = auto()
    """Points to gain or hold over a rival."""

    # Counts.
    POINTS = auto()
    WINS = auto()
    PODIUMS = auto()
    POLES = auto()
    TITLES = auto()
    STARTS = auto()
    FASTEST_LAPS = auto()
    RETIREMENTS = auto()
    PLACES = auto()
    LAPS = auto()
    STOPS = auto()
    DUEL = auto()
    """Times ahead of the other driver."""
    RACES = auto()
    SPRINTS = auto()
    SEASON_LENGTH = auto()
    ENTRANTS = auto()
    YEARS = auto()
    DAYS = auto()
    COUNT = auto()
    """Of whatever the result's `stat` names, or of something that has no kind of its own."""

    FLAG = auto()
    DATE = auto()
    OBJECT = auto()


class Owner(StrEnum):
    """Whose a value is."""

    ROW = auto()
    """The driver or team that its object names, or the nearest object round that. The default."""
    TEAM = auto()
    """The team that was asked about."""
    EVENT = auto()
    """Nobody's: the race's or the season's. The default where no object names anyone."""


class About(StrEnum):
    """What narrows a value. It holds for everything inside the field too."""

    RACE = auto()
    QUALIFYING = auto()
    Q1 = auto()
    Q2 = auto()
    Q3 = auto()
    FASTEST_LAP = auto()
    STINTS = auto()
    STOPS = auto()
    WHOLE = auto()
    MEDIAN = auto()
    CLEAN = auto()
    GREEN = auto()
    NEUTRAL = auto()
    RED_FLAG = auto()
    PART = auto()
    """A share of a total, or a value on the points scale."""
    LEFT = auto()
    MAX = auto()
    MODAL = auto()
    """It has not happened."""
    NEXT_WEEKEND = auto()
    CLINCH = auto()
    FIRST = auto()
    LAST = auto()
    STREAK = auto()
    ONE_SEASON = auto()


class Honour(StrEnum):
    """What a field says of the driver or team in it."""

    FASTEST_LAP = auto()
    FASTEST = auto()
    POLE = auto()
    CHAMPION = auto()
    MOST = auto()


@dataclass(frozen=True)
class FieldMeaning:
    kind: Kind
    owner: Owner
    about: frozenset[About] = frozenset()
    honour: Honour | None = None
    choices: tuple[str, ...] = ()
    """Every text that it can hold, where its type is a `Literal` or a `StrEnum`."""


def meanings_of(
    result: type[BaseModel], outer: FieldMeaning | None = None, path: str = ""
) -> Iterator[tuple[str, FieldMeaning | None]]:
    """Yield each path of a result's JSON, such as `results.grid`, and its meaning if declared."""
    declared = {
        name: [*field.metadata, *_parts(field.annotation)]
        for name, field in result.model_fields.items()
        if not field.exclude
    }
    for name in result.model_computed_fields:
        hints = get_type_hints(getattr(result, name).fget, include_extras=True)
        declared[name] = [*_parts(hints["return"])]
    named = any(
        _kind(parts) in (Kind.DRIVER, Kind.TEAM) and _pick(Owner, parts) is None
        for parts in declared.values()
    )
    usual = Owner.ROW if named else outer.owner if outer else Owner.EVENT
    for name, parts in declared.items():
        about = frozenset(part for part in parts if isinstance(part, About))
        about |= outer.about if outer else frozenset()
        kind, owner, honour = _kind(parts), _pick(Owner, parts) or usual, _pick(Honour, parts)
        meaning = FieldMeaning(kind, owner, about, honour, (*_choices(parts),)) if kind else None
        yield path + name, meaning
        for nested in filter(_is_model, parts):
            yield from meanings_of(nested, meaning, f"{path}{name}.")


def _kind(parts: list[Any]) -> Kind | None:
    if any(map(_is_model, parts)):
        return Kind.OBJECT
    by_type = Kind.FLAG if bool in parts else Kind.DATE if datetime.date in parts else None
    return _pick(Kind, parts) or by_type


def _choices(parts: list[Any]) -> Iterator[str]:
    for part in parts:
        if get_origin(part) is Literal:
            yield from map(str, get_args(part))
        elif isinstance(part, type) and issubclass(part, StrEnum):
            yield from map(str, part)


def _pick(label: type[StrEnum], parts: list[Any]) -> Any:
    return next((part for part in parts if isinstance(part, label)), None)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)


def _is_model(part: object) -> bool:
    return isinstance(part, type) and issubclass(part, BaseModel)
