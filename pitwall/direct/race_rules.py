"""Questions about one race weekend. A rule fits only if it accounts for every word."""

from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct.plans import Say
from pitwall.direct.reading import Reading
from pitwall.direct.setting import RACE_WORDS, Setting
from pitwall.f1.model import SessionKind
from pitwall.f1.names.entrants import nationality_labels
from pitwall.f1.names.zones import zone_labels
from pitwall.tools.tool import ALL_ROWS, TOP

_NAMED_RACE = "place round_number last_race nth_race finale there recent_day"
_PRACTICE = "fp1 fp2 fp3"
_SUBJECTS = "driver_name team_name"


def results(q: Reading, setting: Setting) -> ToolCall | None:
    subject, named = q.has(_SUBJECTS), q.has(_NAMED_RACE)
    plain = f"{RACE_WORDS} {_SUBJECTS} sprint result how final full chart rows"
    in_thread = setting.thread_race is not None
    args: dict[str, Any] = {"limit": rows(q)}
    if subject and q.only(f"{plain} where finish win podium retire versus"):
        # Without a race, "did Hamilton win" and "Hamilton podium" may be about his career.
        about_a_race = q.has("past finish result how race sprint") and not q.has(
            "win podium retire versus"
        )
        dated = named and (
            q.has("year") or not q.has("place") or q.has("past") or not q.has("win podium")
        )
        standing = q.has("how where") and not q.has("past finish")
        focus, fits = None, dated or (not named and about_a_race and not standing)
    elif subject and q.only(f"{plain} points how_many"):
        focus, fits = None, named and (q.has("year") or q.has("past") or not q.has("place"))
        fits = fits and q.has("points")
    elif q.has("driver_name") and q.has("team drive") and q.only(f"{plain} team drive who"):
        focus, fits = "team", named
    elif q.has("fastest_lap") and q.only(f"{plain} fastest_lap who time which_lap"):
        focus, fits = (
            "fastest_lap",
            (named or in_thread or not subject) and not (subject and q.has("who")),
        )
    elif q.has("gain" if subject else "gained") and q.only(f"{plain} gain gained who win"):
        focus, fits = "gained", q.has("gained") != subject
    elif q.has("gap") and q.only(f"{plain} gap win and who"):
        focus, fits = "gap", named and len(q.names("driver_name")) < 2 and not q.has("team_name")
    elif q.has("laps") and q.has("how_many") and q.only(f"{plain} laps how_many"):
        focus, fits = None, named
    elif subject:
        return None
    elif q.has("retire") and q.only(f"{plain} retire who how_many driver is_there"):
        focus, fits, args["limit"] = "retirements", True, ALL_ROWS
    elif q.has("team") and q.has("win") and q.only(f"{plain} team win"):
        focus, fits = "team", named
    elif q.has("ordinal") and q.only(f"{plain} who finish ordinal"):
        fits = named or q.has("race sprint") or (in_thread and q.has("past finish"))
        focus, args["position"] = None, q.number("ordinal")
    elif in_thread and q.continues and q.only("race sprint") and len(q.which("race sprint")) == 1:
        focus, fits = None, True
    elif q.only(f"{plain} who win podium finish") and (
        q.has("win podium rows") or not q.has("who")
    ):
        focus = None
        fits = q.has("result win podium") or (
            named and (q.has("how") or not q.has("finish")) and q.has("year last_race there")
        )
        fits = fits or (named and q.has("rows"))
    else:
        return None
    session: SessionKind = "sprint" if q.has("sprint") else "race"
    race = setting.race(q, session) if fits else None
    if (
        race is None
        or len(q.names("team_name")) > 1
        or (q.has("team_name") and q.has("driver_name"))
    ):
        return None
    args |= {
        "drivers": q.names("driver_name"),
        "team": q.text("team_name"),
        "chart": q.has("chart"),
    }
    return call("get_race_results", focus, **race, session=q.has("sprint") and session, **args)


