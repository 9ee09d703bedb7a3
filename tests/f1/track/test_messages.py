from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.f1.track.course import Course
from pitwall.f1.track.flags import race_periods
from pitwall.f1.track.rows import Message, Recording, TimedLap, TyreStint
from pitwall.f1.track.stewards import deletions, penalties
from pitwall.f1.track.tyres import tyre_sets

START = datetime(2099, 5, 31, 13, 3, 17, tzinfo=UTC)
quickly = settings(derandomize=True, deadline=None, database=None)


def said(*texts):
    """One message a lap, from lap 2."""
    return [
        Message(START + timedelta(seconds=90 * n + 9), n + 1, t) for n, t in enumerate(texts, 1)
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "10 SECOND TIME PENALTY FOR CAR 81 (PIA) - UNSAFE RELEASE",
            (81, "time", 10, "unsafe release"),
        ),
        ("5 SECOND TIME PENALTY FOR CAR 4 (NOR) - IMPEDING (15:04:05)", (4, "time", 5, "impeding")),
        ("10 SECOND STOP/GO PENALTY FOR CAR 30 (LAW)", (30, "stop_go", 10, None)),
        ("STOP-AND-GO PENALTY FOR CAR 5 (BOR) - FALSE START", (5, "stop_go", None, "false start")),
        (
            "DRIVE THROUGH PENALTY FOR CAR 7 (DOO) - FALSE START",
            (7, "drive_through", None, "false start"),
        ),
        ("3 PLACE GRID PENALTY FOR CAR 1 (VER) - IMPEDING", (1, "grid", 3, "impeding")),
        ("BLACK FLAG FOR CAR 27 (HUL)", (27, "black_flag", None, None)),
        ("PENALTY SERVED - 5 SECOND TIME PENALTY FOR CAR 5 (BOR) - UNSAFE RELEASE", None),
        ("BLACK AND WHITE FLAG FOR CAR 4 (NOR) - TRACK LIMITS", None),
        ("INCIDENT INVOLVING CAR 31 (OCO) NOTED - FAILING TO SERVE TIME PENALTY CORRECTLY", None),
    ],
)
def test_a_penalty_is_read_from_its_message(text, found):
    assert [one[2:] for one in penalties(said(f"FIA STEWARDS: {text}"))] == [found] * bool(found)


def test_a_lap_that_is_reinstated_is_not_deleted():
    struck = "CAR 4 (NOR) TIME {} DELETED - TRACK LIMITS AT TURN 9 LAP {} 15:04:08"
    messages = said(
        struck.format("1:32.036", 3),
        struck.format("1:31.500", 6),
        "CAR 4 (NOR) LAP TIME 1:32.036 WILL BE REINSTATED",
    )
    assert deletions(messages) == [(4, 6, 91_500, "track limits", 9)]


@quickly
@given(
    st.lists(
        st.sampled_from(
            [
                "CAR",
                "4",
                "(NOR)",
                "TIME",
                "1:32.036",
                "DELETED",
                "-",
                "LAP",
                "REINSTATED",
                "BLACK FLAG FOR",
                "AT TURN",
                "٣",
            ]
        ),
        max_size=9,
    )
)
def test_no_message_breaks_the_readers(words):
    messages = said(" ".join(words))
    assert all(one.car in (4, 1, 3) for one in [*penalties(messages), *deletions(messages)])


