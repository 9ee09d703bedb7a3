"""The round-11 archive, offline."""

import csv
from datetime import UTC, date, datetime

import pytest

from pitwall.archive.corrections import CORRECTIONS
from pitwall.cards.wording import languages, wording
from pitwall.errors import NotCovered, NotHeld, NotPublished, NotRunYet
from pitwall.f1.model import FastestLap
from tests.support.shared import shared


async def race(data, season, round):
    return (await data.calendar(season))[round - 1]


def line(rows, id):
    return next(r for r in rows if (getattr(r, "driver", None) or r.who).id == id)


async def test_sao_paulo_2024(real):
    sao_paulo = await race(real, 2024, 21)
    winner = (await real.results(sao_paulo))[0]
    assert (winner.driver.id, winner.grid, winner.laps, winner.points) == (
        "max_verstappen",
        17,
        69,
        26,
    )
    assert winner.fastest_lap == FastestLap(80_472, rank=1, lap=67)
    table = await real.standings(sao_paulo, "drivers")
    assert [(r.who.id, r.points) for r in table.rows[:2]] == [
        ("max_verstappen", 393),
        ("norris", 331),
    ]
    assert [s.lap for s in await real.pit_stops(sao_paulo) if s.driver_id == "norris"] == [28, 32]
    assert sum(lap.driver_id == "norris" for lap in await real.laps(sao_paulo)) == 69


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
async def test_outcomes(real, season, round, driver, outcome):
    assert line(await real.results(await race(real, season, round)), driver).outcome == outcome


async def test_a_shared_win_has_two_winners(real):
    results = await real.results(await race(real, 1957, 5))
    assert {r.driver.id for r in results if r.position == 1} == {"moss", "brooks"}


async def test_the_exclusion_of_a_driver_or_team_leaves_no_position(real):
    schumacher = line((await real.latest_standings(1997, "drivers")).rows, "michael_schumacher")
    mclaren = line((await real.latest_standings(2007, "constructors")).rows, "mclaren")
    assert (schumacher.position, schumacher.excluded, schumacher.points) == (None, True, 78)
    assert (mclaren.position, mclaren.excluded) == (None, True)


async def test_a_drivers_teams_are_those_up_to_the_round(real):
    async def teams(round):
        table = await real.standings(await race(real, 2025, round), "drivers")
        return [team.id for team in line(table.rows, "lawson").teams]

    assert await teams(2) == ["red_bull"]
    assert await teams(3) == ["red_bull", "rb"]


@pytest.mark.parametrize("fix", CORRECTIONS, ids=lambda fix: f"{fix.season}-{fix.who}")
async def test_corrections_reach_the_final_table(real, fix):
    table = await real.latest_standings(fix.season, fix.championship)
    row = line(table.rows, fix.who)
    assert (row.points, row.corrected) == (max(fix.points.values()), True)
    assert fix.championship == "drivers" or (row.position, [table.round]) == (1, list(fix.points))


async def test_hunt_beat_lauda_by_a_point_having_trailed_by_three(real):
    async def top(round):
        table = await real.standings(await race(real, 1976, round), "drivers")
        return [(row.position, row.who.id, row.points) for row in table.rows[:2]]

    assert await top(15) == [(1, "lauda", 68), (2, "hunt", 65)]
    assert await top(16) == [(1, "hunt", 69), (2, "lauda", 68)]


async def test_each_season_has_its_own_sprint_weekend(real):
    async def kinds(season, round):
        return " ".join(session.kind for session in (await race(real, season, round)).sessions)

    assert await kinds(2021, 10) == "fp1 qualifying fp2 sprint race"
    assert await kinds(2023, 4) == "fp1 qualifying sprint_shootout sprint race"
    assert await kinds(2024, 21) == "fp1 sprint_qualifying sprint qualifying race"


async def test_las_vegas_starts_at_its_utc_instant(real):
    start = (await race(real, 2025, 22)).session("race").start
    assert start == datetime(2025, 11, 23, 4, tzinfo=UTC)


async def test_cancelled_rounds_and_unknown_seasons_are_not_on_a_calendar(real):
    assert [r.round for r in await real.calendar(2026)] == list(range(1, 23))
    assert not any([await real.calendar(season) for season in (-1, 1949, 2027, 10**30)])


@pytest.mark.parametrize(
    ("season", "round", "read", "error", "words"),
    [
        (1995, 1, "laps", NotCovered, "from 1996"),
        (2005, 1, "pit_stops", NotCovered, "from 2011"),
        (1970, 1, "qualifying", NotCovered, "from 1994"),
        (2021, 12, "pit_stops", NotCovered, "no pit stops"),
        (2024, 1, "sprint", NotHeld, "no sprint"),
        (2026, 12, "results", NotRunYet, "2026-08-23"),
        (2026, 12, "laps", NotRunYet, "not been run"),
    ],
)
async def test_what_is_missing_is_told_apart(real, season, round, read, error, words):
    with pytest.raises(error, match=words) as raised:
        await getattr(real, read)(await race(real, season, round))
    if error is NotHeld:
        for language in languages():
            assert "2024" in wording(language)(raised.value.key, **raised.value.details)


async def test_constructors_had_no_championship_before_1958(real):
    with pytest.raises(NotHeld, match="1958"):
        await real.latest_standings(1957, "constructors")
    with pytest.raises(NotHeld, match="1958"):
        await real.standings(await race(real, 1950, 1), "constructors")


async def test_a_race_is_not_run_yet_until_it_ends_and_then_not_published(real, clock):
    zandvoort = await race(real, 2026, 12)
    clock.set(zandvoort.session("race").start)
    clock.advance(minutes=30)
    with pytest.raises(NotRunYet):
        await real.results(zandvoort)
    clock.advance(hours=14)
    with pytest.raises(NotPublished):
        await real.results(zandvoort)
    assert (await real.latest_standings(2026, "drivers")).round == 11


async def test_a_clock_set_back_hides_later_tables_but_not_named_races(real, clock):
    clock.set("2024-11-03T12:00:00Z")
    assert (await real.latest_standings(2024, "drivers")).round == 20
    assert await real.latest_standings(2025, "drivers") is None
    assert await real.results(await race(real, 2025, 1))


async def test_the_roster_and_history_hold_everything_once(real):
    roster, history = await real.roster(), await real.history()
    assert await real.roster() is roster
    assert await real.history() is history
    assert (len(roster.races), len(history.races)) == (1171, 1160)
    assert history.latest_standings[2026, "constructors"].round == 11
    assert history.latest_standings[1995, "constructors"].rows[0].points == 137
    with shared("f1/careers.csv").open(encoding="utf-8") as file:
        wins = {row["driverRef"]: int(row["wins"]) for row in csv.DictReader(file)}
    assert {career.who.id: career.wins for career in roster.drivers if career.wins} == wins
    assert "Lotus-Pratt & Whitney" in {career.who.name for career in roster.teams}
    assert (await real.freshness()).as_of == date(2026, 7, 26)
