"""Choose the model for each request, and shape the request so that it will be taken."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime

from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.utils.content_utils import SKIP_THOUGHT_SIGNATURE_VALIDATOR
from google.genai import types

from pitwall.agent.ledger import Ledger
from pitwall.agent.models import OPENAI_PREFIX, Trouble, number_calls
from pitwall.agent.quota import resumes_at
from pitwall.clock import Clock
from pitwall.settings import Settings

log = logging.getLogger(__name__)

MAX_OUTPUT_TOKENS = 4096
"""Thoughts count towards it."""


class ByName(BaseLlm):
    """Send a request to the model that it names: ADK's OpenAI client knows only its own."""

    inner: BaseLlm

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        named = self.inner
        if llm_request.model not in (None, named.model):
            named = named.model_copy(update={"model": llm_request.model})
        async with aclosing(named.generate_content_async(llm_request, stream)) as responses:
            async for response in responses:
                yield response


class Relay:
    """What it learns of a model holds for every question of this process."""

    def __init__(self, settings: Settings, first: str, clock: Clock) -> None:
        fallback = settings.fallback and settings.fallback.removeprefix(OPENAI_PREFIX)
        self._models = [*dict.fromkeys(filter(None, [first, fallback]))]
        self._clock = clock
        self._resting: dict[str, datetime] = {}
        self._no_level = {*self._models} if settings.model.startswith(OPENAI_PREFIX) else set()

    def choose(self, ledger: Ledger) -> str | None:
        now = self._clock.now()
        rested = (name for name in self._models if self._resting.get(name, now) <= now)
        return next((name for name in rested if name not in ledger.spent), None)

    def resumes_at(self) -> datetime | None:
        """Return when the first model is back, of those that said."""
        return min((at for at in self._resting.values() if at > self._clock.now()), default=None)

    def address(self, request: LlmRequest, model: str, ledger: Ledger) -> None:
        request.model = model
        request.config.max_output_tokens = MAX_OUTPUT_TOKENS
        # Newer models may refuse MINIMAL, and older ones any level.
        low = types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW)
        request.config.thinking_config = None if model in self._no_level else low
        number_calls(request)
        ledger.unsigned |= model != self._models[0]
        if ledger.unsigned:
            request.contents = [*map(unsigned, request.contents)]

    def learn(self, model: str, error: Exception, trouble: Trouble, ledger: Ledger) -> str | None:
        """Take note of a refusal. Name the remedy if the next request will be different."""
        if trouble.failure == "rate_limited":
            ledger.spent.add(model)
            if until := resumes_at(error, self._clock.now()):
                self._resting[model] = until
                log.warning("Leaving %s alone until %s", model, until.isoformat(timespec="seconds"))
            ledger.untimed |= until is None
            return f"quota of {model}"
        if trouble.refused == "signature":
            ledger.unsigned = True
            return "signature"
        if trouble.refused == "thinking":
            self._no_level.add(model)
            return f"thinking of {model}"
        if trouble.refused == "model" and model != self._models[0]:
            # A fallback that does not exist must not hide that the quota is spent.
            ledger.spent.add(model)
            return f"name of {model}"
        return None


def unsigned(content: types.Content) -> types.Content:
    """A signature is good only for the model and the key that made it."""
    parts = [
        part.model_copy(update={"thought_signature": SKIP_THOUGHT_SIGNATURE_VALIDATOR})
        if part.thought_signature
        else part
        for part in content.parts or ()
    ]
    return types.Content(role=content.role, parts=parts)
