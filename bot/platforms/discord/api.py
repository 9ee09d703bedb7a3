"""Requests that need only ids, so that any replica can make them after any restart."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from bot.chat import CannotPost, DeliveryError, Gone, TryLater
from bot.languages import phrase
from bot.platforms.discord import deadline, limits
from bot.platforms.discord.buttons import button_view
from bot.platforms.discord.connection import FAILURES, Connection
from bot.platforms.discord.pacer import Pacer
from bot.platforms.discord.render import Page
from pitwall.cards.reply import Chart

log = logging.getLogger(__name__)

T = TypeVar("T")

_GONE = {10003, 10004}
_NO_ACCESS = 50001
_CLOSED_DMS = {50007, 50278}
_TOKEN_SPENT = {10008, 10015, 10062, 50027}
_THREAD_EXISTS = 160004
_SPARE = 2
"""Requests a second left for those that discord.py makes by itself."""


class Refused(CannotPost):
    """Discord turned this message down, and may take a plainer one."""


class Forbidden(Refused):
    """A 403. Each counts towards Discord's ban on invalid requests."""

    code = 0


class NoAccess(CannotPost):
    """The bot cannot see the channel, or is no longer in its server."""


class TokenSpent(CannotPost):
    """The interaction has expired or was never acknowledged, or its response was deleted."""


@dataclass(frozen=True)
class Token:
    """An interaction's key to its response."""

    application: int
    secret: str

    def __repr__(self) -> str:
        return "Token()"


class Rest:
    """Every method raises only `DeliveryError`."""

    def __init__(self, connection: Connection, share: float) -> None:
        self._connection = connection
        self._pacer = Pacer(max(1, int((limits.REQUESTS_A_SECOND - _SPARE) * share)))
        self._typing: dict[int, asyncio.Task[None]] = {}

    async def send(self, channel: int, page: Page, nonce: str, reply: str | None = None) -> int:
        """Post a message. Discord drops a second one with the same nonce for a few minutes."""
        parts = await _parts(page)
        if reply:
            # Discord documents an id as a string, and discord.py sends what it is given.
            parts["reference"] = discord.MessageReference(
                message_id=cast(int, reply), channel_id=channel, fail_if_not_exists=False
            )
        sent = await self._paced(
            lambda client: client.get_partial_messageable(channel).send(nonce=nonce, **parts)
        )
        return sent.id

    async def edit(self, channel: int, message: int, page: Page) -> None:
        """Replace a message's text. It pings nobody, though Discord reads an edit afresh."""
        await self._paced(
            lambda client: (
                client.get_partial_messageable(channel)
                .get_partial_message(message)
                .edit(
                    content=page.content,
                    embeds=page.embeds,
                    allowed_mentions=discord.AllowedMentions.none(),
                )
            )
        )

    # These three use discord.py's own webhook adapter. Its public calls for a response belong to
    # an `Interaction`, which only the process that heard it has, and a `Webhook` made from the
    # token can neither name the original response nor send in private.

    async def edit_response(self, token: Token, page: Page) -> int:
        edit = async_context.get().edit_original_interaction_response
        return await self._respond(edit, token, page)

    async def follow_up(self, token: Token, page: Page, private: bool = False) -> int:
        send = partial(async_context.get().execute_webhook, wait=True)
        return await self._respond(send, token, page, flags=discord.MessageFlags(ephemeral=private))

    async def delete_response(self, token: Token) -> None:
        await self._with_token(async_context.get().delete_original_interaction_response, token)

    async def open_thread(self, channel: int, message: int, name: str) -> None:
        """Start a message's thread, which shares its id, unless it has one."""
        # `PartialMessage.create_thread` needs a cached server, and another shard's is not.
        try:
            await self.call(
                lambda http: http.start_thread_with_message(
                    channel, message, name=name, auto_archive_duration=1440
                )
            )
        except Refused as error:
            if getattr(error.__context__, "code", None) != _THREAD_EXISTS:
                raise

    async def check_server(self, server: int) -> None:
        """Raise unless the bot is in this server."""
        await self._paced(lambda client: client.fetch_guild(server, with_counts=False))

    async def send_typing(self, channel: int) -> None:
        await self._paced(lambda client: client.get_partial_messageable(channel).typing())

    async def show_typing(self, channel: int) -> None:
        """Show the typing dots, unless that would take a turn from a message."""
        if channel in self._typing or self._pacer.is_busy:
            return

        async def type_once() -> None:
            try:
                await self.send_typing(channel)
            except DeliveryError as error:
                log.debug("No typing indicator: %s", error)
            finally:
                del self._typing[channel]

        self._typing[channel] = asyncio.create_task(type_once())
        await asyncio.wait([self._typing[channel]], timeout=0.5)

    async def call(self, request: Callable[[discord.http.HTTPClient], Awaitable[T]]) -> T:
        """Use discord.py's internal HTTP client, for what it has no public call that serves."""
        return await self._paced(lambda client: request(client.http))

    async def _paced(self, request: Callable[[discord.Client], Awaitable[T]]) -> T:
        async with self._pacer.turn():
            # Cancelling discord.py while it waits out the global limit would block it for good.
            return await asyncio.shield(self._attempt(request))

    async def _respond(
        self, method: Callable[..., Awaitable[Any]], token: Token, page: Page, **options: Any
    ) -> int:
        params = handle_message_parameters(**await _parts(page), **options)
        body = {"payload": params.payload, "multipart": params.multipart, "files": params.files}
        return int((await self._with_token(partial(method, **body), token))["id"])

    async def _with_token(self, method: Callable[..., Awaitable[T]], token: Token) -> T:
        def request(client: discord.Client) -> Awaitable[T]:
            hook = discord.Webhook.partial(token.application, token.secret, client=client)
            return method(token.application, token.secret, session=hook.session)

        return await self._attempt(request)

    async def _attempt(self, request: Callable[[discord.Client], Awaitable[T]]) -> T:
        client = self._connection.client
        if client.application is None or client.is_closed():
            raise TryLater("not logged in to Discord")
        try:
            async with deadline.per_request():
                return await request(client)
        except FAILURES as error:
            # The cause is dropped, since its URL may hold an interaction's token.
            raise _translate(error) from None
        except RuntimeError:
            if client.is_closed():
                raise TryLater("the connection to Discord was closed") from None
            raise


