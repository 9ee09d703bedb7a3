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
from pitwall.agent.models import explain
from pitwall.agent.picking import ReplyTool
from pitwall.agent.plain_text import plain_text
from pitwall.agent.relay import ByName, Relay
from pitwall.agent.reviewer import REVIEW, Reviewer
from pitwall.clock import Clock
from pitwall.errors import PitWallError
from pitwall.settings import Settings
from pitwall.turns import ModelFailure

log = logging.getLogger(__name__)

MODEL_CALLS = "temp:model_calls"
RETRY_PAUSE_SECONDS = 0.4
MAX_PARALLEL_CALLS = 8
MAX_LEAD_LENGTH = 1500
MAX_PROBLEMS_TOLD = 6

_JSON = re.compile(r'\{\s*"\w+"\s*:')
_BLOCKS = {"SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "JAILBREAK"}


class ModelCallbacks:
    def __init__(
        self,
        settings: Settings,
        model: BaseLlm,
        reviewer: Reviewer,
        reply: ReplyTool | None = None,
        clock: Clock | None = None,
    ) -> None:
        """With `reply` the model picks facts. Without it, the model writes the lead."""
        self._settings = settings
        self._model = ByName(model=model.model, inner=model)
        self._relay = Relay(settings, model.model, clock or Clock(settings.now))
        self._reply = reply
        self._reviewer = reviewer
        self._review = _Review(name=REVIEW, description="")

    def spend_budget(
        self, callback_context: CallbackContext, llm_request: LlmRequest
    ) -> LlmResponse | None:
        """Count the call, or answer in the model's place if it is done or cannot be asked."""
        ledger = ledger_of(callback_context)
        step = ledger.end_step()
        if self._reply and step == {"said"}:
            return self._end(self._reply, callback_context, whole=True)
        if self._reply and "bad" in step:
            ledger.check = "replaced"
            if not self._may_retry(callback_context, "facts"):
                return self._end(self._reply, callback_context, whole=False)
        if (model := self._relay.choose(ledger)) is None:
            return self._give_up(callback_context, "rate_limited")
        if not self._has_budget(callback_context):
            return self._give_up(callback_context, "budget")
        callback_context.state[MODEL_CALLS] = callback_context.state.get(MODEL_CALLS, 0) + 1
        # ADK can run the review, but the model is not offered it.
        llm_request.tools_dict[REVIEW] = self._review
        self._relay.address(llm_request, model, ledger)
        return None

    async def survive_error(
        self, callback_context: CallbackContext, llm_request: LlmRequest, error: Exception
    ) -> LlmResponse:
        """Try once more after a passing fault, or with another model or a mended request."""
        model = llm_request.model or self._model.model
        trouble = explain(error, self._settings, is_fallback=model != self._model.model)
        log.warning("The model %s failed: %s", model, trouble.advice)
        remedy = self._relay.learn(model, error, trouble, ledger_of(callback_context))
        if (remedy or trouble.passing) and self._may_retry(callback_context, remedy or "error"):
            await asyncio.sleep(0 if remedy else RETRY_PAUSE_SECONDS)
            if ended := self.spend_budget(callback_context, llm_request):
                return ended
            try:
                async with aclosing(self._model.generate_content_async(llm_request)) as replies:
                    return await anext(replies)
            except Exception as again:
                return await self.survive_error(callback_context, llm_request, again)
        return self._give_up(callback_context, trouble.failure)

    async def review_reply(
        self, callback_context: CallbackContext, llm_response: LlmResponse
    ) -> LlmResponse | None:
        """Let calls through, and replace everything else with safe plain text or a retry."""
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
            return self._give_up(callback_context, "refused")
        if reason == types.FinishReason.MAX_TOKENS:
            return self._give_up(callback_context, "bad_reply")
        parts = (llm_response.content and llm_response.content.parts) or []
        if calls := [part for part in parts if part.function_call and part.function_call.name]:
            made = [part.function_call for part in calls if part.function_call]
            if self._reply and self._reply.takes(made, ledger):
                return self._end(self._reply, callback_context, whole=True)
            for _ in calls[MAX_PARALLEL_CALLS:]:
                ledger.step.append("failed")
            # Words beside a call are unchecked, so they go no further.
            content = types.Content(role="model", parts=calls[:MAX_PARALLEL_CALLS])
            _drop_reused_ids(calls, callback_context)
            return llm_response.model_copy(update={"content": content})
        written = "".join(part.text for part in parts if part.text and not part.thought)
        if self._reply:
            return self._after_prose(self._reply, callback_context, bool(written.strip()))
        if self._reviewer.is_for_code(ledger.runs.values()):
            return _say(self._reviewer.lead_by_code(ledger.runs.values()))
        draft = plain_text(written[: 20 * MAX_LEAD_LENGTH])
        if (fault := _fault_of_form(draft)) is None:
            return await self._check(callback_context, draft)
        if self._may_retry(callback_context, "form"):
            return _send_back("", fault)
        return self._give_up(callback_context, "bad_reply")

    def _after_prose(self, reply: ReplyTool, context: CallbackContext, wrote: bool) -> LlmResponse:
        """Drop the words. Code answers from the calls, and with none it asks for some."""
        ledger = ledger_of(context)
        if wrote and (ledger.runs or ledger.remarks):
            return self._end(reply, context, whole=False)
        if self._may_retry(context, "facts" if wrote else "form"):
            ledger.check = "replaced" if wrote else ledger.check
            return _send_back("", "")
        return self._end(reply, context, False) if wrote else self._give_up(context, "bad_reply")

    def _end(self, reply: ReplyTool, context: CallbackContext, whole: bool) -> LlmResponse:
        ledger = ledger_of(context)
        ledger.whole = whole
        ledger.check = "replaced" if not whole else "retried" if ledger.check else "passed"
        return _say(reply.lead(context))

    def _give_up(self, context: CallbackContext, failure: ModelFailure) -> LlmResponse:
        """End the run. Only `adk web` and the evals show these words: a chat gets its own."""
        ledger = ledger_of(context)
        ledger.failure = failure
        if failure == "rate_limited" and not (self._relay.choose(ledger) or ledger.untimed):
            ledger.resumes_at = self._relay.resumes_at()
        return _say(f"No answer from the model ({failure.replace('_', ' ')}).")

    async def _check(self, context: CallbackContext, draft: str) -> LlmResponse:
        ledger = ledger_of(context)
        problems = await self._reviewer.problems(draft, context.session.events, ledger.recalled)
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
        if not (problem := args.get("problem")):
            return {"error": "Words are never posted. Call a tool with `say`, or call `reply`."}
        return {
            "error": f"Your reply was not posted. {problem} Answer the user again, "
            "briefly, with only what the tool results state; call a tool if you need one. "
            "Do not mention this review."
        }


def _fault_of_form(draft: str) -> str | None:
    if not draft:
        return "It was empty or malformed."
    if len(draft) > MAX_LEAD_LENGTH:
        return "It was too long."
    # Small models repeat a tool's error, or write a call as text.
    if _JSON.search(draft) or any(f"{name}:" in draft for name in _names(PitWallError)):
        return "It copied an error or a call, which is for you alone."
    return None


def _names(error: type[Exception]) -> list[str]:
    return [error.__name__, *(name for kind in error.__subclasses__() for name in _names(kind))]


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


def _say(text: str) -> LlmResponse:
    return LlmResponse(content=types.Content(role="model", parts=[types.Part(text=text)]))
