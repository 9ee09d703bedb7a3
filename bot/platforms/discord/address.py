"""Where in Discord a question was asked, and where its answer goes."""

import re
import time
from dataclasses import replace

import discord
from pydantic import BaseModel, Field

from bot.chat import Desk, Place
from pitwall.cards.wording import Wording

NAME = "discord"

_THREAD_LINK = re.compile(r"^-# .* <#(\d+)>\Z", re.MULTILINE)


class ReplyTo(BaseModel):
    """`Incoming.reply_to`: where a question was asked, as a message or as an interaction."""

    channel: str
    """The channel or thread that the asker is looking at."""
    message: str | None = None
    application: str = "0"
    token: str | None = Field(default=None, repr=False)
    received: float = Field(default_factory=time.time)
    """By the system's clock, since Discord's deadlines ignore `PITWALL_NOW`."""


def place_of(channel: object, channel_id: int, guild_id: int | None, user_id: int) -> Place:
    if guild_id is None:
        return Place(NAME, f"dm-{user_id}", str(channel_id))
    if isinstance(channel, discord.Thread):
        return Place(NAME, str(guild_id), str(channel.parent_id), str(channel_id))
    return Place(NAME, str(guild_id), str(channel_id))


def is_dm(place: Place) -> bool:
    return place.workspace.startswith("dm-")


def channel_id(place: Place) -> int:
    return int(place.thread or place.channel)


def thread_link(thread: str, say: Wording) -> str:
    return f"-# {say('discord.follow_ups')} <#{thread}>"


async def conversation_of(answer: discord.Message, place: Place, desk: Desk) -> Place:
    """Find the thread whose history holds one of our answers that stands in a channel."""
    if place.thread or is_dm(place):
        return place
    link = _THREAD_LINK.search(answer.content)
    thread = replace(place, thread=link[1] if link else str(answer.id))
    return thread if link or answer.flags.has_thread or await desk.knows(thread) else place
