import random
from dataclasses import replace
from datetime import timedelta

import pytest

from pitwall.f1.track.events import events
from pitwall.f1.track.standing import standing
from tests.support import invented_timing as timing
from tests.support.openf1 import WHOLE_RACES, recorded, recording_of


@pytest.fixture(params=["invented", *WHOLE_RACES])
def recording(request):
    tables = timing.race(5) if request.param == "invented" else recorded(request.param)
    return recording_of({**tables, "intervals": ()})


def test_an_event_rests_on_nothing_that_came_after_it(recording):
    whole = events(recording)
    for event in random.Random(1).sample(whole, 5):
        for instant in (event.at - timedelta(seconds=1), event.at):
            so_far = [one for one in events(recording.until(instant)) if one.at <= instant]
            assert so_far == [one for one in whole if one.at <= instant]


def test_a_race_is_15_to_40_posts_in_order_each_once(recording):
    found = events(recording)
    assert 15 <= len({event.key for event in found}) == len(found) <= 40
    assert [event.lap for event in found] == sorted(event.lap for event in found)
    assert found[0].kind == "start"
    assert [event.kind for event in found].count("finish") == 1


def test_the_invented_race():
    recording = recording_of(timing.race(5))
    results, found = timing.rows_of(5, "race"), events(recording)

    def of(kind):
        named = (
            (e.lap, [recording.driver(car).name for car in e.cars]) for e in found if e.kind == kind
        )
        return [*named]

    assert (of("safety_car"), of("ending")) == ([(20, [])], [(23, [])])
    assert of("penalty") == [(10, [timing.PENALISED])]
    assert [names for _, names in of("retirement")] == [[results[-1].driver.name]]
    assert of("finish") == [(54, [result.driver.name for result in results[:10]])]
    assert len(of("rain")) == 1


def test_a_car_that_comes_back_is_said_to_and_is_out_meanwhile():
    recording = recording_of(timing.race(5))
    laps = [lap for lap in recording.laps if not (lap.car == 1 and 40 < lap.number < 46)]
    broken = replace(recording, laps=laps)
    out, back = (
        event
        for event in events(broken)
        if event.cars == (1,) and event.lap > 40 and event.kind.startswith("re")
    )
    assert (out.kind, back.kind) == ("retirement", "rejoin")
    states = [
        next(r.is_out for r in standing(broken, at).runners if r.car == 1)
        for at in (out.at, back.at)
    ]
    assert states == [True, False]


def test_a_hole_in_the_feed_retires_nobody():
    recording = recording_of(timing.race(5))
    hole = timing.lights_out(5) + timedelta(minutes=45, seconds=20)
    laps = [lap for lap in recording.laps if not hole < lap.start < hole + timedelta(minutes=9)]
    kinds = [event.kind for event in events(replace(recording, laps=laps))]
    assert (kinds.count("retirement"), kinds.count("rejoin")) == (1, 0)
