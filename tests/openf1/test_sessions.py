"""Fetching and keeping sessions, through the real client."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import BotSettings
from bot.store import open_store
from bot.store.allowance import OPENF1, SharedAllowance
from pitwall.archive.invented import INVENTED_NOW
from pitwall.archive.service import local_openf1_allowance
from pitwall.core import open_core
from pitwall.openf1 import client, limits
from tests.support import invented_timing as timing
from tests.support.clock import ManualClock
from tests.support.openf1 import PASSWORD, USERNAME, FakeOpenF1
from tests.support.tools import result, text, thread

RACE = {"season": 2099, "round": 5}
PAIR = {**RACE, "drivers": ["Okandi", "Maravel"]}
TYRES = "what tyres did okandi use in lunaria 2099"
SPACING = limits.SPACING_SECONDS

pytestmark = pytest.mark.usefixtures("no_charts")


@pytest.fixture
def server():
    with FakeOpenF1(ManualClock(INVENTED_NOW)) as server:
        server.serve(timing.race(5), timing.qualifying(5))
        yield server


@pytest.fixture
async def start(server, invented_home):
    async with AsyncExitStack() as stack:

        async def start(allowance=None, **more):
            nowhere = dict.fromkeys(("openf1_url", "jolpica_url", "f1db_url"), server.url)
            settings = BotSettings(**{"home": invented_home, **nowhere, **more})
            return await stack.enter_async_context(
                open_core(settings, server.clock, None, allowance)
            )

        yield start


async def lead(core, question=TYRES):
    return (await thread(core, question)).reply.lead


def fetches(server):
    return [path for path in server.requests if path.startswith("/v1/drivers")]


async def test_a_session_is_fetched_once_and_then_serves_offline(server, start):
    core = await start()
    first, *others = await asyncio.gather(*(lead(core) for _ in range(3)))
    assert "ran mediums" in first and others == [first] * 2
    assert await lead(await start()) == await lead(await start(offline=True)) == first
    assert len(fetches(server)) == 1


async def test_a_damaged_file_is_fetched_again(server, start, invented_home):
    first = await lead(core := await start())
    for path in (invented_home / "openf1/2099").iterdir():
        path.write_bytes(path.read_bytes()[:40])
    assert (await lead(core), len(fetches(server))) == (first, 2)


async def test_a_session_that_is_cut_short_is_not_kept_for_good(server, start):
    whole = timing.race(5)
    server.serve(whole | {"laps": [lap for lap in whole["laps"] if lap["lap_number"] < 50]})
    core = await start()
    assert "inferred from" in await text(core, "compare_lap_times", **PAIR)
    server.serve(whole)
    assert "inferred from" in await text(core, "compare_lap_times", **PAIR)
    server.clock.advance(days=1)
    assert "by race control's messages" in await text(core, "compare_lap_times", **PAIR)


@pytest.mark.parametrize("trouble", [{"locked": True}, {"status": 500}, {"status": 200}])
async def test_with_openf1_away_every_other_answer_is_as_before(server, start, trouble):
    calls = {"compare_lap_times": PAIR, "get_pit_stops": PAIR, "get_race_results": RACE}
    offline = await start(offline=True)
    vars(server).update(trouble)
    core = await start()
    for name, args in calls.items():
        assert await result(core, name, **args) == await result(offline, name, **args)
    assert "I do not hold that session" in await lead(core)
    assert len([path for path in server.requests if path.startswith("/v1/")]) == 1


async def test_during_the_lock_it_answers_from_what_it_holds_or_says_when(server, start):
    core = await start()
    held = await lead(core)
    server.locked = True
    server.clock.set(timing.weekend(6).session("fp1").start + timedelta(minutes=20))
    assert await lead(core) == held
    assert "about 70 minutes" in await lead(core, "any penalties in lunaria 2099 qualifying")


async def test_an_account_opens_the_lock_and_one_that_has_lapsed_costs_no_history(server, start):
    lapsed = await start(openf1_username=USERNAME, openf1_password="no-longer")
    assert "ran mediums" in await lead(lapsed)
    server.locked = True
    paid = await start(openf1_username=USERNAME, openf1_password=PASSWORD)
    assert "no penalty" in await lead(paid, "any penalties in lunaria 2099 qualifying")
    assert server.requests.count("/token") == 2


async def test_malformed_and_oversized_rows_are_skipped_and_logged(server, start, caplog):
    whole = timing.race(5)
    last = whole["race_control"][-1]
    fined = "FIA STEWARDS: 5 SECOND TIME PENALTY FOR CAR 1 - " + "X" * 5000
    bad = [
        None,
        [],
        {"date": "soon"},
        last | {"message": fined},
        last | {"date": "0001-01-01T00:00:00+09:00"},
    ]
    server.serve(whole | {"race_control": [*bad, *whole["race_control"], *whole["race_control"]]})
    assert "announced 1 penalty" in await lead(await start(), "any penalties in lunaria 2099")
    assert "Skipped 5 malformed of OpenF1's race_control" in caplog.text


async def test_an_oversized_answer_is_refused(server, start, monkeypatch):
    monkeypatch.setattr(client, "_MAX_ANSWER_BYTES", 20_000)
    assert "too large" in (await result(await start(), "get_tyres", **RACE))["error"]


async def test_two_replicas_keep_both_limits_between_them(server, start, tmp_path, monkeypatch):
    """At a quarter of the real times, with a minute of ten requests that lasts two seconds."""
    server.limits = [(1 / 4 - 0.05, 3), (2, 10)]
    monkeypatch.setattr(limits, "PER_MINUTE", 10)
    counting = replace(OPENF1, seconds=2.2, spacing=SPACING / 4)
    settings = BotSettings(home=tmp_path)
    async with open_store(settings) as store:
        cores = [
            await start(SharedAllowance(store, local_openf1_allowance(settings), counting))
            for _ in "ab"
        ]
        questions = (TYRES, "any penalties in lunaria 2099 qualifying")
        leads = await asyncio.gather(*map(lead, cores, questions))
    assert "ran mediums" in leads[0] and "no penalty" in leads[1]
    assert len(server.requests) > 15 and server.throttled == 0


async def test_processes_on_one_machine_share_the_spacing(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SPACING_SECONDS", SPACING)
    monkeypatch.setattr(limits, "MINUTE_SECONDS", 62)
    one, other = (local_openf1_allowance(BotSettings(home=tmp_path)) for _ in "ab")
    asked = [(one, 0), (other, 0.3), (other, 0.5), (one, 1), (one, 63)]
    taken = [await who.take(INVENTED_NOW + timedelta(seconds=at), 2) for who, at in asked]
    assert taken == [True, False, True, False, True]


async def test_a_running_bot_fetches_as_the_lock_lifts_and_earlier_ones_gently(server, start):
    server.serve(timing.qualifying(6))
    ended = timing.weekend(6).session("qualifying").end
    server.clock.set(ended + timedelta(minutes=29))
    core = await start()
    (tick,) = core.keeper.chores
    await tick()
    await tick()
    assert fetches(server) == ["/v1/drivers?session_key=9050"]
    assert "not published" in await lead(await start(offline=True), "who got pole at ostravel")
    server.clock.advance(minutes=2)
    await tick()
    assert [path[-4:] for path in fetches(server)[1:]] == ["9061", "9051"]
    answer = await lead(await start(offline=True), "who got pole at ostravel")
    assert answer.startswith(timing.rows_of(6, "qualifying")[0].driver.name)
    assert "provisional" in answer


async def test_a_session_that_always_fails_does_not_stop_the_others(server, start):
    server.serve(timing.qualifying(6))
    server.clock.set(timing.weekend(6).session("qualifying").end + timedelta(minutes=31))
    answer = server.answer
    server.answer = lambda path, token: (500, "") if "9061" in path else answer(path, token)
    (tick,) = (await start()).keeper.chores
    for _ in range(6):
        await tick()
        server.clock.advance(minutes=3)
    assert "/v1/drivers?session_key=9050" in fetches(server)


@pytest.mark.parametrize(
    ("topic", "question", "expected"),
    [
        ("drivers", "why was okandi penalised", "causing a collision"),
        ("race_control", "why was okandi penalised", "causing a collision"),
        ("weather", "did it rain in lunaria", "It rained"),
    ],
)
async def test_a_table_that_lacks_rows_is_asked_for_again(server, start, topic, question, expected):
    whole = timing.race(5)
    others = [row for row in whole["drivers"] if row["last_name"] != "Okandi"]
    cut = {"drivers": others, "race_control": whole["race_control"][-4:], "weather": []}
    server.serve(whole | {topic: cut[topic]})
    core = await start()
    assert "OpenF1" in await lead(core, question)
    server.serve(whole)
    server.clock.advance(days=2)
    assert expected in await lead(core, question)


async def test_a_result_that_lacks_a_row_moves_nobody_up(server, start):
    whole = timing.qualifying(6)
    rows = [row for row in whole["session_result"] if row["position"] != 1]
    server.serve(whole | {"session_result": rows})
    server.clock.set(timing.weekend(6).session("qualifying").end + timedelta(hours=1))
    answer = await lead(await start(), "who got pole at ostravel")
    assert answer.startswith(timing.rows_of(6, "qualifying")[0].driver.name)


async def test_a_stand_in_keeps_openf1s_name(server, start):
    server.serve(timing.practice(5))
    assert "Reservat" in await text(await start(), "get_practice", **RACE, session="fp2", limit=30)


def test_pitwall_replay_prints_the_posts(server, invented_home):
    variables = {"PITWALL_HOME": str(invented_home), "PITWALL_NOW": str(INVENTED_NOW)}
    variables |= dict.fromkeys(("PITWALL_OPENF1_URL", "PITWALL_JOLPICA_URL"), server.url)

    def run(*words):
        return CliRunner().invoke(main, ["replay", *words], env=variables)

    posts = [*map(json.loads, run("lunaria 2099", "--json").stdout.splitlines())]
    assert posts[0].keys() == {"at", "lap", "kind", "text"}
    assert (posts[0]["kind"], posts[-1]["kind"]) == ("start", "finish")
    later = run("last", "from", "lap", "20", "--language", "pt").stdout
    assert "Volta 20: safety car." in later and "punição" not in later
    for words, cause in {
        "atlantis": "no circuit",
        "lunaria lap 99": "no lap 99",
        "ostravel 2099": "not been run",
    }.items():
        assert (refused := run(words)).exit_code == 1 and cause in refused.stderr
