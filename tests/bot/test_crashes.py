import asyncio
import logging

import pytest

from bot.store import StoreUnavailable, replicas
from tests.bot.harness import on_both_databases, on_postgres
from tests.support.platform import RecordingPlatform, eventually

SHORT_LEASE = 0.5


@on_both_databases
async def test_a_restart_answers_what_a_crash_left_in_order(start_bot, scripted):
    first = await start_bot()
    model, thread = scripted.hold("why"), first.chat.place("t")
    for text in ("why one", "two", "three"):
        await first.chat.say(text, thread)
    await eventually(lambda: scripted.with_model_now)
    await first.crash()
    model.set()

    second = await start_bot(first.chat, lease_seconds=SHORT_LEASE)
    await second.settled()

    assert [sent.lead for sent in first.chat.sent] == ["re: why one", "re: two", "re: three"]


async def test_a_question_over_fifteen_minutes_old_gets_an_apology(
    start_bot, scripted, invented_core
):
    first = await start_bot(drain_seconds=0)
    model = scripted.hold("why")
    old = await first.chat.say("why quem")
    invented_core.clock.advance(minutes=2)
    recent = await first.chat.say("why recent")
    await first.drain()
    model.set()
    invented_core.clock.advance(minutes=14)

    chat = (await start_bot(first.chat)).chat

    assert "mais de 15 minutos" in (await chat.answer_to(old)).lead
    assert (await chat.answer_to(recent)).lead == "re: why recent"


async def test_a_question_that_keeps_crashing_the_bot_is_given_up_and_its_neighbour_is_not(
    start_bot, scripted, caplog
):
    bot = await start_bot()
    chat, neighbour_released = bot.chat, scripted.hold("why slow")
    scripted.hold("why fatal")
    fatal, neighbour = await chat.say("why fatal"), await chat.say("why slow")

    for together in (2, 2, 1):
        await eventually(lambda: scripted.with_model_now == together)  # noqa: B023
        await bot.crash()
        bot = await start_bot(chat)
        await _bury_the_others(bot)
    neighbour_released.set()

    assert "Reference" in (await chat.answer_to(fatal)).lead
    assert (await chat.answer_to(neighbour)).lead == "re: why slow"
    assert scripted.model_runs.count("why fatal") == 3
    assert any("3 crashes" in r.message for r in caplog.records if r.levelno == logging.ERROR)


async def test_stopping_answers_what_was_taken_first(start_bot, scripted):
    bot = await start_bot(model_concurrency=1)
    model = scripted.hold("why")
    for text in ("why one", "two", "why three"):
        await bot.chat.say(text, bot.chat.place("t"))
    await bot.chat.say("why four")

    bot.stop.set()
    await eventually(lambda: not bot.chat.ready)
    assert not bot.service.checks()["answering"]
    model.set()
    await bot.task

    assert len(bot.chat.sent) == 4


@on_postgres
async def test_a_replica_that_was_given_up_for_dead_does_not_answer_too(start_bot, scripted):
    frozen = await start_bot(lease_seconds=2)
    model = scripted.hold("why")
    asked = await frozen.chat.say("why")
    await eventually(lambda: scripted.with_model_now)
    other = await start_bot(frozen.chat.twin())

    await _bury_the_others(other)
    await eventually(lambda: scripted.with_model_now == 2)
    model.set()
    await other.settled()
    await other.drain()

    assert len(frozen.chat.answers_to(asked)) == 1
    assert (await frozen.chat.ask("still there?")).lead == "re: still there?"


@on_postgres
async def test_replicas_share_the_work_and_keep_each_thread_in_order(start_bot, scripted):
    bots = [await start_bot()]
    bots.append(await start_bot(bots[0].chat.twin()))
    chat = bots[0].chat

    async def talk(thread):
        for turn in range(6):
            text = f"{'why' if turn % 3 else 'plain'} {thread} {turn}"
            await bots[turn % 2].chat.say(text, chat.place(thread), thread)

    await asyncio.gather(*(talk(f"t{number}") for number in range(8)))
    await bots[0].settled()

    for number in range(8):
        leads = [sent.lead for sent in chat.sent if sent.place.thread == f"t{number}"]
        assert [lead[-1] for lead in leads] == [*"012345"]
        assert len(scripted.heard[f"why t{number} 5"]) == 5


@on_postgres
async def test_a_replica_leaves_the_questions_of_a_platform_that_it_lacks(start_bot, scripted):
    first = await start_bot(drain_seconds=0)
    scripted.hold("slow")
    await first.chat.say("slow left")
    await first.drain()
    scripted.questions.clear()

    other = await start_bot(RecordingPlatform("elsewhere"))
    await other.chat.ask("mine")

    assert [question.text for question in scripted.questions] == ["mine"]


@on_postgres
async def test_a_database_restart_loses_and_doubles_nothing(start_bot, scripted, postgres):
    first = await start_bot()
    second = await start_bot(first.chat.twin())
    model = scripted.hold("why")
    before = await first.chat.say("why before")
    await eventually(lambda: scripted.with_model_now)

    await asyncio.to_thread(postgres.stop, "immediate")
    try:
        model.set()
        during = asyncio.create_task(second.chat.say("during"))
        assert not (await asyncio.wait([during], timeout=0.3))[0], "not stored, so not acknowledged"
    finally:
        await asyncio.to_thread(postgres.start)
    await during
    await first.settled()

    assert sorted(sent.lead for sent in first.chat.sent) == ["re: during", "re: why before"]
    assert scripted.model_runs == [before.text]


@pytest.mark.parametrize("step", ["preferences", "outgoing"])
async def test_a_long_outage_of_the_store_is_not_taken_for_a_bug(start_bot, scripted, step):
    bot = await start_bot()

    async def away_once(*_):
        delattr(bot.service.alerts, step)
        raise StoreUnavailable("down")

    setattr(bot.service.alerts, step, away_once)

    assert (await bot.chat.ask("why")).lead == "re: why"
    assert scripted.model_runs == ["why"]


async def _bury_the_others(bot):
    """Do at once what a replica does when the others have been silent for a whole lease."""

    def bury(connection):
        me = bot.service.lease.owner
        beats = replicas.beat(connection, me)
        return all(replicas.bury(connection, id_, n) for id_, n in beats.items() if id_ != me)

    await eventually(lambda: bot.service.store.transact(bury))
