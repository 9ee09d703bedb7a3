"""Slack's Web API, with its failures as the bot's own errors."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_client import AsyncWebClient

from bot.chat import CannotPost, DeliveryError, Gone, TryLater
from bot.languages import phrase
from bot.platforms.slack.chores import patiently
from bot.platforms.slack.settings import MEND_APP_TOKEN, MEND_BOT_TOKEN, Credentials
from pitwall.settings import SettingsError

Json = dict[str, Any]

INVITE = phrase("slack_invite")
_TIMEOUT = 15
_PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout"}
_RATE_LIMITED = {"ratelimited", "rate_limited", "message_limit_exceeded"}
_GONE = {"channel_not_found", "is_archived", "account_inactive", "token_revoked"}
_BAD_CONTENT = re.compile(r"block|attachment|table|too_long|invalid_(arguments|payload)")
_MENDS = {
    "not_in_channel": INVITE,
    "missing_scope": phrase("slack_scope"),
    "invalid_auth": phrase("slack_token"),
    "restricted_action": phrase("slack_restricted"),
}


class NotTaken(TryLater):
    """Slack has surely not acted on the request."""


class RateLimited(NotTaken):
    seconds: float


class ContentRefused(CannotPost):
    """Slack may still take the same message as plain text."""


@dataclass(frozen=True)
class Identity:
    team: str
    team_name: str
    user: str
    scopes: frozenset[str] | None
    """None if Slack did not list them."""
    is_on_a_grid: bool = False


def sdk_logger() -> logging.Logger:
    """Below warnings, the SDK logs whole payloads: people's messages and secret URLs."""
    logger = logging.getLogger("bot.platforms.slack.sdk")
    logger.setLevel(logging.WARNING)
    return logger


class Api:
    def __init__(self, credentials: Credentials) -> None:
        self._app_token = credentials.app_token
        # The SDK's own retries could post a message twice; the bot decides when to try again.
        self.client = AsyncWebClient(
            credentials.bot_token, credentials.api_url, logger=sdk_logger(), retry_handlers=[]
        )
        # The SDK reads HTTPS_PROXY and ignores NO_PROXY.
        host = urlsplit(credentials.api_url).hostname or ""
        if host in ("127.0.0.1", "::1", "localhost") or proxy_bypass(host):
            self.client.proxy = None

    async def close(self) -> None:
        await self._session.close()

    async def identify(self) -> Identity:
        """Raise `SettingsError` if the bot token is refused, and `TryLater` if Slack is away."""
        with _token_errors("SLACK_BOT_TOKEN", MEND_BOT_TOKEN):
            found = await self._web().auth_test()
        listed = found.headers.get("x-oauth-scopes")
        return Identity(
            team=found.get("team_id", ""),
            team_name=found.get("team", ""),
            user=found.get("user_id", ""),
            scopes=frozenset(listed.replace(",", " ").split()) if listed else None,
            is_on_a_grid=bool(found.get("enterprise_id")),
        )

    async def socket_url(self) -> str:
        with _token_errors("SLACK_APP_TOKEN", MEND_APP_TOKEN):
            opened = await self._web().apps_connections_open(app_token=self._app_token)
        return str(opened["url"])

    async def post(self, method: str, message: Json) -> Json:
        with _delivery_errors():
            return _body((await self._web().api_call(method, json=message)).data)

    async def call(self, method: str, **params: str) -> Json:
        with _delivery_errors():
            return _body((await self._web().api_call(method, params=params)).data)

    async def upload(self, png: bytes, title: str, alt: str, channel: str, thread: str) -> None:
        """Only the last step shows the file, and it works once, so each can be tried again."""
        file = await patiently(lambda: self._send_file(png, alt))
        where = {"channel_id": channel} | ({"thread_ts": thread} if thread else {})
        files = json.dumps([{"id": file, "title": title}])
        await patiently(lambda: self.call("files.completeUploadExternal", files=files, **where))

    async def _send_file(self, png: bytes, alt: str) -> str:
        slot = await self.call(
            "files.getUploadURLExternal", filename="chart.png", length=str(len(png)), alt_txt=alt
        )
        with _delivery_errors():
            sending = self._session.post(slot["upload_url"], data=png, proxy=self.client.proxy)
            async with sending as response:
                response.raise_for_status()
        return str(slot["file_id"])

    async def respond(self, url: str, message: Json) -> None:
        """Answer a slash command or a button through its `response_url`."""
        with _delivery_errors():
            async with self._session.post(url, json=message, proxy=self.client.proxy) as response:
                body = await response.text()
        if response.status != 200:
            code = re.search(r"[a-z]+(_[a-z]+)+", body)
            raise _error(code[0] if code else "", response.status, response.headers)

    def _web(self) -> AsyncWebClient:
        # Without a session of ours, the SDK opens a connection for every call.
        self.client.session = self._session
        return self.client

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_TIMEOUT))


@contextmanager
def _delivery_errors() -> Iterator[None]:
    # The causes are dropped because their text can hold a secret URL.
    try:
        yield
    except SlackApiError as error:
        response = error.response
        code = str(_body(getattr(response, "data", None)).get("error", ""))
        raise _error(code, getattr(response, "status_code", 502), response.headers) from None
    except (aiohttp.ClientError, SlackClientError, OSError) as error:
        kind = NotTaken if isinstance(error, aiohttp.ClientConnectorError) else TryLater
        raise kind(f"Slack cannot be reached ({type(error).__name__})") from None


@contextmanager
def _token_errors(variable: str, mend: str) -> Iterator[None]:
    with _delivery_errors():
        try:
            yield
        except SlackApiError as error:
            code = _body(getattr(error.response, "data", None)).get("error")
            if code and code not in _PASSING | _RATE_LIMITED and error.response.status_code < 429:
                raise SettingsError(f"Slack refused {variable} ({code}). {mend}") from None
            raise TryLater(f"Slack is not answering properly ({code or 'no reason'})") from None


def _error(code: str, status: int, headers: Mapping[str, str]) -> DeliveryError:
    reason = f"Slack answered {code or status}"
    if status == 429 or code in _RATE_LIMITED:
        wait = headers.get("Retry-After", "")
        return RateLimited(reason, float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else 1)
    if _BAD_CONTENT.search(code):
        return ContentRefused(reason)
    if status >= 500 or code in _PASSING or (status == 200 and not code):
        return TryLater(reason)
    if code in _GONE:
        return Gone(reason)
    return CannotPost(_MENDS.get(code) or phrase("slack_refused", status=code or status))


def _body(data: object) -> Json:
    return data if isinstance(data, dict) else {}