def _translate(error: Exception) -> DeliveryError:
    if isinstance(error, discord.RateLimited):
        return TryLater("Discord's rate limit", error.retry_after)
    if not isinstance(error, discord.HTTPException):
        return TryLater(f"Discord cannot be reached ({type(error).__name__})")
    status = f"HTTP {error.status}, {error.code}"
    if error.code in _TOKEN_SPENT:
        return TokenSpent(f"Discord no longer has that message or interaction ({status})")
    if error.status == 429:
        wait = error.response.headers.get("Retry-After", "")
        return TryLater("Discord's rate limit", float(wait) if wait.isdecimal() else None)
    if error.status >= 500 or error.status == 401:
        return TryLater(f"Discord failed ({status})")
    if error.code in _GONE:
        return Gone(phrase("discord_gone", status=status))
    if error.code == _NO_ACCESS:
        return NoAccess(phrase("discord_permissions", permissions=phrase("view_channel")))
    if error.code in _CLOSED_DMS:
        return CannotPost(phrase("discord_closed_dms"))
    if error.status == 403:
        forbidden = Forbidden(phrase("discord_forbidden", status=status))
        forbidden.code = error.code
        return forbidden
    return Refused(phrase("discord_refused", status=status))


async def _parts(page: Page) -> dict[str, Any]:
    """Return a page as discord.py's arguments."""
    files = await asyncio.to_thread(_read_charts, page.charts) if page.charts else []
    mentions = discord.AllowedMentions.none()
    if page.ping:
        mentions.roles = [discord.Object(page.ping)]
    return {
        "content": page.content,
        "embeds": page.embeds,
        "files": files,
        "view": button_view(page.buttons),
        "allowed_mentions": mentions,
    }


def _read_charts(charts: Mapping[str, Chart]) -> list[discord.File]:
    try:
        return [
            discord.File(io.BytesIO(chart.path.read_bytes()), name, description=chart.alt)
            for name, chart in charts.items()
        ]
    except OSError as error:
        raise Refused(f"a chart cannot be read ({error.strerror})") from None
