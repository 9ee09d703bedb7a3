"""A race through a real Mosquitto to both chat libraries."""

import random
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot import doctor
from bot.settings import BotSettings
from bot.store.schema import broadcasts
from pitwall.cards.wording import wording
from pitwall.f1.track.events import events
from pitwall.subjects.live.commentary import comment
from tests.bot.harness import on_both_databases
from tests.support import invented_timing as timing
from tests.support.clock import ManualClock
from tests.support.discord import in_the_open, shown
from tests.support.mosquitto import Mosquitto
from tests.support.openf1 import PASSWORD, FakeOpenF1, recording_of
from tests.support.platform import eventually
from tests.support.slack import ADMIN
from tests.support.trackside import Trackside

START = timing.lights_out(5)
RECORDING = recording_of(timing.race(5))
EVENTS = events(RECORDING)


def posts(language="en", since=START, until=START + timedelta(days=1)):
    return [comment(e, RECORDING, wording(language)) for e in EVENTS if since <= e.at <= until]


@pytest.fixture
def track():
    with FakeOpenF1(ManualClock(START - timedelta(minutes=20))) as server, Mosquitto() as broker:
        yield Trackside(timing.race(5), server, broker)


@pytest.fixture
def listening(start, track, invented_home):
    async def listening():
        bot = await start(track.clock, home=invented_home, **track.settings)
        await caught_up(bot, track)
        return bot

    return listening


def race_of(bot):
    return bot.service.core.lookup.sessions.listener.race


async def caught_up(bot, track):
    await eventually(
        lambda: (
            (race := race_of(bot))
            and race.caught_up == track.clock.now()
            and race.known_until is None
        )
    )


async def play(bot, track, until, shuffle=lambda messages: messages):
    """Publish what happens until then, and move the clock once the bot has heard it."""
    messages, turn = shuffle(track.until(until)), race_of(bot).turn
    track.publish(messages)
    await eventually(lambda: race_of(bot).turn >= turn + len(messages))
    track.clock.set(until)


def in_slack(slack, channel="C1"):
    heading, *_ = [p for p in slack.posts if p.channel == channel and not p.only_for] or [None]
    return heading, [*slack.posts_in(heading.ts)] if heading else []


def news(texts):
    return [text for text in texts if not text.startswith(("2099", "Lunarian", "GP"))]


