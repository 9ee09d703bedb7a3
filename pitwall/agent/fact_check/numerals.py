"""Figures as people write them: 1:20.472, 1m20,472s, P17, 17º, 13h, twenty-six."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pitwall.agent.fact_check.vocabulary import PARTICLES

Form = Literal["cardinal", "ordinal", "decimal", "time", "clock", "year"]

PATTERN = r"""
    (?P<time>(?:(?P<hours>\d{1,2})(?::|h\ ?))?(?P<minutes>\d{1,3})
        (?::|'|m\ ?|min\ ?|\.(?=\d\d[.,]\d))
        (?P<seconds>\d\d)(?:[.,"s:](?P<fraction>\d{1,4})|(?(hours)|(?=s)))s?(?!\d))
  | (?P<clock>(?P<hour>\d{1,2})
        (?:(?::(?P<minute>\d\d))?\ ?(?P<half>[ap])\.?m\b|[:h](?P<past>\d\d)(?!\d)h?|\ ?hs?\b))
  | (?P<ordinal>[p\#]\d{1,3}\b|\d{1,4}(?:\.?[ºª°]|(?:ENDINGS)\b))
  | (?P<plain>\d{1,9}(?:[.,]\d{1,9}){0,2})
""".replace("ENDINGS", "|".join(PARTICLES["ordinal_endings"]))


@dataclass(frozen=True)
class Numeral:
    values: tuple[float, ...]
    """Every reading: 1,160 is a thousand or a decimal. Seconds for a time, minutes for a clock."""
    form: Form
    spelled: bool = False
    step: float = 1
    """The size of the last digit written."""


def read_digits(match: re.Match[str]) -> Numeral | None:
    """Read a match of `PATTERN`."""
    if match["time"]:
        minutes = int(match["hours"] or 0) * 60 + int(match["minutes"])
        fraction = match["fraction"] or ""
        seconds = minutes * 60 + float(f"{match['seconds']}.{fraction}0")
        return Numeral((round(seconds, 4),), "time", step=10.0 ** -len(fraction))
    if match["clock"]:
        hour = int(match["hour"])
        if match["half"]:
            hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
        return Numeral((hour * 60 + int(match["minute"] or match["past"] or 0),), "clock")
    if match["ordinal"]:
        return Numeral((int(re.sub(r"\D", "", match["ordinal"])),), "ordinal")
    if not match["plain"]:
        return None
    *whole, last = re.split(r"[.,]", match["plain"])
    if not whole:
        return Numeral((int(last),), "year" if 1900 <= int(last) <= 2100 else "cardinal")
    decimal = float(f"{''.join(whole)}.{last}")
    thousands = (decimal * 1000,) if len(last) == 3 and decimal >= 1 else ()
    return Numeral((decimal, *map(round, thousands)), "decimal", step=10.0 ** -len(last))


def read_words(
    words: Sequence[str], known: Mapping[str, tuple[float, bool]]
) -> tuple[Numeral, int] | None:
    """Read the number that `words` start with, and say how many of them it takes."""
    if words[0] not in known:
        return None
    total, ordinal = known[words[0]]
    used = 1
    while True:
        skipped = used
        while skipped < len(words) and words[skipped] in PARTICLES["and_in_a_number"]:
            skipped += 1
        if skipped == len(words) or words[skipped] not in known:
            break
        value, next_is_ordinal = known[words[skipped]]
        room = 100 if total % 100 == 0 else 10 if total % 10 == 0 else 1
        if value in (100, 1000) and total < value and skipped == used:
            total *= value
        elif ordinal and (skipped > used or not next_is_ordinal):
            break  # "tenth and third" are two places
        elif value < room and (total >= 20 or ordinal or value == 0.5):
            total += value
        else:
            break
        used, ordinal = skipped + 1, next_is_ordinal
    return Numeral((total,), "ordinal" if ordinal else "cardinal", spelled=True), used
