"""Post each message once. Slack can take one and then fail, and has no key to drop a copy by."""

import hashlib
import logging
from time import monotonic

from bot.chat import DeliveryError, TryLater
from bot.platforms.slack.address import Address
from bot.platforms.slack.api import Api, Json

logger = logging.getLogger(__name__)

LOOK_SECONDS = 300
"""If Slack cannot be searched for this long, a second copy is better than none."""
_KIND = "pitwall_post"
_MOST_DOUBTS = 10_000
_MOST_PAGES = 10


def mark_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def marked(message: Json, mark: str) -> Json:
    """The block's id is there in case the metadata is withheld, and plain text has no blocks."""
    message = message | {"metadata": {"event_type": _KIND, "event_payload": {"mark": mark}}}
    if blocks := message.get("blocks"):
        message["blocks"] = [blocks[0] | {"block_id": mark}, *blocks[1:]]
    return message


class Doubts:
    """The replies of which a part may be in Slack already."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._since: dict[str, float] = {}

    def add(self, key: str) -> None:
        self._since.setdefault(key, monotonic())
        if len(self._since) > _MOST_DOUBTS:
            del self._since[next(iter(self._since))]

    def clear(self, key: str) -> None:
        self._since.pop(key, None)

    async def find(self, key: str, to: Address, mark: str) -> str | None:
        """Return the `ts` of a doubted message that did arrive. Raises `TryLater`."""
        if key not in self._since:
            return None
        try:
            return await self._search(to, mark)
        except DeliveryError as error:
            if isinstance(error, TryLater) and monotonic() - self._since[key] < LOOK_SECONDS:
                raise
            logger.warning("Sending again what may be in Slack already: %s", error)
            return None

    async def _search(self, to: Address, mark: str) -> str | None:
        """A channel is listed from its newest message, and a thread from its oldest."""
        method = "conversations.replies" if to.thread else "conversations.history"
        where = {"channel": to.channel, "limit": "200", "include_all_metadata": "true"}
        where |= {"ts": to.thread} if to.thread else {}
        for _ in range(_MOST_PAGES if to.thread else 1):
            page = await self._api.call(method, **where)
            if found := [one for one in page.get("messages") or () if mark in _marks(one)]:
                return str(found[0]["ts"])
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                break
            where["cursor"] = cursor
        return None


def _marks(message: Json) -> list[object]:
    payload = (message.get("metadata") or {}).get("event_payload") or {}
    return [payload.get("mark"), *(block.get("block_id") for block in message.get("blocks") or ())]
