"""What every platform promises, through its real library. A new platform adds one `Room`."""

import re
from dataclasses import replace

import pytest
from aiohttp import web

from bot.chat import CannotPost, Gone, Outgoing, Place, TryLater
from bot.platforms import discord, slack
from bot.settings import BotSettings
from pitwall.cards.reply import Chart, Reply
from tests.support import discord as on_discord
from tests.support import slack as on_slack
from tests.support.discord_samples import CARD, FULL_TABLE, REPLY
from tests.support.echo_desk import EchoDesk


class SlackRoom:
    """One channel, with what people can do in it and what they see."""

    create, loopback = staticmethod(slack.create), on_slack.LoopbackSlack

    def __init__(self, server):
        self.server, self.environment = server, server.environment()
        self.place = Place("slack", on_slack.TEAM, on_slack.CHANNEL)
        self.locked = replace(self.place, channel="C2")
        server.outside.add("C2")

    async def mention(self, text):
        await self.server.mention(text, wait=False)

    async def write(self, thread, text):
        await self.server.say(text, thread=thread)

    async def dm(self, text):
        await self.server.say(text, channel=on_slack.DM)

    async def slash(self, text):
        await self.server.slash(text)

    async def ask_for_help(self):
        await self.server.slash("help")

    async def press(self, label):
        await self.server.click(self.server.posts[-1], label)

    async def delete_channel(self):
        self.server.deleted.add(self.place.channel)
        await self.server.event({"type": "channel_deleted", "channel": self.place.channel})

    async def remove_bot(self):
        await self.server.event({"type": "app_uninstalled"})

    def rate_limit(self, seconds):
        self.server.fail("chat.postMessage", "ratelimited", retry_after=seconds)

    def public(self):
        return [post.shown for post in self.server.posts if not post.only_for]

    def private(self):
        return [post.shown for post in self.server.posts if post.only_for]

    def unrevealed(self):
        return "\n".join([*self.public(), *(upload.alt for upload in self.server.uploads)])

    def alt_texts(self):
        return [upload.alt for upload in self.server.uploads]

    def pinged(self):
        return any(re.search("<[!@]", text) for text in self.public())


class DiscordRoom:
    create, loopback = staticmethod(discord.create), on_discord.LoopbackDiscord

    def __init__(self, server):
        self.server, self.environment = server, server.environment
        self.place = Place("discord", on_discord.GUILD, server.add_channel())
        self.locked = replace(self.place, channel=server.add_channel(deny=["send_messages"]))
        self._dm = server.add_dm()

    async def mention(self, text):
        await self.server.say(self.place.channel, f"<@{on_discord.BOT}> {text}")

    async def write(self, thread, text):
        await self.server.say(thread, text)

    async def dm(self, text):
        await self.server.say(self._dm, text)

    async def slash(self, text):
        await self.server.slash(self.place.channel, "ask", question=text)

    async def ask_for_help(self):
        await self.server.slash(self.place.channel, "help")

    async def press(self, label):
        await self.server.press(self._posts()[-1], label)

    async def delete_channel(self):
        await self.server.delete_channel(self.place.channel)

    async def remove_bot(self):
        await self.server.kick()

    def rate_limit(self, seconds):
        self.server.rate_limit(seconds=seconds)

    def public(self):
        return [on_discord.shown(post) for post in self._posts()]

    def private(self):
        return [on_discord.shown(post) for post in self._posts(on_discord.EPHEMERAL)]

    def unrevealed(self):
        return "\n".join(map(on_discord.in_the_open, self._posts()))

    def alt_texts(self):
        return [file["description"] for post in self._posts() for file in post["attachments"]]

    def pinged(self):
        kinds = ("mentions", "mention_roles", "mention_everyone")
        return any(post[kind] for post in self._posts() for kind in kinds)

    def _posts(self, flag=0):
        posts = (post for channel in self.server.channels for post in self.server.posts(channel))
        return [post for post in posts if post["flags"] & on_discord.EPHEMERAL == flag]


@pytest.fixture(params=[SlackRoom, DiscordRoom], ids=["slack", "discord"])
async def room(request):
    async with request.param.loopback() as server:
        room, started = request.param(server), []

        async def start():
            settings = BotSettings.load({})
            room.platform = room.create(settings, room.environment, {}, web.Application())
            room.desk = EchoDesk(room.platform)
            started.append(room.platform)
            await room.platform.start(room.desk)
            await server.connected()
            await server.until(lambda: room.platform.ready)

        room.start, room.until = start, server.until
        await start()
        yield room
        await started[-1].close()


@pytest.fixture
def charted(tmp_path):
    (tmp_path / "laps.png").write_bytes(b"a picture")
    return replace(REPLY, cards=(replace(CARD, chart=Chart(tmp_path / "laps.png", "Ocon's laps")),))


