"""Discord's channels as places, and what the bot may do in them."""

import re
from dataclasses import replace

import discord

from bot.chat import Desk, Place
from pitwall.cards.wording import Wording

NAME = "discord"

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)

_THREAD_LINK = re.compile(r"^-# .* <#(\d+)>\Z", re.MULTILINE)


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


def can_start_thread(channel: object, permissions: discord.Permissions) -> bool:
    """Rule out DMs, threads, forums and voice chat."""
    return isinstance(channel, discord.TextChannel) and allows_threads(permissions)


def allows_threads(permissions: discord.Permissions) -> bool:
    return permissions.create_public_threads and permissions.send_messages_in_threads


def known_permissions(client: discord.Client, place: Place) -> discord.Permissions | None:
    """Return the bot's permissions, if this replica holds the server."""
    channel = client.get_channel(int(place.channel))
    if not isinstance(channel, discord.abc.GuildChannel):
        return None
    guild = channel.guild
    return channel.permissions_for(guild.me) if guild.me and guild.default_role else None


def worth_trying(permissions: discord.Permissions | None) -> discord.Permissions:
    """Leave it to Discord to refuse where we were told nothing of the channel."""
    told = permissions and permissions.view_channel and not permissions.administrator
    return permissions if permissions and told else NEEDED


def thread_link(thread: str, say: Wording) -> str:
    return f"-# {say('discord.follow_ups')} <#{thread}>"


async def conversation_of(answer: discord.Message, place: Place, desk: Desk) -> Place:
    """Find the thread whose history holds one of our answers that stands in a channel."""
    if place.thread or is_dm(place):
        return place
    link = _THREAD_LINK.search(answer.content)
    thread = replace(place, thread=link[1] if link else str(answer.id))
    return thread if link or answer.flags.has_thread or await desk.knows(thread) else place
