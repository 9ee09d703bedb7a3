import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.f1.model import Lap
from pitwall.f1.pace.neutralised import neutralised_laps, periods
from tests.support.lap_charts import LapChart


def found(chart):
    return periods(chart.timing().neutralised)


@pytest.fixture(params=range(3))
def race(request):
    return LapChart(noise_ms=300, seed=request.param)


def test_a_race_with_no_incident_has_no_neutralised_lap(race):
    assert found(race.pit(20, ["ash", "cedar"]).pit(22, ["birch", "fir"])) == []


@pytest.mark.parametrize("laps", [(2, 4), (20, 24), (47, 50), (2, 19)])
def test_a_safety_car_is_found_wherever_it_falls_and_however_long_it_stays(race, laps):
    assert found(race.safety_car(*laps)) == [laps]


def test_a_virtual_safety_car_is_found_though_the_field_does_not_close_up(race):
    assert found(race.lose([30, 31], 30_000)) == [(30, 31)]


def test_a_lap_that_was_neutralised_only_at_its_end_counts(race):
    assert found(race.lose([29], 3_000).lose([30], 35_000).lose([31], 20_000)) == [(29, 31)]


def test_the_slow_restart_after_a_safety_car_is_a_racing_lap(race):
    assert found(race.safety_car(20, 24).lose([25], 4_000)) == [(20, 24)]


def test_rain_that_arrives_at_once_and_dries_slowly_is_not_a_safety_car(race):
    for lap in range(20, 40):
        race.lose([lap], (40 - lap) * 1_300)

    assert found(race) == []


def test_rain_at_the_start_or_the_finish_is_not_a_safety_car(race):
    for lap in range(1, 15):
        race.lose([lap, 51 - lap], (15 - lap) * 1_500)

    assert found(race) == []


def test_a_safety_car_is_found_in_the_rain(race):
    for lap in range(10, 45):
        race.lose([lap], (45 - lap) * 500)

    assert found(race.safety_car(22, 25)) == [(22, 25)]


def test_most_of_the_field_pitting_on_one_lap_is_not_a_safety_car(race):
    assert found(race.pit(20, [*race.times][3:])) == []


def test_the_leaders_refuelling_together_is_not_a_safety_car_without_pit_data(race):
    assert found(race.lose([20], 25_000, ["ash", "birch", "cedar"])) == []


def test_a_red_flag_is_on_the_lap_of_the_stop_though_its_time_lands_in_the_next(race):
    race.safety_car(30, 32).pit(32, ms=1_400_000).lose([34], 30_000)

    assert found(race) == [(30, 32)]


def test_a_red_flag_is_found_without_pit_data(race):
    assert found(race.lose([25], 7_200_000)) == [(25, 25)]


def test_a_red_flag_at_the_start_is_on_lap_one(race):
    assert found(race.pit(1, ms=2_000_000)) == [(1, 1)]


def test_a_race_of_one_lap_has_nothing_to_infer():
    assert found(LapChart(distance=1)) == []


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.dictionaries(st.integers(1, 9), st.integers(1, 4_000_000)), max_size=5),
    st.sets(st.integers(1, 9)),
)
def test_any_lap_chart_gives_laps_of_that_race_in_order(cars, pit_laps):
    laps = {
        str(car): [Lap(str(car), number, times[number]) for number in sorted(times)]
        for car, times in enumerate(cars)
    }

    inferred = neutralised_laps(laps, dict.fromkeys(laps, pit_laps))

    assert [*inferred] == sorted(set(inferred))
    assert all(1 <= lap <= max(number for times in cars for number in times) for lap in inferred)
