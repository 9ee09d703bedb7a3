from dataclasses import replace

from pitwall.f1.model import Lap
from pitwall.f1.pace.misfiled import laps_by_driver
from pitwall.f1.pace.order import running_order
from pitwall.f1.pace.timing import analyse
from tests.support.lap_charts import LapChart


def filed_as(chart, **names):
    return [replace(lap, driver_id=names.get(lap.driver_id, lap.driver_id)) for lap in chart.laps()]


def test_two_drivers_laps_are_swapped_back():
    chart = LapChart().retire("birch", 49)
    right, _ = laps_by_driver(chart.laps(), chart.results())

    mended, refiled = laps_by_driver(filed_as(chart, ash="birch", birch="ash"), chart.results())

    assert (mended, refiled) == (right, {"ash", "birch"})


def test_a_chain_of_misfiled_laps_leaves_the_first_lap_retirement_with_none():
    chart = LapChart().retire("ash", 0).retire("cedar", 19)

    mended, _ = laps_by_driver(filed_as(chart, birch="ash", cedar="birch"), chart.results())

    assert [len(mended.get(who, ())) for who in ("ash", "birch", "cedar")] == [0, 50, 19]


def test_a_stray_lap_long_after_a_retirement_is_dropped():
    chart = LapChart().retire("ash", 3)

    mended, _ = laps_by_driver([*chart.laps(), Lap("ash", 26, 95_000)], chart.results())

    assert [lap.number for lap in mended["ash"]] == [1, 2, 3]


def test_laps_are_kept_when_the_classification_counts_fewer_or_disqualifies():
    chart = LapChart()
    results = chart.results()
    results[0] = replace(results[0], laps=48)
    results[1] = replace(results[1], laps=0, outcome="disqualified")

    mended, refiled = laps_by_driver(chart.laps(), results)

    assert (len(mended["ash"]), len(mended["birch"]), refiled) == (50, 50, set())


def test_laps_without_positions_are_put_in_order_by_the_clock():
    chart = LapChart().pit(20, ["ash"])
    unplaced = [replace(lap, position=None) for lap in chart.laps()]

    order = running_order(analyse(chart.results(), unplaced, chart.stops))

    assert order == running_order(chart.timing())
    assert dict(order["ash"])[21] > dict(order["ash"])[19] == 1
