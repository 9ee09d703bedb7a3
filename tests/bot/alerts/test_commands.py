import re
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.channels import Preferences, orders
from bot.chat import CannotPost, Command, Place, TryLater
from bot.commands.help import example, help_reply
from bot.store.channels import MAX_MINUTES, MAX_SPOILER_HOURS, SESSIONS
from pitwall.cards.wording import catalogue, languages, wording
from pitwall.errors import UnknownName
from pitwall.f1.names.zones import find_zone
from pitwall.turns import Question
from tests.bot.harness import on_both_databases


def zone(text) -> ZoneInfo:
    if found := find_zone(text):
        return found
    raise UnknownName(text, "error.unknown_zone")


def read(words="", **options):
    return orders.read(
        Command("settings", Place("chat", "w", "c"), "ana", True, words, options), zone
    )


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("race", {"sessions": ("race",)}),
        ("race qualifying sprint 15", {"sessions": SESSIONS[2:], "minutes": 15}),
        ("to Races and quali, 2 hours before.", {"sessions": SESSIONS[3:], "minutes": 120}),
        ("all 45min no debrief", {"sessions": SESSIONS, "minutes": 45, "debrief": False}),
        ("sessions:race,sprint-qualifying", {"sessions": ("sprint_qualifying", "race")}),
        ("corrida e classificacao 10 minutos", {"sessions": SESSIONS[3:], "minutes": 10}),
        ("sessions none debrief", {"sessions": (), "debrief": True}),
        ("language pt-BR", {"language": "pt"}),
        ("idioma inglês fuso horário Lisboa", {"language": "en", "timezone": "Europe/Lisbon"}),
        ("time zone New York spoilers 12h", {"timezone": "America/New_York", "spoilers": 12}),
        ("timezone UTC+10:00", {"timezone": "Etc/GMT-10"}),
        ("timezone=auto language auto", {"timezone": None, "language": None}),
        ("spoilers 12 minutes 15", {"spoilers": 12, "minutes": 15}),
        ("replies only when mentioned", {"replies": "mentions"}),
        ("timezone Lisbon replies:threads", {"timezone": "Europe/Lisbon", "replies": "threads"}),
        ("respostas só menção", {"replies": "mentions"}),
        ("live", {"live": True}),
        ("race live delay 45s", {"sessions": ("race",), "live": True, "delay": 45}),
        ("no live, delay 2 min", {"live": False, "delay": 120}),
        ("ao vivo atraso 30 segundos", {"live": True, "delay": 30}),
        ("en vivo retraso 30 idioma en", {"live": True, "delay": 30, "language": "en"}),
        ("respuestas hilos", {"replies": "threads"}),
        ("spoilers off ping none", {"spoilers": 0, "ping": None}),
    ],
)
def test_free_text_is_read_as_people_type_it(words, wanted):
    assert read(words) == wanted


def test_typed_options_are_read_too():
    assert read(sessions="race, live, sprint") == {"live": True, "sessions": ("sprint", "race")}
    assert read(sessions="live", delay="20") == {"live": True, "delay": 20}
    assert read(sessions="sprint qualifying, race", minutes="5", debrief="off", ping="42") == {
        "sessions": ("sprint_qualifying", "race"),
        "minutes": 5,
        "debrief": False,
        "ping": "42",
    }


WORDS = "race all minutes spoilers ping timezone language debrief off h 0 15 9999 -1 ² ٣ , : London"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=6))
def test_any_text_gives_sound_settings_or_a_complaint(words):
    try:
        wanted = read(" ".join(words))
    except orders.BadOrder as error:
        assert f"alerts.bad.{error.about}" in catalogue("en")
        return
    assert 1 <= wanted.get("minutes", 1) <= MAX_MINUTES
    assert 0 <= wanted.get("spoilers", 0) <= MAX_SPOILER_HOURS
    assert wanted.get("ping") is None


