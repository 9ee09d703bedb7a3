"""Answers and alerts over the wire, when things go well and when they do not."""

import asyncio
import logging
from dataclasses import replace

import pytest

from bot.chat import CannotPost, Gone, Outgoing, Place, TryLater
from pitwall.cards.reply import Chart, Reply
from tests.support.discord import BOT, GUILD, in_the_open, shown
from tests.support.discord_samples import CARD, REPLY


@pytest.fixture
def charted(tmp_path):
    (tmp_path / "verstappen.png").write_bytes(b"a picture")
    chart = Chart(tmp_path / "verstappen.png", "Verstappen's laps")
    return replace(REPLY, cards=(replace(CARD, chart=chart),))


def at(channel):
    return Place("discord", GUILD, channel)


async def unanswered(server, desk, channel):
    desk.outgoing = None
    interaction = await server.slash(channel, "ask", question="Who won?")
    await server.until(lambda: interaction.callback)
    return desk.questions[-1]


def aged(incoming, seconds):
    received = incoming.reply_to["received"] - seconds
    return replace(incoming, reply_to={**incoming.reply_to, "received": received})


async def test_ask_is_deferred_then_answered_once_with_a_thread(server, desk, channel):
    desk.outgoing = Outgoing(REPLY)
    interaction = await server.slash(channel, "ask", question="Did Verstappen win?")
    answer = await server.response(interaction)

    assert await desk.settled() == [replace(at(channel), thread=answer["id"])]
    assert interaction.callback["type"] == 5
    assert server.history[channel] == [answer]
    assert answer["content"] == "> **fan700:** Did Verstappen win?\nVerstappen won."
    assert [thread["name"] for thread in server.threads(channel)] == [CARD.title]


async def test_question_is_stored_before_it_is_acknowledged(server, desk, channel):
    stored, submit = asyncio.Event(), desk.submit

    async def slow_submit(incoming):
        accepted = await submit(incoming)
        await stored.wait()
        return accepted

    desk.submit = slow_submit
    interaction = await server.slash(channel, "ask", question="Who won?")
    await server.until(lambda: desk.questions)
    await desk.platform.post(at(channel), Outgoing(Reply("A round trip later")))
    assert not [path for _, path, _ in server.requests if interaction.token in path]

    stored.set()
    assert "Verstappen won." in shown(await server.response(interaction))


async def test_store_that_fails_gets_a_private_apology(server, desk, channel):
    async def submit(incoming):
        raise OSError("disk full")

    desk.submit = submit
    response = await server.response(await server.slash(channel, "ask", question="Who won?"))
    assert response["flags"] == 64
    assert response["content"].startswith("Sorry") and "disk" not in response["content"]


async def test_answer_after_a_restart_fills_the_placeholder(server, desk, channel, start):
    incoming = await unanswered(server, desk, channel)
    await desk.platform.close()

    await (await start()).answer(aged(incoming, 60), Outgoing(REPLY))
    assert len(server.history[channel]) == len(server.posts(channel)) == 1


async def test_answer_goes_to_the_channel_once_the_token_has_expired(server, desk, channel):
    incoming = await unanswered(server, desk, channel)
    place = await desk.answer(aged(incoming, 16 * 60), Outgoing(REPLY))

    [answer] = server.posts(channel)
    assert "webhook_id" not in answer and "Who won?" in answer["content"]
    assert place.thread == answer["id"]
    assert not [path for _, path, _ in server.requests if path.startswith("/webhooks")]


async def test_question_that_was_never_acknowledged_is_answered_in_the_channel(
    server, desk, channel
):
    server.fail("POST", "/callback", 404, 10062)
    desk.outgoing = None
    await server.slash(channel, "ask", question="Who won?")
    await server.until(lambda: desk.questions)

    await desk.answer(aged(desk.questions[0], 10), Outgoing(REPLY))
    assert len(server.history[channel]) == len(server.posts(channel)) == 1


