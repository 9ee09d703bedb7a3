import math

import pytest

from bot.chat import CannotPost, Place
from bot.platforms.slack.commands import Order, read_order
from bot.platforms.slack.messages import is_follow_up
from tests.support.slack import ADMIN, BOT, CHANNEL, CREATOR, DM, FAN, TEAM


async def test_a_slash_question_is_answered_in_the_channel_and_starts_a_thread(slack, either_desk):
    asked = await slack.slash("results brazil 2024 &lt;!channel&gt;")
    await slack.resend(asked)
    [question] = either_desk.questions
    assert question.opens_thread
    assert "results brazil 2024" in asked.ack["text"]

    place = await either_desk.answer()
    [post] = slack.posts
    assert (post.only_for, post.thread, place.thread) == (None, "", post.ts)
    assert "fan asked: results brazil 2024" in post.shown
    assert "<" not in post.shown + asked.ack["text"]

    await slack.say("and the sprint?", thread=post.ts)
    assert either_desk.questions[-1].place == place


@pytest.mark.parametrize("channel", ["C2", "G2", "D2"])
async def test_a_slash_question_is_answered_where_the_bot_cannot_post(slack, desk, channel):
    slack.outside.add(channel)
    await slack.slash("next", channel=channel)

    assert await desk.answer() == Place("slack", TEAM, channel)
    [post] = slack.posts
    assert (post.via, post.only_for, post.text) == ("response_url", None, "Verstappen won.")


async def test_a_slash_question_in_a_dm_joins_its_conversation(slack, desk):
    await slack.slash("next", channel=DM)
    assert not desk.questions[0].opens_thread
    assert await desk.answer() == Place("slack", TEAM, DM)


async def test_a_command_is_answered_once_and_in_private(slack, either_desk):
    asked = await slack.slash("subscribe race ping <!subteam^S1|@fans> 15", user=ADMIN)
    await slack.resend(asked)
    await either_desk.platform.close()

    [command], [post] = either_desk.commands, slack.posts
    assert (command.name, command.words, command.options) == (
        "subscribe",
        "race 15",
        {"ping": "S1"},
    )
    assert command.place == Place("slack", TEAM, CHANNEL)
    assert (post.text, post.only_for) == ("Done: subscribe", ADMIN)
    assert either_desk.questions == []


async def test_commands_work_by_mention_and_by_dm(slack, desk):
    await slack.mention("settings", thread="1.000001")
    whisper = await slack.post_number(1)
    await slack.say("help", channel=DM)
    await desk.platform.close()

    assert (whisper.only_for, whisper.thread) == (FAN, "1.000001")
    assert [(post.channel, post.text) for post in slack.posts[1:]] == [(DM, "Done: help")]
    assert [command.place.thread for command in desk.commands] == ["", ""]


async def test_a_command_is_answered_though_its_response_url_fails(slack, desk):
    slack.fail("response_url", "expired_url", status=404)
    await slack.slash("")
    post = await slack.post_number(1)
    assert (post.via, post.text) == ("chat.postEphemeral", "Done: help")


async def test_a_command_that_fails_gets_an_apology_without_the_cause(slack, desk):
    async def command(command):
        raise KeyError("secret")

    desk.command = command
    await slack.slash("forget")
    post = await slack.post_number(1)
    assert post.text.startswith("Sorry")
    assert "secret" not in post.shown


@pytest.mark.parametrize(
    ("user", "channel", "broken", "allowed"),
    [
        (ADMIN, CHANNEL, None, True),
        (CREATOR, "G1", None, True),
        (FAN, DM, None, True),
        (FAN, CHANNEL, None, False),
        (ADMIN, CHANNEL, "users.info", False),
        (CREATOR, CHANNEL, "users.info", True),
        (CREATOR, CHANNEL, "conversations.info", False),
    ],
)
async def test_who_may_manage_a_channel(slack, desk, user, channel, broken, allowed):
    slack.fail(broken, "unknown_method", times=math.inf)
    await slack.slash("unsubscribe", user=user, channel=channel)
    await slack.post_number(1)
    assert desk.commands[0].may_manage is allowed


async def test_an_admin_of_another_workspace_may_not_manage_a_shared_channel(slack, desk):
    await slack.slash("unsubscribe", user=ADMIN, team="THOST")
    await slack.post_number(1)
    assert not desk.commands[0].may_manage


@pytest.mark.parametrize(
    ("state", "channel", "mend"),
    [
        ("outside", "C2", "/invite"),
        ("outside", "G2", "/invite"),
        ("outside", "D2", "your DM with the bot"),
        ("archived", "C2", "archived"),
    ],
)
async def test_checking_a_channel_says_how_to_mend_it(slack, desk, state, channel, mend):
    await desk.platform.check_channel(Place("slack", TEAM, channel))
    getattr(slack, state).add(channel)
    with pytest.raises(CannotPost, match=mend):
        await desk.platform.check_channel(Place("slack", TEAM, channel))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        (f"<@{BOT}>", Order("help")),
        (f"<@{BOT}>: Help!", Order("help")),
        (f"<@{BOT}> /f1 forget", Order("forget")),
        ("subscribe <!subteam^S1> race", Order("subscribe", "race", {"ping": "S1"})),
        ("settings ping none", Order("settings", "ping none")),
        ("settings timezone America/Sao_Paulo", Order("settings", "timezone America/Sao_Paulo")),
        ("forget meus dados", Order("forget", "meus dados")),
        ("forget me?", None),
        ("/f1 forget Norris", None),
        ("/f1 help results", Order("help", "results")),
        ("forget Norris, what about Piastri?", None),
        ("help me understand the title race", None),
        ("who can help Norris?", None),
    ],
)
def test_commands_are_told_from_questions(text, order):
    assert read_order(text, BOT, slash=False) == order


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("delay 60", Order("settings", "delay 60")),
        ("timezone  America/Sao_Paulo", Order("settings", "timezone America/Sao_Paulo")),
        ("Stop the replay", Order("replay", "Stop")),
        ("ajuda", Order("help")),
        ("delay at spa 2021", None),
        ("spoiler 2022 rules", None),
        ("live timing", None),
        ("stop 2 of norris", None),
    ],
)
def test_a_slash_command_may_leave_out_its_name(text, order):
    assert read_order(text, BOT, slash=True) == order


@pytest.mark.parametrize(
    "text",
    [
        "2024",
        "yes",
        "why?",
        "and Norris?",
        "thanks, and the sprint?",
        "e o Bortoleto?",
        "HAM",
        "谁赢了",
    ],
)
def test_a_follow_up_is_answered(text):
    assert is_follow_up(text, BOT)


@pytest.mark.parametrize(
    "text",
    [
        *("Thank you!", "lol", "hahaha", "kkkk", "valeu", "+1", "🔥🔥", ":+1::skin-tone-2:", ""),
        *("<@U2> look", "what do you think, <@U2>?", "<!here> look", "<https://example.org/a>"),
    ],
)
def test_chatter_and_asides_are_not(text):
    assert not is_follow_up(text, BOT)
