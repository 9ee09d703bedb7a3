from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.f1.model import Lap
from pitwall.f1.pace.stints import Pace, barely_overlap, split_stints


def run(*times):
    return [Lap("ash", number, time) for number, time in enumerate(times, start=1)]


def spans(stints):
    return [(stint.first_lap, stint.last_lap) for stint in stints]


def test_a_stint_ends_on_a_pit_lap_and_its_clean_laps_leave_out_in_and_out_laps():
    first, second = split_stints(run(95, 90, 91, 99, 110, 88, 87), {4}, ())

    assert spans([first, second]) == [(1, 4), (5, 7)]
    assert first.clean == Pace(median_ms=91, best_ms=90, laps=3)
    assert second.clean == Pace(median_ms=88, best_ms=87, laps=2)  # 87.5, half up


def test_green_laps_also_leave_out_lap_one_and_neutralised_laps():
    (stint,) = split_stints(run(95, 90, 130, 131, 92), (), {3, 4})

    assert stint.clean.median_ms == 95
    assert stint.green == Pace(median_ms=91, best_ms=90, laps=2)


def test_stops_on_consecutive_laps_leave_a_stint_with_no_pace():
    stints = split_stints(run(*[90] * 6), {2, 3}, ())

    assert spans(stints) == [(1, 2), (3, 3), (4, 6)]
    assert (stints[1].clean, stints[1].green) == (None, None)


def test_retiring_into_the_pits_starts_no_new_stint():
    assert spans(split_stints(run(90, 90, 99), {3, 4}, ())) == [(1, 3)]


def test_stints_barely_overlap_when_most_of_the_longer_was_run_on_other_laps():
    early, level, late = (split_stints(run(*[90] * 50), {lap}, ())[1] for lap in (20, 24, 42))

    assert not barely_overlap(early, level)
    assert barely_overlap(early, late)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(50_000, 200_000), min_size=1, max_size=60), st.sets(st.integers(1, 70)))
def test_every_lap_falls_in_one_stint_and_every_clean_lap_is_counted_once(times, pit_laps):
    stints = split_stints(run(*times), pit_laps, ())

    laps = [*range(1, len(times) + 1)]
    assert [lap for first, last in spans(stints) for lap in range(first, last + 1)] == laps
    clean = set(laps) - pit_laps - {lap + 1 for lap in pit_laps}
    assert sum(stint.clean.laps for stint in stints if stint.clean) == len(clean)
