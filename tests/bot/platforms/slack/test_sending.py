import asyncio
import math

import pytest

from bot.chat import CannotPost, Gone, Outgoing, Place, TryLater
from pitwall.cards.reply import Button, Card, Chart, Column, Reply, Table, ToolCall
from tests.support.slack import CHANNEL, DM, FAN, TEAM

HERE = Place("slack", TEAM, CHANNEL)
NEWS = Outgoing(Reply("Lights out."))
QUALIFYING = ToolCall("get_qualifying", {"season": "2024", "race": "São Paulo"}, "pole")


@pytest.fixture
def result(tmp_path):
    chart = Chart(tmp_path / "pace.png", "Lap times")
    chart.path.write_bytes(b"\x89PNG")
    table = Table((Column("Driver"), Column("Gap")), (("Verstappen", ""), ("Ocon", "+19.477")))
    buttons = (Button("Qualifying", QUALIFYING),)
    return Reply("Verstappen won.", (Card("São Paulo", table, (), buttons, chart, "Jolpica"),))


async def test_a_reaction_shows_until_the_answer(slack, desk):
    asked = await slack.mention("who won?")
    await desk.platform.show_progress(desk.questions[0])
    await slack.until(lambda: slack.reactions == {(CHANNEL, asked.ts, "eyes")})
    await desk.answer()
    await slack.until(lambda: not slack.reactions)


async def test_a_slow_reaction_neither_delays_the_answer_nor_outlives_it(slack, desk):
    gate = slack.hold("reactions.add")
    await slack.mention("who won?")
    await desk.platform.show_progress(desk.questions[0])
    await desk.answer()
    gate.set()
    await desk.platform.close()
    assert slack.calls_to("reactions.add")
    assert not slack.reactions


async def test_reactions_are_skipped_under_a_rate_limit(slack, desk):
    slack.fail("reactions.add", "ratelimited", retry_after=600)
    await slack.mention("who won?")
    await desk.platform.show_progress(desk.questions[0])
    await desk.answer()
    await slack.until(lambda: slack.calls_to("reactions.remove"))
    await slack.mention("who was second?")
    await desk.platform.show_progress(desk.questions[1])
    await desk.answer()
    await desk.platform.close()
    assert (len(slack.calls_to("reactions.add")), len(slack.posts)) == (1, 2)


async def test_a_reaction_is_cleared_after_a_restart(slack, start):
    before = await start()
    await slack.mention("who won?")
    await before.platform.show_progress(before.questions[0])
    await before.platform.close()
    assert slack.reactions

    after = await start()
    after.questions = before.questions
    await after.answer()
    await slack.until(lambda: not slack.reactions)


async def test_the_chart_follows_the_answer_without_holding_it_up(slack, desk, result):
    gate = slack.hold("upload")
    asked = await slack.mention("who won?")
    await desk.answer(result)
    assert (len(slack.posts), slack.uploads) == (1, [])

    gate.set()
    [upload] = await slack.until(lambda: slack.uploads)
    assert (upload.data, upload.alt, upload.thread) == (b"\x89PNG", "Lap times", asked.ts)


@pytest.mark.parametrize(
    "step", ["files.getUploadURLExternal", "upload", "files.completeUploadExternal", "file"]
)
async def test_a_failed_upload_neither_loses_nor_doubles_the_answer(slack, desk, result, step):
    slack.fail(step, "internal_error", times=math.inf)
    if step == "file":
        result.cards[0].chart.path.unlink()
    await slack.mention("who won?")
    await desk.answer(result)
    await desk.platform.close()
    assert (len(slack.posts), slack.uploads) == (1, [])


async def test_a_rate_limited_upload_is_shared_once(slack, desk, result):
    slack.fail("files.completeUploadExternal", "ratelimited", retry_after=0)
    thread = await desk.platform.post(HERE, Outgoing(result, open_thread=True))
    await desk.platform.close()
    assert [upload.thread for upload in slack.uploads] == [thread.thread] == [slack.posts[0].ts]


async def test_refused_blocks_go_as_plain_text(slack, desk, result):
    slack.fail("chat.postMessage", "invalid_blocks")
    await desk.platform.post(HERE, Outgoing(result))
    [post] = slack.posts
    assert post.blocks == []
    assert all(words in post.text for words in ("Verstappen won.", "+19.477", "Jolpica"))


async def test_a_rate_limit_between_two_parts_doubles_neither(slack, desk):
    slack.fail("chat.postMessage", "invalid_blocks")
    slack.fail("chat.postMessage", "ratelimited", retry_after=0)
    with pytest.raises(TryLater):
        await desk.platform.post(HERE, NEWS)

    gate = slack.hold("chat.postMessage")
    lines = [f"Line {number} of a very long answer." for number in range(500)]
    posting = asyncio.create_task(desk.platform.post(HERE, Outgoing(Reply("\n".join(lines)))))
    await slack.until(lambda: len(slack.calls_to("chat.postMessage")) == 3)
    second = slack.hold("chat.postMessage")
    gate.set()
    await slack.post_number(1)
    slack.fail("chat.postMessage", "ratelimited", retry_after=0)
    second.set()
    await posting

    first, rest = slack.posts
    assert rest.thread == first.ts
    assert len(slack.refusals) == 3


