"""A judge that answers ADK's prompts by comparing words, for the rehearsal."""

import json
import re
from collections.abc import AsyncGenerator
from typing import ClassVar

from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

WAFFLE = "It was a popular result."
"""A claim that no result supports, and too vague for the fact check to stop."""

_FIGURE = r"\d+(?:[.:]\d+)*"


class ScriptedJudge(BaseLlm):
    prompts: ClassVar[list[str]] = []
    """All that it has been shown. ADK makes the instances."""

    @classmethod
    def supported_models(cls) -> list[str]:
        return ["scripted-judge"]

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        prompt = text_of(llm_request.contents[0])
        self.prompts.append(prompt)
        yield LlmResponse(content=types.ModelContent(_verdict(prompt)))


def matches(reply: str, reference: str) -> bool:
    """Tell whether the reply has every word of the reference, in order."""
    words = iter(_words(reply))
    return all(word in words for word in _words(reference))


def supported(sentence: str, evidence: str) -> bool:
    """Tell whether the evidence has every figure of a sentence that is not waffle."""
    claimed = " ".join(re.findall(_FIGURE, sentence.replace("Formula 1", "")))
    return WAFFLE not in sentence and {*_words(claimed)} <= {*_words(evidence)}


def text_of(content: types.Content | None) -> str:
    return "".join(part.text or "" for part in (content and content.parts) or ())


def _verdict(prompt: str) -> str:
    if "is_the_agent_response_valid" in prompt:
        reply = _last(prompt, '"Agent response":', '"Reference response":')
        valid = matches(reply, _last(prompt, '"Reference response":', "\n}"))
        return json.dumps({"is_the_agent_response_valid": "valid" if valid else "invalid"})
    if "**Context Begin**" not in prompt:
        reply = _last(prompt, "**Response Begin**", "**Response End**")
        return "".join(f"<sentence>{one}</sentence>" for one in re.split(r"(?<=[.?!])\s+", reply))
    context = _last(prompt, "**Context Begin**", "**Context End**")
    evidence = f"{_last(context, 'User prompt:', 'Tool definitions:')} "
    evidence += context.partition("tool_outputs:")[2]
    sentences = _last(prompt, "**Sentences Begin**", "**Sentences End**")
    return "\n".join(
        f"sentence: {one}\nlabel: {'supported' if supported(one, evidence) else 'unsupported'}\n"
        "rationale: scripted\nsupporting_excerpt: null\ncontradicting_excerpt: null"
        for one in re.findall(r"<sentence>(.*?)</sentence>", sentences, re.DOTALL)
    )


def _last(text: str, start: str, end: str) -> str:
    """ADK's prompts give worked examples before the input."""
    return text.rpartition(start)[2].partition(end)[0].strip()


def _words(text: str) -> list[str]:
    return [word.lstrip("0") for word in re.findall(rf"{_FIGURE}|[^\W\d]+", text.lower())]
