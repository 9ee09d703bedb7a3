import asyncio
from contextlib import suppress
from datetime import timedelta

import pytest

from pitwall.archive import keeper as keeper_module
from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.invented import invented_season
from pitwall.archive.reader import Reader
from pitwall.archive.service import ALLOWANCE_FILE
from pitwall.errors import NotPublished, NotRunYet
from pitwall.jolpica.allowance import BACKGROUND_LIMIT, FileAllowance
from tests.support.jolpica_dump import invented_dump, invented_tables, pack

RACES, SHEETS = invented_season()
FINALE = RACES[-1]
ROWS = {(sheet.race.round, sheet.topic): sheet.rows for sheet in SHEETS}
HOUR = timedelta(hours=1)


@pytest.fixture
def held(home):
    """Read what is stored, with no way to fetch."""
    reader = Reader(home / ARCHIVE_FILE)

    def rows(race, topic):
        reader.refresh()
        return reader.rows(race, topic)

    yield rows
    reader.close()


async def play_until(instant, archive, clock, asking=None):
    while clock.now() < instant:
        await archive.keeper.tick()
        if asking:
            data = archive.data
            await data.latest_standings(asking.season, "drivers")
            for read in (data.results, data.sprint, data.qualifying, data.laps, data.pit_stops):
                with suppress(NotRunYet, NotPublished):
                    await read(asking)
        clock.advance(minutes=5)


@pytest.mark.parametrize("hours_late", [0.5, 24])
async def test_a_sprint_weekend_arrives_by_itself_within_150_requests(
    jolpica, home, clock, held, hours_late
):
    race = RACES[2]
    jolpica.published.clear()
    jolpica.publish(2099, 1)
    jolpica.publish(2099, 2)
    jolpica.offer_dump(invented_dump(rounds=2))
    jolpica.page_size = 50  # so that the laps take 14 pages, as a real race's do
    clock.set(race.sessions[0].start - 12 * HOUR)
    async with jolpica.archive(home) as archive:
        if hours_late < 1:
            for kind in ("sprint", "qualifying"):
                await play_until(race.session(kind).end + hours_late * HOUR, archive, clock, race)
                jolpica.publish(*race.key, kind)
                await play_until(clock.now() + HOUR / 2, archive, clock)
                assert held(race, kind) == ROWS[3, kind]

        await play_until(race.end + hours_late * HOUR, archive, clock, race)
        jolpica.publish(*race.key, "sprint", "qualifying", "race", "drivers", "constructors")
        await play_until(clock.now() + min(hours_late, 1.2) * HOUR, archive, clock)
        for topic in ("sprint", "qualifying", "race", "drivers", "constructors"):
            assert held(race, topic) == ROWS[3, topic]

        jolpica.publish(*race.key)
        jolpica.swap(*race.key, 1, 2)
        await play_until(clock.now() + 8 * HOUR, archive, clock)
        assert held(race, "laps") == ROWS[3, "laps"]
        assert held(race, "pit_stops") == ROWS[3, "pit_stops"]
        assert held(race, "race")[0].driver == ROWS[3, "race"][1].driver
        assert held(race, "drivers") == jolpica.sheets[2099, race.name, "drivers"]
        await play_until(race.end + 48 * HOUR, archive, clock, race)
    print(f"{len(jolpica.requests)} requests with the result {hours_late} hours late")
    assert len(jolpica.requests) <= 150
    assert jolpica.throttled == 0


async def test_a_start_moved_three_hours_earlier_is_known_before_its_reminder(
    filled, jolpica, clock
):
    start = FINALE.session("race").start
    clock.set(start - 12 * HOUR)
    await play_until(start - 5.5 * HOUR, filled, clock)
    jolpica.move(*FINALE.key, "race", hours=-3)
    await play_until(start - 4.25 * HOUR, filled, clock)
    jolpica.down = 503
    assert (await filled.data.calendar(2099))[-1].session("race").start == start - 3 * HOUR


async def test_renumbered_rounds_keep_their_results(filled, jolpica):
    jolpica.cancel(2099, 2)
    await filled.keeper.tick()
    renumbered = (await filled.data.calendar(2099))[2]
    assert (renumbered.round, renumbered.name) == (3, RACES[3].name)
    assert await filled.data.results(renumbered) == ROWS[4, "race"]
    assert await filled.data.laps(RACES[3]) == ROWS[4, "laps"]
    assert (await filled.data.standings(RACES[3], "drivers")).round == 3


async def test_an_appeal_months_later_changes_the_result_and_later_tables(
    filled, jolpica, clock, held
):
    await filled.keeper.tick()
    jolpica.swap(2099, 1, 1, 2)
    clock.advance(days=8)
    await filled.keeper.tick()
    assert held(RACES[0], "race")[0].driver == ROWS[1, "race"][1].driver
    assert (
        held(RACES[4], "drivers")
        == jolpica.sheets[2099, RACES[4].name, "drivers"]
        != ROWS[5, "drivers"]
    )


