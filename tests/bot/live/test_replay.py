import pytest
from sqlalchemy import select

from bot.store.schema import broadcasts
from pitwall.archive.invented import INVENTED_NOW
from pitwall.cards.wording import wording
from pitwall.f1.track.course import Course
from pitwall.f1.track.events import events
from pitwall.subjects.live.commentary import comment
from tests.bot.harness import on_both_databases
from tests.support import invented_timing as timing
from tests.support.clock import ManualClock
from tests.support.discord import shown
from tests.support.openf1 import recording_of
from tests.support.platform import eventually
from tests.support.slack import ADMIN, FAN

RECORDING = recording_of(timing.race(5))


@pytest.fixture
def clock():
    return ManualClock(INVENTED_NOW)


@pytest.fixture
def offline(start, clock, invented_official_home):
    return lambda **more: start(clock, home=invented_official_home, offline=True, **more)


async def command(slack, text, **who):
    count = len(slack.posts)
    await slack.slash(text, **who)
    return (await slack.until(lambda: [one for one in slack.posts[count:] if one.only_for]))[0].text


def threads(slack):
    return [post for post in slack.posts if not (post.only_for or post.thread)]


@on_both_databases
async def test_a_replay_keeps_the_races_pace_across_a_restart_and_two_replicas(
    offline, clock, slack
):
    bot = await offline()
    assert "is replaying from lap 19" in await command(slack, "replay lunaria 2099 from lap 19")
    (heading,) = await slack.until(lambda: threads(slack))
    since = Course.of(RECORDING).lap_starts[19]
    coming = [event for event in events(RECORDING) if event.at >= since]

    def told():
        return [
            post.text for post in slack.posts_in(heading.ts) if not post.text.startswith("2099")
        ]

    for number, event in enumerate(coming):
        due = [comment(one, RECORDING, wording()) for one in coming if one.at <= event.at]
        if number == 4:
            await bot.drain()
            bot, _ = await offline(), await offline()
        clock.set(INVENTED_NOW + (event.at - since))
        await eventually(lambda due=due: len(told()) >= len(due))
        assert told() == due

    async def has_ended():
        clock.advance(seconds=1)
        return await bot.service.store.transact(lambda db: db.scalar(select(broadcasts.c.ended)))

    await eventually(has_ended)
    assert "No replay is running" in await command(slack, "replay stop")


async def test_questions_in_its_thread_give_nothing_away(offline, clock, discord):
    channel = discord.add_channel()
    await offline()
    await discord.response(await discord.slash(channel, "replay", race="lunaria", lap=5))
    (thread,) = await discord.until(lambda: discord.threads(channel))
    await discord.answers(thread["id"])
    for question, expected in {
        "who is leading?": "on lap 5 of",
        "who won?": "would give away",
    }.items():
        count = len(discord.posts(thread["id"]))
        await discord.say(thread["id"], question)
        assert expected in shown((await discord.answers(thread["id"], count + 1))[-1])
    stopped = await discord.response(await discord.slash(thread["id"], "replay", stop=True))
    assert "is stopped" in shown(stopped)


async def test_replays_are_limited_and_stopped_by_their_starter_or_an_admin(offline, clock, slack):
    bot = await offline(replays_per_workspace=2)
    for user in (FAN, "UOTHER"):
        assert "is replaying" in await command(slack, "replay last", user=user)
    assert "at most 2 replays" in await command(slack, "replay last", channel="C2")
    await slack.until(lambda: sum("under way" in post.text for post in slack.posts) == 2)
    assert "Only whoever started" in await command(slack, "replay stop", user="UTHIRD")
    assert "The replay is stopped" in await command(slack, "replay stop")
    assert "The replay is stopped" in await command(slack, "replay stop", user=ADMIN)
    assert "is replaying" in await command(slack, "replay last", channel="C2")
    clock.advance(minutes=13)
    await slack.until(lambda: any("time penalty" in post.text for post in slack.posts))
    await bot.drain()
    assert {post.channel for post in slack.posts if "time penalty" in post.text} == {"C2"}


async def test_an_opening_that_was_on_the_wire_in_a_crash_is_not_doubled(offline, clock, slack):
    bot = await offline()
    slack.fail("chat.postMessage", "internal_error", taken=True)
    slack.fail("conversations.history", "internal_error", times=99)
    await command(slack, "replay last")
    (heading,) = await slack.until(lambda: threads(slack))
    await bot.crash()
    slack.recover()
    clock.advance(seconds=12)
    await offline()
    await slack.answer_in(heading.ts)
    assert threads(slack) == [heading]


async def test_what_cannot_be_replayed_says_why(offline, slack):
    await offline()
    slack.outside.add("C9")
    for text, expected in {
        "replay": "as in “/f1 replay brazil 2024”",
        "replay lunaria lap soon": "/f1 replay brazil 2024 lap 30",
        "replay " + "x" * 500: "Name a race",
        "replay atlantis": "I know no Grand Prix",
        "replay lunaria lap 99": "has no lap 99",
        "replay lunaria sprint": "has no sprint",
        "replay valdoria": "I do not hold that session",
        "replay ostravel 2099": "has not been run yet",
    }.items():
        assert expected in await command(slack, text), text
    assert "/invite" in await command(slack, "replay last", channel="C9")
    assert threads(slack) == []
