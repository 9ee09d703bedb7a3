"""Where in Slack a question was asked, and where its answer goes."""

from dataclasses import dataclass, replace

from bot.chat import Desk, Place

PLATFORM = "slack"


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
