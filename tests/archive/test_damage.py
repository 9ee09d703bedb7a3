"""An archive that is damaged or empty."""

import json
import subprocess
import sys
from datetime import timedelta

import pytest

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.invented import invented_season
from pitwall.cards.reply import ToolCall
from pitwall.core import open_core
from pitwall.jolpica.client import ENDPOINTS
from pitwall.settings import Settings
from pitwall.turns import Question
from tests.support.shared import ROUND_11_DUMP, SUMMER_BREAK, shared
from tests.support.tools import thread

pytestmark = pytest.mark.usefixtures("no_charts")


def overwrite(path, start, length):
    """From another process: closing the file in this one would drop SQLite's locks."""
    program = f"f = open({str(path)!r}, 'r+b'); f.seek({start}); f.write(b'\\xa5' * {length})"
    subprocess.run([sys.executable, "-c", program], check=True)


async def lead(core, question):
    return (await thread(core, question)).reply.lead


@pytest.mark.parametrize(("start", "length"), [(0, 8192), (20_000, 40_000), (-3000, 50)])
async def test_damage_is_found_logged_and_shown(jolpica, home, clock, caplog, start, length):
    jolpica.fill(home)
    path = home / ARCHIVE_FILE
    async with open_core(Settings(home=home, jolpica_url=jolpica.url), clock) as core:
        await core.keeper.mend()
        assert not core.keeper.is_damaged
        overwrite(path, start % path.stat().st_size, length)
        await core.keeper.mend()
        assert core.keeper.is_damaged and "archive is damaged" in caplog.text
        assert " won the 2099 Lunarian" in await lead(core, "who won the last race")


async def test_two_megabytes_are_rebuilt_from_the_dump(jolpica, real_home, clock):
    clock.set(SUMMER_BREAK)
    jolpica.offer_dump(shared(ROUND_11_DUMP).read_bytes())
    async with open_core(Settings(home=real_home, jolpica_url=jolpica.url), clock) as core:
        before = await lead(core, "how many wins does senna have")
        assert not core.keeper.is_damaged
        overwrite(real_home / ARCHIVE_FILE, 1_000_000, 2_000_000)
        await core.keeper.mend()
        assert not core.keeper.is_damaged
        assert await lead(core, "how many wins does senna have") == before


async def test_a_question_that_meets_the_damage_says_so(jolpica, home, clock):
    jolpica.fill(home)
    overwrite(home / ARCHIVE_FILE, 4096, 4096)
    async with open_core(Settings(home=home, jolpica_url=jolpica.url), clock) as core:
        assert "loading my archive" in await lead(core, "who won the last race")
        assert " won the 2099 Lunarian" in await lead(core, "who won the last race")


@pytest.mark.parametrize(
    ("offline", "cause"), [(True, "set to work offline"), (False, "cannot reach Jolpica")]
)
async def test_an_empty_archive_gives_its_cause(jolpica, home, clock, offline, cause):
    jolpica.down = 503
    settings = Settings(home=home, jolpica_url=jolpica.url, offline=offline)
    async with open_core(settings, clock) as core:
        await core.keeper.ensure_dump()
        assert cause in await lead(core, "how many wins does okandi have")
        asked = Question("", call=ToolCall("get_profile", {"driver": "Okandi"}))
        assert "gain" in (await core.engineer.answer(asked)).reply.lead


async def test_a_deleted_archive_is_noticed_and_soon_tried_again(jolpica, home, clock, caplog):
    jolpica.fill(home)
    async with open_core(Settings(home=home, jolpica_url=jolpica.url), clock) as core:
        (home / ARCHIVE_FILE).unlink()
        for _ in range(2):
            await core.keeper.mend()
            clock.advance(seconds=20)
        assert "its file is gone" in caplog.text and len(jolpica.requests) == 2
        await lead(core, "who won the last race")
        assert "every name" in await lead(core, "how many wins does senna have")
    async with open_core(Settings(home=home, offline=True), clock) as restarted:
        assert restarted.keeper.is_damaged


@pytest.mark.parametrize("topic", ["race", "drivers", "constructors"])
async def test_points_that_a_row_lacks_are_worked_out(jolpica, filled, clock, topic):
    race, answer = jolpica.race(2099, 6), jolpica.answer

    def holed(target):
        status, body, headers = answer(target)
        if f"/6/{ENDPOINTS[topic]}/" in target:
            body = json.loads(json.dumps(body).replace('"points"', '"lost"', 2))
        return status, body, headers

    jolpica.answer = holed
    jolpica.publish(2099, 6)
    clock.set(race.end + timedelta(hours=2))
    data = filled.data
    rows = await data.results(race) if topic == "race" else (await data.standings(race, topic)).rows
    (true,) = [s.rows for s in invented_season()[1] if (s.race.key, s.topic) == (race.key, topic)]
    assert [row.points for row in rows] == [row.points for row in true]


async def test_a_race_that_loses_its_date_stays_on_the_calendar(jolpica, filled):
    _, page, _ = jolpica.answer("/ergast/f1/2099/races/?limit=100&offset=0")
    page["MRData"]["RaceTable"]["Races"][-1]["date"] = None
    jolpica.script.append((200, page))
    await filled.keeper.tick()
    assert not jolpica.script and len(await filled.data.calendar(2099)) == 6
