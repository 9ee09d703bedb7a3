"""Slack's part of `pitwall doctor`."""

import asyncio

from bot.chat import Finding, TryLater
from bot.platforms.slack.api import Api
from bot.platforms.slack.connection import EVENTS_PATH
from bot.platforms.slack.settings import Credentials
from pitwall.settings import SettingsError

SCOPES = {
    "app_mentions:read": "mentions",
    "channels:history": "follow-ups in public channels",
    "channels:read": "subscriptions in public channels",
    "chat:write": "answers",
    "commands": "/f1",
    "files:write": "charts",
    "groups:history": "follow-ups in private channels",
    "groups:read": "subscriptions in private channels",
    "im:history": "DMs",
    "im:read": "subscriptions in DMs",
    "mpim:history": "follow-ups in group DMs",
    "mpim:read": "subscriptions in group DMs",
    "reactions:write": "the sign of progress",
    "users:read": "recognising admins",
}
_OPTIONAL = {"mpim:read"}
"""Without it only admins can subscribe a group DM, which is not checked first."""
_PATIENCE_SECONDS = 10


async def examine(credentials: Credentials) -> list[Finding]:
    findings = []
    if credentials.swapped:
        detail = "SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped. It works, but swap them back."
        findings.append(Finding("Slack tokens", "note", detail))
    api = Api(credentials)
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            findings += await _bot_token(api)
            findings.append(await _receiving(api, credentials))
    except (TryLater, TimeoutError) as error:
        cause = str(error) or "Slack did not answer in time"
        detail = f"{cause}. Check the network, HTTPS_PROXY and PITWALL_SLACK_API_URL."
        findings.append(Finding("Slack", "problem", detail))
    finally:
        await api.close()
    return findings


async def _bot_token(api: Api) -> list[Finding]:
    try:
        me = await api.identify()
    except SettingsError as error:
        return [Finding("Slack bot token", "problem", str(error))]
    accepted = f"Accepted by the workspace {me.team_name or me.team}."
    return [Finding("Slack bot token", "ok", accepted), _scopes(me.scopes)]


def _scopes(granted: frozenset[str] | None) -> Finding:
    if granted is None:
        return Finding("Slack scopes", "note", "Slack did not list them, so they are unchecked.")
    if missing := [f"{scope} (for {use})" for scope, use in SCOPES.items() if scope not in granted]:
        mend = "Add them under OAuth & Permissions, then reinstall the app."
        detail = f"Missing {', '.join(missing)}. {mend}"
        return Finding(
            "Slack scopes", "problem" if SCOPES.keys() - granted - _OPTIONAL else "note", detail
        )
    return Finding("Slack scopes", "ok", "All are granted.")


async def _receiving(api: Api, credentials: Credentials) -> Finding:
    if not credentials.app_token:
        detail = (
            f"The app's request URLs must reach {EVENTS_PATH} on this server. Only a request "
            "from Slack can prove SLACK_SIGNING_SECRET."
        )
        return Finding("Slack HTTP mode", "note", detail)
    try:
        await api.socket_url()
    except SettingsError as error:
        return Finding("Slack app token", "problem", str(error))
    return Finding("Slack app token", "ok", "Accepted for Socket Mode.")
