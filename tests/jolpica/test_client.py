import asyncio
import json
import socket
import time
from contextlib import suppress
from importlib.metadata import version

import httpx
import pytest

from pitwall.archive.invented import INVENTED_NOW, invented_season
from pitwall.errors import SourceUnavailable
from pitwall.jolpica import requests
from pitwall.jolpica.allowance import HOURLY_LIMIT, FileAllowance
from pitwall.jolpica.client import JolpicaClient
from pitwall.jolpica.requests import Requests
from tests.support.clock import ManualClock
from tests.support.jolpica import FakeJolpica

RACES, SHEETS = invented_season()


@pytest.fixture
def jolpica():
    with FakeJolpica(ManualClock(INVENTED_NOW)) as server:
        server.serve_invented()
        yield server


@pytest.fixture
def allowance(tmp_path):
    return FileAllowance(tmp_path / "allowance")


@pytest.fixture
async def client(jolpica, allowance):
    client = jolpica.client(allowance)
    yield client
    await client.close()


async def test_requests_name_the_app_and_ask_for_json(client, jolpica):
    assert await client.calendar(2099) == list(RACES)
    assert jolpica.requests == ["/ergast/f1/2099/races/?limit=100&offset=0"]
    assert jolpica.headers["Accept"] == "application/json"
    assert jolpica.headers["User-Agent"].startswith("pitwall-bot")


async def test_paging_follows_the_limit_that_the_api_returns(client, jolpica):
    jolpica.page_size = 30
    expected = [sheet.rows for sheet in SHEETS if sheet.topic == "race"][:5]
    assert [sheet.rows for sheet in await client.season_results(2099, "race")] == expected
    assert [request.rpartition("=")[2] for request in jolpica.requests] == ["0", "30", "60"]


async def test_identical_requests_in_flight_are_shared_even_if_one_caller_leaves(client, jolpica):
    leaver, *stayers = [asyncio.create_task(client.calendar(2099)) for _ in range(10)]
    await asyncio.sleep(0)
    leaver.cancel()
    assert await asyncio.gather(*stayers) == [list(RACES)] * 9
    assert len(jolpica.requests) == 1


async def test_a_429_or_a_503_is_retried_after_a_wait(client, jolpica):
    jolpica.script = [(429, {"detail": "Request was throttled."}), (503, b"")]
    assert await client.calendar(2099)
    assert (jolpica.clock.now() - INVENTED_NOW).total_seconds() >= 1.5


async def test_an_outage_is_met_with_ever_longer_rests(client, jolpica):
    jolpica.down = 503
    for _ in range(360):
        with pytest.raises(SourceUnavailable, match="503"):
            await client.calendar(2099)
        jolpica.clock.advance(seconds=10)
    assert 3 < len(jolpica.requests) <= 12
    jolpica.down = None
    jolpica.clock.advance(minutes=15)
    assert await client.calendar(2099)


