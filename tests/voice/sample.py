"""Draw calls from every season. Each gives a race result, and the other tools take turns."""

import random

from tests.voice.rendering import case

STATS = ("wins", "podiums", "poles", "starts", "points", "fastest_laps", "titles")
MODES = ("count", "rank", "first", "last", "youngest", "oldest", "streak", "best_season")
SESSIONS = ("race", "race", "qualifying", "sprint", "sprint_qualifying", "fp1", "fp2", "fp3")
CIRCUITS = ("Autodromo Nazionale di Monza", "Autódromo José Carlos Pace", "Suzuka Circuit")
TEAMS = ("Ferrari", "Williams", "Red Bull", "Benetton", "Tyrrell", "Jordan", "Minardi")


def sample(raw, seed):
    dice = random.Random(seed)
    for season, calendar in raw.seasons.items():
        race = dice.choice([each for each in calendar if each.results])
        others = (_qualifying, _standings, _title, _schedule, _duel, _timing, _career)
        for draw in (_results, *others[season % 2 :: 2]):
            yield from draw(race, {"season": season, "round": race.round}, dice)
    yield from _rankings(dice)


def _names(race, dice, count, among=None):
    return dice.sample([*dict.fromkeys(line.name for line in race.results[:among])], count)


def _whom(race, dice):
    one, two = _names(race, dice, 1), _names(race, dice, 2, among=12)
    return dice.choice([{}, {"position": dice.randint(2, 12)}, {"drivers": one}, {"drivers": two}])


def _results(race, where, dice):
    session = {"session": "sprint"} if race.lines["SR"] else {}
    whom = _whom(race, dice)
    if race.season >= 1985 and dice.random() < 0.3:
        whom = {"team": dice.choice(race.results).team.name}
    yield case("get_race_results", **where, **session, **whom)


def _qualifying(race, where, dice):
    for _ in range(1 + (race.season >= 2003)):
        yield case("get_qualifying", **where, **_whom(race, dice))


def _stage(race, dice):
    return {"season": race.season} | dice.choice([{}, {"after_round": race.round}])


def _standings(race, where, dice):
    yield case("get_driver_standings", **_stage(race, dice), **_whom(race, dice))
    if race.season >= 1958 and dice.random() < 0.5:
        team = {"teams": [race.results[3].team.name]} if race.season >= 1985 else {}
        yield case("get_constructor_standings", **_stage(race, dice), **team)


def _title(race, where, dice):
    if race.season < 1991:
        yield from [case("get_title_outlook", season=race.season)] * (race.season % 3 == 0)
        return
    stage = {"season": race.season, "after_round": max(race.round, dice.randint(9, 15))}
    first, second = _names(race, dice, 2, among=3)
    asked = [
        {},
        {"contender": first},
        {"championship": "constructors"},
        {"what_if": [f"{first} P{dice.randint(1, 6)}", f"{second} DNF"]},
    ]
    yield case("get_title_outlook", **stage, **dice.choice(asked))
    yield case("get_title_outlook", **_stage(race, dice), **dice.choice(asked[:3]))


def _schedule(race, where, dice):
    session = dice.choice(SESSIONS) if race.season > 2005 else "race"
    yield case("get_schedule", **dice.choice([where, {"season": race.season}]), session=session)


def _duel(race, where, dice):
    pair, season = _names(race, dice, 2, among=8), {"season": race.season}
    kinds = [
        {"drivers": pair},
        {"drivers": pair, **season},
        {"drivers": pair, "careers": True},
        {"drivers": pair[:1]},
        {"drivers": pair[:1], **season},
    ]
    yield case("get_head_to_head", **dice.choice(kinds))


def _timing(race, where, dice):
    if race.season >= 1996:
        drivers, stint = _names(race, dice, dice.randint(1, 3)), dice.choice(["final", "all", "1"])
        yield case("compare_lap_times", **where, drivers=drivers, stint=stint)
    if race.season >= 2011:
        yield case("get_pit_stops", **where)
        yield case("get_pit_stops", **where, drivers=_names(race, dice, dice.randint(1, 2)))


def _career(race, where, dice):
    line, stat = dice.choice(race.results[:5]), dice.choice(STATS)
    whose = {"driver": line.name} if race.season % 5 else {"team": dice.choice(TEAMS)}
    span = [{}, {}, {"from_season": race.season}, {"to_season": race.season}]
    yield case("get_records", stat=stat, **whose, **dice.choice(span))


def _rankings(dice):
    for mode in MODES:
        for stat in dice.sample(STATS, 4):
            year = dice.randint(1965, 2020)
            scopes = [
                {},
                {"from_season": year, "to_season": year + dice.choice([0, 5])},
                {"nationality": dice.choice(["Brazilian", "British", "Finnish", "Japanese"])},
                {"team": dice.choice(TEAMS), "by": "drivers"},
                {"circuit": dice.choice(CIRCUITS)},
                {"by": "teams", "from_season": max(year, 1985)},
            ]
            yield case("get_records", stat=stat, mode=mode, **dice.choice(scopes))
