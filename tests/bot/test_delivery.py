import asyncio
from datetime import UTC, datetime

import pytest

from bot.chat import CannotPost, Command, DeliveryError, Gone, TryLater
from bot.progress import CALM_QUEUE
from pitwall.cards.reply import Button, Card, Chart, Column, Moment, Reply, Table, ToolCall
from tests.bot.harness import on_postgres
from tests.support.platform import eventually


async def test_an_answer_that_was_not_taken_is_sent_again_without_the_model(start_bot, scripted):
    bot = await start_bot()
    bot.chat.failures["paddock"] = [TryLater("429", 0.01), TryLater("outage")]
    thread = bot.chat.place("t")

    await bot.chat.say("why", thread)
    await bot.chat.ask("next", thread)

    assert [sent.lead for sent in bot.chat.sent] == ["re: why", "re: next"]
    assert scripted.model_runs == ["why"]


async def test_a_throttled_channel_waits_and_holds_up_no_other(start_bot):
    chat = (await start_bot()).chat
    chat.failures["paddock"] = [TryLater("429", 3600)]
    await chat.say("first")
    await eventually(lambda: not chat.failures["paddock"])
    await asyncio.gather(*(chat.say("why", speaker=str(fan)) for fan in range(100)))

    for text in ("plain", "why"):
        await chat.ask(text, chat.place("t", channel="garage"))

    assert {sent.place.channel for sent in chat.sent} == {"garage"}


async def test_an_undelivered_answer_outlives_a_restart_whole(start_bot, scripted, tmp_path):
    start = Moment(datetime(2026, 7, 26, 13, tzinfo=UTC), "Sunday")
    table = Table((Column("Session"), Column("Start", optional=True)), (("2026", start),))
    button = Button("Pace", ToolCall("compare_lap_times", {"drivers": ["max"]}, "pace"))
    (tmp_path / "here.png").touch()
    kept = Card("Race", table, ("note",), (button,), Chart(tmp_path / "here.png", "laps"), "source")
    lost = Card("Pace", chart=Chart(tmp_path / "on-another-machine.png", "laps"))
    scripted.replies["why"] = Reply("Lead", (kept, lost), (button,), "pt", (2026, 11))
    first = await start_bot(drain_seconds=0)
    first.chat.failures["paddock"] = [TryLater("429", 3600)]
    asked = await first.chat.say("why", reply_to={"token": "needed", "at": 1.5})
    await eventually(lambda: not first.chat.failures["paddock"])
    await first.drain()

    await start_bot(first.chat)

    sent = await first.chat.answer_to(asked)
    assert sent.outgoing.reply == Reply("Lead", (kept, Card("Pace")), (button,), "pt", (2026, 11))
    assert sent.incoming == asked
    assert scripted.model_runs == ["why"]


@pytest.mark.parametrize("error", [CannotPost("not in the channel"), Gone("deleted")])
async def test_an_answer_that_can_never_be_sent_frees_its_thread(start_bot, scripted, error):
    chat = (await start_bot()).chat
    chat.failures["paddock"] = [error]

    await chat.say("lost", chat.place("t"))
    await chat.ask("next", chat.place("t"))

    assert len(chat.sent) == 1
    assert scripted.heard["next"] == []


@pytest.mark.parametrize("error", [ValueError("renderer"), DeliveryError("invalid_blocks")])
async def test_an_answer_that_breaks_the_platform_becomes_an_apology(start_bot, error):
    chat = (await start_bot()).chat
    chat.failures["paddock"] = [error]

    assert "Reference" in (await chat.ask("hi")).lead


async def test_a_platform_that_stays_broken_is_not_tried_for_ever(start_bot, invented_core):
    bot = await start_bot()
    bot.chat.failures["broken"] = [ValueError()] * 10
    bot.chat.failures["away"] = [TryLater("outage", 0.01)] * 100_000
    await bot.chat.say("hi", bot.chat.place("t", "broken"))
    await bot.chat.say("hi", bot.chat.place("t", "away"))

    invented_core.clock.advance(hours=7)

    await bot.settled()
    assert not bot.chat.sent


async def test_an_answer_goes_out_as_the_channels_spoiler_window_says(start_bot, scripted):
    bot = await start_bot()
    scripted.replies["who won?"] = Reply("Maravel.", rests_on=(2099, 5))
    await bot.desk.command(Command("settings", bot.chat.place(), "ana", True, "spoilers 99"))

    hidden = await bot.chat.ask("who won?")

    assert await bot.desk.reveal(hidden.place, hidden.outgoing.spoiler) == hidden.outgoing.reply


async def test_a_slow_answer_shows_progress_once(start_bot, scripted):
    bot = await start_bot()
    model = scripted.hold("why")
    asked = await bot.chat.say("why")

    await eventually(lambda: bot.chat.events)
    model.set()
    await bot.settled()

    assert bot.chat.events == [("progress", asked.id), ("answer", asked.id)]


async def test_a_slow_sign_of_progress_lands_before_the_answer_or_never(
    start_bot, scripted, monkeypatch
):
    monkeypatch.setattr("bot.progress._LONGEST_SHOW", 0.05)
    bot = await start_bot()
    model, ended = scripted.hold("why"), []

    async def hang(incoming):
        model.set()
        try:
            await asyncio.Future()
        finally:
            ended.append(len(bot.chat.sent))

    bot.chat.show_progress = hang
    await bot.chat.ask("why")

    assert ended == [0]


async def test_signs_of_progress_are_dropped_under_load(start_bot, scripted):
    bot = await start_bot()
    model = scripted.hold("why")
    await asyncio.gather(*(bot.chat.say("why", speaker=str(n)) for n in range(3 * CALM_QUEUE)))
    await eventually(lambda: scripted.with_model_now == 14)
    await asyncio.sleep(0.4)  # Longer than a sign waits; a slow machine only waits longer.

    assert not bot.chat.events
    model.set()
    await bot.settled()


@on_postgres
async def test_the_replica_that_showed_progress_sends_the_answer(start_bot, scripted):
    first = await start_bot(model_concurrency=1)
    scripted.hold("why block")
    await first.chat.say("why block")
    waiting = await first.chat.say("why wait")
    await eventually(lambda: ("progress", waiting.id) in first.chat.events)
    second = await start_bot(first.chat.twin())

    await second.chat.ask("why later")

    assert not first.chat.answers_to(waiting)
    scripted.hold("why block").set()
    await first.chat.answer_to(waiting)


async def test_a_throttled_slash_command_does_not_stall_other_traffic_in_its_channel(
    start_bot, monkeypatch
):
    monkeypatch.setattr("bot.threads._OPENING_SECONDS", 3600)
    bot = await start_bot()
    bot.chat.failures["paddock"] = [TryLater("429", 3600)]
    await bot.chat.say("hi", bot.chat.place(), opens_thread=True)
    await eventually(lambda: not bot.chat.failures["paddock"])

    assert not await asyncio.wait_for(bot.desk.knows(bot.chat.place("theirs")), 30)
