import json

import pytest

from pitwall.cards.reply import ToolCall
from pitwall.cards.text import card_text, table_lines
from pitwall.cards.wording import wording
from pitwall.tools.timing import best_green_pace, race_timing
from tests.support.lap_charts import RACE, LapChart, OneRace, toolbox


@pytest.fixture
def compare(tmp_path):
    async def run(chart, drivers="birch,ash", **args):
        tools = toolbox(chart, tmp_path)
        args = {"season": 2024, "round": 1, "drivers": drivers, **args}
        outcome = await tools.attempt(ToolCall("compare_lap_times", args))
        return outcome.json, tools.lead(outcome, wording())

    return run


async def test_the_final_stint_is_the_default_and_the_lead_gives_both_medians(compare):
    result, lead = await compare(LapChart().pit(20, ["ash"]).pit(22, ["birch"]))

    assert lead == (
        "Sam Ash was quicker in the final stint of the 2024 Forest Grand Prix, by 0.200 s a lap: "
        "a median of 1:30.000 against 1:30.200 for Sam Birch."
    )
    assert (result["fastest_driver_id"], result["neutralised_laps"]) == ("ash", [])
    assert [(row["stint"], row["clean_laps"]) for row in result["stints"]] == [(2, 29), (2, 27)]


@pytest.mark.parametrize("stint", [1, "1", 1.0, "first"])
async def test_a_stint_number_may_come_as_a_number_or_as_text(compare, stint):
    result, _ = await compare(LapChart().pit(20), stint=stint)

    assert {(row["first_lap"], row["last_lap"]) for row in result["stints"]} == {(1, 20)}


@pytest.mark.parametrize("stint", [0, -1, 1.5, True, "middle", "9" * 5000, [1]])
async def test_a_stint_that_makes_no_sense_is_refused_with_the_choices(compare, stint):
    result, _ = await compare(LapChart().pit(20), stint=stint)

    assert "use 'final', 'all' or a stint number" in result["error"]


@pytest.mark.parametrize("drivers", [[], "ash,birch,cedar,damson,elder"])
async def test_one_to_four_drivers_are_needed(compare, drivers):
    result, _ = await compare(LapChart(), drivers)

    assert result["error"].startswith("BadArguments: drivers")


async def test_a_stint_that_nobody_ran_is_an_error_that_says_how_many_there_were(compare):
    result, lead = await compare(LapChart().pit(20), stint=3)

    assert "pass 1 to 2" in result["error"]
    assert "the most was 2" in lead


async def test_a_driver_with_fewer_stints_does_not_fail_the_comparison(compare):
    result, lead = await compare(LapChart().pit(20, ["birch"]), stint=2)

    assert result["fastest_driver_id"] == "birch"
    assert lead.endswith("Sam Ash ran only one stint.")


async def test_all_stints_have_no_fastest_driver_and_lead_with_whole_race_pace(compare):
    result, lead = await compare(LapChart().pit(20, ["ash", "birch"]), stint="all")

    assert "fastest_driver_id" not in result
    assert len(result["stints"]) == 4
    assert lead.startswith("Sam Ash was quicker over the whole")


async def test_a_stint_with_no_clean_lap_has_no_pace_and_whole_race_pace_is_offered(compare):
    result, lead = await compare(LapChart().pit(49, ["ash", "birch"]))

    assert "fastest_driver_id" not in result
    assert not {"median", "green_flag_median", "best_lap"} & result["stints"][0].keys()
    assert "over the whole" in lead
    assert "had no clean lap" in lead


async def test_drivers_with_no_laps_are_reported_and_do_not_fail_the_comparison(compare):
    result, lead = await compare(LapChart().pit(20, ["ash"]).retire("birch", 0), "birch,yew,ash")

    assert result["fastest_driver_id"] == "ash"
    assert lead.endswith("Sam Birch has no timed laps in this race. Sam Yew was not in this race.")


async def test_a_driver_named_twice_is_compared_once(compare):
    result, _ = await compare(LapChart().pit(20, ["ash"]), "ash,Sam Ash")

    assert len(result["stints"]) == 1


async def test_equal_medians_are_level(compare):
    _, lead = await compare(LapChart().pit(20, ["ash", "birch"]).lose(range(51), 200, ["ash"]))

    assert "were level" in lead


async def test_it_says_when_a_safety_car_in_one_stint_turns_the_verdict(compare):
    chart = LapChart().pit(30, ["ash"]).pit(42, ["birch"]).lose(range(32, 42), 35_000)

    result, lead = await compare(chart)

    assert (result["fastest_driver_id"], result["green_flag_quickest_id"]) == ("birch", "ash")
    assert "the order changes: Sam Ash comes out ahead, with 1:30.000" in lead
    assert "barely overlap" in lead


async def test_it_says_when_there_are_too_few_laps_to_judge(compare):
    _, lead = await compare(LapChart().pit(46, ["ash", "birch"]))

    assert "Too few green-flag laps to judge for Sam Birch and Sam Ash." in lead


async def test_a_red_flag_recorded_as_a_stop_is_said_to_be_one(compare):
    result, _ = await compare(LapChart().pit(20, ms=900_000))

    assert result["drivers"][0]["red_flag_laps"] == [20]
    assert any("lap 20 was a red flag" in note for note in result["notes"])


@pytest.mark.parametrize("stint", ["final", "all", 2])
async def test_without_pit_data_it_gives_whole_race_pace_and_never_a_stint(compare, stint):
    result, lead = await compare(LapChart(), stint=stint)

    assert "no pit data" in lead
    assert result["whole_race"][0]["median"] == "1:30.000"
    assert "stint" not in json.dumps(result) + lead
    assert "pit_laps" not in result["drivers"][0]


@pytest.mark.parametrize("language", ["en", "pt"])
async def test_the_card_fits_a_phone_and_its_buttons_lead_on(tmp_path, language):
    tools = toolbox(LapChart().pit(20, ["ash", "juniper"]).safety_car(30, 33), tmp_path)
    args = {"season": 2024, "round": 1, "drivers": "ash,juniper"}
    run = await tools.run(ToolCall("compare_lap_times", args))

    (card,) = (await tools.present([run], wording(language))).cards

    assert max(map(len, table_lines(card.table, 30))) <= 30
    assert "30–33" in card_text(card)
    assert card.chart.path.exists()
    for button in card.buttons[:2]:
        followed = await tools.run(ToolCall.decode(button.call.encode()))
        assert [each["driver_id"] for each in followed.json["drivers"]] == ["ash", "juniper"]


def test_the_declarations_stay_small(tmp_path):
    assert all(len(json.dumps(one)) < 1050 for one in toolbox(LapChart(), tmp_path).declarations())


async def test_a_race_is_analysed_once_until_its_data_changes():
    data = OneRace(LapChart())
    first = await race_timing(data, RACE)
    assert await race_timing(data, RACE) is first

    data.chart.safety_car(10, 12)

    assert (await race_timing(data, RACE)).neutralised == (10, 11, 12)


async def test_the_best_race_pace_leaves_out_a_quick_driver_who_retired_early():
    best = await best_green_pace(OneRace(LapChart().retire("ash", 20)), RACE)

    assert (best.driver.id, best.median_ms, best.laps) == ("birch", 90_200, 49)
    assert await best_green_pace(OneRace(LapChart(distance=3)), RACE) is None
