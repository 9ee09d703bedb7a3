"""OpenF1's recordings, against live timing and the other sources."""

import csv
import gzip
from collections import defaultdict

import pytest

from bot.commands.replay import find
from pitwall.archive.official.data import book_of
from pitwall.archive.track.viewpoint import Viewpoint
from pitwall.f1.track.events import events
from pitwall.f1.track.timesheet import timesheet
from tests.support.openf1 import WHOLE_RACES, recorded, session_of
from tests.support.shared import shared
from tests.support.tools import result, text, thread

CODES = {"safety_car": "4", "red_flag": "5", "vsc": "6"}


@pytest.fixture(scope="module")
def truth():
    """By race and driver, each lap's row."""
    races = defaultdict(lambda: defaultdict(list))
    with gzip.open(shared("f1/truth/fastf1_laps.csv.gz"), "rt") as file:
        head, *lines = file
    recent = (line for line in lines if line.split(",", 3)[2] >= "2023")
    for row in csv.DictReader([head, *recent]):
        races[int(row["year"]), int(row["round"])][row["driverRef"]].append(row)
    return races


async def test_tyres_are_those_of_live_timing(official_core, truth):
    laps = 0
    for season, round, _ in map(session_of, [*WHOLE_RACES, "2026/05_race"]):
        for driver, rows in truth[season, round].items():
            found = await result(
                official_core, "get_tyres", season=season, round=round, drivers=[driver]
            )
            for one in (each for row in found["strategies"] for each in row["tyres"]):
                on_it = [
                    r for r in rows if one["from_lap"] <= int(r["lap"]) <= one.get("to_lap", 0)
                ]
                assert {row["compound"].lower() for row in on_it} <= {one["compound"]}, (
                    round,
                    driver,
                )
                laps += len(on_it)
    print(laps, "laps agree")
    assert laps > 7000


async def test_replays_have_the_penalties_flags_retirements_and_leaders(official_core, truth):
    for folder in WHOLE_RACES:
        season, round, _ = session_of(folder)
        wanted = await find(f"{round} {season}", official_core.lookup, official_core.clock.now())
        by_kind, name = defaultdict(list), lambda car, held=wanted.recording: held.driver(car).name
        for event in events(wanted.recording):
            by_kind[event.kind].append(event)

        texts = [row["message"] for row in recorded(folder)["race_control"]]
        given = [t for t in texts if "PENALTY FOR" in t or "BLACK FLAG" in t]
        assert len(by_kind["penalty"]) == len(given), folder

        results = await official_core.data.results(wanted.race)
        out = {name(event.cars[0]): event.laps for event in by_kind["retirement"]}
        retired = {r.driver.name: r.laps for r in results if r.outcome == "retired"}
        assert retired.items() <= out.items(), folder
        assert all(results[0].laps - r.laps > 2 for r in results if r.driver.name in out), folder

        story = await result(official_core, "get_race_story", season=season, round=round)
        leaders = (name(event.cars[0]) for event in [*by_kind["start"], *by_kind["lead"]])
        over_the_line, announced = [spell["driver"] for spell in story["in_the_lead"]], [*leaders]
        # In Spain, Leclerc led for most of lap 24 and pitted before its end.
        if folder == "2024/10_race":
            announced.remove("Charles Leclerc")
        assert announced in (over_the_line, [announced[0], *over_the_line]), folder

        for kind, code in CODES.items() if truth[season, round] else ():
            rows = truth[season, round][results[0].driver.id]
            flagged = {int(row["lap"]) for row in rows if code in row["trackStatus"]}
            firsts = sorted(lap for lap in flagged if lap - 1 not in flagged)
            assert len(by_kind[kind]) == len(firsts), (folder, kind)
            assert all(event.lap in flagged for event in by_kind[kind]), (folder, kind)


