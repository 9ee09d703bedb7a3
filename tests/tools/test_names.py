import csv
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.errors import AmbiguousName, NotHeld, UnknownName
from pitwall.f1.names.index import aliases, fold
from pitwall.f1.names.zones import find_zone, zone_name
from tests.support.shared import shared
from tests.support.tools import result, text


@pytest.mark.parametrize(
    ("typed", "season", "driver_id"),
    [
        ("max_verstappen", None, "max_verstappen"),
        ("VER", 2024, "max_verstappen"),
        ("VER", 2013, "vergne"),
        ("Verstappen", 1997, "verstappen"),
        ("Verstappen", None, "max_verstappen"),
        ("verstapen", 2021, "max_verstappen"),
        ("lando", None, "norris"),
        ("Checo", None, "perez"),
        ("Rubinho", None, "barrichello"),
        ("Schumi", 2001, "michael_schumacher"),
        ("Hulk", None, "hulkenberg"),
        ("raikkonen", None, "raikkonen"),
        ("Kimi", 2007, "raikkonen"),
        ("Kimi", 2026, "antonelli"),
        ("Senna", None, "senna"),
        ("Senna", 2012, "bruno_senna"),
        ("R. Schumacher", 2001, "ralf_schumacher"),
    ],
)
async def test_drivers_are_found_as_fans_type_them(real_core, typed, season, driver_id):
    assert (await real_core.lookup.driver(typed, season)).id == driver_id


@pytest.mark.parametrize(("typed", "season"), [("Schumacher", 2001), ("Hill", None)])
async def test_a_shared_name_gives_candidates(real_core, typed, season):
    with pytest.raises(AmbiguousName, match=f"{typed} or .* {typed}"):
        await real_core.lookup.driver(typed, season)


@pytest.mark.parametrize("typed", ["Horner", "Batman", "?", "x"])
async def test_a_stranger_is_nobody(real_core, typed):
    with pytest.raises(UnknownName):
        await real_core.lookup.driver(typed, 2024)


async def test_an_empty_twin_of_a_driver_does_not_take_his_name(invented_core):
    from dataclasses import replace

    from pitwall.f1.names.entrants import index_drivers

    real = (await invented_core.data.roster()).drivers[0]
    twin = replace(real, who=replace(real.who, id="twin"), seasons=frozenset(), entries=0, wins=0)
    assert index_drivers([twin, real]).find(real.who.name) == [real.who]


@pytest.mark.parametrize(
    ("typed", "season", "team_id"),
    [
        ("Merc", None, "mercedes"),
        ("redbull", 2024, "red_bull"),
        ("VCARB", 2025, "rb"),
        ("Haas", None, "haas"),
        ("McLaren", 1968, "mclaren"),
        ("Lotus", 1963, "team_lotus"),
        ("Lotus", 2013, "lotus_f1"),
        ("Sauber", 2008, "bmw_sauber"),
    ],
)
async def test_teams_are_found_by_their_usual_names(real_core, typed, season, team_id):
    assert (await real_core.lookup.team(typed, season)).id == team_id


@pytest.mark.parametrize(
    ("typed", "season", "name"),
    [
        ("interlagos", 2024, "São Paulo"),
        ("GP do Brasil", 2024, "São Paulo"),
        ("Brazil", 2026, "Brazilian"),
        ("Gran Premio de España", 2026, "Spanish"),
        ("Barcelona", 2026, "Barcelona"),
        ("Barcelona", 2025, "Spanish"),
        ("Madrid", 2026, "Spanish"),
        ("Países Bajos", 2024, "Dutch"),
        ("USA", 2023, "United States"),
        ("red_bull_ring", 2022, "Austrian"),
        ("silverston", 2021, "British"),
        ("Bahrain", 2020, "Bahrain"),
        ("Sakhir", 2020, "Sakhir"),
        ("Sakhir", 2021, "Bahrain"),
        ("Monza 2019", 2019, "Italian"),
    ],
)
async def test_races_are_found_within_their_season(real_core, typed, season, name):
    assert (await real_core.lookup.race(season, None, typed)).race.name == f"{name} Grand Prix"


@pytest.mark.parametrize(
    ("typed", "season"),
    [("Monaco", 2020), ("Montreal", 2021), ("Australia", 2021), ("German GP", 2007)],
)
async def test_a_race_that_was_not_held_is_never_the_nearest_name(real_core, typed, season):
    with pytest.raises(NotHeld):
        await real_core.lookup.race(season, None, typed)


