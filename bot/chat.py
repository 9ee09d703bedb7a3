"""The contract between the bot and a chat platform."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal, Protocol, runtime_checkable

from pitwall.cards.reply import Reply, ToolCall

CommandName = Literal["help", "forget", "subscribe", "unsubscribe", "settings"]
"""The names of the first release. `bot.commands.registry` has the commands."""

EDIT_WINDOW = timedelta(hours=24)
"""How old a message may be when an edit submits it. Of older ones the desk may have no receipt."""


@dataclass(frozen=True)
class Place:
    """A channel, or a thread in one."""

    platform: str
    workspace: str
    """A Slack team or a Discord server; for a Discord DM, `dm-` and the user's id."""
    channel: str
    """For a thread, its parent channel."""
    thread: str = ""
    """Empty for the channel itself. A DM outside threads is one running conversation."""


@dataclass(frozen=True)
class Incoming:
    """A question, without platform markup."""

    id: str
    """The same for every delivery of one message, and unique in its workspace."""
    place: Place
    speaker: str
    """The platform's id for the user."""
    text: str
    speaker_name: str = ""
    call: ToolCall | None = None
    """Set by a button or a subcommand, whose `text` is only a label."""
    language: str | None = None
    """The user's locale, if the platform tells it."""
    opens_thread: bool = False
    """A slash command in a channel: it has no history, and its answer will start the thread."""
    reply_to: Mapping[str, Any] = field(default_factory=dict)
    """What the platform needs to answer, even after a restart. Stored as JSON, never logged."""
    addressed: bool = True
    """False for a message in the bot's thread that may be meant for someone else."""
    command: "Command | None" = None
    """Set if it is no question. Only an `Intake` takes these."""


@dataclass(frozen=True)
class Command:
    """A request about the bot itself, answered in private."""

    name: str
    """One of the registry's own commands."""
    place: Place
    speaker: str
    may_manage: bool = False
    """The speaker may change this channel's settings, or it is their own DM."""
    words: str = ""
    """What followed the command's name, where it is typed as free text."""
    options: Mapping[str, str] = field(default_factory=dict)
    """The options that the platform has read itself. A role or user group is its id, or `none`."""
    language: str | None = None

    @property
    def is_bare(self) -> bool:
        return not (self.words.strip() or self.options)


@dataclass(frozen=True)
class Outgoing:
    reply: Reply
    spoiler: str | None = None
    """Hide the whole reply, previews and charts too. `Desk.reveal` takes this key."""
    heading: str = ""
    """Gives nothing away: shown in the open above a hidden reply, and names an alert's thread."""
    ping: str | None = None
    """The role or user group that an admin chose for reminders: the only ping there is."""
    open_thread: bool = False
    """For `post`: start a thread on the message."""
    key: str = ""
    """For `post`: the same for every attempt at one message, and for no other."""
    may_be_sent: bool = False
    """An earlier attempt, perhaps another process's, may have got through."""
    private: bool = False
    """For `deliver`: only the asker need see it."""


class DeliveryError(Exception):
    """A platform did not take a message. The text holds no secret."""


class TryLater(DeliveryError):
    """A rate limit, an outage or a lost connection."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class CannotPost(DeliveryError):
    """The bot lacks a permission or is not in the channel. The text says how to mend it.

    Give it a `bot.languages.Phrase`, so that an admin reads it in their own language.
    """


class Gone(DeliveryError):
    """The channel was deleted or archived, or the bot was removed."""


class Desk(Protocol):
    """What a platform asks of the bot."""

    async def submit(self, incoming: Incoming) -> bool:
        """Store a question; acknowledge it only after this returns.

        True means that exactly one `deliver` will follow, be it an answer or a refusal. False
        means that it was seen before, or that its speaker has just been told to slow down. A
        message that is not addressed gets an answer or nothing, and until it has an answer it may
        be submitted once more, as addressed.
        """

    async def knows(self, place: Place) -> bool:
        """Tell whether this is one of the bot's threads."""

    async def command(self, command: Command) -> Reply: ...

    async def suggest(self, argument: str, typed: str, season: int | None) -> Sequence[str]:
        """Complete a tool's argument: a race, circuit, driver, team or time zone."""

    async def reveal(self, place: Place, spoiler: str) -> Reply | None:
        """Return a hidden reply of this workspace, unless it has expired."""

    async def joined(self, place: Place, language: str | None = None) -> None:
        """The bot was added here, and may say hello."""

    async def channel_gone(self, place: Place) -> None: ...

    async def removed(self, platform: str, workspace: str) -> None: ...


Verdict = Literal["taken", "seen", "warned", "dropped"]
"""The last two are for asking too often. Once a minute that gets a private `deliver`."""


@runtime_checkable
class Intake(Protocol):
    """A desk that also stores commands, and says what became of each thing that it is handed."""

    async def admit(self, incoming: Incoming) -> Verdict: ...


async def hand_in(desk: Desk, incoming: Incoming) -> Verdict:
    if isinstance(desk, Intake):
        return await desk.admit(incoming)
    return "taken" if await desk.submit(incoming) else "seen"


class Platform(Protocol):
    """What the bot asks of a platform. Sending raises only `DeliveryError`."""

    name: str

    @property
    def ready(self) -> bool:
        """Whether it is connected and receiving."""

    async def start(self, desk: Desk) -> None:
        """Log in and start receiving. A refused token raises `SettingsError`."""

    async def stop_receiving(self) -> None:
        """Take no more questions, and keep the means to send."""

    async def close(self) -> None: ...

    async def show_progress(self, incoming: Incoming) -> None:
        """Show that the question was heard. Best effort: it never waits out a rate limit."""

    async def deliver(self, incoming: Incoming, outgoing: Outgoing) -> Place:
        """Answer a question, clear its sign of progress, and return where follow-ups will be."""

    async def post(self, place: Place, outgoing: Outgoing) -> Place:
        """Send a message unasked, and return its thread, or `place` if it opened none."""

    async def check_channel(self, place: Place) -> None:
        """Raise `CannotPost` unless the bot can post here."""


@runtime_checkable
class Editor(Protocol):
    """A platform that can also change a message in place."""

    async def show(self, place: Place, outgoing: Outgoing, message: str | None) -> str:
        """Put this in place of that message, or with None in a new one, and return its id."""


@runtime_checkable
class Warden(Protocol):
    """A platform that must be asked for a user's rights, since a command does not bring them."""

    async def may_manage(self, place: Place, speaker: str) -> bool: ...


@dataclass(frozen=True)
class Finding:
    """One line of `pitwall doctor`."""

    subject: str
    state: Literal["ok", "note", "problem"]
    detail: str
    """What was found and, for a problem, how to mend it."""
