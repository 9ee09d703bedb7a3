from pitwall.f1.model import PitStop
from pitwall.f1.pace.stops import classify_visits

CARS = "abcdefgh"
ORDINARY = [PitStop(car, 10 + place, 24_000 + 100 * place) for place, car in enumerate(CARS)]


def kinds(stops, neutralised=()):
    return [visit.kind for visit in classify_visits([*stops, *ORDINARY], neutralised)[: len(stops)]]


def test_a_long_wait_by_the_whole_field_is_a_red_flag_even_if_untimed():
    waits = [PitStop(car, 32, 1_400_000) for car in CARS[1:]]

    assert set(kinds([PitStop("a", 31, None), *waits])) == {"red_flag"}


def test_a_lapped_car_waiting_again_for_the_restart_is_part_of_the_red_flag():
    waits = [PitStop(car, 31, 1_400_000) for car in CARS]

    assert kinds([PitStop("h", 32, 68_000), PitStop("a", 30, 25_000), *waits])[:2] == [
        "red_flag",
        "stop",
    ]


def test_a_long_repair_and_an_untimed_stop_are_stops():
    assert kinds([PitStop("a", 30, 800_000), PitStop("b", 40, None)]) == ["stop", "stop"]


def test_a_convoy_behind_the_safety_car_is_no_stop_except_for_the_car_that_stopped():
    convoy = [PitStop(car, lap, 18_300) for lap in (40, 41, 42) for car in CARS[1:]]

    judged = kinds([PitStop("a", 40, 26_400), PitStop("a", 41, 22_000), *convoy], {40, 41, 42})

    assert judged == ["stop", *["safety_car_pass"] * 22]


def test_the_whole_field_changing_tyres_under_a_safety_car_is_stopping():
    assert set(kinds([PitStop(car, 40, 23_900) for car in CARS], {40, 41})) == {"stop"}


def test_a_quick_pass_under_green_flags_is_a_drive_through():
    assert kinds([PitStop("a", 30, 18_300), PitStop("b", 31, 22_800)]) == ["drive_through", "stop"]
