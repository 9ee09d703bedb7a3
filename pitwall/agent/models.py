"""Connect to Gemini or an OpenAI-compatible server, and make sense of their failures."""

import json
from dataclasses import dataclass
from typing import Literal

from google.adk.models import BaseLlm, Gemini
from google.adk.models.llm_request import LlmRequest
from google.genai import Client, errors, types

from pitwall.settings import Settings, SettingsError
from pitwall.turns import ModelFailure

OPENAI_PREFIX = "openai/"


@dataclass(frozen=True)
class Trouble:
    failure: ModelFailure
    advice: str
    """For the operator: the problem and its mend."""
    passing: bool = False
    """A second try may work."""
    refused: Literal["signature", "thinking", "model"] | None = None
    """The part of the request that the server would not take."""


def connect(settings: Settings) -> BaseLlm:
    """Build the client. It never retries by itself, so every request counts against the budget."""
    if settings.model.startswith(OPENAI_PREFIX):
        return _connect_openai(settings)
    if settings.google_api_key is None:
        raise SettingsError("GOOGLE_API_KEY: not set, and the agent needs a model")
    options = types.HttpOptions(
        base_url=settings.model_url,
        timeout=round(settings.model_timeout * 1000),
        # Without retry options, google-genai sleeps up to ten seconds on a refused connection.
        retry_options=types.HttpRetryOptions(attempts=1),
    )
    key = settings.google_api_key.get_secret_value()
    client = Client(vertexai=False, api_key=key, http_options=options)
    return Gemini(model=settings.model, client=client)


async def disconnect(model: BaseLlm) -> None:
    client = getattr(model, "client", None)
    if isinstance(client, Client):
        await client.aio.aclose()
        client.close()
    elif client is not None:
        await client.close()


async def diagnose(settings: Settings) -> str | None:
    """Return the problem and its mend, or None if the model answered."""
    from pitwall.agent.check_up import check_up  # It builds on this module.

    return await check_up(settings)


def number_calls(request: LlmRequest) -> None:
    """Gemini and OpenAI pair a call with its result by id, and ADK strips the ids that it made."""
    parts = [part for content in request.contents for part in content.parts or ()]
    calls = [part.function_call for part in parts if part.function_call]
    responses = [part.function_response for part in parts if part.function_response]
    for number, (call, response) in enumerate(zip(calls, responses, strict=False)):
        if not call.id:
            call.id = response.id = f"pw{number:07}"


def explain(error: Exception, settings: Settings, is_fallback: bool = False) -> Trouble:
    """Sort an error raised by a model's client."""
    key = "OPENAI_API_KEY" if settings.model.startswith(OPENAI_PREFIX) else "GOOGLE_API_KEY"
    status = error.code if isinstance(error, errors.APIError) else getattr(error, "status_code", 0)
    message = _without_keys(str(getattr(error, "message", None) or error), settings)
    detail = message[:200]
    # Three HTTP libraries can be underneath, each with its own classes of the same names.
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)
    if "Timeout" in kinds or status in (408, 504):
        advice = f"no reply in {settings.model_timeout:g} s; raise PITWALL_MODEL_TIMEOUT"
        return Trouble("timeout", advice)
    if status == 429:
        return Trouble("rate_limited", "the model's quota is spent (429); wait, or raise the quota")
    if status in (401, 403) or (status == 400 and "api key" in detail.lower()):
        return Trouble("unavailable", f"the key was refused ({status}); check {key}")
    if status == 404:
        name, variable = (
            (settings.fallback, "PITWALL_FALLBACK_MODEL")
            if is_fallback
            else (settings.model, "PITWALL_MODEL and PITWALL_MODEL_URL")
        )
        advice = f"no model {name!r} (404); check {variable}"
        return Trouble("unavailable", advice, refused="model")
    if status >= 500:
        return Trouble("unavailable", f"the model server is failing ({status}); wait", passing=True)
    if status:
        parts: tuple[Literal["signature", "thinking"], ...] = ("signature", "thinking")
        part = next((part for part in parts if status == 400 and part in message.lower()), None)
        advice = f"the request was refused ({status}): {json.dumps(detail)}"
        return Trouble("unavailable", advice, refused=part)
    if any(kind in kinds for kind in ("Connect", "OSError", "Transport", "Payload")):
        advice = "the model server cannot be reached; check the network and PITWALL_MODEL_URL"
        return Trouble("unavailable", advice, passing=True)
    advice = f"the reply cannot be read ({type(error).__name__}); check PITWALL_MODEL_URL"
    return Trouble("bad_reply", advice)


def _connect_openai(settings: Settings) -> BaseLlm:
    try:
        from google.adk.integrations.openai import OpenAILlm
        from openai import AsyncOpenAI
    except ImportError:
        raise SettingsError(
            "PITWALL_MODEL: an openai/ model needs the extra; in the clone, pip install '.[openai]'"
        ) from None
    # Ollama and llama.cpp need no key, but the client insists on one.
    key = settings.openai_api_key.get_secret_value() if settings.openai_api_key else "none"
    client = AsyncOpenAI(
        api_key=key, base_url=settings.model_url, timeout=settings.model_timeout, max_retries=0
    )
    return OpenAILlm(model=settings.model.removeprefix(OPENAI_PREFIX), client=client)


def _without_keys(text: str, settings: Settings) -> str:
    for key in (settings.google_api_key, settings.openai_api_key):
        if key:
            text = text.replace(key.get_secret_value(), "***")
    return text
