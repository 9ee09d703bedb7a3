"""A thread's stored turns as an ADK session, and back."""

from collections.abc import Iterator, Sequence
from typing import Any

from google.adk.events import Event
from google.adk.sessions import BaseSessionService, InMemorySessionService, Session
from google.adk.utils.content_utils import SKIP_THOUGHT_SIGNATURE_VALIDATOR
from google.genai import types

from pitwall.agent.agent import AGENT_NAME
from pitwall.agent.prompt import message
from pitwall.agent.relay import unsigned
from pitwall.agent.reviewer import REVIEW
from pitwall.cards.reply import ToolCall
from pitwall.tools.parts import as_offered
from pitwall.tools.registry import TOOLS
from pitwall.turns import HISTORY_TURNS, StoredCall, Turn


class OneSession(InMemorySessionService):
    """Lend the runner one session, uncopied. The caller stores what a run adds to it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    async def get_session(self, **_: Any) -> Session:
        return self._session

    async def append_event(self, session: Session, event: Event) -> Event:
        return await BaseSessionService.append_event(self, session, event)


def replay(history: Sequence[Turn]) -> list[Event]:
    """Rebuild the turns. Only the latest that called a tool keeps its calls and results."""
    events, turns = [], _spoken(history)
    whole = _latest_with_calls(turns)
    for number, turn in enumerate(turns):
        exchanges = _exchanges(turn, number) if number == whole else ()
        question = types.Content(role="user", parts=[_text(message(turn.question, turn.speaker))])
        lead = types.Content(role="model", parts=[_text(turn.lead)])
        events.append(Event(invocation_id=f"turn-{number}", author="user", content=question))
        events.extend(
            Event(invocation_id=f"turn-{number}", author=AGENT_NAME, content=content)
            for content in (*exchanges, lead)
        )
    return events


def left_out(history: Sequence[Turn]) -> list[StoredCall]:
    """Return the calls that `replay` does not show."""
    turns = _spoken(history)
    return [call for turn in turns[: _latest_with_calls(turns)] for call in turn.tools]


def tool_contents(events: Sequence[Event], signed: bool = True) -> list[dict[str, Any]]:
    """Keep the calls and responses. Drafts, thoughts and the review of a draft are left out."""
    contents = []
    for event in events:
        if event.content is None:
            continue
        parts = [
            part
            for part in event.content.parts or ()
            if (exchange := part.function_call or part.function_response)
            and exchange.name != REVIEW
        ]
        if parts:
            content = types.Content(role=event.content.role, parts=parts)
            kept = content if signed else unsigned(content)
            contents.append(kept.model_dump(mode="json", exclude_none=True))
    return contents


def _spoken(history: Sequence[Turn]) -> list[Turn]:
    """A turn with no lead got no reply, and is kept only for its topic."""
    return [turn for turn in history if turn.lead][-HISTORY_TURNS:]


def _latest_with_calls(turns: Sequence[Turn]) -> int:
    return max((n for n, turn in enumerate(turns) if turn.tools or turn.contents), default=0)


def _exchanges(turn: Turn, number: int) -> Iterator[types.Content]:
    if turn.contents:
        yield from map(types.Content.model_validate, turn.contents)
        return
    for index, stored in enumerate(turn.tools):
        # ADK pairs by id, and strips one that starts with "adk-". The relay then numbers them.
        call_id = f"adk-{number}-{index}"
        asked = as_offered(ToolCall(stored.name, stored.args), TOOLS)
        call = types.FunctionCall(id=call_id, name=asked.name, args={**asked.args})
        response = types.FunctionResponse(id=call_id, name=asked.name, response=stored.result)
        signed = types.Part(function_call=call, thought_signature=SKIP_THOUGHT_SIGNATURE_VALIDATOR)
        yield types.Content(role="model", parts=[signed])
        yield types.Content(role="user", parts=[types.Part(function_response=response)])


def _text(text: str) -> types.Part:
    # Gemini refuses an empty part.
    return types.Part(text=text or "…")