async def answered(room, count=1):
    await room.until(lambda: len(room.desk.questions) >= count)
    return (await room.desk.settled())[-1]


@pytest.mark.parametrize("how", ["mention", "slash"])
async def test_question_gets_one_answer_and_a_thread_for_follow_ups(room, how):
    await getattr(room, how)("who won?")
    place = await answered(room)
    await room.write(place.thread, "thanks!")
    await room.write(place.thread, "and second?")

    assert await answered(room, 2) == place == room.desk.questions[1].place
    assert [question.text for question in room.desk.questions] == ["who won?", "and second?"]
    assert ["Verstappen won." in text for text in room.public()] == [True, True]


async def test_direct_messages_are_one_conversation(room):
    await room.dm("who won?")
    await room.dm("and second?")
    place = await answered(room, 2)
    assert room.desk.threads == {place} and not place.thread


@pytest.mark.parametrize("how", ["mention", "slash"])
async def test_stored_question_is_answered_after_a_restart(room, how):
    room.desk.outgoing = None
    await getattr(room, how)("who won?")
    [incoming] = await room.until(lambda: room.desk.questions)
    await room.platform.stop_receiving()
    await room.platform.close()

    await room.start()
    assert (await room.desk.answer(incoming, Outgoing(REPLY))).thread
    [answer] = room.public()
    assert all(text in answer for text in (REPLY.lead, CARD.title, "Ocon", CARD.source))


async def test_answers_still_go_out_while_draining(room):
    room.desk.outgoing = None
    await room.mention("who won?")
    [incoming] = await room.until(lambda: room.desk.questions)
    await room.platform.stop_receiving()

    await room.desk.answer(incoming, Outgoing(REPLY))
    assert len(room.public()) == 1 and not room.platform.ready


async def test_button_is_a_tool_call_in_the_same_thread(room):
    room.desk.outgoing = Outgoing(REPLY)
    await room.mention("who won?")
    place = await answered(room)
    await room.press("Verstappen's laps")
    assert await answered(room, 2) == place
    assert room.desk.questions[1].call == FULL_TABLE


async def test_command_is_answered_in_private(room):
    await room.ask_for_help()
    [answer] = await room.until(room.private)
    assert "Done: help" in answer and room.public() == []


async def test_text_pings_nobody(room):
    text = "@everyone @here <!channel> <@700> <@UFAN> <@&55> <!subteam^S1>"
    table = replace(CARD.table, rows=(("1", text, ""),))
    card = replace(CARD, title=text, table=table, notes=(text,), source=text)
    await room.platform.post(room.place, Outgoing(Reply(text, (card,))))
    assert room.public() and not room.pinged()


async def test_long_table_loses_no_row(room):
    rows = tuple((str(number), f"Driver{number:03}", "Team") for number in range(400))
    card = replace(CARD, table=replace(CARD.table, rows=rows))
    await room.platform.post(room.place, Outgoing(Reply("Everyone", (card,))))
    assert set(re.findall(r"Driver\d+", "\n".join(room.public()))) == {row[1] for row in rows}


async def test_chart_has_alt_text(room, charted):
    await room.platform.post(room.place, Outgoing(charted))
    assert await room.until(room.alt_texts) == ["Ocon's laps"]


async def test_missing_chart_never_loses_the_answer(room, charted):
    charted.cards[0].chart.path.unlink()
    await room.platform.post(room.place, Outgoing(charted))
    assert "Ocon" in room.public()[0]


async def test_spoiler_gives_nothing_away(room, charted):
    await room.platform.post(room.place, Outgoing(charted, "key", heading="São Paulo result"))
    assert "São Paulo result" in room.unrevealed()
    assert not re.search("Verstappen|Ocon", room.unrevealed())


async def test_alert_opens_a_thread_only_when_asked(room):
    assert await room.platform.post(room.place, Outgoing(Reply("Soon"))) == room.place
    place = await room.platform.post(room.place, Outgoing(REPLY, open_thread=True))
    room.desk.threads.add(place)
    await room.write(place.thread, "and second?")
    assert await answered(room) == place != room.place


async def test_long_rate_limit_is_handed_back_with_its_wait(room):
    room.rate_limit(120)
    with pytest.raises(TryLater) as raised:
        await room.platform.post(room.place, Outgoing(REPLY))
    assert raised.value.seconds == pytest.approx(120, abs=30)


async def test_channel_check_finds_where_the_bot_cannot_post(room):
    await room.platform.check_channel(room.place)
    with pytest.raises(CannotPost):
        await room.platform.check_channel(room.locked)


async def test_deleted_channel_and_removal_reach_the_desk(room):
    await room.delete_channel()
    with pytest.raises(Gone):
        await room.platform.post(room.place, Outgoing(REPLY))
    await room.remove_bot()
    await room.until(lambda: len(room.desk.news) == 2)
    assert room.desk.news == [("gone", room.place), ("removed", room.place.workspace)]
