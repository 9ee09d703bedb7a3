import math
import time

import pytest

from bot.platforms.slack import api, diagnose
from tests.support.slack import ADMIN, FAN, TEAM

QUESTION = "who won the last race"


@pytest.mark.parametrize("trouble", [{"error": "internal_error"}, {"error": "x", "status": 504}])
async def test_a_post_that_was_taken_is_not_sent_again(bot, slack, trouble):
    first = await slack.mention(QUESTION)
    for number in range(1, 17):  # More than a page of the thread.
        await slack.answer_in(first.ts, number)
        if number == 16:
            slack.fail("chat.postMessage", **trouble, times=3, taken=True)
        await slack.mention(QUESTION, thread=first.ts, user=f"U{number}")
    await slack.slash(QUESTION)
    await bot.settled()
    assert (len(slack.posts_in(first.ts)), len(slack.posts)) == (17, 18)


async def test_nor_by_the_next_process(restart, slack):
    bot = await restart()
    slack.fail("chat.postMessage", "internal_error", taken=True)
    slack.fail("conversations.replies", "internal_error", times=math.inf)
    asked = await slack.mention(QUESTION)
    await slack.until(lambda: slack.calls_to("conversations.replies"))
    await bot.crash()
    slack.recover()
    await (await restart()).settled()
    assert len(slack.posts_in(asked.ts)) == 1


async def test_where_slack_cannot_be_searched_it_is_sent_again(bot, slack):
    slack.scopes.remove("channels:history")
    slack.fail("chat.postMessage", "internal_error")
    await slack.answer_in((await slack.mention(QUESTION)).ts)
    assert len(slack.calls_to("chat.postMessage")) == 2


async def test_commands_outlast_an_outage_and_a_restart(restart, slack):
    bot = await restart()
    slack.fail("*", "service_unavailable", status=503, times=math.inf)
    for text in ("subscribe race", "settings", "help", "forget"):
        await slack.slash(text, user=ADMIN)
    await slack.until(lambda: len(slack.calls_to("users.info")) > 3)
    await bot.crash()
    slack.recover()
    await (await restart()).settled()
    assert [post.text[:10] for post in slack.posts if post.only_for == ADMIN] == [
        "Subscribed",
        "This chann",
        "I answer F",
        "I hold no ",
    ]
    assert "Reminders: race" in slack.posts[1].text


async def test_a_reply_goes_another_way_if_its_url_fails(bot, slack):
    slack.fail("response_url", "oops", status=500, times=math.inf)
    await slack.slash("settings")
    assert (await slack.post_number(1)).via == "chat.postEphemeral"


@pytest.mark.parametrize(
    ("step", "taken"),
    [
        ("files.getUploadURLExternal", False),
        ("upload", False),
        ("files.completeUploadExternal", False),
        ("files.completeUploadExternal", True),
    ],
)
async def test_a_chart_arrives_once_though_a_step_fails(bot, slack, step, taken):
    slack.fail(step, "internal_error", taken=taken)
    await slack.mention("chart of the drivers standings")
    await slack.until(lambda: len(slack.calls_to(step)) == 2 and slack.uploads)
    await bot.drain()
    assert [upload.data[:4] for upload in slack.uploads] == [b"\x89PNG"]


async def test_a_flood_gets_one_refusal_a_minute_in_private(restart, slack, clock):
    bot = await restart(user_questions_per_minute=2)
    for minute in (1, 2):
        for _ in range(12):
            await slack.mention(QUESTION)
        await bot.settled()
        refusals = [post for post in slack.posts if "Box, box" in post.text]
        assert [(post.only_for, post.thread) for post in refusals] == [(FAN, "")] * minute
        assert len(slack.posts) == 3 * minute
        clock.advance(seconds=61)


async def test_on_a_grid_a_click_is_the_installations(bot, slack):
    asked = await slack.mention(QUESTION)
    answer = await slack.answer_in(asked.ts)
    await slack.click(answer, next(iter(answer.buttons)), team="TOTHER", enterprise="E1")
    await slack.answer_in(asked.ts, 2)
    await bot.settled()
    assert TEAM in (contents := await bot.contents()) and "TOTHER" not in contents


async def test_an_app_without_mpim_read_is_noted_and_works(bot, slack):
    slack.scopes.remove("mpim:read")
    (finding,) = [one for one in await diagnose(slack.environment()) if one.state != "ok"]
    assert finding.state == "note" and "mpim:read" in finding.detail
    await slack.slash("subscribe race", channel="M1", user=ADMIN)
    assert (await slack.post_number(1)).text.startswith("Subscribed")


@pytest.mark.parametrize("fate", ["deleted", "damaged"])
async def test_with_its_store_lost_it_acknowledges_nothing(bot, slack, invented_home, caplog, fate):
    store = invented_home / "store.sqlite3"
    await bot.service.store.scrub()
    if fate == "deleted":
        store.unlink()
    else:
        store.write_bytes(ruined := bytes(store.stat().st_size))
        await bot.service.store.transact(lambda db: db.exec_driver_sql("PRAGMA shrink_memory"))
    await slack.until(lambda: not bot.service.checks()["store"])
    sent, before = await slack.slash("subscribe race", user=ADMIN, wait=False), time.monotonic()
    await slack.until(lambda: time.monotonic() > before + 0.3)
    assert not sent.acked and slack.posts == [] and f" {fate}" in caplog.text
    assert store.read_bytes() == ruined if fate == "damaged" else not store.exists()


async def test_a_stuck_command_holds_up_only_its_speakers(bot, slack):
    slack.fail("users.info", "internal_error", times=math.inf)
    await slack.slash("subscribe race")
    await slack.slash("setings", user=ADMIN)
    post = await slack.post_number(1)
    assert post.only_for == ADMIN and "/f1 settings" in post.shown
    slack.recover()


async def test_a_post_that_times_out_is_not_sent_again(restart, slack, monkeypatch):
    monkeypatch.setattr(api, "_TIMEOUT", 0.5)
    bot = await restart()
    posting, looking = slack.hold("chat.postMessage"), slack.hold("conversations.replies")
    asked = await slack.mention(QUESTION)
    await slack.until(lambda: slack.calls_to("conversations.replies"))
    posting.set()
    await slack.answer_in(asked.ts)
    looking.set()
    await bot.settled()
    assert len(slack.calls_to("chat.postMessage")) == 1
