"""Where in Slack a question was asked, and where its answer goes."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from bot.chat import Desk, Place

PLATFORM = "slack"


class ReplyTo(BaseModel):
    """`Incoming.reply_to`: where a question was asked, as a message or as an interaction."""

    thread: str | None = None
    """Where the asker is looking, which in a DM may not be the conversation's thread."""
    response_url: str = Field(default="", repr=False)
    private: bool = False
    """It came from a button that only the asker can see."""
    quote: bool = False
    """The channel saw no question, so the answer says who asked what."""
    ts: str = ""
    """The question's own message, if it has one."""
    heard: float = 0
    """By the system's clock."""

    def stored(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


@dataclass(frozen=True)
class Address:
    channel: str
    thread: str = ""
    user: str = ""
    response_url: str = ""

    @property
    def is_dm(self) -> bool:
        return self.channel.startswith("D")


async def conversation_of(place: Place, desk: Desk) -> Place:
    """A DM is one conversation, but for the threads that the bot opened there."""
    if place.channel.startswith("D") and place.thread and not await desk.knows(place):
        return replace(place, thread="")
    return place
