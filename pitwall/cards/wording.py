"""Everything that the bot says in its own words, from one catalogue for each language."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, tzinfo
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pitwall.f1.model import Race
from pitwall.f1.names.index import aliases
from pitwall.folders import read_toml, subject_files

DEFAULT_LANGUAGE = "en"
_CATALOGUES = Path(__file__).parent / "languages"
_GRAMMAR = ("words", "marks")
"""The tables of a subject's file that hold what is understood, not what is said."""
_ONCE = re.compile(r"\[([^]|]*)\|?([^]]*)]")


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _CATALOGUES.glob("*.toml")))


def wording(language: str | None = None) -> "Wording":
    """Return the wording for a tag such as `pt` or `pt-BR`, or English if there is none."""
    code = (language or "").replace("_", "-").split("-")[0].lower()
    return _wording(code if code in languages() else DEFAULT_LANGUAGE)


class Wording:
    """Call it with a key and the values of its blanks: `say("results.won", driver=name)`.

    A blank takes text, a number, a date, a race, or a list of those. With `count=1`, the key
    `KEY_one` is used where the catalogue has it. `[first|later]` in a phrase reads "first", and
    "later" through `again`.
    """

    def __init__(self, language: str, phrases: Mapping[str, str]) -> None:
        self.language = language
        self._written = phrases
        self._phrases = _choose(phrases, r"\1")

    @cached_property
    def again(self) -> "Wording":
        return Wording(self.language, _choose(self._written, r"\2"))

    def has(self, key: str) -> bool:
        return key in self._phrases

    def __call__(self, key: str, /, **blanks: object) -> str:
        if blanks.get("count") == 1 and f"{key}_one" in self._phrases:
            key = f"{key}_one"
        return self._phrases[key].format_map({k: self._write(v) for k, v in blanks.items()})

    def term(self, group: str, name: str) -> str:
        """Translate a word from the data, such as a status, or keep it if we have no entry."""
        return self._phrases.get(f"{group}.{name}", name)

    def race(self, season: int, name: str) -> str:
        return self("format.race", season=season, name=self.term("races", name))

    def zone(self, name: str) -> str:
        """Say `America/Sao_Paulo` as "São Paulo time", and leave UTC as it is."""
        region, _, city = name.rpartition("/")
        return self("format.zone", city=self.city(city)) if region else name

    def city(self, name: str) -> str:
        return self.term("cities", name.replace(" ", "_")).replace("_", " ")

    def person(self, name: str) -> str:
        """Give a driver's name as fans say it."""
        return str(aliases("called").get(name, name))

    def number(self, value: float, decimals: int = 2) -> str:
        return f"{value:.{decimals}f}".rstrip("0").rstrip(".").replace(".", self("format.decimal"))

    def ordinal(self, number: int) -> str:
        for ending in (number % 100, number % 10):
            if (key := f"ordinal.{ending}") in self._phrases:
                return self(key, number=number)
        return self("ordinal.other", number=number)

    def join(self, items: Iterable[str], word: str = "and") -> str:
        *most, last = [*items] or [""]
        # Spanish changes its "and" before some sounds.
        if (sound := self._written.get(f"format.{word}_changes")) and last.startswith(
            (*sound.split(),)
        ):
            word += "_changed"
        return self(f"format.{word}", first=", ".join(most), last=last) if most else last

    def day(self, day: date, style: str = "date") -> str:
        return self(
            f"format.{style}",
            weekday=self("format.weekdays").split()[day.weekday()],
            day=day.day,
            month=self("format.months").split()[day.month - 1],
            short_weekday=self("format.weekdays").split()[day.weekday()][:3],
            short_month=self("format.months").split()[day.month - 1][:3],
            year=day.year,
        )

    def moment(self, at: datetime, zone: tzinfo, style: str = "long_date") -> str:
        local = at.astimezone(zone)
        return self(f"format.{style}_time", day=self.day(local, style), time=f"{local:%H:%M}")

    def span(self, minutes: int) -> list[str]:
        """Return the days, hours and minutes, leaving out any that is zero."""
        parts = {"days": minutes // (24 * 60), "hours": minutes // 60 % 24, "minutes": minutes % 60}
        return [self(f"alerts.span.{unit}", count=count) for unit, count in parts.items() if count]

    def _write(self, value: object) -> str:
        match value:
            case Race():
                return self.race(value.season, value.name)
            case date():
                return self.day(value)
            case float():
                return self.number(value)
            case list() | tuple():
                return self.join(map(self._write, value))
        return self.person(str(value))


@cache
def _wording(language: str) -> Wording:
    return Wording(language, catalogue(DEFAULT_LANGUAGE) | catalogue(language))


@cache
def catalogue(language: str) -> dict[str, str]:
    """Return a language's own phrases by their dotted keys: the shared ones and each subject's."""
    phrases: dict[str, str] = {}
    for path in (_CATALOGUES / f"{language}.toml", *subject_files(f"{language}.toml")):
        tables = {name: part for name, part in read_toml(path).items() if name not in _GRAMMAR}
        own = dict(_flatten(tables))
        if taken := sorted(own.keys() & phrases.keys()):
            raise ValueError(f"{path} words {', '.join(taken)} a second time")
        phrases |= own
    return phrases


def _choose(phrases: Mapping[str, str], part: str) -> dict[str, str]:
    return {key: _ONCE.sub(part, text) if "[" in text else text for key, text in phrases.items()}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
