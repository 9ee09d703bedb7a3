"""OpenF1's live rows, over MQTT."""

import asyncio
import json
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiomqtt

from pitwall.openf1 import wire
from pitwall.openf1.errors import Unavailable

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 16_000
_TOPICS = [topic for topic in wire.TOPICS if topic != "session_result"]
_KEEPALIVE_SECONDS = 15
_MOST_WAITING = 50_000
_NOT_LET_IN = (4, 5, 134, 135)
"""A bad password, and not authorised, in MQTT 3 and 5."""


class TokenRefused(Unavailable):
    def __init__(self) -> None:
        super().__init__("OpenF1's broker refused the account's token")


@asynccontextmanager
async def listen(url: str, username: str, token: str) -> AsyncIterator[AsyncIterator[wire.WireRow]]:
    """Subscribe, and give the rows as they come. Trouble raises `Unavailable`."""
    where = urlsplit(url)
    # Reading the system's certificates is slow.
    tls = await asyncio.to_thread(ssl.create_default_context) if where.scheme == "mqtts" else None
    client = aiomqtt.Client(
        where.hostname or "",
        where.port or (8883 if tls else 1883),
        username=username,
        password=token,
        tls_context=tls,
        keepalive=_KEEPALIVE_SECONDS,
        max_queued_incoming_messages=_MOST_WAITING,
    )
    try:
        async with client:
            await client.subscribe([(f"v1/{topic}", 1) for topic in _TOPICS])
            yield (row async for message in client.messages for row in _read(message))
    except aiomqtt.MqttCodeError as error:
        if getattr(error.rc, "value", error.rc) in _NOT_LET_IN:
            raise TokenRefused from None
        raise Unavailable("the connection to OpenF1's broker broke") from None
    except aiomqtt.MqttError:
        raise Unavailable("OpenF1's broker cannot be reached") from None


def _read(message: aiomqtt.Message) -> list[wire.WireRow]:
    topic, payload = message.topic.value.removeprefix("v1/"), message.payload
    if topic not in _TOPICS:
        return []
    if len(payload) > MAX_MESSAGE_BYTES:
        log.warning("Skipped an oversized row of OpenF1's %s (%d bytes)", topic, len(payload))
        return []
    try:
        item = json.loads(payload)
    except (ValueError, RecursionError):
        item = None
    return wire.read(wire.TOPICS[topic], [item], topic)
