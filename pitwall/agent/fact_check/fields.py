"""What a result's fields say about their values, as the subjects declare it."""

from functools import cache

from pitwall.tools.fields import FieldMeaning, Kind, Owner
from pitwall.tools.registry import field_meanings

_UNKNOWN = FieldMeaning(Kind.COUNT, Owner.ROW)


@cache
def meaning_of(path: str) -> FieldMeaning:
    """A tool that declares nothing, such as a program's own, is read by its fields' names."""
    declared, name = field_meanings(), path.rpartition(".")[2]
    namesakes = (each for own, each in declared.items() if own.rpartition(".")[2] == name)
    return declared.get(path) or next(namesakes, _UNKNOWN)


def kind_of(path: str) -> str | None:
    kind = meaning_of(path).kind
    return None if kind is Kind.COUNT else kind


def subjects_of(path: str) -> frozenset[str]:
    return meaning_of(path).about


def honour_of(key: str) -> str | None:
    return meaning_of(key).honour
