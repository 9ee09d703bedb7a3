"""Slack, over Socket Mode or signed HTTP. Its SDK loads only when Slack is set up."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from bot.chat import Finding, Platform
from bot.platforms.slack.settings import SlackSettings
from bot.settings import BotSettings
from pitwall.settings import SettingsError

if TYPE_CHECKING:
    from aiohttp.web import Application


def create(
    settings: BotSettings,
    environment: Mapping[str, str],
    commands: Mapping[str, Any],
    web: "Application",
) -> Platform | None:
    """Return the platform, or None without tokens."""
    slack = SlackSettings.load(environment)
    if not slack.wanted:
        return None
    from bot.platforms.slack.adapter import SlackPlatform

    return SlackPlatform(slack.credentials(), web, commands)


async def diagnose(environment: Mapping[str, str]) -> list[Finding]:
    try:
        slack = SlackSettings.load(environment)
        if not slack.wanted:
            return [Finding("Slack", "note", "Not set up: SLACK_BOT_TOKEN is not set.")]
        credentials = slack.credentials()
    except SettingsError as error:
        return [Finding("Slack", "problem", str(error))]
    from bot.platforms.slack.doctor import examine

    return await examine(credentials)
