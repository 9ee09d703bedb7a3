import pytest

from tests.support.tools import reply, result, text


async def entry(core, season, race, driver, **args):
    found = await result(core, "get_race_results", season=season, race=race, drivers=driver, **args)
    return next(row for row in found["results"] if driver in row["driver"])


async def test_26_points_arrive_as_25_and_the_fastest_lap(real_core):
    winner = await entry(real_core, 2024, "Brazil", "Verstappen")
    assert (winner["position"], winner["grid"], winner["laps"], winner["points"]) == (1, 17, 69, 26)
    assert winner["points_from"] == {"finish": 25, "fastest_lap": 1}
    assert winner["fastest_lap"] == {"rank": 1, "lap": 67, "time": "1:20.472"}


@pytest.mark.parametrize(
    ("season", "race", "note"),
    [(2021, "Spa", "half"), (2014, "Abu Dhabi", "double"), (1957, "Britain", "shared")],
)
async def test_unusual_points_are_explained(real_core, season, race, note):
    found = await result(real_core, "get_race_results", season=season, race=race)
    assert note in found["points_note"]


async def test_only_the_six_shortened_races_are_said_to_pay_half(real_core):
    halved = [
        race.season
        for race in (await real_core.data.history()).races
        if "half"
        in (await result(real_core, "get_race_results", season=race.season, round=race.round)).get(
            "points_note", ""
        )
    ]
    assert halved == [1975, 1975, 1984, 1991, 2009, 2021]


async def test_what_is_missing_is_left_out_and_never_zero(real_core):
    assert "fastest_lap" not in await entry(real_core, 2021, "Spa", "Verstappen")
    disqualified = await entry(real_core, 2024, "Brazil", "Hülkenberg")
    assert disqualified["outcome"] == "disqualified"
    assert not {"position", "laps", "gap"} & disqualified.keys()


async def test_a_lapped_or_stopped_car_has_no_time_gap(real_core):
    lapped = await entry(real_core, 2024, "Monaco", "Bottas")
    assert (lapped["laps_down"], lapped.get("gap")) == (2, None)
    assert "gap" not in await entry(real_core, 2024, "Australia", "Russell")


async def test_a_late_retirement_is_classified_but_did_not_finish(real_core):
    answer = await reply(
        real_core, "get_race_results", season=2025, race="Canada", drivers="Norris"
    )
    assert "retired from the 2025 Canadian Grand Prix after 66 laps" in answer.lead
    assert "classified 18th" in answer.lead


async def test_gaps_only_grow_down_every_classification(real_core):
    from pitwall.f1.classification import time_gaps

    for results in (await real_core.data.history()).results.values():
        gaps = [gap for gap in time_gaps(results) if gap is not None]
        assert gaps == sorted(gaps)
        assert all(0 <= gap < 900_000 for gap in gaps)


async def test_the_team_is_the_one_at_that_round(real_core):
    assert (await entry(real_core, 2025, "China", "Lawson"))["team"] == "Red Bull"
    assert (await entry(real_core, 2025, "Japan", "Lawson"))["team"] == "RB"


async def test_the_top_ten_come_with_anyone_who_was_named(real_core):
    args = {"season": 2001, "race": "Monaco", "drivers": ["Schumacher", "Senna"]}
    found = await result(real_core, "get_race_results", **args)
    assert len(found["results"]) == 11
    assert found["results"][-1]["driver_id"] == "ralf_schumacher"
    assert found["did_not_take_part"] == ["Ayrton Senna"]


@pytest.mark.parametrize("args", [{}, {"round": 1, "race": "Valdoria"}])
async def test_exactly_one_of_round_or_race(invented_core, args):
    found = await result(invented_core, "get_race_results", season=2099, **args)
    assert found["error"].startswith("BadArguments: provide exactly one of round or race")


@pytest.mark.parametrize(
    ("args", "kind"),
    [
        ({"race": "last"}, "NotPublished: the 2026 Dutch Grand Prix"),
        ({"race": "Monza"}, "NotRunYet"),
        ({"race": "Imola"}, "NotHeld"),
        ({"round": 30}, "NotHeld"),
        ({"race": "Narnia"}, "UnknownName"),
        ({"race": "Monaco", "session": "sprint"}, "NotHeld"),
    ],
)
async def test_each_kind_of_nothing_is_told_apart(real_core, args, kind):
    real_core.clock.set("2026-08-24T05:00:00Z")
    found = await result(real_core, "get_race_results", season=2026, **args)
    assert found["error"].startswith(kind)


async def test_an_unpublished_result_says_how_old_the_data_is(real_core):
    real_core.clock.set("2026-08-24T05:00:00Z")
    assert "July 2026" in await text(real_core, "get_race_results", season=2026, race="last")


async def test_fastest_in_qualifying_and_first_on_the_grid_are_both_given(real_core):
    found = await result(real_core, "get_qualifying", season=2023, race="Spa")
    assert found["fastest_in_qualifying"] == {"driver": "Max Verstappen", "time": "1:46.168"}
    assert found["first_on_grid"] == {"driver": "Charles Leclerc"}


async def test_an_old_race_has_its_grid_and_says_that_times_are_missing(real_core):
    answer = await reply(real_core, "get_qualifying", season=1988, race="Monaco")
    assert answer.lead.startswith("Ayrton Senna")
    assert "no qualifying times" in answer.lead