def page(**paging):
    return json.dumps({"MRData": {"limit": "100", "offset": "0", "total": "0"} | paging}).encode()


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([(200, b"<html>Sign in to this network</html>")], "could not be read"),
        ([(200, b'{"MRData": []}')], "could not be read"),
        ([(200, b" " * 6_000_000)], "too large"),
        ([(400, b"")], "HTTP 400"),
        ([(200, page(limit="0", total="5"))], "too many pages"),
        ([(200, page(total="1000000"))], "too many pages"),
        ([(200, page(total="150"))] * 2, "do not fit"),
        ([(200, page(total="150")), (200, page(offset="100", total="170"))], "do not fit"),
        ([(200, page(total="150")), (404, b"")], "could not be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_answer_is_named_and_not_retried(client, jolpica, answers, cause):
    jolpica.script = list(answers)
    with pytest.raises(SourceUnavailable, match=cause):
        await client.sheet(RACES[0], "laps")
    assert len(jolpica.requests) == len(answers)


async def test_a_404_and_an_empty_table_both_mean_nothing_yet(client, jolpica):
    jolpica.script = [(404, b"<html></html>")]
    for topic in ("race", "race", "drivers"):
        assert await client.sheet(RACES[5], topic) is None


async def test_a_hanging_server_times_out_once(client, jolpica, monkeypatch):
    monkeypatch.setattr(requests, "TIMEOUT_SECONDS", 0.05)
    jolpica.down = "hang"
    for season in (2098, 2099):
        with pytest.raises(SourceUnavailable, match="in time"):
            await client.calendar(season)
    assert len(jolpica.requests) <= 1


async def test_a_closed_port_is_unreachable(jolpica, allowance):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        jolpica.url = f"http://127.0.0.1:{ours.getsockname()[1]}"
        client = jolpica.client(allowance)
        with pytest.raises(SourceUnavailable, match="cannot be reached"):
            await client.calendar(2099)
    await client.close()


async def test_the_hourly_count_survives_a_restart_and_slides(client, jolpica, tmp_path):
    before_the_restart = FileAllowance(tmp_path / "allowance")
    taken = [before_the_restart.take(INVENTED_NOW, HOURLY_LIMIT) for _ in range(510)]
    assert sum(await asyncio.gather(*taken)) == 500
    jolpica.clock.advance(minutes=59)
    with pytest.raises(SourceUnavailable, match="allowance"):
        await client.calendar(2099)
    assert jolpica.requests == []
    jolpica.clock.advance(minutes=1)
    assert await client.calendar(2099)


async def test_a_damaged_count_starts_anew(allowance, tmp_path):
    (tmp_path / "allowance").write_bytes(b"not a database" * 100)
    assert [await allowance.take(INVENTED_NOW, 1) for _ in range(2)] == [True, False]


async def test_no_five_requests_arrive_in_a_second_even_if_the_first_is_held_up(allowance):
    sent, arrivals = [], []

    async def network(request):
        sent.append(request)
        await asyncio.sleep(0.2 if len(sent) == 1 else 0)
        arrivals.append(time.monotonic())
        return httpx.Response(404)

    http = httpx.AsyncClient(transport=httpx.MockTransport(network))
    client = JolpicaClient(Requests(http, ManualClock(INVENTED_NOW), allowance), "http://127.0.0.1")
    await asyncio.gather(*map(client.calendar, range(2000, 2005)))
    await client.close()
    assert arrivals[4] - arrivals[0] >= 1


async def test_the_user_agent_has_our_version(client, jolpica):
    await client.calendar(2099)
    assert f"pitwall-bot/{version('pitwall-bot')} " in jolpica.headers["User-Agent"]


@pytest.mark.parametrize("row", [0, -1])
@pytest.mark.parametrize("field", ["position", "positionText", "position positionText"])
async def test_a_row_that_lacks_a_field_keeps_its_page(client, jolpica, field, row):
    whole = await client.sheet(RACES[0], "race")
    _, page, _ = jolpica.answer(jolpica.requests[0])
    (race,) = page["MRData"]["RaceTable"]["Races"]
    for name in field.split():
        del race["Results"][row][name]
    del race["date"]
    jolpica.script.append((200, page))
    found = await client.sheet(RACES[0], "race")
    assert found.rows == whole.rows


async def test_a_race_with_no_date_keeps_its_calendar(client, jolpica):
    _, page, _ = jolpica.answer("/ergast/f1/2099/races/?limit=100&offset=0")
    first, second, *_ = page["MRData"]["RaceTable"]["Races"]
    first["date"], second["Qualifying"]["date"] = None, ""
    jolpica.script.append((200, page))
    found = await client.calendar(2099)
    assert found[1:] == list(RACES[2:]) and not found[0].session("qualifying")


@pytest.mark.parametrize(("limit", "throttled", "taken"), [(50, 0, 50), (500, 3, 200)])
async def test_the_hourly_limit_is_a_setting_and_429s_lower_it(jolpica, limit, throttled, taken):
    limits = []

    class Counted:
        async def take(self, now, limit):
            limits.append(limit)
            return True

    asking = Requests(httpx.AsyncClient(), jolpica.clock, Counted(), hourly_limit=limit)
    url = f"{jolpica.url}/ergast/f1/2099/races/"
    jolpica.script += [(429, {})] * throttled
    with suppress(SourceUnavailable):
        await asking.get(url)
    for minutes, expected in ((1, taken), (60, limit)):
        jolpica.clock.advance(minutes=minutes)
        assert await asking.get(url) and limits[-1] == expected
    await asking.close()
