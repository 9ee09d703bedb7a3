"""Declare, validate, run and present the tools, for the agent, commands and buttons alike."""

import inspect
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from pitwall.archive.race_data import Freshness, RaceData
from pitwall.cards.charts.painter import Painter
from pitwall.cards.reply import Button, Card, Reply, ToolCall
from pitwall.cards.wording import Wording
from pitwall.errors import BadArguments, NotPublished, PitWallError
from pitwall.tools.tool import Tool, ToolResult

log = logging.getLogger(__name__)

MAX_CARDS = 4


@dataclass(frozen=True)
class ToolRun:
    """A call and what came of it."""

    call: ToolCall
    json: dict[str, Any]
    """What the model gets."""
    outcome: ToolResult | PitWallError

    @classmethod
    def failed(cls, call: ToolCall, error: PitWallError) -> "ToolRun":
        return cls(call, {"error": f"{type(error).__name__}: {error}"}, error)


def expected_error(error: BaseException) -> PitWallError | None:
    """Return the expected error behind an exception, or None if any part of it is a bug."""
    if isinstance(error, BaseExceptionGroup):
        errors = [expected_error(inner) for inner in error.exceptions]
        return errors[0] if all(errors) else None
    return error if isinstance(error, PitWallError) else None


class Toolbox:
    def __init__(self, tools: Sequence[Tool[Any]], data: RaceData, painter: Painter) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._data = data
        self._painter = painter

    def declarations(self) -> list[dict[str, Any]]:
        """Return each tool's `name`, `description` and JSON Schema `parameters`."""
        return [declaration(type(tool)) for tool in self._tools.values()]

    def commands(self) -> dict[str, dict[str, Any]]:
        """Return the declarations by slash subcommand."""
        return {tool.command: declaration(type(tool)) for tool in self._tools.values()}

    async def run(self, call: ToolCall) -> ToolRun:
        """Validate and run a call. Expected errors are raised like any other."""
        tool = self._tools.get(call.name)
        if tool is None:
            raise BadArguments(f"no tool {call.name[:80]!r}; use one of {', '.join(self._tools)}")
        result: ToolResult = await getattr(tool, tool.name)(**_validate(type(tool), call.args))
        json = result.to_json()
        freshness = await self._data.freshness()
        if freshness.invented:
            json["data_note"] = "an invented season, not real races"
        elif freshness.unreachable and freshness.as_of:
            json["data_note"] = f"Jolpica is unreachable; the archive is from {freshness.as_of}"
        return ToolRun(call, json, result)

    async def attempt(self, call: ToolCall) -> ToolRun:
        """Run a call, keeping an expected error as its outcome."""
        try:
            return await self.run(call)
        except (PitWallError, ExceptionGroup) as error:
            if expected := expected_error(error):
                return ToolRun.failed(call, expected)
            raise

    async def present(
        self, runs: Sequence[ToolRun], say: Wording, lead: str | None = None
    ) -> Reply:
        """Build the cards of the calls that answered, and their lead unless one is given."""
        answered = {repr(run.json): run for run in runs if isinstance(run.outcome, ToolResult)}
        shown = [*answered.values()][-MAX_CARDS:]
        freshness = await self._data.freshness()
        if lead is None:
            lead = " ".join(self.lead(run, say) for run in shown or runs[-1:])
            if not shown and freshness.as_of and isinstance(runs[-1].outcome, NotPublished):
                age = "source.age_unreachable" if freshness.unreachable else "source.age"
                lead += " " + say(age, day=freshness.as_of)
        cards, rests_on = [], []
        for run in answered.values():
            assert isinstance(run.outcome, ToolResult)
            if run.outcome.rests_on:
                rests_on.append(run.outcome.rests_on)
            if run in shown:
                cards.append(await self._card(run.call.name, run.outcome, freshness, say))
        buttons = _choices(runs[-1], say) if runs and not cards else ()
        return Reply(lead, tuple(cards), buttons, say.language, max(rests_on, default=None))

    def lead(self, run: ToolRun, say: Wording) -> str:
        if isinstance(run.outcome, PitWallError):
            details = run.outcome.details
            if "subject" in details:
                details = {**details, "subject": say(f"subject.{details['subject']}")}
            return say(run.outcome.key, **details)
        return self._tools[run.call.name].lead(run.outcome, run.call.focus, say)

    async def _card(self, name: str, result: ToolResult, fresh: Freshness, say: Wording) -> Card:
        tool = self._tools[name]
        card = tool.card(result, say)
        try:
            drawing = await tool.drawing(result, say)
            chart = await self._painter.paint(drawing) if drawing else None
        except (PitWallError, OSError) as error:
            log.warning("No chart for %s: %s", name, error)
            chart = None
        kind = "invented" if fresh.invented else "stale" if fresh.unreachable else "jolpica"
        source = say(f"source.{kind}", subject=card.title, day=fresh.as_of or "–")
        return replace(card, chart=chart, source=source)


def _choices(run: ToolRun, say: Wording) -> tuple[Button, ...]:
    assert isinstance(run.outcome, PitWallError)
    return tuple(
        Button(say.term("races", label), replace(run.call, args={**run.call.args, **changes}))
        for label, changes in [*run.outcome.choices.items()][:3]
    )


def _validate(tool: type[Tool[Any]], args: Mapping[str, Any]) -> dict[str, Any]:
    # Models send null or "" for an argument that they mean to leave out.
    given = {name: value for name, value in args.items() if value not in (None, "")}
    try:
        return dict(_arguments(tool).model_validate(given))
    except ValidationError as error:
        known = ", ".join(_arguments(tool).model_fields)
        problems = [
            f"{str(problem['loc'][0])[:80]}: "
            + (f"unknown; use {known}" if problem["type"] == "extra_forbidden" else problem["msg"])
            for problem in error.errors()[:5]
        ]
        raise BadArguments("; ".join(problems)) from None


@cache
def _arguments(tool: type[Tool[Any]]) -> type[BaseModel]:
    method = getattr(tool, tool.name)
    hints = get_type_hints(method, include_extras=True)
    fields: dict[str, Any] = {
        name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(method).parameters.items()
        if name != "self"
    }
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)
    return create_model(tool.name, __config__=config, **fields)


@cache
def declaration(tool: type[Tool[Any]]) -> dict[str, Any]:
    """Return all that a model is told about a tool."""
    return {
        "name": tool.name,
        "description": " ".join(getattr(tool, tool.name).__doc__.split()),
        "parameters": _trim(_arguments(tool).model_json_schema()),
    }


def _trim(schema: dict[str, Any]) -> dict[str, Any]:
    """Keep what helps a model choose arguments: every character is paid for on every call."""
    options = [option for option in schema.get("anyOf", ()) if option.get("type") != "null"]
    if options:
        schema = options[0] | schema
    kept: dict[str, Any] = {
        key: schema[key] for key in ("type", "description", "enum", "required") if key in schema
    }
    if "items" in schema:
        kept["items"] = _trim(schema["items"])
    if "properties" in schema:
        kept["properties"] = {name: _trim(part) for name, part in schema["properties"].items()}
    return kept
