"""Questions about when and where."""

from pitwall.cards.reply import ToolCall
from pitwall.direct.plans import call
from pitwall.direct.reading import PRACTICE, Reading
from pitwall.direct.setting import Setting
from pitwall.f1.names.entrants import nationality_labels
from pitwall.f1.names.zones import zone_labels

SESSIONS = f"qualifying sprint sprint_qualifying {PRACTICE}"
_DAYS = "recent_day coming_day"


def calendar(q: Reading, setting: Setting) -> ToolCall | None:
    year = q.number("year")
    finale = q.has("finale") or (q.has("last_race") and bool(year))
    if finale and q.has("when where") and q.only("when where finale last_race race year"):
        season = year or setting.year
        rounds = sum(race.season == season for race in setting.names.roster.races)
        return call("get_schedule", None, season=season, round=rounds)
    words = "races sprints calendar how_many left is_there still year season full zone when race"
    if not (q.has("races sprints calendar") and q.only(words)):
        return None
    doubts = (
        not q.has("how_many left calendar sprints"),
        q.has("sprints") and q.has("left"),
        # "How many races have there been in F1?"
        q.has("past total") and not year,
        # A bare "schedule" is the next weekend's.
        q.text("calendar") == "schedule" and not q.has("year season full left sprints"),
    )
    focus = "sprint" if q.has("sprints") else "left" if q.has("left") else None
    season, zone = year or setting.year, q.text("zone")
    return None if any(doubts) else call("get_schedule", focus, season=season, timezone=zone)


def weekend(q: Reading, setting: Setting) -> ToolCall | None:
    if (
        q.has("last_race")
        and q.has("past")
        and q.has("when where")
        and q.only("when where last_race race")
    ):
        return call("get_schedule", None, season=setting.year, race="last")
    year, place, zone = q.number("year"), q.text("place"), q.text("zone")
    sessions, specific = q.which(SESSIONS), q.has("place round_number")
    words = f"when what_time time where next calendar weekend start zone race {_DAYS} {SESSIONS}"
    words += " place year round_number which_race race_week sprint_weekend is_there future"
    has_sprint = q.has("sprint_weekend") or (q.has("is_there") and sessions == ["sprint"])
    this_week = q.has("race_week") or (q.has("is_there") and q.has(_DAYS) and not has_sprint)
    asks = q.has("when what_time next calendar") or (
        q.has("where which_race time") and not q.has("past")
    )
    if not (q.only(words) and (asks or has_sprint or this_week)):
        return None
    doubts = (
        len(sessions) > 1,
        q.has("past") and not year,
        year and not specific,
        q.has("time") and place and year and not (sessions or zone or q.has("race start")),
        q.has("calendar")
        and not specific
        and q.text("calendar") != "schedule"
        and not q.has("next weekend"),
        # "What day is it today?"
        q.only(f"when where time what_time {_DAYS}"),
        specific and (this_week or q.has(_DAYS)),
        # "The next race in Europe", "what time is the race in Brazil".
        place and q.has("next") and (sessions or q.has("race")),
        may_be_a_zone(place)
        and q.has("what_time")
        and not (zone or year)
        and (sessions or q.has("race")),
    )
    if any(doubts):
        return None
    session, focus = sessions[0] if sessions else None, None
    if has_sprint and q.has("next") and q.has("when which_race where"):
        session = "sprint"
    elif has_sprint:
        session, focus = None, "sprint"
    elif this_week or (q.has(_DAYS) and not setting.race_weekend):
        focus = "race_week"
    round = q.number("round_number")
    return call(
        "get_schedule", focus, season=year, race=place, round=round, session=session, timezone=zone
    )


def may_be_a_zone(place: str | None) -> bool:
    """Tell whether a place is a country with a clock of its own, as well as a race."""
    return place in zone_labels() and place in nationality_labels()
