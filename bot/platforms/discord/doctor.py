"""Discord's lines in `pitwall doctor`."""

import asyncio
from collections.abc import Iterator, Mapping

import discord

from bot.chat import Finding
from bot.platforms.discord.access import NEEDED
from bot.platforms.discord.connection import FAILURES, may_read_messages, new_client
from bot.platforms.discord.settings import NEW_TOKEN, DiscordSettings
from pitwall.settings import SettingsError

_SERVERS_A_SHARD = 2500
_SECONDS = 15
_REVIEW = ". From 10,000 users it needs Discord's review"


async def examine(environment: Mapping[str, str]) -> list[Finding]:
    try:
        settings = DiscordSettings.load(environment)
    except SettingsError as error:
        return [Finding("Discord", "problem", str(error))]
    if not settings.token:
        return [Finding("Discord", "note", "not set up: DISCORD_TOKEN is not set")]
    token = settings.token.get_secret_value()
    if token.startswith(("xoxb-", "xapp-", "xoxp-")):
        return [Finding("Discord token", "problem", f"DISCORD_TOKEN is Slack's: {NEW_TOKEN}")]
    try:
        async with (
            new_client(settings, discord.Intents.none()) as client,
            asyncio.timeout(_SECONDS),
        ):
            await client.login(token)
            assert client.application
            logged_in = Finding("Discord token", "ok", f"logged in as {client.user}")
            return [logged_in, *_application(client.application, settings)]
    except discord.LoginFailure:
        return [Finding("Discord token", "problem", f"Discord refused DISCORD_TOKEN: {NEW_TOKEN}")]
    except FAILURES as error:
        detail = f"cannot be reached ({type(error).__name__}): check the network, then try again"
        return [Finding("Discord", "problem", detail)]


def _application(application: discord.AppInfo, settings: DiscordSettings) -> Iterator[Finding]:
    if may_read_messages(application):
        review = "" if application.flags.gateway_message_content else _REVIEW
        detail = f"Message Content is on: follow-ups need no mention{review}"
        yield Finding("Discord intent", "ok", detail)
    else:
        yield Finding(
            "Discord intent",
            "note",
            "Message Content is off, so a follow-up in a thread needs a mention or /f1 ask. To "
            "change that, switch on Message Content Intent on the application's Bot page and "
            "restart",
        )
    if application.interactions_endpoint_url:
        yield Finding(
            "Discord commands",
            "problem",
            "they go to a web address instead of the bot: clear Interactions Endpoint URL on the "
            "application's General Information page",
        )
    if application.bot_require_code_grant:
        yield Finding(
            "Discord invite",
            "problem",
            "the link cannot work: switch off Requires OAuth2 Code Grant on the Bot page",
        )
    config = application.guild_integration_config
    defaults = (config and config.oauth2_install_params) or application.install_params
    if defaults and "bot" not in defaults.scopes:
        yield Finding(
            "Discord install",
            "note",
            "Discord's own Add App link would add /f1 without the bot, so no threads or alerts: "
            "add the scope bot under Default Install Settings on the Installation page",
        )
    servers = application.approximate_guild_count
    if servers >= _SERVERS_A_SHARD * (settings.shard_count or 1):
        yield Finding(
            "Discord shards",
            "problem",
            f"{servers} servers need more: set PITWALL_DISCORD_SHARD_COUNT to {servers // 1000}",
        )
    yield Finding(
        "Discord invite", "ok", discord.utils.oauth_url(application.id, permissions=NEEDED)
    )
