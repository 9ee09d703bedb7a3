"""The words and cards of a debrief, a correction, and a championship table that came late."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.alerts.classification import Change, Line
from bot.alerts.outbox import Message
from pitwall.cards.reply import Column, Reply, Table
from pitwall.cards.wording import Wording
from pitwall.f1.model import Race
from pitwall.f1.times import format_time
from pitwall.subjects.control.facts import ControlReport
from pitwall.subjects.results.facts import Classification
from pitwall.subjects.tyres.facts import Strategy
from pitwall.tools.timing import BestPace
from pitwall.tools.toolbox import Toolbox, ToolRun
from pitwall.tools.track import first_few, penalty_in_a_list
from pitwall.tools.tyres import set_in_words
from pitwall.tools.views import short_names
from pitwall.turns import StoredCall, Turn

_CHANGES_IN_WORDS = 3


class Championship(NamedTuple):
    table: ToolRun
    title: ToolRun


@dataclass(frozen=True)
class Story:
    race: Race
    is_sprint: bool
    result: ToolRun
    championship: Championship | None
    pace: BestPace | None = None
    strategy: Strategy | None = None
    """The winner's."""
    control: ControlReport | None = None

    def event(self, say: Wording) -> str:
        title = say.race(self.race.season, self.race.name)
        return say("results.sprint", race=title) if self.is_sprint else title


async def debrief(toolbox: Toolbox, story: Story, say: Wording) -> Message:
    assert isinstance(story.result.outcome, Classification)
    lines = [toolbox.lead(story.result, say)]
    if (winner := story.strategy) and winner.sets:
        sets = [set_in_words(one, say) for one in winner.sets]
        lines.append(say("alerts.debrief.strategy", driver=winner.driver, sets=sets))
    if story.control:
        given = story.control.penalties_announced
        each = [penalty_in_a_list(one.driver, one.penalty, say) for one in given]
        key = "penalties" if each else "no_penalties"
        lines.append(say(f"alerts.debrief.{key}", each=first_few(each, say)))
    if gains := story.result.outcome.most_places_gained:
        movers = [
            say(
                "alerts.debrief.from_to",
                driver=gain.driver,
                grid=say.ordinal(gain.grid),
                position=say.ordinal(gain.position),
            )
            for gain in gains
        ]
        places = say("alerts.debrief.places", count=gains[0].places)
        lines.append(say("alerts.debrief.mover", movers=movers, places=places, count=len(movers)))
    if pace := story.pace:
        time = format_time(pace.median_ms)
        lines.append(say("alerts.debrief.pace", driver=pace.driver.name, time=time, laps=pace.laps))
    elif not story.is_sprint:
        lines.append(say("alerts.debrief.no_pace"))
    runs = [await _charted(toolbox, story.result) if story.pace else story.result]
    runs[0] = replace(runs[0], openf1=runs[0].openf1 or bool(story.strategy or story.control))
    if championship := story.championship:
        lines.append(toolbox.lead(championship.title, say))
        # The points chart stops at the last Grand Prix, so it would leave a sprint out.
        plain = story.pace or story.is_sprint
        runs.append(championship.table if plain else await _charted(toolbox, championship.table))
    elif not story.is_sprint:
        lines.append(say("alerts.debrief.no_table"))
    reply = await toolbox.present(runs, say, "\n".join(lines))
    return replace(await _message(toolbox, story, reply, "debrief", say), opens_thread=True)


async def correction(
    toolbox: Toolbox, story: Story, changes: Sequence[Change], say: Wording
) -> Message:
    lines = [say("alerts.correction.lead", event=story.event(say))]
    lines += [_in_words(change, say) for change in _causes(changes)[:_CHANGES_IN_WORDS]]
    lines += [
        say("alerts.correction.winner", driver=now.name)
        for was, now in changes
        if now.position == 1 and was.position != 1
    ]
    lead = " ".join(lines)
    if story.championship:
        lead += "\n" + toolbox.lead(story.championship.title, say)
    reply = await toolbox.present([story.result], say, lead)
    card = replace(reply.cards[0], table=_table(changes, say), notes=())
    return await _message(toolbox, story, replace(reply, cards=(card,)), "update", say)


async def late_table(toolbox: Toolbox, story: Story, say: Wording) -> Message:
    assert story.championship
    table = await _charted(toolbox, story.championship.table)
    reply = await toolbox.present([table], say, toolbox.lead(story.championship.title, say))
    return await _message(toolbox, story, reply, "update", say)


async def _message(
    toolbox: Toolbox, story: Story, reply: Reply, kind: str, say: Wording
) -> Message:
    heading = say(f"alerts.heading.{kind}", event=story.event(say))
    # The result comes last and alone, so that "and Norris?" is a question about it.
    groups = [*filter(None, [story.championship]), [story.result]]
    turns = [
        Turn(
            question=heading,
            lead=reply.lead if runs is groups[-1] else heading,
            language=say.language,
            tools=tuple(
                StoredCall(name=run.call.name, args=dict(run.call.args), result=run.json)
                for run in runs
            ),
            rests_on=story.race.key,
            topic=await toolbox.topic(runs),
        )
        for runs in groups
    ]
    complete = story.is_sprint or story.championship is not None
    return Message(replace(reply, rests_on=story.race.key), heading, turns=turns, complete=complete)


async def _charted(toolbox: Toolbox, run: ToolRun) -> ToolRun:
    return await toolbox.attempt(replace(run.call, args={**run.call.args, "chart": True}))


def _causes(changes: Sequence[Change]) -> list[Change]:
    """Leave out those who only moved because somebody else did."""
    ruled = [one for one in changes if "disqualified" in (one.was.outcome, one.now.outcome)]
    if any(one.was.outcome == "disqualified" for one in ruled):
        return ruled
    fell = [one for one in changes if (one.now.position or 0) > (one.was.position or math.inf)]
    return [*ruled, *fell] or [*changes]


def _in_words(change: Change, say: Wording) -> str:
    was, now = change
    if now.outcome == "disqualified":
        key = "disqualified"
    elif was.outcome == "disqualified":
        key = "reinstated"
    else:
        key = "points" if was.position == now.position else "moved"
    return say(
        f"alerts.correction.{key}",
        driver=now.name,
        was=say.ordinal(was.position) if was.position else _place(was, say),
        now=say.ordinal(now.position) if now.position else _place(now, say),
        had=say("points.total", count=was.points),
        has=say("points.total", count=now.points),
    )


def _table(changes: Sequence[Change], say: Wording) -> Table:
    def points(was: Line, now: Line) -> str:
        earlier = "" if was.points == now.points else f"{say.number(was.points)} → "
        return earlier + say.number(now.points)

    names = short_names([change.now.name for change in changes])
    return Table(
        (
            Column(say("column.driver")),
            Column(say("alerts.correction.was"), numeric=True),
            Column(say("alerts.correction.now"), numeric=True),
            Column(say("column.points"), numeric=True),
        ),
        tuple(
            (name, _place(was, say), _place(now, say), points(was, now))
            for name, (was, now) in zip(names, changes, strict=True)
        ),
    )


def _place(line: Line, say: Wording) -> str:
    return str(line.position or say(f"outcome.{line.outcome}"))
