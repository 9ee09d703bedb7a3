"""How old someone was."""

from datetime import date
from functools import lru_cache


def age(born: date, day: date) -> tuple[int, int]:
    """Return whole years, and days since the last birthday."""
    years = day.year - born.year - (day < birthday(born, day.year))
    return years, (day - birthday(born, born.year + years)).days


@lru_cache(maxsize=1024)
def birthday(born: date, year: int) -> date:
    return date(year, born.month, 1) + (born - born.replace(day=1))
