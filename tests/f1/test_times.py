from fractions import Fraction
from math import floor
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.f1.times import format_time, median_ms, parse_time

seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("written", "ms"),
    [("24", 24_000), ("55.404", 55_404), ("00:01:16.29", 76_290), ("2:05:07.547", 7_507_547)],
)
def test_times_are_read_in_every_form_that_the_source_uses(written, ms):
    assert parse_time(written) == ms


@pytest.mark.parametrize("junk", ["", "+-1:57:37.891", "1:2:3:4", "None", "１:20.472"])
def test_junk_is_not_a_time(junk):
    with pytest.raises(ValueError, match="not a time"):
        parse_time(junk)


@seeded
@given(st.integers(0, 5 * 3_600_000))
def test_a_written_time_reads_back_the_same(ms):
    assert parse_time(format_time(ms)) == ms


@seeded
@given(st.lists(st.integers(50_000, 200_000), min_size=1))
def test_the_median_is_exact_and_rounds_half_up(times):
    assert median_ms(times) == floor(median(map(Fraction, times)) + Fraction(1, 2))
