"""The two ways in which Slack reaches the bot."""

import asyncio
import time
from typing import Protocol

from aiohttp import web
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.async_app import AsyncApp
from slack_sdk.signature import SignatureVerifier
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from bot.chat import TryLater
from bot.platforms.slack.api import Api, sdk_logger
from bot.platforms.slack.chores import Chores

EVENTS_PATH = "/slack/events"

_CONNECT_SECONDS = 15
_DRAIN_SECONDS = 3


class Transport(Protocol):
    @property
    def ready(self) -> bool: ...

    async def open(self, app: AsyncApp) -> None: ...

    async def close(self) -> None: ...


class SocketMode:
    def __init__(self, api: Api, app_token: str) -> None:
        self._api = api
        self._app_token = app_token
        self._client: SocketModeClient | None = None
        self._envelopes = Chores()
        self._watch: asyncio.Task[None] | None = None

    @property
    def ready(self) -> bool:
        socket = self._client and not self._client.stale and self._client.current_session
        return bool(socket and not socket.closed)

    async def open(self, app: AsyncApp) -> None:
        url = await self._api.socket_url()
        client = self._client = SocketModeClient(self._app_token, sdk_logger(), self._api.client)
        client.wss_uri, client.proxy = url, self._api.client.proxy

        async def handle(request: SocketModeRequest) -> None:
            response = _acknowledging(await run_async_bolt_app(app, request))
            await send_async_response(client, request, response, time.time())

        async def receive(_: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
            if self._client is client:
                self._envelopes.start("acknowledge an event", handle(request))

        client.socket_mode_request_listeners.append(receive)
        try:
            await asyncio.wait_for(client.connect(), _CONNECT_SECONDS)  # type: ignore[no-untyped-call]
        except TimeoutError:
            await self.close()
            raise TryLater("Slack's socket did not open") from None
        self._watch = asyncio.create_task(self._renew_url(client))

    async def close(self) -> None:
        """Acknowledge what is being stored. Slack sends anything newer again."""
        client, self._client = self._client, None
        if self._watch:
            self._watch.cancel()
        if client:
            await self._envelopes.finish(_DRAIN_SECONDS)
            await client.close()  # type: ignore[no-untyped-call]

    async def _renew_url(self, client: SocketModeClient) -> None:
        # When a reconnection fails, the SDK tries the same short-lived URL for ever.
        while True:
            await asyncio.sleep(_CONNECT_SECONDS)
            if not self.ready:
                client.wss_uri = None


class SignedHttp:
    def __init__(self, server: web.Application, signing_secret: str) -> None:
        self._app: AsyncApp | None = None
        self._verifier = SignatureVerifier(signing_secret)
        server.router.add_post(EVENTS_PATH, self._handle)

    @property
    def ready(self) -> bool:
        return self._app is not None

    async def open(self, app: AsyncApp) -> None:
        self._app = app

    async def close(self) -> None:
        self._app = None

    async def _handle(self, request: web.Request) -> web.Response:
        # Bolt verifies too, but only after parsing, where a stranger's garbage would be an error.
        try:
            if not self._verifier.is_valid_request(await request.read(), dict(request.headers)):
                return web.Response(status=401)
            parsed = await to_bolt_request(request)
        except (ValueError, TypeError):
            return web.Response(status=400)
        if self._app is None:
            return web.Response(status=503)
        return await to_aiohttp_response(_acknowledging(await self._app.async_dispatch(parsed)))


def _acknowledging(response: BoltResponse) -> BoltResponse:
    """Acknowledge what no listener wants, or Slack sends it again. A failure stays a failure."""
    return BoltResponse(status=200) if response.status == 404 else response
