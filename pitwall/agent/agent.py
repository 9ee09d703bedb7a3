"""The ADK agent: a model, its instruction, the tools and the callbacks."""

from google.adk.agents import LlmAgent
from google.adk.agents.readonly_context import ReadonlyContext
from google.adk.models import BaseLlm

from pitwall.agent.callbacks import ModelCallbacks
from pitwall.agent.ledger import ledger_of
from pitwall.agent.models import OPENAI_PREFIX
from pitwall.agent.prompt import instruction
from pitwall.agent.reviewer import Reviewer
from pitwall.agent.tools import DataTool, report_expected_error, without_round
from pitwall.clock import Clock
from pitwall.settings import Settings
from pitwall.tools.lookup import Lookup
from pitwall.tools.toolbox import Toolbox

AGENT_NAME = "pit_wall"


def build_agent(
    settings: Settings, model: BaseLlm, toolbox: Toolbox, lookup: Lookup, clock: Clock
) -> LlmAgent:
    # Callable, because ADK reads braces in a plain instruction as state keys.
    def instruct(context: ReadonlyContext) -> str:
        return instruction(clock.now(), ledger_of(context).question, toolbox.lacking)

    callbacks = ModelCallbacks(settings, model, Reviewer(toolbox, lookup, clock))
    declarations = toolbox.declarations()
    if settings.model.startswith(OPENAI_PREFIX):
        declarations = [*map(without_round, declarations)]
    return LlmAgent(
        name=AGENT_NAME,
        model=model,
        instruction=instruct,
        tools=[DataTool(declaration, toolbox) for declaration in declarations],
        before_model_callback=callbacks.spend_budget,
        after_model_callback=callbacks.review_reply,
        on_model_error_callback=callbacks.survive_error,
        on_tool_error_callback=report_expected_error,
    )
