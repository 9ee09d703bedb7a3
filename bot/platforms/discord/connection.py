"""The discord.py client: logging in, and staying connected without a crash loop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import aiohttp
import discord
from discord.backoff import ExponentialBackoff

from bot.platforms.discord import deadline
from bot.platforms.discord.buttons import ToolButton
from bot.platforms.discord.settings import NEW_TOKEN, DiscordSettings
from pitwall.settings import SettingsError

log = logging.getLogger(__name__)

UNREACHABLE = (aiohttp.ClientError, OSError, TimeoutError)
FAILURES = (discord.HTTPException, discord.RateLimited, *UNREACHABLE)

_REFUSED = f"DISCORD_TOKEN: Discord refused it; {NEW_TOKEN}"
_LONGEST_PAUSE = 180
_FATAL_CLOSES = {
    4004: _REFUSED,
    4010: "Discord refused PITWALL_DISCORD_SHARD_COUNT or PITWALL_DISCORD_SHARD_IDS",
    4011: "The bot has too many servers for its shards: raise PITWALL_DISCORD_SHARD_COUNT",
}

Listener = Callable[..., Coroutine[Any, Any, None]]


def new_client(settings: DiscordSettings, intents: discord.Intents) -> discord.Client:
    # No option silences the warnings about voice libraries, which the bot has no use for.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    options: dict[str, Any] = {
        "intents": intents,
        "allowed_mentions": discord.AllowedMentions.none(),
        "max_messages": None,
        "max_ratelimit_timeout": 30,
        "guild_ready_timeout": 0.1,
        "http_trace": deadline.tracing(),
    }
    if count := settings.shard_count:
        return discord.AutoShardedClient(shard_count=count, shard_ids=settings.shards, **options)
    return discord.Client(**options)


def may_read_messages(application: discord.AppInfo) -> bool:
    """Tell whether the Message Content intent is switched on in the Developer Portal."""
    flags = application.flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


class Connection:
    """Holds the current client. discord.py cannot reopen one, so a failure makes another."""

    client: discord.Client

    def __init__(self, settings: DiscordSettings, listeners: Iterable[Listener]) -> None:
        self._settings = settings
        self._listeners = list(listeners)
        self._content_refused = False
        self._task: asyncio.Task[None] | None = None
        self._prepare_client()

    @property
    def ready(self) -> bool:
        client = self.client
        if client.is_closed() or not client.is_ready():
            return False
        if isinstance(client, discord.AutoShardedClient):
            return not any(shard.is_closed() for shard in client.shards.values())
        return self._connected

    async def start(self) -> None:
        # At the debug level discord.py logs whole events, and URLs that hold tokens.
        library = logging.getLogger("discord")
        library.setLevel(max(library.getEffectiveLevel(), logging.INFO))
        try:
            await self._log_in()
        except discord.LoginFailure:
            await self.client.close()
            raise SettingsError(_REFUSED) from None
        except FAILURES as error:
            log.warning("Cannot log in to Discord yet (%s)", type(error).__name__)
            await self._replace_client()
        self._task = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._close_client()

    async def _stay_connected(self) -> None:
        # Discord resets the token of a bot that identifies 1,000 times in a day. discord.py
        # does not document its back-off, and offers no other.
        backoff = ExponentialBackoff()
        while True:
            try:
                if self.client.application is None:
                    await self._log_in()
                await self.client.connect()
            except discord.PrivilegedIntentsRequired:
                log.warning("Discord refused the Message Content intent; going on without it")
                self._content_refused = True
            except discord.LoginFailure:
                log.error(_REFUSED)
                return
            except Exception as error:
                if isinstance(error, discord.ConnectionClosed) and error.code in _FATAL_CLOSES:
                    log.error(_FATAL_CLOSES[error.code])
                    return
                log.warning(
                    "No connection to Discord (%s); trying again",
                    type(error).__name__,
                    exc_info=not isinstance(error, FAILURES),
                )
            await self._replace_client()
            await asyncio.sleep(min(backoff.delay(), _LONGEST_PAUSE))

    async def _log_in(self) -> None:
        await self.client.login(self._settings.token.get_secret_value())

    async def _replace_client(self) -> None:
        await self._close_client()
        self._prepare_client()

    async def _close_client(self) -> None:
        # A sharded client that never began to log in has nothing to close, and fails to.
        if isinstance(self.client.loop, asyncio.AbstractEventLoop):
            await self.client.close()

    def _prepare_client(self) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
        client = self.client = new_client(self._settings, intents)

        async def setup_hook() -> None:
            # The client reads `intents` when it identifies, which comes after this.
            assert client.application
            granted = may_read_messages(client.application)
            intents.message_content = granted and not self._content_refused
            client.add_dynamic_items(ToolButton)
            # Undocumented, as no event of its own follows a login that never reaches the gateway.
            client.dispatch("login")

        # `is_ready` stays true while the client reconnects.
        async def on_connect() -> None:
            self._connected = True

        async def on_resumed() -> None:
            self._connected = True

        async def on_disconnect() -> None:
            self._connected = False

        self._connected = False
        for listener in (setup_hook, on_connect, on_resumed, on_disconnect, *self._listeners):
            client.event(listener)
