"""Read a field by its name, for a tool that was written before fields declared their meanings."""

import re
from functools import cache

from pitwall.tools.fields import About, FieldMeaning, Honour, Kind, Owner

# The first pattern found in a field's path, such as `results.fastest_lap.lap`, gives its kind.
_KINDS = {
    r"points_from\.|(^|\.|_)points(?!_gap)[^.]*$": "points",
    r"(season|seasons|_in)$": "year",
    r"round$": "round",
    r"must_|stays_alive": "need",
    r"laps_down$": "laps_gap",
    r"(gap|margin|lead)[^.]*$": "gap",
    r"(position|rank|finish[^.]*)$": "position",
    r"grid$": "grid",
    r"places[^.]*$": "places",
    r"fastest_laps$": "fastest_laps",
    r"(clean|green_flag)_laps$|lap_count$|(^|\.)laps[^.]*$": "laps",
    r"(time|median|best_lap|q\d)$": "time",
    r"laps?$": "lap",
    r"seconds$": "seconds",
    r"ahead_[^.]*$": "duel",
    r"(stops|visits|stoppages|stopping)$": "stops",
    r"stint$": "stints",
    r"age_years$|seasons_[^.]*$": "years",
    r"days[^.]*$": "days",
    r"start_number$|starts[^.]*$": "starts",
    r"^rounds$": "season_length",
    r"(races|rounds)[^.]*$": "races",
    r"sprints[^.]*$": "sprints",
    r"(entries|contention)$": "entrants",
    r"wins$": "wins",
    r"podiums$": "podiums",
    r"poles$": "poles",
    r"titles$": "titles",
    r"retirements$": "retirements",
}
# What else a path says about a figure, in the vocabulary's tags.
_ABOUT = {
    r"_left|on_offer": "left",
    r"max_": "max",
    r"points_from\.finish|for_a_win": "part",
    r"on_offer|left_after": "next_weekend",
    r"what_if|next_weekend": "modal",
    r"fastest_lap\b|best_lap": "fastest_lap",
    r"median|stints\.gap": "median",
    r"green": "green",
    r"clean": "clean",
    r"whole_race": "whole",
    r"neutralised|red_flag|no_stop": "neutral",
    r"red_flag": "red_flag",
    r"(?<!no_)(pit|stop)_laps|quickest_": "stops",
    r"qualifying|q\d": "qualifying",
    r"both_classified|counting_retirements": "race",
    r"(first|last)_lap": "stints",
    r"in_a_row": "streak",
    r"best_season": "one_season",
    r"(^|\.)first(\.|$)": "first",
    r"(^|\.)last(\.|$)": "last",
    r"clinched": "clinch",
    r"q1$": "q1",
    r"q2$": "q2",
    r"q3$": "q3",
}
# A field of one of these names singles out the driver or team that it holds.
_HONOURS = {
    r"^fastest_lap$": "fastest_lap",
    r"fastest|quickest": "fastest",
    r"first_on_grid": "pole",
    r"champion$": "champion",
    r"^most_": "most",
}
_NAMES = {
    r"^driver$": Kind.DRIVER,
    r"^(for_)?team$": Kind.TEAM,
    r"^rival$": Kind.RIVAL,
    r"_id$": Kind.ID,
    r"^(status|outcome)$": Kind.STATUS,
    r"^(stat|mode|session)$": Kind.LABEL,
}
_PLACES = r"race|^at$|circuit|city|country|sprint_of|published"


@cache
def guess_meaning(path: str, written: bool) -> FieldMeaning:
    key = path.rpartition(".")[2]
    kind = next((kind for pattern, kind in _NAMES.items() if re.search(pattern, key)), None)
    named = kind or kind_of(path) or (Kind.PLACE if re.search(_PLACES, key) else Kind.COUNT)
    gap = Kind.TIME_GAP if written else Kind.POINTS_GAP
    return FieldMeaning(
        gap if named == "gap" else Kind(named),
        Owner.ROW,
        frozenset(map(About, subjects_of(path))),
        Honour(honour) if (honour := honour_of(key)) else None,
    )


@cache
def kind_of(path: str) -> str | None:
    return next((kind for pattern, kind in _KINDS.items() if re.search(pattern, path)), None)


@cache
def subjects_of(path: str) -> frozenset[str]:
    return frozenset(tag for pattern, tag in _ABOUT.items() if re.search(pattern, path))


@cache
def honour_of(key: str) -> str | None:
    return next((kind for pattern, kind in _HONOURS.items() if re.search(pattern, key)), None)