async def test_replica_without_the_shard_waits_for_the_deferral(server, channel, start):
    holder = await start(PITWALL_DISCORD_SHARD_COUNT="2", PITWALL_DISCORD_SHARD_IDS="0")
    other = await start(PITWALL_DISCORD_SHARD_COUNT="2", PITWALL_DISCORD_SHARD_IDS="1")
    incoming = await unanswered(server, holder, channel)
    server.fail("PATCH", "@original", 404, 10015)

    place = await other.answer(aged(incoming, -60), Outgoing(REPLY))
    assert other.questions == []
    assert [answer["id"] for answer in server.history[channel]] == [place.thread]
    assert [identify["shard"] for identify in server.identifies] == [[0, 2], [1, 2]]


async def test_refused_edit_leaves_no_placeholder(server, desk, channel):
    server.fail("PATCH", "@original", 400, 50035, times=9)
    await server.slash(channel, "ask", question="Who won?")
    await server.answers(channel)
    assert len(server.history[channel]) == 1


@pytest.mark.parametrize("kind", ["ask", "mention"])
async def test_delivering_again_doubles_nothing(server, desk, channel, kind):
    if kind == "ask":
        await server.slash(channel, "ask", question="Who won?")
    else:
        await server.say(channel, f"<@{BOT}> who won?")
    await server.until(lambda: desk.threads)

    place = await desk.answer(desk.questions[0], desk.outgoing)
    assert desk.threads == {place}
    assert len(server.posts(channel) + server.posts(place.thread)) == 1


async def test_alert_whose_response_was_lost_is_not_doubled(server, desk, channel):
    server.fail("POST", "/messages$", 503, after=True)
    alert = Outgoing(REPLY, heading="São Paulo debrief", open_thread=True)
    with pytest.raises(TryLater):
        await desk.platform.post(at(channel), alert)

    place = await desk.platform.post(at(channel), alert)
    assert [post["id"] for post in server.posts(channel)] == [place.thread]
    assert server.channels[place.thread]["name"] == "São Paulo debrief"


async def test_refused_thread_leaves_the_answer_in_place(server, desk, channel):
    server.fail("POST", "/threads", 403, 50013)
    question = await server.say(channel, f"<@{BOT}> who won?")
    [answer] = await server.answers(channel)
    assert answer["replies_to"] == question["id"]
    assert await desk.settled() == [at(channel)]


async def test_chart_is_shown_in_its_embed_with_alt_text(server, desk, channel, charted):
    desk.outgoing = Outgoing(charted)
    answer = await server.response(await server.slash(channel, "ask", question="Pace?"))
    [file] = answer["attachments"]
    assert (file["description"], file["size"]) == ("Verstappen's laps", 9)
    assert answer["embeds"][0]["image"]["url"] == f"attachment://{file['filename']}"


@pytest.mark.parametrize("status", [403, 413, 503, None])
async def test_failed_upload_never_loses_the_answer(server, desk, channel, charted, status):
    if status:
        server.fail("POST", "/messages$", status, times=9, when=lambda body: body["attachments"])
    else:
        charted.cards[0].chart.path.unlink()
    await desk.platform.post(at(channel), Outgoing(charted))

    [post] = server.posts(channel)
    assert post["embeds"] and not post["attachments"]


async def test_refused_embeds_become_text(server, desk, channel):
    server.fail("POST", "/messages$", 400, 50035, times=9, when=lambda body: body["embeds"])
    await desk.platform.post(at(channel), Outgoing(REPLY))
    [post] = server.posts(channel)
    assert "  2 Ocon       Alpine" in post["content"] and CARD.source in post["content"]


async def test_bot_that_may_only_write_still_gives_the_whole_answer(server, start, charted):
    deny = ["embed_links", "attach_files", "create_public_threads", "read_message_history"]
    channel = server.add_channel(deny=deny)
    desk = await start()
    desk.outgoing = Outgoing(charted)
    await server.say(channel, f"<@{BOT}> who won?")

    [answer] = await server.answers(channel)
    assert "Ocon" in answer["content"]
    assert len([path for _, path, _ in server.requests if channel in path]) == 1


