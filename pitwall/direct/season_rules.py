"""Questions about a season or a career. A rule fits only if it accounts for every word."""

from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.direct.race_rules import call, rows
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting

_CONTEST = "championship constructors champion title standings"
_STAGE = "after place round_number last_race there race"
_SUBJECTS = "driver_name team_name"
_CHAMPIONSHIP_TOOLS = ("get_driver_standings", "get_constructor_standings", "get_title_outlook")
STATS = {
    "wins": "win wins winning_streak best_finish",
    "podiums": "podium podiums",
    "poles": "pole poles",
    "points": "points",
    "fastest_laps": "fastest_lap fastest_laps",
    "titles": "titles title championship champion constructors",
    "starts": "starts debut",
}
MEASURES = {
    "qualifying": "qualifying",
    "wins": "win wins",
    "podiums": "podiums",
    "points": "points",
}


def standings(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, teams, year = q.names("driver_name"), q.names("team_name"), q.number("year")
    subjects, position = len(drivers + teams), q.number("ordinal")
    words = f"{_CONTEST} {_STAGE} {_SUBJECTS} year season now driver team lead points finish how"
    words += " final full rows chart win gap reigning result"
    words += " where behind" if subjects else " who ordinal"
    words += (
        " how_many" if q.has("points") and (subjects or position or q.has("lead champion")) else ""
    )
    words += " versus" if subjects == 2 and q.has("standings gap") else ""
    if len(drivers) == 1 and q.has("team drive") and q.only("driver_name team drive who year now"):
        season = year or setting.now.year
        fits = (year or not (q.has("past") or setting.history)) and setting.active(q, season)
        return (
            call("get_driver_standings", "team", season=season, drivers=drivers) if fits else None
        )
    asks = (
        q.has(f"{_CONTEST} lead")
        or (q.has("points gap behind") and (subjects or q.only("points driver team now year")))
        or (year and q.has("win finish season ordinal" if not subjects else "finish how where"))
    )
    if not (asks and q.only(words)) or (drivers and (teams or q.has("constructors team"))):
        return None
    if q.only("title year constructors driver") and q.has("title"):
        return None
    if q.has("driver") and (teams or q.has("team constructors")):
        return None
    if (
        q.has("lead")
        and not q.has(f"{_CONTEST} year points after")
        and (setting.under_way or q.has("past"))
    ):
        return None
    if (subjects and q.has("win") and not q.has(f"{_CONTEST} gap")) or (
        position and q.has("champion win")
    ):
        return None
    if q.has("result after") and not q.has(f"{_CONTEST} lead points gap behind"):
        return None
    stage = _stage(q, setting)
    if stage is None:
        return None
    if not year and not q.has("after"):
        # The table of a season that is still running names no champion.
        settled = stage["season"] != setting.now.year or setting.season_over
        if q.has("champion") and q.has("standings lead points rows gap ordinal"):
            return None
        if q.has("champion reigning") and not subjects and not settled:
            stage["season"] -= 1
        elif not settled and q.has("past win finish final") and (q.has("past win final")):
            return None
        if subjects and (q.has("win champion") or not setting.active(q, stage["season"])):
            return None
    args = {**stage, "position": position, "limit": rows(q), "chart": q.has("chart")}
    if teams or q.has("constructors team"):
        return call("get_constructor_standings", None, **args, teams=teams)
    return call("get_driver_standings", None, **args, drivers=drivers)


def title(q: Reading, setting: Setting) -> ToolCall | None:
    named = q.names("driver_name") + q.names("team_name")
    contest = q.has(_CONTEST)
    words = f"{_CONTEST} {_STAGE} {_SUBJECTS} year season now driver team outlook can still need"
    words += " clinch win already before how next"
    clinched = q.has("clinch") or (
        contest and q.has("win") and q.has("when where which_race") and q.has("year")
    )
    points_left = q.has("points") and q.has("left")
    words += " when where which_race" if clinched and not q.has("can") else ""
    words += " points left how_many is_there there" if points_left else ""
    words += "" if named else " who"
    asks = (
        q.has("outlook")
        or (q.has("title") and q.only("title year constructors driver"))
        or points_left
        or (contest and (clinched or q.has("can still need already")))
        or (q.has("can") and q.has("still") and not q.has("race next"))
        or (q.has("clinch") and q.has("need can"))
    )
    if (
        not (asks and q.only(words))
        or len(named) > 1
        or (q.has("driver_name") and q.has("constructors team"))
    ):
        return None
    if points_left and named:
        return None  # "Max points left" is not about Verstappen.
    before = q.has("before") or (
        q.has("need") and q.has("place round_number") and not q.has("after")
    )
    stage = _stage(q, setting, before)
    if stage is None or (
        q.has("past") and not q.has("year") and stage["season"] == setting.now.year
    ):
        return None
    if not stage["season"] or not setting.active(q, stage["season"]):
        return None
    # Whether someone could once have won is not answered by the final table.
    if q.has("can still need") and stage["season"] < setting.now.year and len(stage) == 1:
        return None
    return call(
        "get_title_outlook",
        None,
        **stage,
        championship="constructors" if q.has("constructors team team_name") else "drivers",
        before=before,
        contender=named[0] if named else None,
    )


def head_to_head(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, year = q.names("driver_name"), q.number("year")
    measures = [measure for measure, words in MEASURES.items() if q.has(words)]
    measures = measures or (["races"] if q.has("race races") else [])
    words = "driver_name versus more most who year season now teammate race races how "
    pair = len(drivers) == 2 or (len(drivers) == 1 and q.has("teammate") and q.has("versus"))
    if not (
        pair and q.has("versus more most teammate") and q.only(words + " ".join(MEASURES.values()))
    ):
        return None
    if len(measures) > 1 or (q.has("teammate") and not q.has("versus more most")):
        return None
    if q.has("more most") and measures == ["races"]:
        return None
    this_season = (
        q.has("more") and not q.has("past teammate") and not {"wins", "podiums"} & {*measures}
    )
    if not year and (q.has("season now") or (this_season and setting.active(q, setting.now.year))):
        year = setting.now.year
    # "Who has more wins, Senna or Prost" is about whole careers, not the races they shared.
    if (
        not year
        and not q.has("teammate")
        and (q.has("more most") or measures not in ([], ["qualifying"], ["races"]))
    ):
        return None
    if not year and (setting.history or (len(drivers) == 1 and measures)) and not q.has("teammate"):
        return None
    focus = measures[0] if measures else None
    return call(
        "get_head_to_head", focus, drivers=drivers, season=year, teammates=q.has("teammate")
    )


def records(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, teams, year = q.names("driver_name"), q.names("team_name"), q.number("year")
    subject = bool(drivers or teams)
    first = q.has("maiden debut") or 1 in (q.number("ordinal"), q.number("nth_race"))
    stat = _stat(q, first)
    modes = q.which("youngest oldest") + (["last"] if q.has("last") else [])
    modes += ["youngest" if q.has("how_old") else "first"] if first else []
    modes += ["streak"] if q.has("streak winning_streak") else []
    modes += ["best_season"] if q.has("in_a_season") else []
    words = f"{_SUBJECTS} {' '.join(STATS.values())} place year since_year nationality career race"
    words += " races driver team youngest oldest last streak in_a_season now already season"
    words += " maiden ordinal nth_race" if first else ""
    words += " how_old" if first and drivers else ""
    dated = first or q.has("last") or (stat == "titles" and subject and not year)
    words += " when what_year" if dated else ""
    words += " where which_race" if dated and stat != "titles" else ""
    words += "" if drivers else " who rows full"
    words += " most" if not drivers or modes in (["streak"], ["best_season"]) else ""
    words += (
        " how_many"
        if ((subject or q.has("nationality")) and not dated) or (stat == "titles" and subject)
        else ""
    )
    words += (
        " finish" if stat == "podiums" else " start" if stat == "starts" and q.has("races") else ""
    )
    if stat is None or len(modes) > 1 or len(drivers) > 1 or len(teams) > 1 or not q.only(words):
        return None
    plural = q.has("wins podiums poles fastest_laps titles starts")
    # "Has Albon won a race?"
    ever_won = (
        q.only(f"{_SUBJECTS} win race") and q.has("race") and not (q.has("past") or setting.history)
    )
    counts = (
        ever_won
        or q.has("how_many career already best_finish")
        or plural
        or (dated and stat == "titles")
    )
    if not (
        modes
        or q.has("most")
        or (plural and q.has("rows") and not subject)
        or (counts and (subject or q.has("nationality")))
    ):
        return None
    if _in_doubt(q, setting, stat, modes):
        return None
    ranks_drivers = bool(
        teams and not drivers and (q.has("who driver") or (q.has("most") and not modes))
    )
    of_teams = q.has("team constructors")
    return call(
        "get_records",
        None,
        stat=stat,
        mode=modes[0] if modes else "rank" if q.has("most") else None,
        driver=q.text("driver_name"),
        team=q.text("team_name"),
        by="teams" if of_teams else "drivers" if ranks_drivers else None,
        circuit=q.text("place"),
        nationality=q.text("nationality"),
        from_season=year or q.number("since_year"),
        to_season=year,
        limit=rows(q),
    )


def _stat(q: Reading, first: bool) -> str | None:
    stats = [stat for stat, words in STATS.items() if q.has(words)]
    if len(stats) == 2 and q.has("win") and not q.has("wins") and stats[1] == "titles":
        return "titles"
    if not stats and (
        q.has("races") or (q.has("youngest oldest") and q.has("driver")) or q.has("nth_race")
    ):
        return "starts" if first or not q.has("nth_race") else None
    return stats[0] if len(stats) == 1 else None


def _in_doubt(q: Reading, setting: Setting, stat: str, modes: list[str]) -> bool:
    subject, year = q.has(_SUBJECTS), q.has("year")
    filtered = subject or q.has("place nationality")
    this_season_maybe = q.has("now season") and not q.has("how_many")
    return any(
        (
            q.has("team constructors") and q.has("driver driver_name youngest oldest"),
            q.has("team") and q.has("team_name"),
            q.has("how_many") and q.has("driver team who"),
            q.has("nationality") and subject,
            # After a question about someone, "first win?" is still about him.
            setting.names_someone and not (subject or q.has("who most driver team nationality")),
            q.has("best_finish") and (modes or not subject or q.has("most who")),
            year and q.has("since_year career"),
            (this_season_maybe or q.has("season")) and not year,
            # "First win in 2024" may mean a maiden win, and "titles in 2024" is the table.
            year and (stat == "titles" or "first" in modes),
            stat == "titles" and q.has("place race races"),
            # A season's points are the table's; bare "points" may be this season's or a career's.
            stat == "points"
            and not modes
            and not q.has("career since_year")
            and (year or not _retired(q, setting)),
            modes == ["last"] and not filtered and stat != "titles",
            modes == ["first"] and q.has("who") and q.has("place") and not q.has("career win"),
            # After "2021 standings", "how many wins did he have" is about 2021.
            not (year or modes) and q.has("past") and not q.has("career") and setting.thread_season,
        )
    )


def _retired(q: Reading, setting: Setting) -> bool:
    year = setting.now.year
    return q.has(_SUBJECTS) and not (setting.active(q, year) or setting.active(q, year - 1))


def _stage(q: Reading, setting: Setting, before: bool = False) -> dict[str, Any] | None:
    """Return the season, and the round or race that the table should stand at."""
    previous = setting.previous
    same_subject = previous is not None and previous.name in _CHAMPIONSHIP_TOOLS
    inherits = (same_subject or q.continues or q.has("past")) and not q.has("now")
    inherits = inherits and (q.has("past") or q.continues or not q.has("lead can still"))
    season = q.number("year") or (inherits and setting.thread_season) or setting.now.year
    if not q.has(_STAGE):
        if inherits and previous and same_subject and not q.has("year final champion"):
            kept = {
                key: previous.args[key] for key in ("after_round", "race") if previous.args.get(key)
            }
            return {"season": season, **kept}
        return {"season": season}
    race = (
        setting.race(q)
        if (before or q.has("after")) and q.has("place round_number last_race there")
        else None
    )
    if race and q.has("place") and not race["season"] and not q.has("past"):
        race["season"] = setting.now.year
    return race and {
        ("after_round" if key == "round" else key): value for key, value in race.items()
    }
