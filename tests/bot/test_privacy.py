from functools import partial

from bot.chat import Command
from bot.store import threads
from bot.store.database import STORE_FILE
from pitwall.turns import Turn
from tests.bot.harness import on_both_databases
from tests.support.platform import eventually


async def test_a_token_is_kept_only_until_the_answer_is_sent(start_bot, scripted):
    bot = await start_bot()
    model = scripted.hold("why")
    await bot.chat.say("why", reply_to={"token": "interaction-token"})
    assert "interaction-token" in await bot.contents()

    model.set()
    await bot.settled()

    assert "interaction-token" not in await bot.contents()


@on_both_databases
async def test_forget_erases_the_threads_that_a_user_took_part_in(start_bot):
    bot = await start_bot()
    chat = bot.chat
    shared = (await chat.ask("bea began", speaker="bea")).place
    await chat.ask("ana joined", shared)
    opened = (await chat.ask("ana opened", chat.place(), opens_thread=True)).place
    apart = (await chat.ask("bea alone", speaker="bea")).place
    abroad = (await chat.ask("ana abroad", chat.place("t", workspace="other"))).place
    await bot.settled()

    reply = await bot.desk.command(Command("forget", chat.place(), "ana"))

    assert "2 threads" in reply.lead
    known = [await bot.desk.knows(place) for place in (shared, opened, apart, abroad)]
    assert known == [False, False, True, True]
    held = await bot.contents()
    assert not any(text in held for text in ("bea began", "ana joined", "ana opened"))
    assert "no threads" in (await bot.desk.command(Command("forget", chat.place(), "ana"))).lead


async def test_forgotten_words_leave_the_files_too(start_bot, invented_home):
    bot = await start_bot()
    await bot.chat.ask("an embarrassing question")
    await bot.settled()

    def on_disk():
        files = invented_home.glob(f"{STORE_FILE}*")
        return any(b"embarrassing" in path.read_bytes() for path in files)

    assert on_disk()
    await bot.desk.command(Command("forget", bot.chat.place(), "ana"))
    assert not on_disk()


@on_both_databases
async def test_a_question_in_hand_is_answered_but_does_not_undo_forget(start_bot, scripted):
    bot = await start_bot()
    model = scripted.hold("why")
    await bot.chat.say("why in a thread")
    await bot.chat.say("why by command", bot.chat.place(), opens_thread=True)
    await eventually(lambda: scripted.with_model_now == 2)

    await bot.desk.command(Command("forget", bot.chat.place(), "ana"))
    model.set()
    await bot.settled()

    assert len(bot.chat.sent) == 2
    assert "why" not in await bot.contents()


@on_both_databases
async def test_removing_the_bot_erases_that_workspace_alone(start_bot, scripted):
    bot = await start_bot()
    model = scripted.hold("why slow")
    await bot.chat.ask("why leave", bot.chat.place("t", workspace="leaver"))
    await bot.chat.say("why slow", bot.chat.place("t", workspace="leaver"))
    stays = (await bot.chat.ask("why stay")).place
    await eventually(lambda: scripted.with_model_now)

    await bot.desk.removed("chat", "leaver")
    model.set()
    await bot.chat.ask("and now?", stays)

    assert "leaver" not in await bot.contents()
    assert scripted.heard["and now?"] == ["why stay"]
    assert "re: why slow" not in [sent.lead for sent in bot.chat.sent]


async def test_a_deleted_channel_takes_its_threads_with_it(start_bot):
    bot = await start_bot()
    doomed = (await bot.chat.ask("hi")).place
    spared = (await bot.chat.ask("hi", bot.chat.place("t", "garage"))).place

    await bot.desk.channel_gone(bot.chat.place())

    assert [await bot.desk.knows(doomed), await bot.desk.knows(spared)] == [False, True]


@on_both_databases
async def test_a_thread_expires_thirty_days_after_its_last_question(start_bot, invented_core):
    first = await start_bot()
    idle = (await first.chat.ask("why idle", speaker="someone")).place
    lively = (await first.chat.ask("lively")).place
    await first.settled()
    invented_core.clock.advance(days=29)
    await first.chat.ask("again", lively)
    await first.drain()
    invented_core.clock.advance(days=2)

    second = await start_bot(first.chat)

    assert [await second.desk.knows(idle), await second.desk.knows(lively)] == [False, True]
    held = await second.contents()
    assert "why idle" not in held and "someone" not in held


async def test_a_thread_that_the_bot_opened_takes_questions(start_bot, scripted, invented_core):
    bot = await start_bot()
    thread, turn = bot.chat.place("debrief"), Turn(question="Debrief", lead="A win.")
    now = invented_core.clock.now()
    await bot.service.store.transact(partial(threads.register, place=thread, turn=turn, now=now))

    assert await bot.desk.knows(thread)
    await bot.chat.ask("and second?", thread)
    assert scripted.heard["and second?"] == ["Debrief"]