async def test_a_button_is_a_call_in_its_thread_even_after_a_restart(slack, start, result):
    before = await start()
    asked = await slack.mention("who won?")
    await before.answer(result)
    await before.platform.close()
    await slack.until(lambda: not slack.sockets)

    after = await start()
    await slack.resend(await slack.click(slack.posts[0], "Qualifying", user="UOTHER"))
    [question] = after.questions
    assert (question.call, question.place) == (QUALIFYING, before.questions[0].place)
    await after.answer("Norris took pole.")
    assert "other asked: Qualifying" in (await slack.answer_in(asked.ts, 2)).shown


@pytest.mark.parametrize("channel", [CHANNEL, DM])
async def test_a_button_outside_a_thread_follows_its_message(slack, desk, result, channel):
    await slack.slash("who won?", channel=channel)
    place = await desk.answer(result)
    await slack.click(slack.posts[0], "Qualifying")
    assert await desk.answer() == place
    assert slack.posts[1].thread == place.thread


async def test_a_spoiler_shows_only_its_heading_until_revealed_in_private(slack, desk, result):
    desk.hidden["key"] = result
    await desk.platform.post(HERE, Outgoing(result, spoiler="key", heading="São Paulo: result"))
    [post] = slack.posts
    assert post.shown.split("\n") == ["São Paulo: result", "São Paulo: result", "Show only to me"]

    await slack.click(post, "Show only to me")
    revealed = await slack.post_number(2)
    assert (revealed.only_for, revealed.args["replace_original"]) == (FAN, False)
    assert "+19.477" in revealed.shown

    await slack.click(revealed, "Qualifying")
    await desk.answer(result)
    await desk.platform.close()
    assert (slack.posts[2].only_for, slack.uploads) == (FAN, [])


async def test_a_spoiler_stays_hidden_when_blocks_are_refused(slack, desk, result):
    slack.fail("chat.postMessage", "invalid_blocks")
    await desk.platform.post(HERE, Outgoing(result, spoiler="key", heading="São Paulo"))
    assert "Verstappen" not in slack.posts[0].shown


async def test_an_expired_spoiler_says_so_in_its_thread(slack, desk, result):
    asked = await slack.mention("who won?")
    await desk.answer(result, spoiler="old")
    await slack.click(slack.posts[0], "Show only to me")
    told = await slack.answer_in(asked.ts, 2)
    assert "expired" in told.text
    assert told.only_for == FAN


@pytest.mark.parametrize(
    ("error", "status", "raised"),
    [
        ("ratelimited", 429, TryLater),
        ("internal_error", 200, TryLater),
        ("bad_gateway", 502, TryLater),
        ("not_in_channel", 200, CannotPost),
        ("restricted_action", 200, CannotPost),
        ("missing_scope", 200, CannotPost),
        ("channel_not_found", 200, Gone),
        ("is_archived", 200, Gone),
        ("account_inactive", 200, Gone),
    ],
)
async def test_slacks_errors_become_the_bots(slack, desk, error, status, raised):
    slack.fail("chat.postMessage", error, status=status)
    with pytest.raises(raised):
        await desk.platform.post(HERE, NEWS)
    assert len(slack.calls_to("chat.postMessage")) == 1


async def test_retry_after_pauses_one_channel_and_no_other(slack, desk):
    slack.fail("chat.postMessage", "ratelimited", retry_after=600)
    for _ in range(3):
        with pytest.raises(TryLater) as refusal:
            await desk.platform.post(HERE, NEWS)
        assert 500 < refusal.value.seconds <= 600
    await desk.platform.post(Place("slack", TEAM, "C2"), NEWS)
    assert [call["channel"] for call in slack.calls_to("chat.postMessage")] == [CHANNEL, "C2"]


async def test_refusals_in_channel_after_channel_pause_the_workspace(slack, desk):
    slack.fail("chat.postMessage", "ratelimited", times=math.inf, retry_after=600)
    for number in range(50):
        with pytest.raises(TryLater):
            await desk.platform.post(Place("slack", TEAM, f"C{number}"), NEWS)
    assert len(slack.refusals) == 5


async def test_a_burst_that_slack_accepts_is_not_slowed(slack, desk):
    gate = slack.hold("chat.postMessage")
    burst = asyncio.gather(*(desk.platform.post(HERE, NEWS) for _ in range(20)))
    await slack.until(lambda: len(slack.calls_to("chat.postMessage")) == 20)
    gate.set()
    assert await burst == [HERE] * 20
