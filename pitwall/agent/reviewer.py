"""Hold a draft against what its ADK session contains."""

import asyncio
from collections.abc import Iterable, Sequence

from google.adk.events import Event

from pitwall.agent.fact_check.check import unsupported
from pitwall.agent.fact_check.evidence import Evidence, Result
from pitwall.cards.wording import wording
from pitwall.clock import Clock
from pitwall.tools.lookup import Lookup
from pitwall.tools.toolbox import Toolbox, ToolRun
from pitwall.turns import StoredCall

REVIEW = "review_draft"
"""The undeclared tool through which a refused draft goes back. Its response is no evidence."""


class Reviewer:
    def __init__(self, toolbox: Toolbox, lookup: Lookup, clock: Clock) -> None:
        self._toolbox = toolbox
        self._lookup = lookup
        self._clock = clock
        self._rules = tuple(declared["description"] for declared in toolbox.declarations())
        self._by_code = {tool.name for tool in toolbox.tools if tool.leads_itself}

    def is_for_code(self, runs: Iterable[ToolRun]) -> bool:
        """Tell whether a lead about these results is one that the check cannot vouch for."""
        return any(run.call.name in self._by_code and "error" not in run.json for run in runs)

    async def problems(
        self, draft: str, events: Sequence[Event], recalled: Sequence[StoredCall] = ()
    ) -> list[str]:
        def counts(name: str | None, result: Result) -> bool:
            return name != REVIEW and (name not in self._by_code or "error" in result)

        by_turn: dict[str, list[Result]] = {}
        for event in events:
            for response in event.get_function_responses():
                if response.response and counts(response.name, response.response):
                    by_turn.setdefault(event.invocation_id, []).append(response.response)
        *turns, latest = [*by_turn.values()] or [[]]
        earlier: list[Result] = [call.result for call in recalled if counts(call.name, call.result)]
        earlier += [result for turn in turns for result in turn]
        questions = [
            part.text
            for event in events
            if event.author == "user" and event.content
            for part in event.content.parts or ()
            if part.text
        ]
        names, today = await self._lookup.names(), self._clock.now().date()

        def check() -> list[str]:
            # Most drafts rest on the latest results alone, and a long thread is slow to read.
            problems = unsupported(draft, Evidence(latest, names, today, self._rules), questions)
            if not problems or not earlier:
                return problems
            evidence = Evidence(latest, names, today, self._rules, earlier)
            return unsupported(draft, evidence, questions)

        return await asyncio.to_thread(check)

    def lead_by_code(self, runs: Iterable[ToolRun]) -> str:
        """Stand in for a refused draft under `adk web`. In a chat the engineer writes the lead."""
        leads = [self._toolbox.lead(run, wording()) for run in runs]
        return leads[-1] if leads else "The data does not support an answer."
