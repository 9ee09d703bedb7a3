"""A question, its answer, and what a thread remembers of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict

from pitwall.archive.track.viewpoint import Viewpoint
from pitwall.cards.reply import Reply, ToolCall
from pitwall.f1.model import RaceKey
from pitwall.tools.toolbox import ToolRun
from pitwall.tools.topic import Topic

HISTORY_TURNS = 8
"""How many earlier turns a question sees, however long the thread is."""
MAX_QUESTION_LENGTH = 1000

Route = Literal["direct", "model", "none"]
CheckOutcome = Literal["passed", "retried", "replaced"]
ModelFailure = Literal["budget", "timeout", "rate_limited", "unavailable", "refused", "bad_reply"]


@dataclass(frozen=True)
class Question:
    text: str
    thread: str = "terminal"
    """Names the ADK session."""
    speaker: str = ""
    call: ToolCall | None = None
    """Set by a button or a subcommand, whose `text` is only a label."""
    language: str | None = None
    """The channel's language, used when neither the words nor the thread show one."""
    timezone: str | None = None
    """The channel's IANA zone, used when the question names none."""
    locale: str | None = None
    """The user's own language, used when the channel has none."""
    addressed: bool = True
    """False for a message in the bot's thread that may be meant for someone else."""
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    """How far the channel or thread is behind a race that it follows."""


class StoredCall(BaseModel):
    """A tool call as a thread remembers it."""

    model_config = ConfigDict(frozen=True)

    name: str
    args: dict[str, Any]
    result: dict[str, Any]
    focus: str | None = None


class Turn(BaseModel):
    """One exchange of a thread's ADK session, stored whole as JSON or not at all."""

    model_config = ConfigDict(frozen=True)

    question: str
    lead: str
    speaker: str = ""
    language: str = "en"
    tools: tuple[StoredCall, ...] = ()
    rests_on: RaceKey | None = None
    contents: tuple[dict[str, Any], ...] = ()
    """A model's calls and their responses as it sent and saw them, with thought signatures."""
    pending: str | None = None
    """The encoded call that waits for the answer to "Which season?"."""
    topic: Topic | None = None
    """None if no tool was called, or if the turn was stored before turns had topics."""
    channel_language: str | None = None
    """`Question.language` at the time, so that a change of it shows."""


@dataclass(frozen=True)
class Picked:
    """What a model chose to have said, besides the picks that stand on its tool runs."""

    remarks: Sequence[str] = ()
    whole: bool = False
    """The model said that this is its answer. If not, code answers from its calls."""
    unmended: int = 0
    """How many calls failed or were never run, and had no other made in their place."""


@dataclass(frozen=True)
class Draft:
    """What a run of the agent came to."""

    lead: str | None
    """The model's checked words; None if code is to write the lead."""
    runs: Sequence[ToolRun] = ()
    contents: Sequence[dict[str, Any]] = ()
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    failure: ModelFailure | None = None
    check: CheckOutcome | None = None
    picked: Picked | None = None
    """Set in the `facts` voice."""
    resumes_at: datetime | None = None
    """When a model's quota returns, if all were spent and said so."""


class Drafter(Protocol):
    async def draft(self, question: Question, history: Sequence[Turn], max_calls: int) -> Draft:
        """Run the agent. A model's failure is part of the draft; a bug is raised."""

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Answer:
    reply: Reply
    route: Route
    turn: Turn
    draft: Draft | None = None
    """Set when the model was asked."""

    @property
    def is_silent(self) -> bool:
        """Nothing is to be posted. The turn is worth keeping only if it has a topic."""
        return not self.reply.lead

    @property
    def model_calls(self) -> int:
        return self.draft.model_calls if self.draft else 0