@on_both_databases
async def test_each_event_reaches_each_channel_once_whatever_goes_wrong(
    listening, track, slack, discord, caplog
):
    channel, dice = discord.add_channel(), random.Random(1)
    track.until(track.clock.now())
    track.server.token_seconds = 7200
    bot = await listening()
    await slack.slash("subscribe live", user=ADMIN)
    await discord.response(
        await discord.slash(channel, "subscribe", manager=True, live=True, language="pt")
    )
    assert "Live: a thread for each race" in (await slack.post_number(1)).text

    def heard():
        threads = [one["id"] for one in discord.threads(channel)]
        portuguese = [
            post["content"].replace("\\", "") for id in threads for post in discord.posts(id)
        ]
        return news(post.text for post in in_slack(slack)[1]), news(portuguese)

    def doubled_and_late(messages):
        again = dice.sample(messages, len(messages) // 4)
        late = [one for one in messages if one[0] == "race_control"]
        return [*(one for one in messages if one not in late), *late, *again]

    async def settle():
        now = track.clock.now()
        wanted = posts(until=now), posts("pt", until=now)
        await eventually(
            lambda: all(len(a) >= len(b) for a, b in zip(heard(), wanted, strict=True))
        )
        assert heard() == wanted

    async def go_on(*minutes):
        for minute in minutes:
            # Cut at each event, as the feed's own pace would.
            for at in [*(e.at for e in EVENTS), START + timedelta(minutes=minute)]:
                if track.clock.now() < at <= START + timedelta(minutes=minute):
                    await play(bot, track, at, doubled_and_late)
                    await settle()

    await go_on(0, 1)
    track.broker.publish("race_control", b"\xff{not json")
    track.broker.publish("race_control", '{"message": "%s"}' % ("RED FLAG " * 5000))
    await go_on(*range(2, 26))

    track.broker.stop()  # as the safety car comes out
    skip(track, 26.8)
    track.broker.start()
    await caught_up(bot, track)
    await go_on(*range(27, 40))

    track.broker.stop()
    track.server.tokens.clear()  # The token has expired, and both ends refuse it.
    track.broker.accept("nobody's")
    skip(track, 40.5)
    track.broker.start()
    await caught_up(bot, track)
    await go_on(*range(41, 50))

    told = select(broadcasts.c.told)
    await eventually(lambda: all_recorded(bot, told, len(posts(until=track.clock.now()))))
    await bot.crash()
    skip(track, 52)
    bot, _ = await listening(), await settle()
    await go_on(*range(53, 77))

    assert heard() == (posts(), posts("pt"))
    heading, thread = in_slack(slack)
    assert heading.text.startswith("2099 Lunarian Grand Prix: follow it live")
    assert [one["name"] for one in discord.threads(channel)] == [
        "Lunarian Grand Prix de 2099: ao vivo"
    ]
    (board,) = [post for post in thread if post.text.startswith("2099")]
    await eventually(lambda: "at the flag" in board.text or track.clock.advance(seconds=1))
    assert timing.rows_of(5, "race")[1].driver.family_name in board.shown
    (in_discord,) = discord.threads(channel)
    await eventually(
        lambda: (
            any("na bandeirada" in shown(one) for one in discord.posts(in_discord["id"]))
            or track.clock.advance(seconds=1)
        )
    )
    assert slack.refusals == discord.violations == []
    assert "oversized row" in caplog.text and "Skipped 1 malformed" in caplog.text
    assert PASSWORD not in caplog.text and "t0ken" not in caplog.text


async def all_recorded(bot, told, count):
    rows = await bot.service.store.transact(lambda db: db.scalars(told).all())
    return [row.count('"') // 2 for row in rows] == [count] * 2


async def test_a_delay_holds_back_posts_and_answers_and_spoilers_hide_them(
    listening, track, slack, discord
):
    channel = discord.add_channel()
    bot = await listening()
    await slack.slash("subscribe live delay 90", user=ADMIN)
    await slack.slash("subscribe live", user=ADMIN, channel="C2")
    await discord.response(
        await discord.slash(channel, "subscribe", manager=True, sessions="live", spoilers=6)
    )
    await slack.post_number(2)
    penalty = next(event for event in EVENTS if event.kind == "penalty")
    await play(bot, track, penalty.at + timedelta(seconds=80))

    await slack.until(lambda: any("time penalty" in post.text for post in in_slack(slack, "C2")[1]))
    await slack.until(lambda: len(in_slack(slack)[1]) >= 2)
    summary, *_ = in_slack(slack)[1]
    assert summary.text.startswith("Catching up, to lap ") and "under way" in summary.text
    laps = [
        (await slack.answer_in((await slack.mention("who is leading the race", channel=c)).ts)).text
        for c in ("C1", "C2")
    ]
    assert "on lap 10 of" in laps[0] and "on lap 11 of" in laps[1]
    asked = await slack.say("any penalties?", thread=in_slack(slack)[0].ts)
    await slack.until(
        lambda: (
            "announced no penalty" in slack.posts_in(asked.payload["event"]["thread_ts"])[-1].text
        )
    )
    track.clock.advance(seconds=10)
    await slack.until(lambda: any("time penalty" in post.text for post in in_slack(slack)[1]))

    (thread,) = discord.threads(channel)
    await discord.until(
        lambda: any("time penalty" in shown(one) for one in discord.posts(thread["id"]))
    )
    everything = [*discord.posts(channel), *discord.posts(thread["id"])]
    names = [row.driver.family_name for row in timing.rows_of(5, "race")]
    assert [text for text in map(in_the_open, everything) if any(n in text for n in names)] == []


async def test_the_order_is_edited_at_most_every_30_seconds(listening, track, slack):
    bot = await listening()
    await slack.slash("subscribe live", user=ADMIN)
    await slack.post_number(1)
    await play(bot, track, START + timedelta(seconds=75))
    await slack.until(lambda: any(": lap 1" in post.text for post in in_slack(slack)[1]))
    await play(bot, track, START + timedelta(seconds=104))
    await slack.answer_in((await slack.mention("what lap is it")).ts)
    assert slack.calls_to("chat.update") == []
    await play(bot, track, START + timedelta(seconds=105))
    (edit,) = await slack.until(lambda: slack.calls_to("chat.update"))
    table = next(block for block in edit["blocks"] if block["type"] == "table")
    second = [cell["text"] for cell in table["rows"][2]]
    assert edit["text"].endswith("lap 2") and (second[0], second[2][0], second[3]) == (
        "2",
        "+",
        "M",
    )


async def test_the_token_is_renewed_and_a_quiet_feed_is_announced_once(listening, track, slack):
    track.server.token_seconds = 1500
    bot = await listening()
    await slack.slash("subscribe live", user=ADMIN)
    await slack.post_number(1)
    await play(bot, track, START + timedelta(minutes=1))
    await slack.until(lambda: in_slack(slack)[1])
    track.clock.advance(minutes=3)
    await caught_up(bot, track)
    assert len(track.server.tokens) > 1 and "not authorised" not in track.broker.log
    await slack.until(lambda: any("has gone quiet" in post.text for post in slack.posts))
    answer = await slack.answer_in((await slack.mention("who is leading")).ts)
    assert "The feed has been quiet for 3 minutes" in answer.text
    assert sum("has gone quiet" in post.text for post in slack.posts) == 1


async def subscribed(listening, track, slack, minutes):
    skip(track, minutes)
    bot = await listening()
    await slack.slash("subscribe live", user=ADMIN)
    await slack.until(lambda: in_slack(slack)[1])
    return bot


def skip(track, minutes):
    track.until(at := START + timedelta(minutes=minutes))
    track.clock.set(at)


def is_told(slack, words):
    return any(words in post.text for post in in_slack(slack)[1])


async def test_time_stands_still_while_rows_are_missed_and_rest_stands_in(listening, track, slack):
    bot = await subscribed(listening, track, slack, 11)
    track.server.status = 503
    track.broker.stop()
    await eventually(lambda: race_of(bot).known_until)
    skip(track, 14)
    await slack.until(lambda: is_told(slack, "has gone quiet"))
    answer = await slack.answer_in((await slack.mention("what lap is it")).ts)
    assert "on lap 9 of" in answer.text and "quiet for 3 minutes" in answer.text
    track.server.status = None
    skip(track, 17)

    def is_caught_up():
        # A last 503 may land after the skip, and the rest that it starts goes by this clock.
        track.clock.advance(seconds=0.05)
        return is_told(slack, "time penalty")

    await slack.until(is_caught_up)


async def test_nothing_is_said_of_a_race_until_its_past_is_known(
    start, track, slack, invented_home
):
    skip(track, 20)
    track.server.broken = ("drivers",)
    bot = await start(track.clock, home=invented_home, **track.settings)
    bot.service.core.lookup.sessions.patience = 0.2
    await slack.slash("subscribe live", user=ADMIN)
    await eventually(lambda: any("/drivers" in path for path in track.server.requests))
    answer = await slack.answer_in((await slack.mention("who is leading the race")).ts)
    assert "still fetching" in answer.text and not any("live in" in p.text for p in slack.posts)
    track.server.broken = ("intervals",)
    skip(track, 23)
    await slack.until(lambda: any("Juno Okandi gets" in post.text for post in slack.posts))


async def test_a_token_that_cannot_be_renewed_costs_no_connection(listening, track, slack, caplog):
    track.server.token_seconds = 600
    bot = await subscribed(listening, track, slack, 4)
    track.server.status = 503
    track.clock.advance(seconds=541)
    await eventually(lambda: "Cannot renew" in caplog.text)
    await play(bot, track, START + timedelta(minutes=13.5))
    await slack.until(lambda: is_told(slack, "time penalty"))


async def test_a_finish_that_is_learnt_of_late_is_still_told(listening, track, slack):
    bot = await subscribed(listening, track, slack, 60)
    await bot.drain()
    skip(track, 200)
    await listening()
    await slack.until(lambda: is_told(slack, "Provisional top ten"))
    answer = await slack.answer_in((await slack.mention("who is leading the race")).ts)
    assert "No race or sprint is on" in answer.text


async def test_one_row_from_the_future_does_not_move_the_race_on(listening, track, slack):
    bot = await subscribed(listening, track, slack, 4)
    await play(bot, track, START + timedelta(minutes=5))
    stray = {"date": (START + timedelta(hours=3)).isoformat(), "rainfall": 0}
    turn = race_of(bot).turn
    track.broker.publish("weather", track.broker.numbered(stray))
    await eventually(lambda: race_of(bot).turn > turn)
    assert race_of(bot).instant(track.clock.now(), 0) == track.clock.now()


async def test_without_an_account_subscribing_says_what_is_needed(start, slack, invented_home):
    await start(ManualClock(START), home=invented_home, offline=True)
    await slack.slash("subscribe live", user=ADMIN)
    assert "OPENF1_USERNAME and OPENF1_PASSWORD" in (await slack.post_number(1)).text
    await slack.slash("settings")
    assert "Live: off" in (await slack.post_number(2)).text


async def test_the_doctor_checks_the_account_and_the_broker(track, f1db_with_no_release):
    async def finding(**changes):
        settings = BotSettings(now=START, **track.settings | changes)
        (found,) = await doctor._openf1(settings)
        return found.state, found.detail

    assert (await finding())[0] == "ok"
    assert "refused OPENF1_USERNAME" in (await finding(openf1_password="wrong"))[1]
    free = {"openf1_username": None, "openf1_password": None}
    assert (await finding(**free))[0] == "note"
    assert "lists no session" in (await finding(**free, openf1_url=f1db_with_no_release.url))[1]
    track.server.on_token = lambda token: None
    assert "refused the account's token" in (await finding())[1]
    track.broker.stop()
    assert "broker cannot be reached" in (await finding())[1]
