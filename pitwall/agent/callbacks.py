"""What surrounds each model call: the budget, failures, and the review of a draft."""

import asyncio
import logging
import re
from contextlib import aclosing
from typing import Any

from google.adk.agents.callback_context import CallbackContext
from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.adk.utils.content_utils import SKIP_THOUGHT_SIGNATURE_VALIDATOR
from google.genai import types

from pitwall.agent.ledger import ledger_of
from pitwall.agent.models import OPENAI_PREFIX, explain, number_calls
from pitwall.agent.plain_text import plain_text
from pitwall.agent.reviewer import REVIEW, Reviewer
from pitwall.errors import PitWallError
from pitwall.settings import Settings
from pitwall.turns import ModelFailure

log = logging.getLogger(__name__)

MODEL_CALLS = "temp:model_calls"
RETRY_PAUSE_SECONDS = 0.4
MAX_PARALLEL_CALLS = 8
MAX_LEAD_LENGTH = 1500
MAX_PROBLEMS_TOLD = 6

# Small models repeat a tool's error, or write a call as text.
_PLUMBING = re.compile(
    "|".join(f"{error.__name__}:" for error in PitWallError.__subclasses__()) + r'|\{\s*"\w+"\s*:'
)
_BLOCKS = {"SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "JAILBREAK"}


class ModelCallbacks:
    def __init__(self, settings: Settings, model: BaseLlm, reviewer: Reviewer) -> None:
        self._settings = settings
        self._model = model
        self._reviewer = reviewer
        self._review = _Review(name=REVIEW, description="")

    def spend_budget(
        self, callback_context: CallbackContext, llm_request: LlmRequest
    ) -> LlmResponse | None:
        """Count the call, or answer in the model's place when the calls have run out."""
        if not self._has_budget(callback_context):
            return _give_up(callback_context, "budget")
        callback_context.state[MODEL_CALLS] = callback_context.state.get(MODEL_CALLS, 0) + 1
        # ADK can run the review, but the model is not offered it.
        llm_request.tools_dict[REVIEW] = self._review
        if self._settings.model.startswith(OPENAI_PREFIX):
            number_calls(llm_request)
        return None

    async def survive_error(
        self, callback_context: CallbackContext, llm_request: LlmRequest, error: Exception
    ) -> LlmResponse:
        """Try once more after a passing fault. Asking again after a 429 only prolongs it."""
        trouble = explain(error, self._settings)
        log.warning("The model failed: %s", trouble.advice)
        if trouble.passing and self._may_retry(callback_context, "error"):
            await asyncio.sleep(RETRY_PAUSE_SECONDS)
            self.spend_budget(callback_context, llm_request)
            try:
                async with aclosing(self._model.generate_content_async(llm_request)) as replies:
                    return await anext(replies)
            except Exception as again:
                return await self.survive_error(callback_context, llm_request, again)
        return _give_up(callback_context, trouble.failure)

    async def review_reply(
        self, callback_context: CallbackContext, llm_response: LlmResponse
    ) -> LlmResponse | None:
        """Let calls through, and replace everything else with checked plain text or a retry."""
        ledger = ledger_of(callback_context)
        if ledger.failure or llm_response.partial:
            return None
        if usage := llm_response.usage_metadata:
            ledger.input_tokens += usage.prompt_token_count or 0
            ledger.output_tokens += usage.candidates_token_count or 0
            ledger.output_tokens += usage.thoughts_token_count or 0
        reason = llm_response.finish_reason or llm_response.error_code
        blocked_prompt = llm_response.error_code and not llm_response.finish_reason
        if blocked_prompt or reason in _BLOCKS:
            return _give_up(callback_context, "refused")
        if reason == types.FinishReason.MAX_TOKENS:
            return _give_up(callback_context, "bad_reply")
        parts = (llm_response.content and llm_response.content.parts) or []
        if calls := [part for part in parts if part.function_call and part.function_call.name]:
            # Words beside a call are unchecked, so they go no further.
            content = types.Content(role="model", parts=calls[:MAX_PARALLEL_CALLS])
            _drop_reused_ids(calls, callback_context)
            return llm_response.model_copy(update={"content": content})
        written = "".join(part.text for part in parts if part.text and not part.thought)
        draft = plain_text(written[: 20 * MAX_LEAD_LENGTH])
        if (fault := _fault_of_form(draft)) is None:
            return await self._check(callback_context, draft)
        if self._may_retry(callback_context, "form"):
            return _send_back("", fault)
        return _give_up(callback_context, "bad_reply")

    async def _check(self, context: CallbackContext, draft: str) -> LlmResponse:
        ledger = ledger_of(context)
        problems = await self._reviewer.problems(draft, context.session.events)
        if not problems:
            ledger.lead = draft
            ledger.check = "retried" if ledger.check else "passed"
            return _say(draft)
        log.info("The fact check stopped a draft with %d unsupported claims", len(problems))
        log.debug("Stopped draft %r: %s", draft, problems)
        ledger.check = "replaced"
        if self._may_retry(context, "facts"):
            return _send_back(draft, f"Unsupported: {'; '.join(problems[:MAX_PROBLEMS_TOLD])}.")
        return _say(self._reviewer.lead_by_code(ledger.runs.values()))

    def _has_budget(self, context: CallbackContext) -> bool:
        asked = ledger_of(context).max_calls
        budget = self._settings.max_llm_calls
        spent: int = context.state.get(MODEL_CALLS, 0)
        return spent < (budget if asked is None else min(asked, budget))

    def _may_retry(self, context: CallbackContext, trouble: str) -> bool:
        retried = ledger_of(context).retried
        if trouble in retried or not self._has_budget(context):
            return False
        retried.add(trouble)
        return True


class _Review(BaseTool):
    """Carries a refusal back to the model: only a function response makes ADK ask it again."""

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> dict[str, Any]:
        return {
            "error": f"Your reply was not posted. {args.get('problem', '')} Answer the user again, "
            "briefly, with only what the tool results state; call a tool if you need one. "
            "Do not mention this review."
        }


def _fault_of_form(draft: str) -> str | None:
    if not draft:
        return "It was empty or malformed."
    if len(draft) > MAX_LEAD_LENGTH:
        return "It was too long."
    return (
        "It copied an error or a call, which is for you alone." if _PLUMBING.search(draft) else None
    )


def _drop_reused_ids(parts: list[types.Part], context: CallbackContext) -> None:
    """Some servers number calls afresh in each reply. ADK gives a call with no id its own."""
    used = {call.id for event in context.session.events for call in event.get_function_calls()}
    for call in filter(None, (part.function_call for part in parts)):
        if call.id in used:
            call.id = None
        used.add(call.id)


def _send_back(draft: str, problem: str) -> LlmResponse:
    call = types.FunctionCall(name=REVIEW, args={"draft": draft, "problem": problem})
    part = types.Part(function_call=call, thought_signature=SKIP_THOUGHT_SIGNATURE_VALIDATOR)
    return LlmResponse(content=types.Content(role="model", parts=[part]))


def _give_up(context: CallbackContext, failure: ModelFailure) -> LlmResponse:
    """End the run. Only `adk web` and the evals show these words: a chat gets the catalogue's."""
    ledger_of(context).failure = failure
    return _say(f"No answer from the model ({failure.replace('_', ' ')}).")


def _say(text: str) -> LlmResponse:
    return LlmResponse(content=types.Content(role="model", parts=[types.Part(text=text)]))
