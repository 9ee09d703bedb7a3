"""Offer several tools as one function, and one subcommand, whose `about` chooses among them.

A model picks badly among many functions, and Discord takes 25 subcommands.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pitwall.cards.reply import ToolCall
from pitwall.errors import BadArguments
from pitwall.tools.arguments import declaration
from pitwall.tools.tool import Tool

ABOUT = "about"

Tools = Sequence[type[Tool[Any]]]


def hosts(tools: Tools) -> list[type[Tool[Any]]]:
    return [tool for tool in tools if not tool.part_of]


def parts_of(host: type[Tool[Any]], tools: Tools) -> list[type[Tool[Any]]]:
    return [tool for tool in tools if tool.part_of == host.name]


def offered(host: type[Tool[Any]], tools: Tools, brief: bool = False) -> dict[str, Any]:
    """Return a tool's declaration, with what its parts add to it."""
    own = declaration(host, brief)
    if not (parts := parts_of(host, tools)):
        return own
    told = {part.about: declaration(part, brief=True) for part in parts}
    about = " ".join(f"{name}: {part['description']}" for name, part in told.items())
    properties = {**own["parameters"]["properties"]}
    properties[ABOUT] = {"type": "string", "description": about, "enum": [*told]}
    for part in told.values():
        for name, schema in part["parameters"]["properties"].items():
            properties.setdefault(name, schema)
    return {**own, "parameters": {**own["parameters"], "properties": properties}}


def resolved(call: ToolCall, tools: Tools, picks: Sequence[str] = ()) -> ToolCall:
    """Return the call to the part that `about` names, or that alone has an argument or a fact."""
    parts = {tool.about: tool for tool in tools if tool.part_of == call.name}
    if not parts:
        return call
    if not (about := call.args.get(ABOUT)):
        host = next(tool for tool in tools if tool.name == call.name)
        foreign = {*picks} - {*(host.picks.facts if host.picks else ())}
        having = (name for name, t in parts.items() if t.picks and foreign & {*t.picks.facts})
        extra = call.args.keys() - _arguments(host)
        taking = [name for name, part in parts.items() if extra and extra <= _arguments(part)]
        about = next(having, None) or (taking[0] if len(taking) == 1 else None)
    if (part := parts.get(str(about))) is None:
        if about:
            raise BadArguments(f"{ABOUT}: use one of {', '.join(parts)}, or leave it out")
        return call
    args = {name: value for name, value in call.args.items() if name != ABOUT}
    return replace(call, name=part.name, args=args)


def as_offered(call: ToolCall, tools: Tools) -> ToolCall:
    """Undo `resolved`, for a model that is shown an earlier call."""
    part = next((tool for tool in tools if tool.name == call.name), None)
    if part is None or part.part_of is None:
        return call
    return replace(call, name=part.part_of, args={**call.args, ABOUT: part.about})


def _arguments(tool: type[Tool[Any]]) -> set[str]:
    return {*declaration(tool, brief=True)["parameters"]["properties"]}