@pytest.mark.parametrize(
    "folder",
    ["2023/20_qualifying", "2025/02_qualifying", "2025/02_sprint_qualifying", "2025/02_practice_1"],
)
async def test_a_result_worked_out_from_the_laps_is_the_official_one(official_core, folder):
    season, round, session = session_of(folder)
    race = (await official_core.lookup.race(season, round, None)).race
    recording = (await official_core.lookup.sessions.recorded(race, session)).recording
    official = (await book_of(official_core.data)).rows(race, session)
    assert [(recording.driver(line.car), line.times_ms) for line in timesheet(recording)] == [
        (row.driver, (row.time_ms,) if session == "fp1" else row.times_ms) for row in official
    ]


@pytest.mark.parametrize(
    ("round", "minutes", "question", "expected"),
    [
        (
            13,
            95,
            "who has the fastest lap",
            "George Russell has the fastest lap, 1:20.305 on lap 55",
        ),
        (13, 95, "what happened with max and hamilton", "(HAM) NOTED - CAUSING A COLLISION"),
        (13, 95, "who is out // what happened to him", "no incident involving Gasly"),
        (13, 95, "how many laps are left", "4 more laps are left if it runs its planned 70"),
        (13, 95, "where are the ferraris // and rb?", "Ricciardo"),
        (13, 95, "where did checo start", "was 16th at the start"),
        (24, 80, "is max under investigation", "10 SECOND TIME PENALTY FOR CAR 1"),
        (13, 30, "o norris está usando pneu médio?", "Não: Lando Norris está com pneus duros"),
        (13, 55, "has alonso run softs", "Yes: Fernando Alonso ran softs"),
        (13, 55, "who has used softs // and mediums?", "ran mediums"),
        (13, 55, "why did the alpine retire", "Gasly is out"),
        (13, 55, "norris vs piastri right now", " s ahead of "),
        (10, 34, "gap between max and lando", "The feed gives no gap"),
    ],
)
async def test_questions_in_mid_race(official_core, no_charts, round, minutes, question, expected):
    start = (await official_core.data.calendar(2024))[round - 1].session("race").start
    behind = (official_core.clock.now() - start).total_seconds() - 60 * minutes
    watching = Viewpoint(behind, ((2024, round), "race"))
    answer = await thread(official_core, *question.split(" // "), viewpoint=watching)
    assert expected in answer.reply.lead


async def test_race_control_replaces_the_inference_and_the_reply_says_which(official_core):
    pair = {"drivers": ["Verstappen", "Norris"]}
    held = await text(official_core, "compare_lap_times", season=2024, round=21, **pair)
    assert "laps 28, 30–32 and 39–42, by race control's messages" in held
    assert "Verstappen on intermediates; Norris on intermediates" in held and "OpenF1" in held
    cut_short = await text(official_core, "compare_lap_times", season=2025, round=1, **pair)
    assert "inferred from the field's lap times" in cut_short and "Tyres" not in cut_short


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ("what tyres did piastri use in canada 2026", "intermediates (lap 1), mediums (laps 2–12)"),
        ("what tyres did norris use in australia 2025", "does not fit the pit stops"),
        ("what tyres did hamilton use at silverstone 2021", "starts in 2023"),
        ("did max get a penalty in brazil 2024", "Verstappen had a 5-place penalty"),
        ("who won brazil 2024 // was there a vsc?", "a virtual safety car (lap 28)"),
        ("who won brazil 2024 // what is a vsc?", "slows the whole field"),
        ("was there a safety car in abu dhabi 2024", "no full safety car"),
        ("penalties in the china 2025 sprint", "missing or incomplete"),
        ("did it rain in spain 2024", "1 of 88 readings"),
        ("how long was leclerc stationary in las vegas 2024", "2.5 s on lap 9 and 2.9 s on lap 31"),
        ("sector times max vs lando china 2025", "1:30.787 (Q2)"),
        ("por que o piastri foi punido no brasil 2024", "10 segundos por causar uma colisão"),
        ("¿hubo bandera roja en Brasil 2024?", "una bandera roja (vuelta 32)"),
    ],
)
async def test_plain_questions(official_core, no_charts, messages, expected):
    assert expected in (await thread(official_core, *messages.split(" // "))).reply.lead