async def test_two_races_at_one_circuit_mention_each_other(real_core):
    assert "Sakhir" in await text(real_core, "get_race_results", season=2020, race="Bahrain")
    assert "Bahrain" in await text(real_core, "get_race_results", season=2020, race="Sakhir")
    error = (await result(real_core, "get_race_results", season=2020, race="silverstone"))["error"]
    assert "British" in error
    assert "70th Anniversary" in error


async def test_every_race_is_found_by_its_name_with_its_winner(real_core):
    def table(name):
        with gzip.open(shared(f"f1/ergast/{name}.csv.gz"), "rt", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    refs = {row["driverId"]: row["driverRef"] for row in table("drivers")}
    winners = {}
    for row in table("results"):
        if row["positionText"] == "1":
            winners.setdefault(row["raceId"], set()).add(refs[row["driverId"]])
    assert len(winners) == 1160
    for race in table("races"):
        if race["raceId"] in winners:
            args = {"season": race["year"], "race": race["name"], "limit": 1}
            found = await result(real_core, "get_race_results", **args)
            assert found["round"] == int(race["round"])
            assert found["results"][0]["driver_id"] in winners[race["raceId"]]


async def test_no_grand_prix_that_was_not_held_gets_anothers_result(real_core):
    renamed = [{"Brazilian", "São Paulo"}, {"Mexican", "Mexico City"}]
    names = await real_core.lookup.names()
    every_name = {race.name for race in names.roster.races}
    for season in range(1950, 2027):
        calendar = await real_core.data.calendar(season)
        for name in every_name - {race.name for race in calendar}:
            for race in names.places.find(name, calendar).races:
                assert {n.removesuffix(" Grand Prix") for n in (name, race.name)} in renamed


@pytest.mark.parametrize(
    ("now", "word", "title"),
    [
        ("2026-08-23T13:40:00Z", "next", "2026 Dutch Grand Prix"),
        ("2026-08-23T13:40:00Z", "last", "2026 Hungarian Grand Prix"),
        ("2026-08-23T15:01:00Z", "next", "2026 Italian Grand Prix"),
        ("2026-02-10T12:00:00Z", "next", "2026 Australian Grand Prix"),
        ("2026-02-10T12:00:00Z", "last", "2025 Abu Dhabi Grand Prix"),
        ("2025-12-25T12:00:00Z", "next", "2026 Australian Grand Prix"),
    ],
)
async def test_last_and_next_go_by_the_clock(real_core, now, word, title):
    real_core.clock.set(now)
    assert (await real_core.lookup.race(int(now[:4]), None, word)).race.title == title


async def test_every_alias_belongs_to_someone_in_the_data(real_core):
    names = await real_core.lookup.names()
    races = names.roster.races
    assert aliases("drivers").keys() <= names.drivers.careers.keys()
    assert aliases("teams")["names"].keys() <= names.teams.careers.keys()
    assert aliases("places")["grands_prix"].keys() == {race.name for race in races}
    assert aliases("places")["circuits"].keys() <= {race.circuit.id for race in races}
    assert aliases("places")["countries"].keys() <= {race.circuit.country for race in races}


async def test_autocomplete_uses_the_same_names(real_core):
    suggest = real_core.lookup.suggest
    assert (await suggest("drivers", "Max Verstappen, chec", 2024)) == [
        "Max Verstappen, Sergio Pérez"
    ]
    assert await suggest("race", "interl", 2024) == ["São Paulo Grand Prix"]
    assert (await suggest("team", "vca", None)) == ["RB"]
    assert len(await suggest("driver", "", None)) == 25


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Brasília", "America/Sao_Paulo"),
        ("sydney", "Australia/Sydney"),
        ("europe/london", "Europe/London"),
        ("GMT-3", "UTC-3"),
    ],
)
def test_time_zones_are_found_by_city_or_offset(typed, name):
    assert zone_name(find_zone(typed)) == name


@pytest.mark.parametrize("typed", ["../zones", "Mars", "UTC+40", "/"])
def test_anything_else_is_no_time_zone(typed):
    assert find_zone(typed) is None


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(max_codepoint=0x24F)))
def test_folding_ignores_case_and_leaves_single_spaces(typed):
    assert fold(typed) == fold(f"  {typed.casefold()}!") == " ".join(fold(typed).split())
