"""Questions about one race weekend."""

from pitwall.cards.reply import ToolCall
from pitwall.direct.plans import Say, call
from pitwall.direct.reading import PRACTICE, SUBJECTS, Reading
from pitwall.direct.setting import NAMED_RACE, RACE_WORDS, Setting
from pitwall.f1.model import SessionKind
from pitwall.tools.tool import ALL_ROWS

_RESULT = f"{RACE_WORDS} {SUBJECTS} sprint result how final full chart rows"
_STINTS = "stint stints final_stint stint_number"


def results(q: Reading, setting: Setting) -> ToolCall | None:
    focus = _about_someone(q) if q.has(SUBJECTS) else _about_the_race(q)
    session: SessionKind = "sprint" if q.has("sprint") else "race"
    race = setting.race(q, session) if focus else None
    if race is None or (q.has("team_name") and len(q.subjects) > 1):
        return None
    return call(
        "get_race_results",
        None if focus == "result" else focus,
        **race,
        session=q.has("sprint") and session,
        drivers=q.names("driver_name"),
        team=q.text("team_name"),
        position=q.number("ordinal"),
        limit=ALL_ROWS if focus == "retirements" else q.rows,
        chart=q.has("chart"),
    )


def qualifying(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, position, named = q.names("driver_name"), q.number("ordinal"), q.has(NAMED_RACE)
    words = f"{RACE_WORDS} qualifying pole grid start result how full rows time lap_time"
    words += " driver_name where versus" if drivers else " who fastest ordinal"
    # "Who won quali" asks for pole, and "who won from pole" does not.
    words += " win finish" if q.has("qualifying") and not q.has("pole grid start") else ""
    started = q.has("start") and (q.has("past where") if drivers else q.has("who") and position)
    if not ((q.has("qualifying pole grid") or started) and q.only(words)):
        return None
    doubts = (
        # The tool ranks by qualifying, and the grid can differ.
        position and position > 1 and not q.has("qualifying"),
        q.has("time") and not (drivers or q.has("pole past")),
        q.has("grid") and q.has("who") and not position,
        drivers
        and q.has("pole versus win")
        and not (named and (q.has("year") or not q.has("place"))),
    )
    race = None if any(doubts) else setting.race(q, "qualifying")
    if race is None:
        return None
    position = position if position != 1 else None
    return call("get_qualifying", None, **race, drivers=drivers, position=position, limit=q.rows)


def pace(q: Reading, setting: Setting) -> ToolCall | None:
    drivers = q.names("driver_name")
    words = f"{RACE_WORDS} driver_name pace how chart"
    words += f" {_STINTS}" if drivers else ""
    words += " faster fastest more best who versus" if len(drivers) != 1 else ""
    compared = q.has("faster fastest") and len(drivers) > 1 and q.has(NAMED_RACE)
    if not (q.only(words) and (q.has(f"pace {_STINTS}") or compared)):
        return None
    race = setting.race(q)
    if race is None or len(drivers) > 4 or len(q.all("stint_number") + q.all("final_stint")) > 1:
        return None
    stint = "final" if q.has("final_stint") else str(q.number("stint_number") or "all")
    return call("compare_lap_times", None, **race, drivers=drivers, stint=stint)


def stops(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, quickest = q.names("driver_name"), q.has("fastest")
    words = f"{RACE_WORDS} stops driver_name tyres time lap_time chart"
    words += " fastest who" if quickest else " how_many"
    words += " when which_lap how_long" if drivers and not quickest else ""
    race = setting.race(q) if q.has("stops") and q.only(words) and len(drivers) <= 4 else None
    return (
        call("get_pit_stops", "quickest" if quickest else None, **race, drivers=drivers)
        if race
        else None
    )


def not_in_the_data(q: Reading, setting: Setting) -> Say | None:
    outcome = "who win result fastest finish how"
    words = f"{RACE_WORDS} {SUBJECTS} {outcome} lead where rows ordinal"
    if q.has(PRACTICE) and q.has(outcome) and q.only(f"{words} {PRACTICE}"):
        return Say("answer.no_practice")
    if q.has("sprint_qualifying") and q.has("who result") and q.only(f"{words} sprint_qualifying"):
        return Say("answer.no_sprint_qualifying")
    if q.has("tyres") and q.only(f"{RACE_WORDS} {SUBJECTS} tyres start"):
        return Say("answer.no_tyres")
    racing = setting.under_way and q.has("lead now result win how retire")
    live = "live now who lead race where driver_name result how win retire"
    return Say("answer.no_live") if (q.has("live") or racing) and q.only(live) else None


def _about_someone(q: Reading) -> str | None:
    """Return what a question about a driver's or team's race asks for."""
    named = q.has(NAMED_RACE)
    # "Hamilton podium Monaco" and "Hamilton points Monaco" may be about his career.
    one_edition = named and (q.has("year past") or not q.has("place"))
    if q.only(f"{_RESULT} where finish win podium retire versus"):
        if q.has("win podium retire versus"):
            return "result" if (one_edition if q.has("win podium") else named) else None
        # "Where is Norris" and "how is he doing" may be about the championship.
        told = q.has("past finish") or (q.has("result race sprint") and not q.has("how where"))
        return "result" if named or told else None
    if q.has("points") and q.only(f"{_RESULT} points how_many"):
        return "result" if one_edition else None
    if q.has("driver_name") and q.has("team drive") and q.only(f"{_RESULT} team drive who"):
        return "team" if named else None
    if q.has("fastest_lap") and q.only(f"{_RESULT} fastest_lap time lap_time which_lap"):
        return "fastest_lap" if named else None
    if q.has("gain") and q.only(f"{_RESULT} gain win"):
        return "gained"
    if q.has("gap") and q.only(f"{_RESULT} gap win behind finish") and len(q.subjects) == 1:
        return "gap" if named and q.has("driver_name") else None
    return (
        "result"
        if named and q.has("how_many") and q.only(f"{_RESULT} laps how_many") and q.has("laps")
        else None
    )


def _about_the_race(q: Reading) -> str | None:
    named = q.has(NAMED_RACE)
    if q.has("fastest_lap") and q.only(f"{_RESULT} fastest_lap who time lap_time which_lap"):
        return "fastest_lap"
    if q.has("gained") and q.only(f"{_RESULT} gained who win"):
        return "gained"
    if q.has("retire") and q.only(f"{_RESULT} retire who how_many driver is_there"):
        return "retirements"
    if q.has("gap") and q.only(f"{_RESULT} gap win who"):
        return "gap" if named else None
    if q.has("team") and q.has("win") and q.only(f"{_RESULT} team win"):
        return "team" if named else None
    if q.has("laps") and q.has("how_many") and q.only(f"{_RESULT} laps how_many"):
        return "result" if named else None
    if q.has("ordinal") and q.only(f"{_RESULT} who finish ordinal"):
        return "result" if named or q.has("race sprint") else None
    if not q.only(f"{_RESULT} who win podium finish") or (
        q.has("who") and not q.has("win podium rows")
    ):
        return None
    # A race's name with its year asks for the result by itself.
    bare = named and q.has("year last_race rows") and (q.has("how") or not q.has("finish"))
    return "result" if q.has("result win podium") or bare else None
