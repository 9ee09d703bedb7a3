"""The wire formats against real answers."""

import csv
import json
import zipfile
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitwall.f1.times import format_time
from pitwall.jolpica import wire
from pitwall.jolpica.sheets import TOPICS, Sheet
from tests.support.jolpica import local_answers
from tests.support.shared import shared


def count_rows(body):
    page = wire.Page.model_validate_json(body)
    rows = sum(len([row.value() for row in table.rows]) for table in page.standings)
    rows += sum(1 for race in page.races for topic in TOPICS for _ in race.rows(topic))
    races = [race.value() for race in page.races]
    return rows or len(races)


def recording(season, member):
    with zipfile.ZipFile(shared(f"f1/recorded/jolpica/{season}.zip")) as answers:
        return wire.Page.model_validate_json(answers.read(f"{member}.json"))


def sheet(season, member, topic):
    (race,) = recording(season, member).races
    return Sheet.of(race.value(), topic, race.rows(topic)).rows


def test_every_recording_parses_with_all_its_rows():
    with shared("f1/recorded/index.csv").open(encoding="utf-8") as file:
        index = sorted(csv.DictReader(file), key=lambda entry: entry["file"])
    for name, entries in groupby(index, lambda entry: entry["file"]):
        with zipfile.ZipFile(shared(f"f1/recorded/{name}")) as answers:
            for entry in entries:
                rows = count_rows(answers.read(entry["member"]))
                assert not entry["rows"] or rows == int(entry["rows"]), entry["url"]
    assert len(index) > 5800


def test_every_answer_of_jolpicas_own_server_parses():
    answers = local_answers()
    offer = wire.DumpList.model_validate_json(answers.pop("/data/dumps/download/")[1]).value()
    assert (offer.size, "/delayed/" in offer.url) == (13_059_832, True)
    for target, (status, body) in answers.items():
        if status == 200:
            paging = json.loads(body)["MRData"]
            left = max(int(paging["total"]) - int(paging["offset"]), 0)
            assert count_rows(body) == min(left, int(paging["limit"])), target


@pytest.mark.parametrize(
    ("season", "round", "driver", "outcome"),
    [
        (2023, 18, "hamilton", "disqualified"),
        (2024, 14, "russell", "disqualified"),
        (2024, 21, "hulkenberg", "disqualified"),
        (2024, 21, "albon", "did_not_start"),
        (2024, 21, "sainz", "retired"),
        (2025, 10, "norris", "classified"),
    ],
)
def test_outcomes_do_not_trust_a_numeric_position(season, round, driver, outcome):
    results = sheet(season, f"{round:02}-results", "race")
    assert next(row for row in results if row.driver.id == driver).outcome == outcome


def test_the_time_at_which_a_car_stopped_is_dropped():
    results = sheet(2024, "03-results", "race")
    assert next(row for row in results if row.driver.id == "russell").time_ms is None
    assert results[1].time_ms - results[0].time_ms == 2366


def test_missing_positions_and_durations_are_none():
    assert {lap.position for lap in sheet(2026, "01-laps", "laps")} == {None}
    assert None in {stop.duration_ms for stop in sheet(2024, "12-pitstops", "pit_stops")}
    rows = [row.value() for row in recording(2025, "01-driverstandings").standings[0].rows]
    assert (rows[-1].position, rows[-1].excluded) == (None, False)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.integers(1, 10**7), st.text("0123456789:.-+ x²", max_size=12))
def test_any_duration_is_read_exactly_or_left_out(ms, junk):
    def duration(text):
        return wire.PitStop.model_validate(
            {"driverId": "a", "lap": text, "duration": text}
        ).duration

    assert duration(format_time(ms)) == ms
    assert duration(f"-{junk}") is None
    assert duration("²") is None
