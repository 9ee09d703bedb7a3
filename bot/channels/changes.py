"""What `/f1 subscribe`, `unsubscribe` and `settings` do to a channel, and how that is worded."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from bot.channels.orders import MAX_LENGTH, BadOrder
from bot.chat import Command
from bot.commands.help import written
from bot.commands.registry import CHANNEL_OPTIONS
from bot.languages import tell
from bot.store import broadcasts, channels
from bot.store.channels import MAX_MINUTES, MAX_SPOILER_HOURS, SESSIONS, Channel
from bot.store.sql import lock
from pitwall.archive.track.viewpoint import MAX_DELAY_SECONDS
from pitwall.cards.wording import Wording, languages
from pitwall.f1.names.zones import zone_name

DEFAULT_SESSIONS = ("sprint", "qualifying", "race")
_EXAMPLES = {name: one["example"] for name, one in CHANNEL_OPTIONS.items() if "example" in one}


def changed(channel: Channel, command: Command, wanted: Mapping[str, Any]) -> Channel:
    """Return the channel as a command would leave it. Subscribing adds to what it follows."""
    named = wanted.get("sessions", ())
    if command.name == "unsubscribe":
        if others := wanted.keys() - {"sessions", "debrief", "live"}:
            raise BadOrder("unsubscribe", min(others))
        everything = not wanted or named == SESSIONS
        kept = () if everything else tuple(one for one in channel.sessions if one not in named)
        # Someone who leaves their last session expects silence.
        silence = everything or (channel.sessions and not kept)
        debrief = channel.debrief and "debrief" not in wanted and not silence
        live = channel.live and "live" not in wanted and not everything
        return replace(channel, sessions=kept, debrief=debrief, live=live)
    if command.name == "subscribe":
        if "live" in wanted and wanted.keys().isdisjoint({"sessions", "minutes", "debrief"}):
            channel = replace(channel, locale=channel.locale or command.language)
        elif not (channel.sessions or channel.debrief):
            only_debrief = {**wanted, "live": None} == {"debrief": True, "live": None}
            named = wanted.get("sessions", () if only_debrief else DEFAULT_SESSIONS)
            channel = replace(channel, debrief=True, locale=command.language or channel.locale)
        sessions = tuple(one for one in SESSIONS if one in (*channel.sessions, *named))
        wanted = {**wanted, "sessions": sessions}
    return replace(channel, **wanted)


def carry_out(
    connection: Connection, command: Command, wanted: Mapping[str, Any], now: datetime
) -> Channel:
    lock(connection, channels.LOCK)
    channel = changed(channels.load(connection, command.place), command, wanted)
    if channel.follows_anything:
        channel = replace(channel, subscribed=channel.subscribed or now.timestamp())
    else:
        channel = replace(channel, subscribed=None)
        channels.cancel_alerts(connection, channel.place)
    if not channel.live:
        broadcasts.stop_live(connection, channel.place)
    channels.save(connection, channel)
    return channel


def describe(channel: Channel, say: Wording) -> list[str]:
    """Return a line for each setting."""
    sessions = [say(f"alerts.sessions.{session}") for session in channel.sessions]
    ahead = say("alerts.span.minutes", count=channel.minutes)
    debrief = "with_sprints" if "sprint" in channel.sessions else "on"
    hours = say("alerts.span.hours", count=channel.spoilers)
    zone = channel.timezone and zone_name(ZoneInfo(channel.timezone))
    states = {
        "reminders": "on" if sessions else "off",
        "debrief": debrief if channel.debrief else "off",
        "live": (("off", "off_delayed"), ("on", "delayed"))[channel.live][channel.delay > 0],
        "ping": "on" if channel.ping else "off",
        "spoilers": "on" if channel.spoilers else "off",
        "language": "on" if channel.language else "off",
        "timezone": "on" if zone else "off",
        "replies": channel.replies,
    }
    blanks = {
        "sessions": sessions,
        "ahead": ahead,
        "hours": hours,
        "zone": zone,
        "delay": channel.delay,
    }
    return [
        f"• {tell(say, f'alerts.shown.{name}.{state}', **blanks)}" for name, state in states.items()
    ]


def complaint(error: BadOrder, command: Command, say: Wording) -> str:
    """Name what was wrong with a command, and the right form."""
    platform = command.place.platform
    option = error.about if error.about in _EXAMPLES else "spoilers"
    cause = tell(
        say,
        f"alerts.bad.{error.about}",
        minutes=MAX_MINUTES,
        hours=MAX_SPOILER_HOURS,
        length=MAX_LENGTH,
        seconds=MAX_DELAY_SECONDS,
        languages=say.join(languages(), "or"),
    )
    examples = [written(platform, "settings", **{option: _EXAMPLES[option]})]
    if error.about not in _EXAMPLES:
        examples.insert(0, written(platform, "subscribe", sessions="race", minutes="15"))
    if error.about == "unsubscribe":
        examples = [written(platform, "unsubscribe")]
    unread = say("alerts.bad.unread", typed=error.typed) if error.typed else ""
    ending = say("alerts.bad.ending", examples=say.join(examples, "or"))
    return " ".join(filter(None, [unread, cause, ending]))
