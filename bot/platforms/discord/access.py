"""What the bot may do in a channel."""

import discord

from bot.chat import CannotPost, Gone, Place
from bot.languages import phrase
from bot.platforms.discord.address import channel_id, is_dm
from bot.platforms.discord.api import Rest

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


async def check_channel(client: discord.Client, rest: Rest, place: Place) -> None:
    """Raise `CannotPost` unless the bot can post here."""
    if is_dm(place):
        return
    may = known_permissions(client, place)
    if may is None:
        # Typing needs the same permissions as a message, and leaves nothing behind.
        try:
            await rest.send_typing(channel_id(place))
        except Gone as error:
            raise CannotPost(*error.args) from None
        return
    if not place.thread and isinstance(
        client.get_channel(int(place.channel)), discord.ForumChannel
    ):
        raise CannotPost(phrase("discord_forum"))
    needed = "view_channel", "send_messages_in_threads" if place.thread else "send_messages"
    if missing := [phrase(name) for name in needed if not getattr(may, name)]:
        raise CannotPost(phrase("discord_permissions", permissions=missing))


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
