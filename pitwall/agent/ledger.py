"""What one run of the agent has done so far."""

from dataclasses import dataclass, field

from google.adk.agents.readonly_context import ReadonlyContext

from pitwall.tools.toolbox import ToolRun
from pitwall.turns import CheckOutcome, ModelFailure, Question

LEDGER = "temp:ledger"


@dataclass
class Ledger:
    question: Question | None = None
    """None under `adk web` and the evals, where no chat platform asked."""
    max_calls: int | None = None
    runs: dict[str, ToolRun] = field(default_factory=dict)
    """By the id of the function call, since parallel calls finish in any order."""
    input_tokens: int = 0
    output_tokens: int = 0
    retried: set[str] = field(default_factory=set)
    """The troubles that have had their one retry."""
    lead: str | None = None
    failure: ModelFailure | None = None
    check: CheckOutcome | None = None


def ledger_of(context: ReadonlyContext) -> Ledger:
    # Set on the session, not through an event, so that no session store tries to keep it.
    ledger: Ledger = context.session.state.setdefault(LEDGER, Ledger())
    return ledger
