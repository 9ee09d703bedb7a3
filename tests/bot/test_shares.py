import asyncio
from collections import Counter
from functools import partial
from itertools import count

import pytest

from bot.chat import Command, Incoming, Place, TryLater
from bot.settings import BotSettings
from bot.store import admission, open_store, queue, replicas
from pitwall.fair_lock import FairLock, take_turns_as
from tests.bot.harness import on_both_databases
from tests.support.platform import eventually


async def flood(chat, workspace, users, each):
    for user in users:
        for number in range(each):
            place = chat.place(f"{user}{number}", workspace=workspace)
            await chat.say(f"why {workspace} {user}", place, speaker=user)


@on_both_databases
async def test_workspaces_take_turns_and_users_within_one(start_bot, scripted):
    bot = await start_bot(model_concurrency=1)
    model = scripted.hold("why")
    await flood(bot.chat, "big", "ab", 8)
    await eventually(lambda: scripted.with_model_now)
    await flood(bot.chat, "big", "c", 1)
    await flood(bot.chat, "other", "d", 6)
    await flood(bot.chat, "small", "e", 1)
    await eventually(lambda: not bot.service.worker._lanes["quick"])
    await asyncio.sleep(0.1)
    model.set()
    await bot.settled()

    order = [text.split()[-1] for text in scripted.model_runs]
    assert order.index("e") <= 2 and order.index("c") <= 5
    assert order[:14].count("d") >= 5 and order[:14].count("b") >= 2


@on_both_databases
@pytest.mark.parametrize("batch", [1, 64])
async def test_those_who_flood_first_get_no_more_than_the_rest(tmp_path, database_url, batch):
    settings = BotSettings(home=tmp_path, database_url=database_url, user_questions_per_minute=99)
    askers = [("big", user) for user in "abcdef" for _ in range(12)] + [("other", "z")] * 40
    asked = [
        Incoming(str(id), Place("chat", workspace, "c", str(id)), user, "why")
        for id, (workspace, user) in enumerate(askers)
    ]
    async with open_store(settings) as store:
        await store.transact(partial(replicas.join, replica="me"))
        for start in range(0, len(asked), batch):
            arrivals = asked[start : start + batch]
            await store.transact(
                partial(admission.admit, arrivals=arrivals, settings=settings, now=0)
            )
        first = await store.transact(lambda db: queue.claim(db, "me", ["chat"], None, "quick", 60))

    served = Counter(claim.incoming.speaker for claim in first)
    assert served == {"z": 30} | dict.fromkeys("abcdef", 5)


async def test_a_question_that_is_stuck_at_the_front_starves_nobody(tmp_path):
    settings, ids = BotSettings(home=tmp_path, user_questions_per_minute=99), count()

    async def ask(workspace, users, thread=None):
        arrivals = [
            Incoming(id := str(next(ids)), Place("chat", workspace, "c", thread or id), user, "why")
            for user in users
        ]
        await store.transact(partial(admission.admit, arrivals=arrivals, settings=settings, now=0))

    def take(db):
        return queue.claim(db, "me", ["chat"], None, "quick", 1)[0]

    async with open_store(settings) as store:
        await store.transact(partial(replicas.join, replica="me"))
        await ask("stuck", "ss", thread="one")
        await store.transact(take)
        await ask("other", "z" * 20)
        served = []
        for user in "abcdefghijkl" * 4:
            await ask("big", user * 5)
            served.append(claim := await store.transact(take))
            await store.transact(partial(queue.finish, claim=claim, place=None, turn=None, now=0))

    assert sum(claim.incoming.speaker == "z" for claim in served) >= 15


async def test_some_of_the_models_lane_is_kept_for_other_workspaces(start_bot, scripted):
    bot = await start_bot()
    scripted.hold("why big")
    await flood(bot.chat, "big", "abc", 10)
    await eventually(lambda: scripted.with_model_now == 14)

    answer = await bot.chat.ask("why me", bot.chat.place("t", workspace="small"))
    assert answer.lead == "re: why me"


async def test_a_workspace_that_fills_the_queue_shuts_out_only_itself(start_bot, scripted):
    bot = await start_bot(queue_length=4)
    scripted.hold("why")
    await flood(bot.chat, "big", "ab", 2)

    assert "busy" in (await bot.chat.ask("hi", bot.chat.place("t", workspace="big"))).lead
    assert (await bot.chat.ask("hi", bot.chat.place("t", workspace="small"))).lead == "re: hi"


async def test_nor_do_its_commands_take_the_room_that_is_kept(start_bot, scripted):
    bot = await start_bot(queue_length=4)
    bot.chat.failures["jammed"] = [TryLater("away", 3600)]
    place = bot.chat.place(channel="jammed", workspace="big")
    for user in range(12):
        order = Command("help", place, str(user))
        await bot.desk.admit(bot.chat.message("", place, str(user), command=order))

    assert (await bot.chat.ask("hi", bot.chat.place("t", workspace="small"))).lead == "re: hi"


async def test_a_user_who_waits_for_a_chart_starts_nothing_more(start_bot, invented_core, scripted):
    bot = await start_bot()
    take_turns_as("club", "ana")
    async with invented_core.toolbox._painter.turns.turn():
        waiting = await bot.chat.say("mine")
        await bot.chat.ask("hers", speaker="bea")
        assert "mine" not in scripted.heard
    await bot.chat.answer_to(waiting)


async def test_any_refusal_stops_at_the_limit(start_bot):
    bot = await start_bot(user_questions_per_minute=2)
    for _ in range(9):
        await bot.desk.submit(bot.chat.message("x" * 2000))
    await bot.settled()
    assert [sent.outgoing.private for sent in bot.chat.sent].count(False) == 2
    assert len(bot.chat.sent) == 3


async def test_the_easel_goes_round_and_one_who_gives_up_holds_nobody_back():
    lock, order, go = FairLock(), [], asyncio.Event()

    async def draw(who):
        take_turns_as(*who)
        async with lock.turn():
            order.append(who)
            await go.wait()

    tasks = [asyncio.create_task(draw(who)) for who in ("Aa", "Aa", "Aa", "Ab", "Cd", "Bc")]
    await eventually(lambda: order)
    tasks[4].cancel()
    go.set()
    await asyncio.wait(tasks)
    assert order == ["Aa", "Bc", "Ab", "Aa", "Aa"]
