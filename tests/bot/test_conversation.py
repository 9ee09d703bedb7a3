import asyncio
import logging
import re
from dataclasses import replace

from bot.channels import Channels
from bot.chat import Command, Incoming
from pitwall.cards.reply import ToolCall
from pitwall.turns import HISTORY_TURNS
from tests.bot.harness import on_both_databases
from tests.support.platform import RecordingPlatform, eventually


@on_both_databases
async def test_a_thread_is_answered_in_order_and_shared_by_its_speakers(start_bot, scripted):
    chat = (await start_bot()).chat
    thread, texts = chat.place("t"), ["why one", "two", "why three", "four"]

    asked = await asyncio.gather(*(chat.say(text, thread, f"fan of {text}") for text in texts))
    await chat.answer_to(asked[-1])

    assert [sent.lead for sent in chat.sent] == [f"re: {text}" for text in texts]
    assert scripted.heard["four"] == texts[:3]


async def test_a_slow_thread_holds_up_no_other(start_bot, scripted):
    chat = (await start_bot()).chat
    scripted.hold("slow")
    for number in range(12):
        await chat.say(f"slow {number}")

    assert (await chat.ask("quick")).lead == "re: quick"
    assert len(chat.sent) == 1


@on_both_databases
async def test_a_message_delivered_many_times_gets_one_answer(start_bot):
    bot = await start_bot()
    incoming = Incoming("same", bot.chat.place("t"), "ana", "hello")

    taken = await asyncio.gather(*(bot.desk.submit(incoming) for _ in range(3)))
    await bot.settled()

    assert taken == [True, False, False]
    assert not await bot.desk.submit(incoming)
    assert len(bot.chat.sent) == 1


@on_both_databases
async def test_workspaces_with_the_same_ids_share_nothing(start_bot, scripted):
    bot = await start_bot()
    ours, theirs = bot.chat.place("t", "b/c", "a"), bot.chat.place("t", "c", "a/b")
    await bot.desk.submit(Incoming("1", ours, "ana", "private"))
    await bot.settled()

    assert not await bot.desk.knows(theirs)
    assert not await bot.desk.knows(replace(ours, workspace="other"))
    assert not await bot.desk.knows(replace(ours, platform="other"))
    assert await bot.desk.submit(Incoming("1", theirs, "ana", "curious"))
    await bot.settled()
    assert scripted.heard["curious"] == []


@on_both_databases
async def test_only_the_turns_that_a_question_sees_are_kept(start_bot, scripted):
    bot = await start_bot()
    texts = [f"lap {number:02}" for number in range(HISTORY_TURNS + 3)]
    for text in texts:
        await bot.chat.say(text, bot.chat.place("t"))
    await bot.settled()

    assert scripted.heard[texts[-1]] == texts[2:-1]
    assert "lap 02" not in await bot.contents()
    assert "lap 03" in await bot.contents()


async def test_follow_ups_work_after_a_restart(start_bot, scripted):
    first = await start_bot()
    thread = (await first.chat.ask("first")).place
    await first.drain()

    second = await start_bot(first.chat)

    assert await second.desk.knows(thread)
    await second.chat.ask("again", thread)
    assert scripted.heard["again"] == ["first"]


async def test_a_thread_is_known_from_the_moment_its_first_question_arrives(start_bot):
    bot = await start_bot()
    thread = bot.chat.place("t")

    _, known = await asyncio.gather(bot.chat.say("first", thread), bot.desk.knows(thread))

    assert known


async def test_a_dm_is_one_conversation_but_a_channel_is_never_a_thread(start_bot, scripted):
    bot = await start_bot()
    dm = bot.chat.place()
    await bot.chat.ask("first", dm)
    await bot.chat.ask("second", dm)

    assert scripted.heard["second"] == ["first"]
    assert not await bot.desk.knows(dm)


@on_both_databases
async def test_a_follow_up_that_beats_the_news_of_its_thread_sees_the_first_turn(
    start_bot, scripted
):
    opener, other = await start_bot(), await start_bot(RecordingPlatform("elsewhere"))
    chat, reported = opener.chat, asyncio.Event()
    chat.after_send = lambda sent: reported.wait()
    thread = (await chat.ask("first", chat.place(), opens_thread=True)).place

    known = asyncio.gather(opener.desk.knows(thread), other.desk.knows(thread))
    await asyncio.wait([known], timeout=0.1)
    mention = await chat.say("second", thread)
    await eventually(lambda: ("progress", mention.id) in chat.events)
    reported.set()

    assert await known == [True, True]
    await chat.answer_to(mention)
    assert scripted.heard["second"] == ["first"]


async def test_slash_commands_in_one_channel_neither_wait_for_nor_see_each_other(
    start_bot, scripted
):
    chat = (await start_bot()).chat
    scripted.hold("slow")
    await chat.ask("earlier", chat.place(), opens_thread=True)
    await chat.say("slow", chat.place(), opens_thread=True)

    await chat.ask("later", chat.place(), opens_thread=True)

    assert scripted.heard["later"] == []


async def test_a_bug_gets_an_apology_whose_reference_is_logged(start_bot, caplog):
    chat = (await start_bot()).chat

    sorry = await chat.ask("quem tem um bug")

    assert sorry.lead.startswith("Desculpe")
    assert "inner workings" not in sorry.lead
    [record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert re.search(rf"\b{record.reference}$", sorry.lead)
    assert record.exc_info[0] is KeyError
    assert (await chat.ask("next", sorry.place)).lead == "re: next"


async def test_a_bug_in_a_command_gets_an_apology(start_bot, monkeypatch):
    bot = await start_bot()
    monkeypatch.setattr(Channels, "command", None)

    reply = await bot.desk.command(Command("settings", bot.chat.place(), "ana"))

    assert "Reference" in reply.lead


async def test_an_empty_question_gets_help(start_bot, scripted):
    bot = await start_bot()
    expected = await bot.desk.command(Command("help", bot.chat.place(), "ana"))

    assert (await bot.chat.ask(" \n")).lead == expected.lead
    assert not scripted.questions


async def test_the_engineer_gets_the_call_and_the_channels_preferences(start_bot, scripted):
    bot = await start_bot()
    words = "language pt timezone America/Sao_Paulo"
    await bot.desk.command(Command("settings", bot.chat.place(), "ana", True, words))

    call = ToolCall("compare_lap_times", {"season": 2024, "drivers": ["max", "lando"]}, "pace")
    await bot.chat.ask("Pace", call=call, speaker_name="Ana", language="en-US")

    [question] = scripted.questions
    assert (question.call, question.speaker) == (call, "Ana")
    assert (question.language, question.timezone) == ("pt", "America/Sao_Paulo")


@on_both_databases
async def test_text_that_databases_dislike_is_still_answered(start_bot):
    chat = (await start_bot()).chat

    sent = await chat.ask("nul \x00, half an emoji \ud83c, '; DROP TABLE turns; 🏁")

    assert sent.lead == "re: nul \x00, half an emoji ?, '; DROP TABLE turns; 🏁"


async def test_a_question_that_cannot_be_stored_fails_alone(start_bot):
    chat = (await start_bot()).chat

    asked = await asyncio.gather(
        chat.ask("before"),
        chat.say("odd", speaker_name=7),
        chat.ask("after"),
        return_exceptions=True,
    )

    assert isinstance(asked[1], ValueError)
    assert [asked[0].lead, asked[2].lead] == ["re: before", "re: after"]