async def test_bad_input_names_the_cause_and_the_form_and_changes_nothing(paddock):
    before = await paddock.command("settings")
    for text, *said in [
        ("subscribe race rally", "“rally”", "qualifying", "/f1 subscribe race 15"),
        ("subscribe race 0", "1 to 1440 minutes", "/f1 settings minutes 15"),
        ("settings language pt timezone Atlantis", "“Atlantis”", "Europe/London"),
        ("settings language fr", wording().join(languages(), "or")),
        ("settings replies never", "“never”", "/f1 settings replies mentions"),
        ("settings spoilers 169", "168"),
        ("settings spoilers", "number of hours"),
        ("subscribe race ping @everyone", "never ping"),
        ("subscribe race ping fans", "from the suggestions"),
        ("unsubscribe 15", "Unsubscribing takes"),
        ("subscribe " + "race " * 100, "300 characters"),
    ]:
        reply = await paddock.command(text)
        assert all(words in reply for words in [*said, "Nothing was changed"]), reply
    assert await paddock.command("settings") == before


@on_both_databases
async def test_subscribing_adds_and_unsubscribing_takes_away(paddock):
    for text, said in [
        ("unsubscribe", "not subscribed"),
        ("subscribe race", "Reminders: race, 30 minutes ahead\n• Debrief: after each race ("),
        ("subscribe sprint 10", "sprint and race, 10 minutes ahead"),
        ("unsubscribe debrief", "Debrief: off"),
        ("unsubscribe race", "Reminders: sprint,"),
        ("settings sessions practice spoilers 6", "Reminders: practice,"),
        ("unsubscribe", "Unsubscribed"),
        ("settings", "Debrief: off\n• Live: off\n• Ping: nobody\n• Spoilers: hidden for 6"),
        ("subscribe", "sprint, qualifying and race"),
    ]:
        assert said in await paddock.command(text)


async def test_anyone_sees_the_settings_and_only_a_manager_changes_them(paddock):
    await paddock.command("subscribe race")
    for text in "subscribe all", "unsubscribe", "settings spoilers 1":
        assert "only an admin" in await paddock.command(text, may_manage=False)
    assert "Reminders: race," in await paddock.command("settings", may_manage=False)


@pytest.mark.parametrize(
    ("error", "said"), [(CannotPost("Use /invite."), "Use /invite."), (TryLater("429"), "again")]
)
async def test_a_channel_where_the_bot_cannot_post_is_not_subscribed(paddock, error, said):
    paddock.chat.failures["paddock"] = [error]
    assert said in await paddock.command("subscribe race")
    assert "Reminders: off" in await paddock.command("settings")


async def test_a_channels_language_and_zone_reach_its_threads_at_once(paddock):
    thread = paddock.chat.place("t1")
    assert await paddock.channels.preferences(thread) is None
    assert (await paddock.command("settings language pt timezone tokyo")).startswith("Salvo")
    assert await paddock.channels.preferences(thread) == Preferences("pt", "Asia/Tokyo")


async def test_the_welcome_comes_once_in_the_servers_language(paddock):
    for _ in range(2):
        await paddock.channels.joined(paddock.chat.place(), "pt-BR")
    [hello] = await paddock.news()
    assert hello.outgoing.reply.language == "pt" and "/f1 help" in hello.lead
    await paddock.channels.joined(paddock.chat.place(), "pt-BR")
    assert await paddock.news() == []


@pytest.mark.parametrize("language", languages())
async def test_every_question_in_the_help_works_with_no_model(official_core, language):
    say, commands = wording(language), official_core.toolbox.commands()
    shown = help_reply(commands, "slack", say).lead
    for command, tool in commands.items():
        question = example(command, say)
        assert f"{say(f'command.{command}')}: “{question}”" in shown
        answer = await official_core.engineer.answer(Question(question, language=language))
        assert [call.name for call in answer.turn.tools] == [tool["name"]], question
        assert answer.reply.cards and answer.reply.language == language, question


async def test_every_command_in_the_help_works(paddock):
    typed = re.findall(r": /f1 ((?:\w*subscribe|settings).*)", await paddock.command("help"))
    assert len(typed) == 7
    for text in typed:
        reply = await paddock.command(text)
        assert "OpenF1 account" in reply if "live" in text else "Nothing was" not in reply, text
