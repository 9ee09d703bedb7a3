"""Questions that span seasons: records and head-to-heads."""

from pitwall.cards.reply import ToolCall
from pitwall.direct.plans import call
from pitwall.direct.reading import SUBJECTS, Reading
from pitwall.direct.setting import Setting
from pitwall.f1.names.index import fold

STATS = {
    "wins": "win wins winning_streak best_finish",
    "podiums": "podium podiums",
    "poles": "pole poles",
    "points": "points",
    "fastest_laps": "fastest_lap fastest_laps",
    "titles": "titles title championship champion constructors",
    "starts": "starts debut",
}
PLURALS = "wins podiums poles fastest_laps titles starts"
MEASURES = {
    "qualifying": "qualifying",
    "wins": "win wins",
    "podiums": "podiums",
    "points": "points",
}


def head_to_head(q: Reading, setting: Setting) -> ToolCall | None:
    drivers, year, teammates = q.names("driver_name"), q.number("year"), q.has("teammate")
    measures = [measure for measure, words in MEASURES.items() if q.has(words)]
    measures = measures or (["races"] if q.has("race races") else [])
    words = "driver_name versus more most who year season now teammate race races how "
    pair = len(drivers) == 2 or (len(drivers) == 1 and teammates and q.has("versus"))
    if not (pair and q.has("versus more most") and q.only(words + " ".join(MEASURES.values()))):
        return None
    # "Who is better, Sainz or Albon" is about this season.
    lately = q.has("more") and not q.has("past teammate wins podiums")
    if not year and (q.has("season now") or (lately and setting.active(q, setting.year))):
        year = setting.year
    # "Who has more wins, Senna or Prost" is about whole careers, not the races they shared.
    careers = q.has("more most") or measures not in ([], ["qualifying"], ["races"])
    doubts = (
        len(measures) > 1,
        q.has("more most") and measures == ["races"],
        careers and not (year or teammates),
        len(drivers) == 1 and measures and not year,
        _unclear_name(q, setting, year),
    )
    if any(doubts):
        return None
    focus = measures[0] if measures else None
    return call("get_head_to_head", focus, drivers=drivers, season=year, teammates=teammates)


def records(q: Reading, setting: Setting) -> ToolCall | None:
    first = q.has("maiden debut") or 1 in (q.number("ordinal"), q.number("nth_race"))
    stat, year = _stat(q, first), q.number("year")
    modes = q.which("youngest oldest last")
    modes += ["youngest" if q.has("how_old") else "first"] if first else []
    modes += ["streak"] if q.has("streak winning_streak") else []
    modes += ["best_season"] if q.has("in_a_season") else []
    if stat is None or len(modes) > 1 or not q.only(_record_words(q, stat, modes)):
        return None
    # "Has Albon won a race?"
    ever_won = q.only(f"{SUBJECTS} win race year") and q.has("race")
    counts = ever_won or q.has(f"how_many career already best_finish when what_year {PLURALS}")
    ranks = q.has("most") or (q.has(PLURALS) and q.has("rows") and not q.has(SUBJECTS))
    if not (modes or ranks or (counts and q.has(f"{SUBJECTS} nationality"))):
        return None
    if _in_doubt(q, setting, stat, modes):
        return None
    for_a_team = q.has("team_name") and not q.has("driver_name constructors")
    its_drivers = for_a_team and (q.has("who driver champion") or (ranks and not modes))
    return call(
        "get_records",
        "best_finish" if q.has("best_finish") else None,
        stat=stat,
        mode=modes[0] if modes else "rank" if ranks else None,
        driver=q.text("driver_name"),
        team=q.text("team_name"),
        by="teams" if q.has("team constructors") else "drivers" if its_drivers else None,
        circuit=q.text("place"),
        nationality=q.text("nationality"),
        from_season=year or q.number("since_year"),
        to_season=year,
        limit=q.rows,
    )


def _stat(q: Reading, first: bool) -> str | None:
    stats = [stat for stat, words in STATS.items() if q.has(words)]
    if stats == ["wins", "titles"] and not q.has("wins"):
        return "titles"
    if stats:
        return stats[0] if len(stats) == 1 else None
    debut = first and q.has("nth_race") and q.has(SUBJECTS)
    # "The youngest driver" is on today's grid, unless it says "ever".
    aged = q.has("youngest oldest") and q.has("driver") and q.has("career year")
    return "starts" if debut or aged or (q.has("races") and not q.has("nth_race")) else None


def _record_words(q: Reading, stat: str, modes: list[str]) -> str:
    """Return the meanings that a record of this shape accounts for."""
    driver, subject = q.has("driver_name"), q.has(SUBJECTS)
    first = q.has("maiden debut") or 1 in (q.number("ordinal"), q.number("nth_race"))
    own_titles = stat == "titles" and subject and not q.has("year")
    dated = first or modes == ["last"]
    allowed = {
        f"{SUBJECTS} {' '.join(STATS.values())} place year since_year nationality career": True,
        "race races driver team youngest oldest last streak in_a_season now already season": True,
        "maiden ordinal nth_race": first,
        "how_old": first and driver,
        "when what_year": dated or own_titles,
        "where which_race": dated and stat != "titles",
        "who rows full": not driver,
        "most": not driver or modes in (["streak"], ["best_season"]),
        "how_many": q.has(f"{SUBJECTS} nationality") and not dated,
        "finish": stat == "podiums",
        "start drive": stat == "starts" and q.has("races"),
    }
    return " ".join(words for words, fits in allowed.items() if fits)


def _in_doubt(q: Reading, setting: Setting, stat: str, modes: list[str]) -> bool:
    subject, year = q.has(SUBJECTS), q.number("year")
    venue = setting.names.places.venue(q.text("place") or "") if q.has("place") else None
    doubts = (
        len(q.names("driver_name")) > 1 or len(q.names("team_name")) > 1,
        _unclear_name(q, setting, year),
        q.has("team constructors") and q.has("driver driver_name youngest oldest"),
        q.has("team") and q.has("team_name"),
        q.has("how_many") and q.has("driver team who") and not q.has("driver_name"),
        q.has("nationality") and subject,
        # "Brazil's last win" is by a Brazilian, and "the last win in Brazil" is at Interlagos.
        venue and venue.kind == "country" and not (subject or q.has("in_place")),
        q.has("best_finish") and (modes or not subject or q.has("most who")),
        year and q.has("since_year career"),
        not year and (q.has("season") or (q.has("now") and not q.has("how_many"))),
        # "First win in 2024" may mean a maiden win, and "titles in 2024" is the table.
        year and (stat == "titles" or modes == ["first"]),
        stat == "titles" and q.has("place race races in_a_season"),
        stat == "starts" and modes in (["first"], ["last"]) and not subject,
        # A season's points are the table's; bare "points" may be this season's or a career's.
        stat == "points"
        and not (modes or q.has("career since_year"))
        and (year or not setting.retired(q)),
        modes == ["last"] and stat != "titles" and not q.has(f"{SUBJECTS} place nationality"),
        modes == ["first"] and q.has("who") and q.has("place") and not q.has("career win"),
    )
    return any(doubts)


def _unclear_name(q: Reading, setting: Setting, season: int | None) -> bool:
    """Tell a shared first name, such as Kimi. For a shared surname, the tool asks which."""
    found = {name: setting.names.drivers.find(name, season) for name in q.names("driver_name")}
    return any(len(all_) > 1 and name != fold(all_[0].family_name) for name, all_ in found.items())
