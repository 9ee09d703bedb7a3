"""Declare, validate, run and present the tools, for the agent, commands and buttons alike."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pitwall.archive.official.credit import watching
from pitwall.archive.race_data import RaceData
from pitwall.archive.track.sessions import sessions_in
from pitwall.cards.charts.painter import Painter
from pitwall.cards.reply import Button, Card, Reply, ToolCall
from pitwall.cards.wording import Wording
from pitwall.errors import BadArguments, NotPublished, NotRunYet, PitWallError
from pitwall.f1.names.index import fold
from pitwall.tools import parts
from pitwall.tools.arguments import declaration, namings, usable, validate
from pitwall.tools.coverage import DataTopic
from pitwall.tools.lack import true_cause
from pitwall.tools.lookup import MAX_SUGGESTIONS
from pitwall.tools.registry import lacking
from pitwall.tools.tool import Tool, ToolResult
from pitwall.tools.topic import Topic

log = logging.getLogger(__name__)

__all__ = ["MAX_CARDS", "ToolRun", "Toolbox", "declaration", "expected_error"]

MAX_CARDS = 4


@dataclass(frozen=True)
class ToolRun:
    """A call and what came of it."""

    call: ToolCall
    json: dict[str, Any]
    """What the model gets."""
    outcome: ToolResult | PitWallError
    picks: tuple[str, ...] = ()
    """What a model chose to have said of it."""
    official: bool = False
    """It drew on F1DB."""
    openf1: bool = False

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
        self.tools = tuple(tools)
        self.lacking = lacking(map(type, tools), is_live=sessions_in(data).listener is not None)
        self._tools = {tool.name: tool for tool in tools}
        self._kinds: parts.Tools = [*map(type, tools)]
        self._data = data
        self._painter = painter

    def declarations(self) -> list[dict[str, Any]]:
        """Return each tool's `name`, `description` and JSON Schema `parameters`."""
        return [parts.offered(tool, self._kinds) for tool in parts.hosts(self._kinds)]

    def tool(self, name: str) -> Tool[Any]:
        return self._tools[name]

    def commands(self) -> dict[str, dict[str, Any]]:
        """Return the declarations by slash subcommand."""
        return {t.command: parts.offered(t, self._kinds) for t in self._kinds if t.command}

    def naming(self, argument: str) -> str:
        """Return what an argument takes the names of, as `Lookup.suggest` knows it."""
        declared = (namings(type(tool)).get(argument) for tool in self.tools)
        return next(filter(None, declared), argument)

    def choices(self, argument: str, typed: str) -> list[str]:
        """Complete an argument whose values a tool knows, such as the terms of a glossary."""
        values = (value for tool in self.tools for value in tool.suggest(argument))
        return [value for value in values if fold(typed[:200]) in fold(value)][:MAX_SUGGESTIONS]

    def resolved(self, call: ToolCall, picks: Sequence[str] = ()) -> ToolCall:
        """Return the call to the part that is meant. If none is, running the call says so."""
        with suppress(BadArguments):
            return parts.resolved(call, self._kinds, picks)
        return call

    async def run(self, call: ToolCall) -> ToolRun:
        """Validate and run a call. Expected errors are raised like any other."""
        call = parts.resolved(call, self._kinds)
        tool = self._tools.get(call.name)
        if tool is None:
            raise BadArguments(f"no tool {call.name[:80]!r}; use one of {', '.join(self._tools)}")
        args = validate(type(tool), call.args)
        try:
            with watching() as use:
                result: ToolResult = await getattr(tool, tool.name)(**args)
        except NotRunYet as error:
            raise await true_cause(self._data, await tool.instead(args, error)) from None
        except PitWallError as error:
            raise await true_cause(self._data, error) from None
        json = result.to_json()
        freshness = await self._data.freshness()
        if freshness.invented:
            json["data_note"] = "an invented season, not real races"
        elif freshness.unreachable and freshness.as_of:
            json["data_note"] = f"Jolpica is unreachable; the archive is from {freshness.as_of}"
        return ToolRun(call, json, result, official=use.official, openf1=use.openf1)

    def users_awaiting_charts(self) -> list[str]:
        return self._painter.turns.users_in_line()

    async def attempt(self, call: ToolCall) -> ToolRun:
        """Run a call, keeping an expected error as its outcome."""
        call = self.resolved(call)
        try:
            return await self.run(call)
        except (PitWallError, ExceptionGroup) as error:
            if expected := expected_error(error):
                return ToolRun.failed(call, expected)
            raise

    async def with_stand_in(self, run: ToolRun) -> list[ToolRun]:
        """Follow an error with what its tool offers meanwhile, such as last season's table."""
        if isinstance(run.outcome, PitWallError) and run.outcome.instead:
            call = replace(run.call, args={**run.call.args, **run.outcome.instead})
            if isinstance((other := await self.attempt(call)).outcome, ToolResult):
                return [run, other]
        return [run]

    async def topic(self, runs: Sequence[ToolRun]) -> Topic:
        """Return what a turn of these calls was about."""
        return Topic.shared_by([await self.topic_of(run.call, run.outcome) for run in runs])

    async def topic_of(self, call: ToolCall, outcome: ToolResult | PitWallError | None) -> Topic:
        if (tool := self._tools.get(call.name)) is None:
            return Topic(answered=False)
        args, all_valid = usable(type(tool), call.args)
        topic = (
            outcome.thread_topic(call.focus)
            if isinstance(outcome, ToolResult)
            else await tool.asked(args)
        )
        # Asked again without its bad argument, the call would answer another question.
        return topic.model_copy(update={"call": replace(call, args=args) if all_valid else None})

    async def present(
        self, runs: Sequence[ToolRun], say: Wording, lead: str | None = None
    ) -> Reply:
        """Build the cards of the calls that answered, and their lead unless one is given."""
        answered = {repr(run.json): run for run in runs if isinstance(run.outcome, ToolResult)}
        shown = [*answered.values()][-MAX_CARDS:]
        if lead is None:
            leads = [self.lead(run, say) for run in shown or runs[-1:]]
            lead = " ".join([*leads, *await self.age(shown or runs[-1:], say)])
        cards, rests_on = [], []
        for run in answered.values():
            assert isinstance(run.outcome, ToolResult)
            if run.outcome.rests_on:
                rests_on.append(run.outcome.rests_on)
            if run in shown:
                cards.append(await self.card(run, say))
        buttons = _choices(runs[-1], say) if runs and not cards else ()
        return Reply(lead, tuple(cards), buttons, say.language, max(rests_on, default=None))

    async def age(self, runs: Sequence[ToolRun], say: Wording) -> list[str]:
        """Say how old the archive is, if these calls found only that a result is not out."""
        freshness = await self._data.freshness()
        if runs and freshness.as_of and all(isinstance(run.outcome, NotPublished) for run in runs):
            key = "source.age_unreachable" if freshness.unreachable else "source.age"
            return [say(key, day=freshness.as_of)]
        return []

    def lead(self, run: ToolRun, say: Wording) -> str:
        if isinstance(run.outcome, PitWallError):
            details = run.outcome.details
            if "subject" in details:
                details = {**details, "subject": say(f"subject.{details['subject']}")}
            key = run.outcome.key
            if DataTopic.LIVE not in self.lacking and say.has(f"{key}_live"):
                key += "_live"
            return say(key, **details)
        return self._tools[run.call.name].lead(run.outcome, run.call.focus, say)

    async def card(self, run: ToolRun, say: Wording, drawn: bool = True) -> Card:
        """Build the card of a call that answered, with its source."""
        name, result, fresh = run.call.name, run.outcome, await self._data.freshness()
        tool = self._tools[name]
        card = tool.card(tool.in_question(result, run.call.focus), say)
        try:
            drawing = await tool.drawing(result, say) if drawn else None
            chart = await self._painter.paint(drawing) if drawing else None
        except (PitWallError, OSError) as error:
            log.warning("No chart for %s: %s", name, error)
            chart = None
        kind = "invented" if fresh.invented else "stale" if fresh.unreachable else "jolpica"
        kind += "_f1db" if run.official and not fresh.invented else ""
        source = card.source or say(f"source.{kind}", subject=card.title, day=fresh.as_of or "–")
        if run.openf1 and not fresh.invented:
            source = say(
                "source.openf1" if tool.is_openf1s and not run.official else "source.and_openf1",
                source=source,
            )
        return replace(card, chart=chart, source=source)


def _choices(run: ToolRun, say: Wording) -> tuple[Button, ...]:
    assert isinstance(run.outcome, PitWallError)
    return tuple(
        Button(say.term("races", label), replace(run.call, args={**run.call.args, **changes}))
        for label, changes in [*run.outcome.choices.items()][:3]
    )