async def test_spoiler_shows_only_its_heading(server, desk, channel, charted):
    desk.outgoing = Outgoing(charted, spoiler="key", heading="São Paulo result")
    answer = await server.response(await server.slash(channel, "ask", question="Verstappen?"))
    await desk.settled()

    assert "Verstappen won." in shown(answer) and "won" not in answer["content"]
    assert "São Paulo result" in in_the_open(answer) and "Verstappen" not in in_the_open(answer)
    assert [file["filename"] for file in answer["attachments"]] == ["SPOILER_chart1.png"]
    assert not any("image" in embed for embed in answer["embeds"])
    assert server.threads(channel)[0]["name"] == "São Paulo result"


@pytest.mark.parametrize(("ping", "pinged"), [("55", ["55"]), (GUILD, []), (None, [])])
async def test_only_the_chosen_role_is_pinged(server, desk, channel, ping, pinged):
    reply = Reply("@everyone <@&66> <@700> the race starts soon")
    await desk.platform.post(at(channel), Outgoing(reply, ping=ping))
    [post] = server.posts(channel)
    assert (post["mention_roles"], post["mentions"], post["mention_everyone"]) == (
        pinged,
        [],
        False,
    )


async def test_short_rate_limit_is_waited_out_and_a_long_one_reported(server, desk, channel):
    server.rate_limit()
    await desk.platform.post(at(channel), Outgoing(Reply("One")))
    server.rate_limit(seconds=120)
    with pytest.raises(TryLater) as raised:
        await desk.platform.post(at(channel), Outgoing(Reply("Two")))
    assert raised.value.seconds == 120
    assert [post["content"] for post in server.posts(channel)] == ["One"]


async def test_cancelled_send_does_not_wedge_the_global_limit(server, desk, channel, caplog):
    server.fail("POST", "/messages$", 429, retry_after=0.2, **{"global": True})
    sending = asyncio.create_task(desk.platform.post(at(channel), Outgoing(Reply("One"))))
    await server.until(lambda: "Global rate limit" in caplog.text)
    sending.cancel()

    async with asyncio.timeout(30):
        await desk.platform.post(at(channel), Outgoing(Reply("Two")))
    assert "Two" in [post["content"] for post in server.posts(channel)]


async def test_more_channels_than_the_global_limit_each_get_one_message(server, start):
    channels = [server.add_channel() for _ in range(60)]
    desk = await start()
    server.rate_limits = True
    await asyncio.gather(*(desk.platform.post(at(one), Outgoing(REPLY)) for one in channels))
    assert [len(server.posts(one)) for one in channels] == [1] * 60


async def test_progress_does_not_wait_out_a_rate_limit(server, desk, channel):
    desk.outgoing = None
    await server.say(channel, f"<@{BOT}> who won?")
    await server.until(lambda: desk.questions)
    server.rate_limit(path="/typing", seconds=120)

    while not any(path.endswith("/typing") for _, path, _ in server.requests):
        await desk.platform.show_progress(desk.questions[0])
        await asyncio.sleep(0.01)
    place = await desk.answer(desk.questions[0], Outgoing(REPLY))
    assert len(server.posts(place.thread)) == 1


async def test_missing_permission_is_named(server, start):
    hidden, muted = (server.add_channel(deny=[one]) for one in ("view_channel", "send_messages"))
    holder = await start()
    other = await start(PITWALL_DISCORD_SHARD_COUNT="2", PITWALL_DISCORD_SHARD_IDS="1")
    for desk in (holder, other):
        for channel, permission in ((hidden, "View Channel"), (muted, "Send Messages")):
            with pytest.raises(CannotPost, match=permission):
                await desk.platform.check_channel(at(channel))
            with pytest.raises(CannotPost, match=permission):
                await desk.platform.post(at(channel), Outgoing(REPLY))


async def test_removal_while_the_bot_was_down_is_found_on_posting(server, channel, start):
    await server.kick()
    desk = await start()
    with pytest.raises(Gone):
        await desk.platform.post(at(channel), Outgoing(REPLY))


async def test_tokens_stay_out_of_the_log(server, channel, start, caplog):
    caplog.set_level(logging.DEBUG)
    desk = await start()
    server.rate_limit("PATCH", "@original")
    interaction = await server.slash(channel, "ask", question="Who won?")
    await server.until(lambda: desk.threads)
    assert "rate limited" in caplog.text
    assert interaction.token not in caplog.text
    assert server.environment["DISCORD_TOKEN"] not in caplog.text
