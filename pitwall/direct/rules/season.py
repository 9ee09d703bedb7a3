"""Questions about one season's championships."""

from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct.plans import call
from pitwall.direct.reading import CONTEST, SUBJECTS, Reading
from pitwall.direct.setting import Setting
from pitwall.f1.points import FIRST_SEASON_COUNTING_EVERY_RESULT

_STAGE = "after place round_number last_race race"
_COMMON = f"{CONTEST} {_STAGE} {SUBJECTS} year season now driver team how win"


def standings(q: Reading, setting: Setting) -> ToolCall | None:
    year, position, subjects = q.number("year"), q.number("ordinal"), len(q.subjects)
    words = f"{_COMMON} lead points finish final full rows chart gap reigning result"
    words += " where behind" if subjects else " who ordinal"
    words += (
        " how_many" if q.has("points") and (subjects or position or q.has("lead champion")) else ""
    )
    words += (
        " most"
        if q.has("points") and not (subjects or year or q.has("past total")) and q.has("who")
        else ""
    )
    words += " versus" if subjects == 2 and q.has("standings gap team_name") else ""
    stage = _stage(q, setting) if q.only(words) and _asks_for_a_table(q, setting) else None
    if stage is None:
        return None
    running = not (year or q.has("after") or setting.season_over)
    doubts = (
        _mixes_the_championships(q),
        q.has("title") and q.only("title year constructors driver"),
        q.has("reigning") and year,
        position and q.has("champion win"),
        q.has("result after") and not q.has(f"{CONTEST} lead points gap behind"),
        q.has("lead")
        and not q.has(f"{CONTEST} year points after")
        and (setting.under_way or q.has("past")),
        subjects and q.has("win") and not q.has(f"{CONTEST} gap"),
        subjects and not year and (q.has("win champion") or not setting.active(q, stage["season"])),
        subjects and q.has("total") and not q.has(f"{CONTEST} year season"),
        not year and q.has("champion") and q.has("standings lead points rows gap ordinal"),
        # A season that is still running has no winner.
        running and q.has("past win final") and not q.has("champion reigning"),
    )
    if any(doubts):
        return None
    if running and q.has("champion reigning"):
        stage["season"] -= 1
    args = {**stage, "position": position, "limit": q.rows, "chart": q.has("chart")}
    if q.has("constructors team team_name"):
        return call("get_constructor_standings", None, **args, teams=q.names("team_name"))
    return call("get_driver_standings", None, **args, drivers=q.names("driver_name"))


def team_of_driver(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, year = q.names("driver_name"), q.number("year")
    if not (
        len(drivers) == 1 and q.has("team drive") and q.only("driver_name team drive who year now")
    ):
        return None
    # "Which teams has Alonso been in" is about his career.
    ever = q.has("past total") or (q.text("team") or "").endswith("s")
    if (ever and not year) or not setting.active(q, year or setting.year):
        return None
    return call("get_driver_standings", "team", season=year or setting.year, drivers=drivers)


def title(q: Reading, setting: Setting) -> ToolCall | None:
    named, contest, year = q.subjects, q.has(CONTEST), q.number("year")
    when = "when where which_race"
    clinched = q.has("clinch") or (contest and q.has("win") and q.has(when) and bool(year))
    # "Max points left" is not about Verstappen.
    points_left = q.has("points") and q.has("left") and not named
    words = f"{_COMMON} outlook can still need clinch already before next"
    words += f" {when}" if clinched and not q.has("can") else ""
    words += " points left how_many is_there" if points_left else ""
    words += "" if named else " who"
    asks = (
        q.has("outlook") or points_left,
        q.has("title") and q.only("title year constructors driver"),
        contest and (clinched or q.has("can still need already")),
        q.has("can") and q.has("still") and not q.has("race next"),
        q.has("clinch") and (q.has("need can") or (named and year)),
    )
    before = q.has("before") or (
        q.has("need") and q.has("place round_number") and not q.has("after")
    )
    stage = _stage(q, setting, before) if q.only(words) and any(asks) else None
    if stage is None or not stage["season"]:
        return None
    doubts = (
        len(named) > 1 or _mixes_the_championships(q),
        q.has("past") and not year,
        not setting.active(q, stage["season"]),
        clinched and stage["season"] < FIRST_SEASON_COUNTING_EVERY_RESULT,
        # Whether someone could once have won is not answered by the final table.
        q.has("can still need") and stage["season"] < setting.year and len(stage) == 1,
    )
    if any(doubts):
        return None
    kind = "constructors" if q.has("constructors team team_name") else "drivers"
    contender = named[0] if named else None
    return call(
        "get_title_outlook", None, **stage, championship=kind, before=before, contender=contender
    )


def _asks_for_a_table(q: Reading, setting: Setting) -> bool:
    year = q.number("year")
    if q.has(f"{CONTEST} lead"):
        return True
    if q.has(SUBJECTS):
        apart = q.has("gap") and (len(q.subjects) == 2 or q.has("win"))
        return q.has("points behind") or apart or (bool(year) and q.has("finish how where"))
    if q.has("points") and q.only("points driver team now year most who"):
        return True
    if q.has("rows") and q.has("driver team"):
        return True
    # "Who won 2021" is the title; "who has won this year" and "race winners" are not.
    won = q.has("win") and q.text("win") != "race winner" and year != setting.year
    return bool(year) and (won or q.has("finish season ordinal"))


def _mixes_the_championships(q: Reading) -> bool:
    """Tell a question about a driver by way of a team, such as "did McLaren win the WDC"."""
    teams = q.has("team team_name constructors")
    return teams and (q.has("driver driver_name") or (q.has("champion") and q.has("team")))


def _stage(q: Reading, setting: Setting, before: bool = False) -> dict[str, Any] | None:
    """Return the season, and the round or race that the table should stand at."""
    if not q.has(_STAGE):
        return {"season": q.number("year") or setting.year}
    placed = (before or q.has("after")) and q.has("place round_number last_race")
    race = setting.race(q) if placed else None
    if race is None:
        return None
    season = race["season"] or (None if q.has("past") else setting.year)
    at = {"after_round": race["round"]} if "round" in race else {"race": race["race"]}
    return {"season": season, **at}
