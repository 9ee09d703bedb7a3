"""Discord, through discord.py, which loads only when there is a token."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from bot.chat import Finding, Platform
from bot.platforms.discord.settings import DiscordSettings
from bot.settings import BotSettings

if TYPE_CHECKING:
    from aiohttp.web import Application


def create(
    settings: BotSettings,
    environment: Mapping[str, str],
    commands: Mapping[str, Mapping[str, Any]],
    web: "Application",
) -> Platform | None:
    """Return the platform, or None without a token."""
    own = DiscordSettings.load(environment)
    if not own.token:
        return None
    from bot.platforms.discord.adapter import DiscordPlatform

    return DiscordPlatform(own, commands)


async def diagnose(environment: Mapping[str, str]) -> list[Finding]:
    """Check the token and the application, and give the invite link."""
    from bot.platforms.discord.doctor import examine

    return await examine(environment)
