"""Run calls as a model would make them, and keep what is said and the phrases that said it."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import cycle
from unittest.mock import patch

from pitwall.archive.track.viewpoint import Viewpoint, seen_from
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import DEFAULT_LANGUAGE, Wording, languages, wording
from pitwall.errors import PitWallError
from pitwall.tools.toolbox import ToolRun
from pitwall.turns import Picked
from pitwall.voice import choices
from pitwall.voice.choices import COMPARE, NOTES, TABLE
from pitwall.voice.speech import Speech
from tests.support.shared import SUMMER_BREAK


@dataclass(frozen=True)
class Case:
    tool: str
    args: dict
    picks: tuple[str, ...] = ()
    """A mix to say besides every fact by itself and some mixes drawn at random."""
    now: str = SUMMER_BREAK
    change: Callable | None = None
    """Makes a result that the data does not hold."""
    watching: str | None = None
    """The instant that a replay of São Paulo 2024 has reached."""


def case(tool, picks=(), now=SUMMER_BREAK, change=None, **args):
    return Case(tool, args, picks, now, change)


@dataclass(frozen=True)
class Said:
    language: str
    text: str
    facts: str
    """The text without its caveats and notes."""
    keys: frozenset[str]
    runs: tuple[ToolRun, ...] = field(repr=False)
    cases: tuple[Case, ...]
    picked: tuple[list[str], ...]
    """The facts said of each run."""

    def __str__(self):
        calls = [f"{run.call.name} {run.call.args} {[*run.picks]}" for run in self.runs]
        return f"{' + '.join(calls)}: {self.text}"


class InTurn:
    """Saves time: English, one other language, and any that has yet to say one of the phrases."""

    def __init__(self):
        self._others = [code for code in languages() if code != DEFAULT_LANGUAGE]
        self._turns = cycle(self._others)
        self._heard = defaultdict(set)

    def __call__(self, said_in):
        said, turn = [english := said_in(DEFAULT_LANGUAGE)], next(self._turns)
        for language in self._others:
            singulars = filter(wording(language).has, (f"{key}_one" for key in english.keys))
            if language == turn or {*english.keys, *singulars} - self._heard[language]:
                said.append(said_in(language))
                self._heard[language] |= said[-1].keys
        return said


def in_each(said_in):
    return [*map(said_in, languages())]


async def render(core, cases, seed=1, spoken=in_each):
    """Say every fact of every case alone, in mixes, and beside the same fact of another case."""
    dice, said, previous = random.Random(seed), [], {}
    for each in cases:
        core.clock.set(each.now)
        with seen_from(_viewpoint(each, core.clock.now())):
            runs = await _runs(core.toolbox, each, dice)
        for run in runs:
            said += speak(core.toolbox, [run], [each], spoken=spoken)
        other, its_runs = previous.get(each.tool, (None, ()))
        twins = [(a, b) for a in its_runs for b in runs if a.picks == b.picks and not a.picks[1:]]
        if twins:
            pair = [replace(run, picks=(*run.picks, COMPARE)) for run in dice.choice(twins)]
            said += speak(core.toolbox, pair, [other, each], spoken=spoken)
        previous[each.tool] = each, runs
    return said


def _viewpoint(each, now):
    if each.watching is None:
        return Viewpoint()
    behind = now - datetime.fromisoformat(each.watching)
    return Viewpoint(behind.total_seconds(), ((2024, 21), "race"))


async def remarks(core):
    """Say every remark by itself, and the one that follows part of an answer."""
    toolbox = core.toolbox
    said = [one for name in choices.remarks(()) for one in speak(toolbox, [], remarks=(name,))]
    run = replace(await toolbox.attempt(ToolCall("get_schedule", {})), picks=("when",))
    return said + speak(toolbox, [run], remarks=(choices.CANNOT_ANSWER,))


def speak(toolbox, runs, cases=(), remarks=(), spoken=in_each):
    """Return the lead in each language that `spoken` asks for."""
    picked = tuple(_facts(toolbox, run) for run in runs)

    def said_in(language):
        say, heard = wording(language), []
        with patch.object(Wording, "__call__", _listener(heard)):
            text = Speech(toolbox, runs, Picked(remarks, whole=True), say).lead()
        # "Has 3 wins" and "has 2 poles" are joined as "has 3 wins and 2 poles".
        keys = {key for key, words in heard if words.lower().split(" ", 1)[-1] in text.lower()}
        facts = text
        for run in runs:
            for aside in _asides(toolbox, run, say):
                facts = facts.replace(aside, "")
        return Said(language, text, facts.strip(), frozenset(keys), (*runs,), (*cases,), picked)

    return spoken(said_in)


async def _runs(toolbox, each, dice):
    tool, done = type(toolbox.tool(each.tool)), {}

    async def run(*picks):
        args = choices.with_rows(tool, each.args, picks)
        if (limit := args.get("limit")) not in done:
            made = await toolbox.attempt(ToolCall(each.tool, args))
            done[limit] = replace(made, outcome=each.change(made.outcome)) if each.change else made
        return replace(done[limit], picks=picks)

    usual = await run(TABLE)
    if isinstance(usual.outcome, PitWallError):
        return []
    alone = [await run(fact) for fact in tool.picks.facts]
    alone = [one for one in alone if [*tool.picks.clauses(one.outcome, one.picks, wording())]]
    facts = [one.picks[0] for one in alone]
    few, many = (dice.sample(facts, min(size, len(facts))) for size in (2, dice.randint(3, 5)))
    mixes = [few, [*many, dice.choice([COMPARE, NOTES])], *filter(None, [each.picks])]
    return [usual, *alone, *[await run(*mix) for mix in mixes]]


def _listener(heard, word=Wording.__call__):
    def listen(say, key, /, **blanks):
        one = blanks.get("count") == 1 and say.has(f"{key}_one")
        heard.append((f"{key}_one" if one else key, words := word(say, key, **blanks)))
        return words

    return listen


def _facts(toolbox, run):
    declared = toolbox.tool(run.call.name).picks
    return [pick for pick in run.picks if declared.fact(pick)] or declared.usual(run.outcome)


def _asides(toolbox, run, say):
    tool, result = toolbox.tool(run.call.name), run.outcome
    notes = tool.card(result, say).notes if NOTES in run.picks else ()
    return [*tool.picks.caveats(result, _facts(toolbox, run), say), *notes]
