"""Walk a tool result's JSON, whatever the tool, and list what it states."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from pitwall.agent.fact_check import numerals
from pitwall.agent.fact_check.cast import Cast, Party, is_team
from pitwall.agent.fact_check.declared import meaning_of, topic_fields
from pitwall.tools.fields import Kind, Owner

_FEATS = {"wins": "win", "podiums": "podium", "poles": "pole", "titles": "champion"}
_FEATS |= {"fastest_laps": "fastest_lap", "retirements": "retired"}
_FLAGS = {"can_win": "alive", "can_clinch": "clinch", "excluded_from_championship": "disqualified"}
_FLAGS |= {"retired_but_classified": "retired"}
_SESSIONS = {"fp1": "practice", "fp2": "practice", "fp3": "practice"}
_SESSIONS |= {"sprint_shootout": "sprint_qualifying"}
_FIGURE = re.compile(rf"[+-]?(?:{numerals.PATTERN})s?", re.VERBOSE | re.IGNORECASE)
_NOWHERE = "nowhere"


class Fact(NamedTuple):
    kind: str
    value: float | str = 1
    """A figure; 1 or 0 for something that is so or not; or text, for `race`, `team` and `note`."""
    owners: Party = frozenset()
    team: Party = frozenset()
    about: frozenset[str] = frozenset()
    season: int | None = None
    race: str | None = None
    column: tuple[int, str] = (0, "")
    """The result and the path in it. Facts that share these can be compared."""


def facts_of(result: Mapping[str, Any], number: int, cast: Cast, about: set[str]) -> list[Fact]:
    if "championship" in result or "standings" in result:
        about.add("championship")
    if "results" in result:
        about.add("sprint" if result.get("session") == "sprint" else "race")
    if result.get("mode") == "best_season":
        about.add("one_season")
    start = Fact("", about=frozenset(about), column=(number, ""))
    return [*_Walk(result, cast).enter(result, start)]


class _Walk:
    def __init__(self, result: Mapping[str, Any], cast: Cast) -> None:
        self._result = result
        self._cast = cast
        self._stat = result.get("stat")

    def enter(self, fields: Mapping[str, Any], outer: Fact) -> Iterator[Fact]:
        """Yield an object's facts. `outer` carries what its parents say of it."""
        here = self._situate(fields, outer)
        for key, value in fields.items():
            path = f"{here.column[1]}.{key}".lstrip(".")
            field = here._replace(
                about=here.about | meaning_of(path).about, column=(here.column[0], path)
            )
            for item in value if isinstance(value, list) else [value]:
                yield from self._honours(item, field)
                if isinstance(item, Mapping):
                    yield from self.enter(item, field)
                else:
                    yield from self._read(key, item, field)
        yield from self._implied(fields, here)

    def _situate(self, fields: Mapping[str, Any], here: Fact) -> Fact:
        named = {
            meaning_of(f"{here.column[1]}.{key}".lstrip(".")).kind: value
            for key, value in fields.items()
            if isinstance(value, str)
        }
        driver, team = named.get(Kind.DRIVER), named.get(Kind.TEAM)
        if team:
            here = here._replace(team=self._cast.add("team", team))
        if driver:
            here = here._replace(owners=self._cast.add("driver", driver))
        elif isinstance(fields.get("team"), str) and not here.owners:
            here = here._replace(owners=here.team)
        if rival := named.get(Kind.RIVAL):
            party = self._cast.add("team" if is_team(here.owners) else "driver", rival)
            here = here._replace(owners=here.owners | party)
        if isinstance(season := fields.get("season"), int):
            here = here._replace(season=season)
        if isinstance(race := fields.get("race"), str):
            here = here._replace(race=race)
        if "weekday" in fields and isinstance(session := fields.get("session"), str):
            here = here._replace(
                about=here.about | {"session", session, _SESSIONS.get(session, session)}
            )
        return here

    def _honours(self, item: Any, field: Fact) -> Iterator[Fact]:
        honour = meaning_of(field.column[1]).honour
        if honour and isinstance(item, Mapping) and ("driver" in item or "team" in item):
            yield self._situate(item, field)._replace(kind=honour)
        elif honour and meaning_of(field.column[1]).kind is Kind.ID:
            yield field._replace(kind=honour, owners=self._cast.with_id(item))

    def _read(self, key: str, value: Any, field: Fact) -> Iterator[Fact]:
        kind = meaning_of(field.column[1]).kind
        if value and (declared := topic_fields().get(field.column[1])):
            field = field._replace(about=field.about | declared.topics)
            yield field._replace(kind="on_a_topic", value=str(value))
            kind = Kind.NOTE if kind is Kind.LABEL else kind
        if isinstance(value, bool):
            yield field._replace(kind=_FLAGS.get(key, key), value=value)
        elif isinstance(value, int | float):
            yield self._figure(value, field)
        elif not isinstance(value, str) or kind is Kind.ID:
            return
        elif key == "earlier_teams":
            yield field._replace(kind="team", team=self._cast.add("team", value))
        elif re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            yield from date_facts(date.fromisoformat(value), field)
        elif (match := _FIGURE.fullmatch(value)) and (numeral := numerals.read_digits(match)):
            figure = self._figure(numeral.values[0], field, written=True)
            yield figure._replace(kind="clock") if numeral.form == "clock" else figure
        elif kind in (Kind.STATUS, Kind.POSITION):
            yield field._replace(kind="status", value=value.replace("_", " "))
        elif kind not in (Kind.DRIVER, Kind.TEAM, Kind.RIVAL, Kind.LABEL):
            yield field._replace(kind="race" if kind is Kind.PLACE else "note", value=value)

    def _figure(self, value: float, field: Fact, written: bool = False) -> Fact:
        meaning = meaning_of(field.column[1], written)
        kind = None if meaning.kind in (Kind.COUNT, Kind.PLACE) else meaning.kind
        if kind is Kind.PLACES:
            field = field._replace(about=field.about | {"gain" if value >= 0 else "lose"})
        if meaning.owner is Owner.TEAM:
            field = field._replace(owners=field.team or self._teams_on(value))
        return field._replace(kind=kind or self._stat or "count", value=abs(value))

    def _teams_on(self, points: float) -> Party:
        """A result gives the total of the team that was asked about, without naming it."""
        totals: dict[str, float] = defaultdict(float)
        for row in self._result.get("results", ()):
            totals[row["team"]] += row.get("points", 0)
        teams = [team for team, total in totals.items() if math.isclose(total, points)]
        return frozenset().union(*(self._cast.add("team", team) for team in teams))

    def _implied(self, fields: Mapping[str, Any], here: Fact) -> Iterator[Fact]:
        """Yield what follows from an object's fields: 1st is a win, and six wins include one."""
        if not here.owners:
            return
        path, position = here.column[1], fields.get("position")
        if here.team:
            yield here._replace(kind="team")
        if here.about & {"race", "sprint"} and "status" in fields:
            yield from _of_a_finisher(fields, here)
        if fields.get("grid") == 1:
            yield here._replace(kind="pole")
        if position == 1 and "qualifying" in here.about:
            yield here._replace(kind="qualified_first")
        if position == 1 and "championship" in here.about and self._result.get("season_over"):
            yield here._replace(kind="champion")
        if path.endswith("fastest_lap") and "time" in fields:
            yield here._replace(kind="own_lap")
            if fields.get("rank") == 1:
                yield here._replace(kind="fastest_lap")
        if path.endswith("points_from") and fields.get("fastest_lap"):
            yield here._replace(kind="fastest_lap")
        if "best_lap" in fields:
            yield here._replace(kind="own_lap")
        if self._stat in _FEATS and re.search(r"\.(first|last|when|start|end)$", path):
            outer_team = here.team if not self._result.get("for_team") else frozenset()
            yield here._replace(kind=_FEATS[self._stat], owners=here.owners | outer_team)
        if "championship" not in here.about:
            # A total proves a win, but not at a place or in a year that it does not name.
            only = self._result.get("from_season")
            season = here.season or (only if only == self._result.get("to_season") else None) or 0
            total = here._replace(season=season, race=self._result.get("at", _NOWHERE))
            yield from (
                total._replace(kind=feat) for key, feat in _FEATS.items() if fields.get(key)
            )


def _of_a_finisher(fields: Mapping[str, Any], row: Fact) -> Iterator[Fact]:
    position, grid = fields.get("position"), fields.get("grid")
    number, path = row.column
    if position is None:
        yield row._replace(kind="position", value=math.inf, column=(number, f"{path}.position"))
        return
    if position == 1:
        yield row._replace(kind="win")
        yield row._replace(kind="distance", value=fields.get("laps", 0))
        yield row._replace(kind="time_gap", value=0, column=(number, f"{path}.gap"))
    if position <= 3:
        yield row._replace(kind="podium")
    if fields.get("laps_down"):
        yield row._replace(kind="lapped")
    if grid:
        about = row.about | {"gain" if grid >= position else "lose"}
        yield row._replace(kind="places", value=abs(grid - position), about=about)


def date_facts(day: date, field: Fact) -> Iterator[Fact]:
    yield field._replace(kind="date", value=day.month * 100 + day.day)
    yield field._replace(kind="day", value=day.day)
    yield field._replace(kind="month", value=day.month)
    yield field._replace(kind="weekday", value=day.isoweekday())
    yield field._replace(kind="year", value=day.year)
