import asyncio

from sqlalchemy import delete

from bot import background
from bot.alerts import dispatcher
from bot.chat import CannotPost, Gone, TryLater
from bot.store import StoreUnavailable, schema
from bot.store.schema import replicas, threads
from tests.bot.harness import on_both_databases, on_postgres
from tests.support.platform import RecordingPlatform, eventually


async def subscribe(paddock, *channels):
    for channel in channels:
        await paddock.command("subscribe race", str(channel))


def reached(messages):
    return sorted(sent.place.channel for sent in messages)


@on_both_databases
async def test_one_channels_trouble_is_its_own(paddock):
    await subscribe(paddock, "limited", "outage", "deleted", "locked", "bug", "fine")
    paddock.chat.failures |= {
        "limited": [TryLater("429", 45)],
        "outage": [TryLater("503")],
        "deleted": [Gone("no such channel")],
        "locked": [CannotPost("no permission")],
        "bug": [KeyError("inner workings")],
    }
    paddock.before("race", minutes=30)
    assert reached(await paddock.news()) == ["fine"]
    for seconds, channels in (2, ["outage"]), (20, ["bug", "locked"]), (30, ["limited"]):
        paddock.clock.advance(seconds=seconds)
        assert reached(await paddock.news()) == channels
    assert "Reminders: off" in await paddock.command("settings", "deleted")


async def test_channels_that_hang_do_not_hold_up_the_rest(paddock, monkeypatch):
    monkeypatch.setattr(dispatcher, "SLOW_SECONDS", 0.02)
    stuck, freed = [f"stuck-{n}" for n in range(dispatcher.AT_ONCE + 2)], asyncio.Event()
    await subscribe(paddock, *stuck, "fine")

    async def hang(sent):
        if sent.place.channel in stuck:
            await freed.wait()

    paddock.chat.after_send = hang
    paddock.before("race", minutes=30)
    await eventually(lambda: "fine" in reached(paddock.chat.sent))
    freed.set()
    assert len(await paddock.news()) == len(stuck) + 1


@on_postgres
async def test_replicas_share_the_outbox_and_send_each_alert_once(paddock):
    await subscribe(paddock, *range(30))
    other = paddock.chat.twin()
    shares = {"first": [], "second": []}
    for name, chat in ("first", paddock.chat), ("second", other):

        async def note(sent, share=shares[name]):
            share.append(sent)
            await eventually(lambda: all(shares.values()))

        chat.after_send = note
    await paddock.start(chat=other)
    paddock.before("race", minutes=30)
    assert reached(await paddock.news()) == sorted(map(str, range(30)))


@on_postgres
async def test_a_replica_whose_archive_lags_does_not_undo_a_correction(paddock):
    await subscribe(paddock, "paddock")
    paddock.after("race", hours=1)
    paddock.publish()
    lagging = paddock.folder / "lagging"
    paddock.jolpica.fill(lagging)
    paddock.publish(home=lagging)
    await paddock.start(home=lagging)
    assert len(await paddock.news()) == 1

    paddock.disqualify_the_winner()
    paddock.publish()
    assert ["is disqualified" in sent.lead for sent in await paddock.news()] == [True]
    paddock.publish(home=lagging)
    assert await paddock.news() == []


@on_both_databases
async def test_a_crash_loses_nothing_and_doubles_only_what_was_on_the_wire(paddock, monkeypatch):
    monkeypatch.setattr(dispatcher, "AT_ONCE", 1)
    monkeypatch.setattr(dispatcher, "SLOW_SECONDS", 600)
    monkeypatch.setattr(background, "LAST_SENDS_SECONDS", 0)
    await subscribe(paddock, "a", "b", "c")

    async def hang(sent):
        if len(paddock.chat.sent) == 2:
            await asyncio.Event().wait()

    paddock.chat.after_send = hang
    paddock.before("race", minutes=30)
    await eventually(lambda: len(paddock.chat.sent) == 2)
    paddock.alerts._lease.give_up = lambda: asyncio.sleep(0)
    await paddock.stop()
    # As the heartbeat of any living process does, once the dead one's lease has run out.
    await paddock.store.transact(lambda db: db.execute(delete(replicas)))
    await paddock.start()
    on_the_wire = paddock.chat.sent[1].place.channel
    assert reached(await paddock.news()) == sorted(["a", "b", "c", on_the_wire])


