"""Follow-ups that change one thing in the last call: "and Norris?", "and 2023?"."""

from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct.plans import call
from pitwall.direct.reading import Reading
from pitwall.direct.rules.career import MEASURES, PLURALS, STATS
from pitwall.direct.rules.schedule import SESSIONS
from pitwall.direct.thread import RACE_TOOLS, TABLE_TOOLS
from pitwall.f1.names.entrants import nationality_labels
from pitwall.f1.names.zones import zone_labels
from pitwall.turns import StoredCall

_SESSIONS = f"race {SESSIONS}"


def follow_up(q: Reading, previous: StoredCall | None) -> ToolCall | None:
    if previous is None or not q.without("and past total in_place he").words:
        return None
    # "Monaco 2019" is a whole question; "and Monaco 2019?" is not.
    if q.has("place") and q.has("year") and not q.continues:
        return None
    name, focus = previous.name, previous.focus
    if not previous.result and q.has("year") and q.only("year season"):
        return call(name, focus, **{**previous.args, "season": q.number("year")})  # "Which season?"
    if name in RACE_TOOLS:
        changes = _race(q, previous)
    elif name in TABLE_TOOLS:
        changes = _table(q)
        name = TABLE_TOOLS[q.has("team_name")] if q.has("driver_name team_name") else name
    elif name == "get_head_to_head" and (measure := _measure(q)):
        changes, focus = {}, measure
    else:
        changes = _OTHERS[name](q, previous) if name in _OTHERS else None
    if changes is None:
        return None
    if name == "get_schedule" or (
        q.has("driver_name team_name ordinal") and focus in ("retirements", "gap")
    ):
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
    if previous.args.get("driver"):
        q = q.without("he")  # "And his last?"
    narrowed = previous.args.get("from_season")
    stats = [stat for stat, words in STATS.items() if q.has(words)]
    ends = ["first"] * (q.number("ordinal") == 1) + q.which("last")
    if len(stats) == len(ends) == 1 and q.only(f"ordinal last {STATS[stats[0]]}"):
        named = previous.args.get("driver") or previous.args.get("team")
        return {"stat": stats[0], "mode": ends[0]} if named and not narrowed else None
    if len(q.without("and past total in_place he").words) > 1 or len(q.subjects) > 1:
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
    if q.has("place") and args.get("stat") != "titles":
        return {"circuit": q.text("place")}
    if q.has("year"):
        return {"from_season": q.number("year"), "to_season": q.number("year")}
    ages = args.get("mode") in ("youngest", "oldest")
    plural = q.has(PLURALS) or (ages and q.has("champion win podium pole"))
    if q.has("titles champion") and (args.get("circuit") or narrowed):
        return None
    return next(({"stat": stat} for stat, words in STATS.items() if plural and q.has(words)), None)


def _schedule(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    weekend, sessions = previous.result.get("weekend"), q.which(_SESSIONS)
    if weekend is None:
        return {"season": q.number("year")} if q.only("year") else None
    if not q.only(f"zone time what_time when place {_SESSIONS}") or len(sessions) > 1:
        return None
    # After a start time, "and in Brazil?" may ask for the race there or for the clock there.
    place = q.text("place")
    a_clock = place in zone_labels() and (q.has("in_place") or place in nationality_labels())
    if place and (q.has("zone") or not q.continues or a_clock):
        return None
    changes = {"season": previous.result["season"], "round": weekend["round"], "race": None}
    if place:
        changes = {"season": previous.args.get("season"), "round": None, "race": q.text("place")}
    changes |= {"timezone": q.text("zone")} if q.has("zone") else {}
    return changes | ({"session": sessions[0]} if sessions else {})


def _title(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    named = q.subjects
    if previous.args.get("what_if"):
        return None
    if q.only("year") and not previous.args.get("contender"):
        return {"season": q.number("year")}
    if len(named) == 1 and q.only("driver_name team_name"):
        championship = "drivers" if q.has("driver_name") else "constructors"
        return {"contender": named[0], "championship": championship}
    return {"championship": "constructors", "contender": None} if q.only("constructors") else None


def _measure(q: Reading) -> str | None:
    measures = [measure for measure, words in MEASURES.items() if q.has(words)]
    measures = measures or (["races"] if q.has("race races") and not q.has("more most") else [])
    fits = q.only(f"who more most race races {' '.join(MEASURES.values())}")
    return measures[0] if fits and len(measures) == 1 else None


def _duel(q: Reading, previous: StoredCall) -> dict[str, Any] | None:
    return {"season": q.number("year")} if q.only("year") else None


_OTHERS = {
    "get_records": _records,
    "get_schedule": _schedule,
    "get_title_outlook": _title,
    "get_head_to_head": _duel,
}
