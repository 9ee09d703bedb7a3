"""What a result's fields say about their values, as the subjects declare it."""

from pitwall.released.field_names import guess_meaning
from pitwall.tools.fields import FieldMeaning
from pitwall.tools.registry import field_meanings


def meaning_of(path: str, written: bool = False) -> FieldMeaning:
    """`written` is for a figure given as text. Only a program's own tool declares nothing."""
    return field_meanings().get(path) or guess_meaning(path, written)