async def test_stopping_lets_a_send_land_so_that_it_is_not_repeated(paddock):
    await subscribe(paddock, "paddock")
    landed = asyncio.Event()
    paddock.chat.after_send = lambda sent: landed.wait()
    paddock.before("race", minutes=30)
    await eventually(lambda: paddock.chat.sent)
    [(_, task)] = paddock.replicas
    task.cancel()
    asyncio.get_running_loop().call_later(0.05, landed.set)
    await asyncio.wait([task])
    paddock.replicas.clear()
    await paddock.start()
    assert len(await paddock.news()) == 1


async def test_a_claim_whose_commit_was_never_heard_of_is_taken_again(paddock):
    await subscribe(paddock, "paddock")
    run, lost = paddock.store._run, []

    async def lose_a_claim(work):
        result = await run(work)
        if isinstance(result, dispatcher.Claim) and not lost:
            lost.append(result)
            raise StoreUnavailable("the connection broke")
        return result

    paddock.store._run = lose_a_claim
    paddock.before("race", minutes=30)
    assert len(await paddock.news()) == len(lost) == 1


async def test_a_process_leaves_other_platforms_alerts_alone(paddock):
    await subscribe(paddock, "paddock")
    await paddock.stop()
    elsewhere = RecordingPlatform("elsewhere")
    alerts = await paddock.start(chat=elsewhere)
    paddock.before("race", minutes=30)
    await paddock.channels.joined(elsewhere.place(), None)
    await eventually(lambda: elsewhere.sent and alerts._reminders.alerts)
    await paddock.start()
    assert reached(await paddock.news()) == ["paddock"] and len(elsewhere.sent) == 1


@on_both_databases
async def test_removing_the_bot_erases_its_workspace_and_no_other(paddock):
    for workspace in "club", "rivals":
        await paddock.command("subscribe race spoilers 12", workspace=workspace)
    paddock.after("race", hours=1)
    paddock.publish()
    await paddock.news()
    tables = schema.channels, schema.outbox, schema.hidden_replies
    assert [await paddock.count(table) for table in tables] == [2, 2, 2]
    await paddock.channels.removed("chat", "club")
    assert [await paddock.count(table) for table in tables] == [1, 1, 1]
    await paddock.channels.channel_gone(paddock.chat.place(workspace="rivals"))
    assert [await paddock.count(table) for table in tables] == [0, 0, 0]


async def test_a_workspace_removed_during_a_send_gets_no_thread_back(paddock):
    await subscribe(paddock, "paddock")
    paddock.chat.after_send = lambda sent: paddock.channels.removed("chat", "club")
    paddock.after("race", hours=1)
    paddock.publish()
    await eventually(lambda: paddock.chat.sent)
    await paddock.stop()
    assert await paddock.count(threads) == 0


@on_both_databases
async def test_all_but_living_subscriptions_expires(paddock):
    await paddock.command("subscribe race spoilers 12")
    await subscribe(paddock, "locked")
    paddock.chat.failures["locked"] = [CannotPost("no permission")]
    paddock.after("race", hours=1)
    paddock.publish()
    await paddock.news()
    await paddock.stop()
    tables = schema.channels, schema.outbox, schema.editions, schema.hidden_replies
    for days, counts in (13, [2, 2, 3, 1]), (30, [2, 0, 0, 0]), (140, [1, 0, 0, 0]):
        paddock.clock.advance(days=days)
        await paddock.alerts.expire()
        assert [await paddock.count(table) for table in tables] == counts