def qualifying(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, position = q.names("driver_name"), q.number("ordinal")
    words = f"{RACE_WORDS} qualifying pole grid start result how full rows finish time"
    words += " driver_name where versus" if drivers else " who win fastest ordinal"
    if not (
        q.has("qualifying pole grid")
        or (q.has("start") and q.has("past where" if drivers else "who"))
    ):
        return None
    # The tool ranks by qualifying, and the grid can differ.
    if not q.only(words) or (position and position > 1 and not q.has("qualifying")):
        return None
    if (q.has("time") and not (drivers or q.has("pole past"))) or (
        q.has("grid") and q.has("who") and not position
    ):
        return None
    if (
        drivers
        and q.has("pole versus")
        and not (q.has("year") or q.has("last_race recent_day there"))
    ):
        return None
    if not (race := setting.race(q, "qualifying")):
        return None
    position = position if position != 1 else None
    return call("get_qualifying", None, **race, drivers=drivers, position=position, limit=rows(q))


def pace(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, stints = q.names("driver_name"), "stint stints final_stint stint_number"
    words = f"{RACE_WORDS} driver_name pace {stints} faster fastest more best who how versus chart"
    compared = q.has("faster fastest") and len(drivers) > 1 and q.has(_NAMED_RACE)
    if not (len(drivers) <= 4 and q.only(words) and (q.has(f"pace {stints}") or compared)):
        return None
    if len(q.all("stint_number") + q.all("final_stint")) > 1 or not (race := setting.race(q)):
        return None
    if len(drivers) == 1 and q.has("who faster fastest more versus"):
        return None
    if not drivers and (q.has(stints) or not q.has("pace")):
        return None
    stint = "final" if q.has("final_stint") else str(q.number("stint_number") or "all")
    return call("compare_lap_times", None, **race, drivers=drivers, stint=stint)


def stops(q: Reading, setting: Setting) -> ToolCall | None:
    drivers = q.names("driver_name")
    words = f"{RACE_WORDS} stops driver_name tyres time chart"
    words += (
        " fastest who"
        if q.has("fastest")
        else " how_many when which_lap how_long"
        if drivers
        else " how_many"
    )
    if not (q.has("stops") and q.only(words) and (race := setting.race(q))) or len(drivers) > 4:
        return None
    return call("get_pit_stops", "quickest" if q.has("fastest") else None, **race, drivers=drivers)


def schedule(q: Reading, setting: Setting) -> ToolCall | None:
    year, place, zone = q.number("year"), q.text("place"), q.text("zone")
    counting = "how_many left is_there there now still"
    if q.has("races sprints calendar") and q.only(
        f"races sprints calendar {counting} year season full zone when race"
    ):
        whole_season = q.has("year season full left sprints") or q.text("calendar") != "schedule"
        if (
            whole_season
            and (q.has("how_many left calendar sprints"))
            and not (q.has("sprints") and q.has("left"))
        ):
            focus = "sprint" if q.has("sprints") else "left" if q.has("left") else None
            return call("get_schedule", focus, season=year or setting.now.year, timezone=zone)

    sessions = q.which(f"qualifying sprint sprint_qualifying {_PRACTICE}")
    words = (
        "when what_time time where next calendar weekend start zone place year round_number race"
    )
    words += " recent_day which_race race_week sprint_weekend is_there future " + " ".join(sessions)
    if (
        q.has("last_race")
        and q.has("past")
        and q.has("when where")
        and q.only("when where last_race race")
    ):
        return call("get_schedule", None, season=setting.now.year, race="last")
    finale = q.has("finale") or (q.has("last_race") and q.has("year season"))
    if finale and q.has("when") and q.only("when finale last_race race year season"):
        return call("get_schedule", None, season=year or setting.now.year)
    sprint = q.has("sprint_weekend") or (q.has("is_there") and sessions == ["sprint"])
    week = q.has("race_week") or (q.has("is_there") and q.has("recent_day") and not sprint)
    asks = q.has("when what_time next calendar") or (
        q.has("where which_race time") and not q.has("past")
    )
    if not (q.only(words) and (asks or sprint or week)) or len(sessions) > 1:
        return None
    specific = place or q.has("round_number")
    if (
        (year and not specific)
        or (q.has("past") and not year)
        or (q.has("time") and place and year)
    ):
        return None
    if not specific and q.meanings <= {"when", "where", "time", "what_time", "and"}:
        return None
    if specific and (week or q.has("recent_day")):
        return None
    if (
        may_be_a_zone(place)
        and not (zone or year)
        and q.has("what_time next")
        and (sessions or q.has("race"))
    ):
        return None
    near = week or (q.has("recent_day") and not setting.race_weekend)
    session = sessions[0] if sessions and not sprint else None
    if sprint and q.has("next") and q.has("when which_race where"):
        sprint, session = False, "sprint"
    return call(
        "get_schedule",
        "sprint" if sprint else "race_week" if near else None,
        season=year,
        race=place,
        round=q.number("round_number"),
        session=session,
        timezone=zone,
    )


def not_in_the_data(q: Reading, setting: Setting) -> Say | None:
    result = f"{RACE_WORDS} {_SUBJECTS} who win result fastest lead finish where how rows ordinal"
    if (
        q.has(_PRACTICE)
        and q.has("who win result fastest finish how")
        and q.only(f"{result} {_PRACTICE}")
    ):
        return Say("answer.no_practice")
    if q.has("sprint_qualifying") and q.has("who result") and q.only(f"{result} sprint_qualifying"):
        return Say("answer.no_sprint_qualifying")
    if q.has("tyres") and q.only(f"{RACE_WORDS} {_SUBJECTS} tyres start"):
        return Say("answer.no_tyres")
    racing = setting.under_way and q.has("lead now") and not q.has("past")
    if (q.has("live") or racing) and q.only("live now who lead race where driver_name result how"):
        return Say("answer.no_live")
    return None


def may_be_a_zone(place: str | None) -> bool:
    """Tell whether a place is a country with a clock: "what time is the race in Brazil"."""
    return place in zone_labels() and place in nationality_labels()


def rows(q: Reading) -> int | None:
    asked = ALL_ROWS if q.has("full") else q.number("rows") or 0
    return asked if asked > TOP else None


def call(name: str, focus: str | None, /, **args: object) -> ToolCall:
    return ToolCall(name, {key: value for key, value in args.items() if value}, focus)
