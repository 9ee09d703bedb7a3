import asyncio

import pytest

from bot.chat import Command
from bot.settings import BotSettings
from pitwall.settings import SettingsError
from pitwall.turns import MAX_QUESTION_LENGTH
from tests.bot.harness import on_both_databases, on_postgres
from tests.support.platform import eventually


async def test_a_long_question_is_refused_at_once_in_its_language(start_bot, scripted):
    chat = (await start_bot()).chat
    scripted.hold("slow")
    thread = (await chat.say("slow")).place

    refusal = await chat.ask("quem " * 100_000, thread)

    assert refusal.lead == "Essa pergunta é longa demais: o limite é de 1000 caracteres."
    assert (await chat.ask("x" * MAX_QUESTION_LENGTH)).lead.startswith("re: ")


async def test_a_fan_can_ask_ten_quick_follow_ups(start_bot):
    chat = (await start_bot()).chat
    for number in range(11):
        assert (await chat.ask(f"why {number}", chat.place("t"))).lead == f"re: why {number}"


@on_both_databases
async def test_a_users_quota_is_their_own_and_comes_back(start_bot, invented_core):
    bot = await start_bot(user_questions_per_minute=3)
    chat = bot.chat

    answers = await asyncio.gather(*(chat.ask("hi") for _ in range(4)))

    assert [sent.lead == "re: hi" for sent in answers] == [True] * 3 + [False]
    assert "3 questions a minute" in answers[-1].lead
    assert (await chat.ask("hi", speaker="bea")).lead == "re: hi"
    invented_core.clock.advance(seconds=30)
    for _ in range(3):
        assert not await bot.desk.submit(chat.message("hi"))
    invented_core.clock.advance(seconds=31)
    assert (await chat.ask("hi")).lead == "re: hi", "a refusal uses no quota"


@on_postgres
async def test_replicas_share_a_users_quota(start_bot):
    bots = [await start_bot(user_questions_per_minute=3)]
    bots.append(await start_bot(bots[0].chat.twin(), user_questions_per_minute=3))

    await asyncio.gather(*(bot.desk.submit(bot.chat.message("hi")) for bot in bots * 5))
    await bots[0].settled()

    assert sorted(sent.lead == "re: hi" for sent in bots[0].chat.sent) == [False, True, True, True]


async def test_a_full_queue_says_busy_at_once_and_recovers(start_bot, scripted):
    bot = await start_bot(queue_length=3, model_concurrency=1)
    model = scripted.hold("why")
    for _ in range(3):
        await bot.chat.say("why")

    busy = await bot.chat.ask("why me")

    assert "busy" in busy.lead and "3 questions" in busy.lead
    model.set()
    await bot.settled()
    assert (await bot.chat.ask("why me")).lead == "re: why me"


async def test_model_calls_are_bounded_and_direct_answers_pass_them(start_bot, scripted):
    bot = await start_bot(model_concurrency=2)
    model = scripted.hold("why")
    await asyncio.gather(*(bot.chat.say("why", speaker=str(fan)) for fan in range(40)))
    await eventually(lambda: scripted.with_model_now >= 2)

    assert (await bot.chat.ask("plain")).lead == "re: plain"
    assert scripted.with_model_now == 2
    model.set()
    await bot.settled()
    assert len(bot.chat.sent) == 41


@on_both_databases
async def test_concurrent_questions_use_the_model_quota_to_the_last_call(start_bot, scripted):
    bots = [await start_bot(daily_llm_calls=14)]
    bots.append(await start_bot(bots[0].chat.twin(), daily_llm_calls=14))

    answers = await asyncio.gather(*(bot.chat.ask("why") for bot in bots * 6))

    assert scripted.model_calls == 14
    assert sorted(sent.lead[:15] for sent in answers) == ["declined: quota"] * 5 + ["re: why"] * 7


async def test_a_spent_quota_spares_direct_answers_other_workspaces_and_tomorrow(
    start_bot, scripted, invented_core
):
    chat = (await start_bot(daily_llm_calls=2, model_concurrency=1)).chat
    await chat.ask("why")
    model = scripted.hold("why else")
    elsewhere = await chat.say("why elsewhere", chat.place("t", workspace="other"))
    await eventually(lambda: scripted.with_model_now)

    assert "limit here is 2 model calls" in (await chat.ask("why")).lead
    assert (await chat.ask("plain")).lead == "re: plain"
    model.set()
    assert (await chat.answer_to(elsewhere)).lead == "re: why elsewhere"
    invented_core.clock.advance(days=1)
    assert (await chat.ask("why")).lead == "re: why"


async def test_with_no_model_the_engineer_says_what_it_can_do(start_bot, scripted):
    scripted.has_model = False
    chat = (await start_bot()).chat

    assert (await chat.ask("why")).lead == "declined: no_model"


async def test_a_workspace_off_the_allow_list_is_told_so_and_keeps_no_thread(start_bot, scripted):
    bot = await start_bot(allowed_workspaces="club, dm-*")
    stranger = bot.chat.place("t", workspace="stranger")

    assert "allow-list" in (await bot.chat.ask("secret words", stranger)).lead
    assert "allow-list" in (await bot.desk.command(Command("subscribe", stranger, "ana"))).lead
    await bot.settled()
    assert "secret words" not in await bot.contents()
    assert not await bot.desk.knows(stranger)
    assert not scripted.questions
    for workspace in ("club", "dm-7"):
        assert (await bot.chat.ask("hi", bot.chat.place(workspace=workspace))).lead == "re: hi"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PITWALL_USER_QUESTIONS_PER_MINUTE", "0"),
        ("PITWALL_DAILY_LLM_CALLS", "many"),
        ("PITWALL_THREAD_DAYS", "inf"),
        ("PITWALL_DATABASE_URL", "mysql://me:hunter22@db/pitwall"),
    ],
)
def test_a_bad_setting_is_named_and_not_shown(name, value):
    with pytest.raises(SettingsError, match=name) as raised:
        BotSettings.load({name: value})
    assert "hunter22" not in str(raised.value)


async def test_calls_reserved_before_a_restart_stay_spent_and_block_nobody(start_bot, scripted):
    first = await start_bot(daily_llm_calls=14, drain_seconds=0)
    model = scripted.hold("why")
    asked = await asyncio.gather(first.chat.say("why"), first.chat.say("why"))
    await eventually(lambda: scripted.with_model_now == 2)
    await first.drain()
    model.set()

    chat = (await start_bot(first.chat, daily_llm_calls=14)).chat

    leads = [(await chat.answer_to(question)).lead[:15] for question in asked]
    assert sorted(leads) == ["declined: quota", "re: why"]