async def test_a_new_dump_is_taken_once_and_does_not_undo_newer_rows(empty, jolpica, clock, held):
    def downloads():
        return sum("dump_type" in request for request in jolpica.requests)

    jolpica.offer_dump(invented_dump(rounds=3))
    jolpica.swap(2099, 4, 1, 2)
    await empty.keeper.tick()
    clock.advance(days=2)
    await empty.keeper.tick()
    assert downloads() == 1

    tables = invented_tables(rounds=4)
    tables["pitstop"][0]["duration"] = "00:00:59"
    jolpica.offer_dump(pack(tables), uploaded=RACES[3].end.isoformat())
    clock.advance(days=2)
    await empty.keeper.tick()
    assert downloads() == 2
    assert held(RACES[0], "pit_stops")[0].duration_ms == 59_000
    assert held(RACES[3], "race")[0].driver == ROWS[4, "race"][1].driver
    assert held(RACES[4], "laps") == ROWS[5, "laps"]

    jolpica.offer_dump(invented_dump(rounds=5), uploaded=clock.now().isoformat())
    clock.advance(days=2)
    await empty.keeper.tick()
    assert held(RACES[3], "race") == ROWS[4, "race"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"cut_at": 5000}, "cut short"),
        ({"file_size": 10**7}, "cut short"),
        ({"file_hash": "0" * 64}, "hash"),
        ({"file_size": 100}, "larger than its listed"),
        ({"file_size": 10**10}, "too large"),
    ],
)
async def test_a_failed_download_is_named_remembered_and_leaves_the_api(
    jolpica, home, fault, cause
):
    jolpica.offer_dump(invented_dump(rounds=1), **fault)
    for _ in range(2):
        jolpica.requests.clear()
        async with jolpica.archive(home) as archive:
            assert cause in await archive.keeper.ensure_dump()
            assert await archive.data.results(RACES[0]) == ROWS[1, "race"]
    assert jolpica.requests == []


async def test_the_api_is_still_asked_when_only_the_dumps_are_down(empty, jolpica, clock):
    jolpica.script = [(503, b"")] * 3
    assert "503" in await empty.keeper.ensure_dump()
    assert await empty.data.results(RACES[0])

    jolpica.offer_dump(content := invented_dump())
    clock.advance(minutes=11)
    progress = []
    assert await empty.keeper.ensure_dump(lambda *done: progress.append(done)) is None
    assert progress[-1] == (len(content), len(content))
    assert (await empty.data.freshness()).complete


async def test_background_work_leaves_room_for_questions(filled, jolpica, clock, home):
    jolpica.publish(*FINALE.key)
    clock.set(FINALE.end + HOUR)
    allowance = FileAllowance(home / ALLOWANCE_FILE)
    while await allowance.take(clock.now(), BACKGROUND_LIMIT):
        pass
    await filled.keeper.tick()
    assert jolpica.requests == []
    assert await filled.data.results(FINALE)


@pytest.mark.parametrize("answer", [(500, b""), (200, b"{}")])
async def test_one_broken_answer_does_not_hold_up_the_rest(filled, jolpica, clock, held, answer):
    jolpica.recorded["/ergast/f1/2099/6/qualifying/?limit=100&offset=0"] = answer
    jolpica.publish(*FINALE.key)
    clock.set(FINALE.end + HOUR)
    for _ in range(8):
        await filled.keeper.tick()
        clock.advance(seconds=keeper_module.TICK_SECONDS)
    assert held(FINALE, "laps") == ROWS[6, "laps"]


async def test_a_bug_in_one_tick_does_not_stop_the_keeper(filled, monkeypatch, caplog):
    ticks = asyncio.Queue()

    async def tick():
        await ticks.put(None)
        raise KeyError("bug")

    monkeypatch.setattr(keeper_module, "TICK_SECONDS", 0)
    monkeypatch.setattr(filled.keeper, "tick", tick)
    running = asyncio.create_task(filled.keeper.run())
    async with asyncio.timeout(30):
        await ticks.get()
        await ticks.get()
    running.cancel()
    assert "KeyError" in caplog.text


async def test_laps_are_read_again_until_they_are_all_there(jolpica, filled, clock):
    race = jolpica.race(2099, 6)
    clock.set(race.end + timedelta(hours=2))
    jolpica.publish(2099, 6)
    whole = []
    jolpica.change(2099, 6, "laps", lambda laps: whole.extend(laps) or laps[: len(laps) // 2])
    await filled.keeper.tick()
    assert len(await filled.data.laps(race)) == len(whole) // 2
    jolpica.change(2099, 6, "laps", lambda _: whole)
    for is_asked in (True, False):
        jolpica.requests.clear()
        clock.advance(hours=9)
        await filled.keeper.tick()
        assert any("/laps/" in path for path in jolpica.requests) == is_asked
    assert len(await filled.data.laps(race)) == len(whole)
