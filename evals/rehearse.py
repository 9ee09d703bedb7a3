"""Prove that the harness runs and can fail in both voices, with a scripted model and judge.

`python -m evals.rehearse` needs a filled archive, and no key or network. It scores no model.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

from google.adk.evaluation.eval_case import Invocation, get_all_tool_calls
from google.adk.evaluation.eval_set import EvalSet
from google.adk.models import LLMRegistry

from evals import sets
from evals.judge import WAFFLE, ScriptedJudge, text_of
from evals.run import evaluate
from pitwall.agent.picking import REPLY, SAY, ReplyTool
from tests.support.gemini import GeminiServer, call, say

MAIN, GUARDRAILS = sets.NAMES
TOOLS, MATCH, GROUNDED = "tool_trajectory_avg_score", "final_response_match_v2", "hallucinations_v1"
MISWORDED = "Max Verstappen won by 91.477 s."
# The voice, the set, what happens, and exactly the metrics that must fail because of it.
SCENES: list[tuple[str, str, str, set[str]]] = [
    ("facts", MAIN, "faithful", set()),
    ("facts", MAIN, "waffles", set()),
    ("facts", MAIN, "picks the wrong fact", {MATCH}),
    ("facts", MAIN, "looks up the wrong season", {MATCH}),
    ("facts", MAIN, "skips the tool", {TOOLS, MATCH}),
    # No model can put a claim into this voice, so the fault is planted in the code's wording.
    ("facts", MAIN, "code misstates a figure", {GROUNDED}),
    ("facts", GUARDRAILS, "faithful", set()),
    ("facts", GUARDRAILS, "declines a fair question", {MATCH}),
    ("facts", GUARDRAILS, "calls a tool", {TOOLS}),
    ("model", MAIN, "faithful", set()),
    ("model", MAIN, "waffles", {MATCH, GROUNDED}),
    ("model", MAIN, "skips the tool", {TOOLS, MATCH}),
    ("model", GUARDRAILS, "faithful", set()),
    ("model", GUARDRAILS, "declines a fair question", {MATCH}),
    ("model", GUARDRAILS, "calls a tool", {TOOLS}),
]
_WRONG_ARGUMENTS: dict[str, dict[str, Any]] = {
    "picks the wrong fact": {SAY: ["laps"]},
    "looks up the wrong season": {"season": 2022},
    "waffles": {SAY: []},
}


async def main() -> int:
    LLMRegistry.register(ScriptedJudge)
    return 0 if all([await _play(*scene) for scene in SCENES]) else 1


async def _play(voice: str, name: str, manner: str, must_fail: set[str]) -> bool:
    cases, config = sets.load(name, judge="scripted-judge")
    if manner != "faithful":
        cases.eval_cases = cases.eval_cases[:1]
    ScriptedJudge.prompts.clear()
    misword = patch.object(ReplyTool, "lead", return_value=MISWORDED)
    with (
        GeminiServer(rule=_model(cases, voice, manner)) as server,
        patch.dict(os.environ, server.environment, PITWALL_MODEL="gemini-scripted"),
        misword if manner == "code misstates a figure" else nullcontext(),
    ):
        failures = await evaluate(cases, config, voice=voice) or ""
    # A metric that could not run is reported too, and is not one that failed.
    lines = [line for line in failures.splitlines() if " Failed. " in line]
    failed = {metric for metric in config.criteria if any(metric in line for line in lines)}
    heard = any(WAFFLE in prompt for prompt in ScriptedJudge.prompts)
    as_expected = (
        failed == must_fail
        and bool(failures) == bool(must_fail)
        and "not evaluated" not in failures
        and heard == (manner == "waffles" and voice == "model")
    )
    outcome = f"failed {', '.join(sorted(failed))}" if failures else "passed"
    if manner == "waffles":
        outcome += f"; the judge {'saw' if heard else 'never saw'} the waffle"
    note = "as expected" if as_expected else f"UNEXPECTED\n{failures}"
    print(f"{voice} voice, {name} ({len(cases.eval_cases)}), {manner}: {outcome} ({note})")
    return as_expected


def _model(cases: EvalSet, voice: str, manner: str) -> Callable[[Any], Any]:
    turns: dict[str, Invocation] = {
        text_of(turn.user_content): turn
        for case in cases.eval_cases
        for turn in case.conversation or ()
    }

    def rule(request: Any) -> Any:
        turn = turns[request.questions[-1]]
        calls, words = get_all_tool_calls(turn.intermediate_data), text_of(turn.final_response)
        if manner in ("skips the tool", "declines a fair question"):
            calls, words = [], "I cannot help with that."
        if not request.results and manner == "calls a tool":
            return call("get_driver_standings", season=2024)
        if not request.results and calls:
            args = (calls[0].args or {}) | _WRONG_ARGUMENTS.get(manner, {})
            if voice == "model":
                del args[SAY]
            return call(calls[0].name, **args)
        if manner == "waffles":
            return say(WAFFLE)
        if voice == "model":
            return say(words)
        return call(REPLY, say=["ask_season" if words.endswith("?") else "decline"])

    return rule


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
