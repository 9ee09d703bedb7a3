"""Follow-ups that change one thing in the last call: "and Norris?", "and 2023?"."""

from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct.race_rules import call, may_be_a_zone
from pitwall.direct.reading import Reading
from pitwall.direct.season_rules import MEASURES, STATS
from pitwall.direct.setting import Setting
from pitwall.turns import StoredCall

_RACE_TOOLS = ("get_race_results", "get_qualifying", "compare_lap_times", "get_pit_stops")
_TABLES = ("get_driver_standings", "get_constructor_standings")
_SESSIONS = "race qualifying sprint sprint_qualifying fp1 fp2 fp3"


def follow_up(q: Reading, setting: Setting) -> ToolCall | None:
    if setting.history and (pending := setting.history[-1].pending) and q.has("year"):
        asked = ToolCall.decode(pending)
        dated = {**asked.args, "season": q.number("year")}
        if q.only("year season"):
            return call(asked.name, asked.focus, **dated)
    previous = setting.previous
    if previous is None or not q.meanings - {"and", "past"}:
        return None
    # "Monaco 2019" is a whole question; "and Monaco 2019?" is not.
    if q.has("place") and q.has("year") and not q.continues:
        return None
    name, focus = previous.name, previous.focus
    if name in _RACE_TOOLS:
        changes = _race(q, previous)
    elif (
        name in _TABLES
        and q.only("driver team constructors")
        and len(q.which("driver team constructors")) == 1
    ):
        name, focus = _TABLES[not q.has("driver")], None
        changes = dict.fromkeys(("drivers", "teams", "position"))
    elif name in _TABLES:
        changes = _table(q)
        name = _TABLES[q.has("team_name")] if q.has("driver_name team_name") else name
    elif name == "get_head_to_head" and q.only(f"race races {' '.join(MEASURES.values())}"):
        measures = [measure for measure, words in MEASURES.items() if q.has(words)] or ["races"]
        changes, focus = ({} if len(measures) == 1 else None), measures[0]
    else:
        changes = _OTHERS[name](q, previous) if name in _OTHERS else None
    if changes is None:
        return None
    if q.has("driver_name team_name ordinal") and focus in ("retirements", "gap"):
        focus = None
    return call(name, focus, **{**previous.args, **changes})


def _race(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    ranked = previous.name in ("get_race_results", "get_qualifying")
    words = "year place driver_name" + (" ordinal" if ranked else "")
    if not q.only(words + (" team_name" if previous.name == "get_race_results" else "")):
        return None
    if len(q.which("driver_name team_name ordinal")) > 1 or len(q.names("team_name")) > 1:
        return None
    # "Last" and a round number mean another race in another year, or on another day.
    changes: dict[str, Any] = {"season": q.number("year") or previous.result.get("season")}
    changes["season"] = changes["season"] or previous.args.get("season")
    if race := q.text("place") or previous.result.get("race"):
        changes |= {"race": race, "round": None}
    if q.has("driver_name team_name ordinal"):
        drivers = q.names("driver_name")
        if previous.name == "compare_lap_times" and len(drivers) == 1:
            compared = [each["driver_id"] for each in previous.result.get("drivers", ())]
            drivers = [*compared[:3], *drivers]
        changes |= {
            "drivers": drivers,
            "team": q.text("team_name"),
            "position": q.number("ordinal"),
        }
    return changes


def _table(q: Reading) -> dict[str, Any] | None:
    named = q.which("driver_name team_name ordinal")
    if not q.only("year driver_name team_name ordinal") or len(named) > 1:
        return None
    changes: dict[str, Any] = {"season": q.number("year")} if q.has("year") else {}
    if named:
        changes |= {
            "drivers": q.names("driver_name"),
            "teams": q.names("team_name"),
            "position": q.number("ordinal"),
        }
    return changes


def _records(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    if q.names("driver_name") == [previous.args.get("driver")]:
        q = q.without("driver_name")  # "And his last?"
    stats = [stat for stat, words in STATS.items() if q.has(words)]
    ends = ["first"] * (q.number("ordinal") == 1) + q.which("last")
    if len(stats) == len(ends) == 1 and q.only(f"ordinal last {STATS[stats[0]]}"):
        named = previous.args.get("driver") or previous.args.get("team")
        return {"stat": stats[0], "mode": ends[0]} if named else None
    if (
        len(q.meanings - {"and", "past"}) > 1
        or len(q.names("driver_name") + q.names("team_name")) > 1
    ):
        return None
    args = previous.args
    if args.get("mode") in ("first", "last") and (q.has("last") or q.number("ordinal") == 1):
        return {"mode": "last" if q.has("last") else "first"}
    if args.get("mode") in ("youngest", "oldest") and q.has("youngest oldest"):
        return {"mode": q.which("youngest oldest")[0]}
    if q.has("driver_name") and not args.get("team") and args.get("by") != "teams":
        return {"driver": q.text("driver_name"), "nationality": None}
    if q.has("team_name") and not args.get("driver"):
        return {"team": q.text("team_name")}
    if q.has("place"):
        return {"circuit": q.text("place")}
    if q.has("year"):
        return {"from_season": q.number("year"), "to_season": q.number("year")}
    plural = q.has("wins podiums poles fastest_laps titles starts")
    return next(({"stat": stat} for stat, words in STATS.items() if plural and q.has(words)), None)


def _schedule(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    weekend, sessions = previous.result.get("weekend"), q.which(_SESSIONS)
    if weekend is None:
        return {"season": q.number("year")} if q.only("year") else None
    if not q.only(f"zone time what_time when place {_SESSIONS}") or len(sessions) > 1:
        return None
    if q.has("place") and (q.has("zone") or not q.continues or may_be_a_zone(q.text("place"))):
        return None
    changes = {"season": previous.result["season"], "round": weekend["round"], "race": None}
    if q.has("place"):
        changes = {"season": previous.args.get("season"), "round": None, "race": q.text("place")}
    changes |= {"timezone": q.text("zone")} if q.has("zone") else {}
    return changes | ({"session": sessions[0]} if sessions else {})


def _title(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    named = q.names("driver_name") + q.names("team_name")
    if previous.args.get("what_if"):
        return None
    if q.only("year") and not previous.args.get("contender"):
        return {"season": q.number("year")}
    if len(named) == 1 and q.only("driver_name team_name"):
        championship = "drivers" if q.has("driver_name") else "constructors"
        return {"contender": named[0], "championship": championship}
    return {"championship": "constructors", "contender": None} if q.only("constructors") else None


def _duel(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    return {"season": q.number("year")} if q.only("year") else None


_OTHERS = {
    "get_records": _records,
    "get_schedule": _schedule,
    "get_title_outlook": _title,
    "get_head_to_head": _duel,
}
