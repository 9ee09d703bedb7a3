"""The ADK agent: a model, its instruction, the tools and the callbacks."""

from collections.abc import Sequence
from typing import Any

from google.adk.agents import LlmAgent
from google.adk.agents.readonly_context import ReadonlyContext
from google.adk.models import BaseLlm

from pitwall.agent.callbacks import ModelCallbacks
from pitwall.agent.ledger import ledger_of
from pitwall.agent.models import OPENAI_PREFIX
from pitwall.agent.picking import LanguageOf, PickingTool, ReplyTool, with_say
from pitwall.agent.prompt import instruction
from pitwall.agent.relay import ByName
from pitwall.agent.reviewer import Reviewer
from pitwall.agent.tools import DataTool, report_expected_error, without_round
from pitwall.clock import Clock
from pitwall.settings import Settings
from pitwall.tools import parts
from pitwall.tools.lookup import Lookup
from pitwall.tools.tool import Tool
from pitwall.tools.toolbox import Toolbox
from pitwall.voice.choices import facts_of

AGENT_NAME = "pit_wall"


def build_agent(
    settings: Settings,
    model: BaseLlm,
    toolbox: Toolbox,
    lookup: Lookup,
    clock: Clock,
    language_of: LanguageOf | None = None,
) -> LlmAgent:
    """`language_of` reads a question's language where no chat platform asks."""
    picking = settings.voice == "facts"

    # Callable, because ADK reads braces in a plain instruction as state keys.
    def instruct(context: ReadonlyContext) -> str:
        return instruction(clock.now(), ledger_of(context).question, toolbox.lacking, picking)

    reply = ReplyTool(toolbox, language_of) if picking else None
    callbacks = ModelCallbacks(settings, model, Reviewer(toolbox, lookup, clock), reply, clock)
    kind = PickingTool if picking else DataTool
    tools = [kind(each, toolbox) for each in declarations(settings, [*map(type, toolbox.tools)])]
    return LlmAgent(
        name=AGENT_NAME,
        model=ByName(model=model.model, inner=model),
        instruction=instruct,
        tools=[*tools, *filter(None, [reply])],
        before_model_callback=callbacks.spend_budget,
        after_model_callback=callbacks.review_reply,
        on_model_error_callback=callbacks.survive_error,
        on_tool_error_callback=report_expected_error,
    )


def declarations(settings: Settings, tools: Sequence[type[Tool[Any]]]) -> list[dict[str, Any]]:
    """Return the data tools as this model is told of them."""
    hosts = parts.hosts(tools)
    told = [parts.offered(tool, tools, brief=settings.voice == "facts") for tool in hosts]
    if settings.model.startswith(OPENAI_PREFIX):
        told = [*map(without_round, told)]
    if settings.voice == "facts":
        families = ([host, *parts.parts_of(host, tools)] for host in hosts)
        facts = (dict.fromkeys(f for tool in family for f in facts_of(tool)) for family in families)
        told = [*map(with_say, told, facts)]
    return told
