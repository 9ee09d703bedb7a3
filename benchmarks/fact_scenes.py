"""Real tool results for the fact check's benchmark, with the parts that a sentence can use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.core import Core

Row = Mapping[str, Any]
FIRST_SEASON, LAST_SEASON = 2011, 2025
WINNERS = ("alonso", "button", "hamilton", "leclerc", "perez", "prost", "senna", "vettel", "massa")


@dataclass(frozen=True)
class Scene:
    result: Row
    roles: Mapping[str, Row]
    """`a` is whom the sentence is about; `b` and `c` come after him."""
    others: list[Row]
    """The rest of the table, to swap in for `a`."""


async def draw_scene(kind: str, core: Core, random: Random) -> Scene | None:
    """Make a real call that suits a kind of sentence. None if the draw does not suit it."""
    season = random.randint(FIRST_SEASON, LAST_SEASON)
    race = {"season": season, "round": random.randint(1, 17)}

    async def call(tool: str, **args: Any) -> Row:
        return (await core.toolbox.attempt(ToolCall(tool, args))).json

    top = (await call("get_race_results", **race)).get("results", [])
    pair = [row["driver_id"] for row in random.sample(top, 2)]
    match kind:
        case "winner" | "finisher" | "fastest_lap":
            result = await call("get_race_results", **race)
            holder = [row["driver"] == result.get("fastest_lap", {}).get("driver") for row in top]
            if kind == "fastest_lap":
                return _table(result, top, holder.index(True)) if any(holder) else None
            return _table(result, top, 0 if kind == "winner" else random.randint(1, 8))
        case "retired":
            result = await call("get_race_results", **race, limit=24)
            out = [row for row in result["results"] if row.get("outcome") == "retired"]
            return Scene(result, {"a": random.choice(out)}, top) if out else None
        case "leader" | "ranked" | "champion" | "team_leader":
            tool = "get_constructor_standings" if kind == "team_leader" else "get_driver_standings"
            stage = {} if kind == "champion" else {"after_round": random.randint(3, 16)}
            result = await call(tool, season=season, **stage)
            index = random.randint(1, 8) if kind == "ranked" else 0
            return _table(result, result["standings"], index)
        case "pole" | "qualifier":
            result = await call("get_qualifying", **race)
            rows = result["qualifying"]
            index = 0 if kind == "pole" else random.randint(1, 7)
            return _table(result, rows, index) if rows[0].get("grid") == 1 else None
        case "pace":
            result = await call("compare_lap_times", **race, drivers=pair)
            return _table(result, result["stints"], 0)
        case "stops":
            result = await call("get_pit_stops", **race)
            rows = result["drivers"]
            twice = [index for index, row in enumerate(rows) if row["stops"] == 2]
            return _table(result, rows, twice[0]) if twice else None
        case "title":
            result = await call("get_title_outlook", season=season, after_round=race["round"])
            leader, chaser, *_ = result["contenders"]
            scene = Scene(result, {"a": chaser, "b": leader}, [leader])
            return None if result["decided"] or not chaser.get("gap") else scene
        case "career":
            result = await call("get_records", stat="wins", driver=random.choice(WINNERS))
            return Scene(result, {"a": result["career"]}, top)
        case "ranking":
            result = await call("get_records", stat="podiums", to_season=season)
            return _table(result, result["ranking"], 0)
        case "duel":
            result = await call("get_head_to_head", drivers=pair[:1], season=season)
            rows = sorted(result["drivers"], key=lambda row: -row["points"])
            lopsided = all(
                rows[0][key] > rows[1][key]
                for key in ("points", "ahead_in_qualifying", "ahead_when_both_classified")
            )
            return _table(result, rows, 0) if lopsided else None
        case "schedule":
            result = await call("get_schedule", season=2026, round=race["round"])
            sessions = {row["session"]: row for row in result["weekend"]["sessions"]}
            return Scene(result, {"w": result["weekend"], **sessions}, [])
    raise ValueError(f"no scene called {kind}")


def flatten(row: Row, prefix: str) -> Iterator[tuple[str, Any]]:
    """Yield `a.fastest_lap.time` and `a.stop_laps.0` with their values."""
    for key, value in row.items():
        if isinstance(value, list):
            value = dict(enumerate(value))
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}.{key}")
        else:
            yield f"{prefix}.{key}", value


def _table(result: Row, rows: list[Row], index: int) -> Scene:
    others = [row for row in rows if row is not rows[index]]
    return Scene(result, dict(zip("abc", rows[index:], strict=False)), others)
