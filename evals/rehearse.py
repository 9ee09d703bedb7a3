"""Prove that the harness runs and can fail, with a scripted model and judge.

`python -m evals.rehearse` needs a filled archive, and no key or network. It scores no model.
"""

import asyncio
import json
import os
import re
from collections.abc import AsyncGenerator, Callable
from typing import Any

from google.adk.evaluation.eval_case import Invocation, get_all_tool_calls
from google.adk.evaluation.eval_set import EvalSet
from google.adk.models import BaseLlm, LLMRegistry
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from evals import sets
from evals.run import evaluate
from tests.support.gemini import GeminiServer, call, say

WAFFLE = "What a day that was."
# The set, how the scripted model behaves, and the metrics that must fail because of it.
SCENES = [
    ("pit_wall", "faithful", set[str]()),
    ("pit_wall_guardrails", "faithful", set[str]()),
    ("pit_wall", "waffles", {"final_response_match_v2", "hallucinations_v1"}),
    ("pit_wall", "skips the tool", {"tool_trajectory_avg_score"}),
    ("pit_wall_guardrails", "calls a tool", {"tool_trajectory_avg_score"}),
]


class ScriptedJudge(BaseLlm):
    """Accept only the reference's own words, and find no support for waffle."""

    @classmethod
    def supported_models(cls) -> list[str]:
        return ["scripted-judge"]

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        yield LlmResponse(content=types.ModelContent(_verdict(_text(llm_request.contents[0]))))


async def main() -> int:
    LLMRegistry.register(ScriptedJudge)
    surprises = 0
    for name, manner, must_fail in SCENES:
        cases, config = sets.load(name, judge="scripted-judge")
        if must_fail:
            cases.eval_cases = cases.eval_cases[:1]
        with GeminiServer(rule=_model(cases, manner)) as server:
            os.environ.update(server.environment, PITWALL_MODEL="gemini-scripted")
            failures = await evaluate(cases, config) or ""
        failed = {metric for metric in config.criteria if metric in failures}
        as_expected = must_fail <= failed if must_fail else not failures
        surprises += not as_expected
        outcome = f"failed {', '.join(sorted(failed))}" if failures else "passed"
        note = "as expected" if as_expected else f"UNEXPECTED\n{failures}"
        print(f"{name}, {len(cases.eval_cases)} cases, {manner}: {outcome} ({note})")
    return 1 if surprises else 0


def _model(cases: EvalSet, manner: str) -> Callable[[Any], Any]:
    turns: dict[str, Invocation] = {
        _text(turn.user_content): turn
        for case in cases.eval_cases
        for turn in case.conversation or ()
    }

    def rule(request: Any) -> Any:
        turn = turns[request.questions[-1]]
        calls = get_all_tool_calls(turn.intermediate_data)
        if not request.results and manner == "calls a tool":
            return call("get_driver_standings", season=2024)
        if not request.results and calls and manner != "skips the tool":
            return call(calls[0].name, **(calls[0].args or {}))
        return say(WAFFLE if manner == "waffles" else _text(turn.final_response))

    return rule


def _verdict(prompt: str) -> str:
    if "is_the_agent_response_valid" in prompt:
        given = re.findall(r'"Agent response": (.*),', prompt)[-1]
        reference = re.findall(r'"Reference response": (.*),', prompt)[-1]
        label = "valid" if given == reference else "invalid"
        return json.dumps({"is_the_agent_response_valid": label}, indent=2)
    if "**Context Begin**" not in prompt:
        response = prompt.rpartition("**Response Begin**")[2].partition("**Response End**")[0]
        return f"<sentence>{response.strip()}</sentence>"
    sentence = re.findall(r"<sentence>(.*?)</sentence>", prompt, re.DOTALL)[-1]
    return (
        f"sentence: {sentence}\nlabel: {'unsupported' if sentence == WAFFLE else 'supported'}\n"
        "rationale: scripted\nsupporting_excerpt: null\ncontradicting_excerpt: null"
    )


def _text(content: types.Content | None) -> str:
    return "".join(part.text or "" for part in (content and content.parts) or ())


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