@pytest.mark.parametrize(
    ("texts", "periods"),
    [
        (["VIRTUAL SAFETY CAR DEPLOYED", "VIRTUAL SAFETY CAR ENDING"], [("vsc", 2, 3, True)]),
        (
            ["VSC DEPLOYED", "SAFETY CAR DEPLOYED", "X", "SAFETY CAR IN THIS LAP"],
            [("vsc", 2, 3, False), ("safety_car", 3, 5, True)],
        ),
        (
            ["SAFETY CAR DEPLOYED", "RED FLAG", "TRACK CLEAR", "SESSION STARTED"],
            [("safety_car", 2, 3, False), ("red_flag", 3, 3, True)],
        ),
        (
            ["SAFETY CAR DEPLOYED", "SAFETY CAR DEPLOYED", "TRACK CLEAR"],
            [("safety_car", 2, 4, True)],
        ),
        (["SAFETY CAR DEPLOYED", "CHEQUERED FLAG", "RED FLAG"], [("safety_car", 2, 3, False)]),
        (["RED FLAG - RACE SUSPENDED", "SESSION RESUMED"], [("red_flag", 2, 2, True)]),
        (["RED FLAG INFRINGEMENT", "STANDING START"], []),
        (["SAFETY CAR DEPLOYED"], [("safety_car", 2, None, False)]),
    ],
)
def test_the_track_status_follows_from_the_messages(texts, periods):
    laps = [TimedLap(1, n + 1, START + timedelta(seconds=90 * n)) for n in range(9)]
    on_the_grid = Message(START - timedelta(minutes=9), 1, "SAFETY CAR DEPLOYED")
    recording = Recording.of([*laps, on_the_grid, *said(*texts)])
    found = race_periods(recording, Course.of(recording))
    assert [(p.flag, p.first_lap, p.last_lap, p.is_lifted) for p in found] == periods


@quickly
@given(st.sets(st.integers(1, 49), max_size=4), st.sampled_from([0, 1]))
def test_stints_that_are_a_lap_early_are_put_back_on_their_stops(stops, early):
    ends = [*sorted(stops), 50]
    stints = [
        TyreStint(1, n, "hard", max(before + 1 - early, 1), last - early * (last < 50), 0)
        for n, (before, last) in enumerate(zip([0, *ends], ends, strict=False), 1)
    ]
    assert [one.last_lap for one in tyre_sets(stints, stops, 50)] == ends


def test_stints_that_fit_no_stop_or_end_early_are_withheld():
    stints = [TyreStint(1, 1, "soft", 1, 17, 0), TyreStint(1, 2, "hard", 18, 47, 0)]
    assert tyre_sets(stints, {17}, 47)
    assert tyre_sets(stints, {20}, 47) is None
    assert tyre_sets(stints, {17}, 50) is None


def test_a_stint_is_not_stretched_over_one_that_is_missing():
    first, second = TyreStint(1, 1, "soft", 1, 17, 0), TyreStint(1, 2, "hard", 18, 37, 0)
    last, stops = TyreStint(1, 3, "soft", 38, 57, 0), {17, 37}
    assert tyre_sets([first, second, last], stops, 57)
    for stints in ([first, last], [second, last], [first, second._replace(last_lap=None)]):
        assert tyre_sets(stints, stops, 57) is None


@pytest.mark.parametrize(
    ("texts", "laps"), [(["X", "ROLLING START"], [(1, 3)]), (["X"], []), (["RED FLAG"], [])]
)
def test_a_start_behind_the_safety_car_counts_if_its_laps_are_raced(texts, laps):
    rows = [TimedLap(1, n + 1, START + timedelta(seconds=90 * n)) for n in range(9)]
    word = Message(START - timedelta(minutes=9), 1, "RACE WILL START BEHIND THE SAFETY CAR")
    recording = Recording.of([*rows, word, *said(*texts)])
    found = race_periods(recording, Course.of(recording))
    assert [(p.first_lap, p.last_lap) for p in found if p.flag == "safety_car"] == laps


def test_a_lap_that_is_struck_at_two_turns_is_one_lap():
    struck = "CAR 4 (NOR) LAP DELETED - TRACK LIMITS AT TURN {} LAP 2 15:04:08"
    assert len(deletions(said(struck.format(1), struck.format(2)))) == 1


def test_a_stop_go_changes_no_tyres():
    stints = [TyreStint(1, 1, "hard", 1, 17, 2), TyreStint(1, 2, "hard", 18, 47, 19)]
    assert tyre_sets(stints, {17}, 47) == [("hard", 1, 47, 2)]
