"""The toolbox as ADK tools, and the callback that hands their expected errors to the model."""

from collections.abc import Mapping
from typing import Any

from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types

from pitwall.agent.ledger import Ledger, ledger_of
from pitwall.cards.reply import ToolCall
from pitwall.errors import BadArguments, PitWallError
from pitwall.tools.toolbox import Toolbox, ToolRun, expected_error


class DataTool(BaseTool):
    def __init__(self, declaration: dict[str, Any], toolbox: Toolbox) -> None:
        super().__init__(name=declaration["name"], description=declaration["description"])
        self._toolbox = toolbox
        self._declaration = as_function(declaration)

    def _get_declaration(self) -> types.FunctionDeclaration:
        return self._declaration

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> dict[str, Any]:
        return record(await self._toolbox.run(ToolCall(self.name, args)), tool_context)

    def failed(self, args: Mapping[str, Any], error: PitWallError, ledger: Ledger) -> ToolRun:
        return ToolRun.failed(self._toolbox.resolved(ToolCall(self.name, args)), error)


def as_function(declaration: Mapping[str, Any]) -> types.FunctionDeclaration:
    return types.FunctionDeclaration(
        name=declaration["name"],
        description=declaration["description"],
        parameters_json_schema=declaration["parameters"],
    )


def without_round(declaration: dict[str, Any]) -> dict[str, Any]:
    """Offer one way to name a race: given two, a small model invents a round beside the name."""
    properties = declaration["parameters"]["properties"]
    kept = {name: part for name, part in properties.items() if not name.endswith("round")}
    if "after_round" in properties:
        kept["race"] = {"type": "string", "description": "Only if asked as of a race or round"}
    elif "round" in properties:
        either = f"{properties['race']['description']}, or a round number"
        kept["race"] = {"type": "string", "description": either}
    return {
        **declaration,
        "parameters": {**declaration["parameters"], "properties": kept},
    }


def report_expected_error(
    tool: BaseTool, args: dict[str, Any], tool_context: ToolContext, error: Exception
) -> dict[str, Any] | None:
    """Tell the model what to change. Returning None lets a bug end the run."""
    ledger = ledger_of(tool_context)
    if not isinstance(tool, DataTool):
        ledger.step.append("failed")
        unknown = BadArguments(f"no tool {tool.name[:80]!r}; use one of those declared")
        return record(ToolRun.failed(ToolCall(tool.name, args), unknown), tool_context)
    if expected := expected_error(error):
        return record(tool.failed(args, expected, ledger), tool_context)
    return None


def record(run: ToolRun, context: ToolContext) -> dict[str, Any]:
    ledger_of(context).runs[context.function_call_id or ""] = run
    return run.json
