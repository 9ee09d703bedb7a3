"""Thousands of seeded threads of questions, buttons, commands and a model's bad calls."""

import random
from collections import Counter
from itertools import product

from pitwall.archive.invented import INVENTED_NOW
from pitwall.cards.reply import ToolCall
from pitwall.core import open_core
from pitwall.settings import Settings
from pitwall.tools.parts import as_offered
from pitwall.tools.registry import TOOLS
from pitwall.tools.toolbox import declaration
from pitwall.turns import Question, Turn
from tests.support.clock import ManualClock
from tests.support.gemini import GeminiServer, call, say, together

SELF_CONTAINED = [
    "who won the last race",
    "who won {race} 2099",
    "who got pole at {race} in 2099",
    "where did {driver} start in the last race",
    "starting grid for round 2 2099",
    "how many points does {driver} have",
    "how many points does {team} have",
    "how many points did {team} score in 2099",
    "quantos pontos tem o {driver}",
    "who's leading the constructors",
    "who leads the championship",
    "championship leader",
    "líder do campeonato",
    "quando é a próxima corrida",
    "quantas vitórias tem o {driver}",
    "has {driver} won at {race}",
    "how many different winners ever",
    "what team does {driver} drive for",
    "can {driver} still win the title",
    "how many races are left",
    "when is the next race",
    "when is {race}",
    "2099 calendar",
    "who has the most wins",
    "how many podiums does {driver} have",
    "{driver}'s last race win",
    "youngest race winner",
    "{driver} vs ulvestam",
    "{driver} vs ulvestam quali 2099",
    "{driver} vs ulvestam final stint {race} 2099",
    "how many stops did {driver} make in the last race",
    "who has the most front rows",
    "{driver} career stats",
    "who led the most laps in the last race",
    "who was fastest in fp1 at {race} 2099",
    "what is an undercut",
]
FRAGMENTS = [
    *("and {driver}?", "and {team}?", "and {race}?", "2099", "and 2098?", "and third?"),
    *("who won {race}", "who got pole", "where did he start", "largou de onde", "who came second"),
    *("and the sprint?", "and in qualifying?", "race pace", "pit stops", "standings", "which team"),
    *("and in tokyo", "and in australia", "when is quali", "and poles?", "and his last?", "why?"),
    *("who won there", "the standings that year", "what does he need", "who has more wins"),
    *("what tyres did he use", "any penalties?", "did it rain", "{driver} sector times"),
    *("standings after {race}", "most wins at {race}", "classificação", "{driver} points"),
]
NAMES = {
    "driver": ["dravik", "okandi", "maravel", "tandel"],
    "team": ["kestrel", "borealis"],
    "race": ["valdoria", "calmera", "lunaria", "ostravel"],
}
FITTING = {
    "season": [2099, 2099, "2099", 2098],
    "race": [*NAMES["race"], "norhaven", "tirrakesh", "lunaria", "last", "next"],
    "drivers": [["okandi"], "okandi,maravel"],
    "driver": NAMES["driver"],
    "stat": ["wins", "points"],
    "position": [3, "P3"],
    "measure": ["wins", "points", "age", "titles", "winning_margin"],
    "term": ["undercut", "points", "wombat"],
}
JUNK = [44, 0, -1, 2.5, 1e30, True, "", "P3", "zzzz", "3rd", "é\n", [], [44], [[]], {"a": 1}, None]


def typed(dice, templates):
    return dice.choice(templates).format_map({k: dice.choice(v) for k, v in NAMES.items()})


def any_call(dice):
    declared = declaration(dice.choice(TOOLS))
    names = [*declared["parameters"]["properties"]]
    args = {name: dice.choice(FITTING[name]) for name in names if name in FITTING}
    needed = declared["parameters"].get("required", ())
    args = {k: v for k, v in args.items() if k in needed or dice.random() < 0.7}
    for name in dice.sample([*names, "year"], dice.choice([0, 0, 1, 2])):
        args[name] = dice.choice(JUNK)
    made = ToolCall(declared["name"] if dice.random() < 0.97 else "get_gossip", args)
    return as_offered(made, TOOLS)


async def test_no_thread_raises_or_changes_a_question_that_stands_alone(
    invented_official_home, no_charts
):
    def model(request):
        if request.results:
            return say("That is what the data shows.")
        calls = [any_call(dice) for _ in range(dice.choice([1, 1, 2]))]
        return together(*(call(each.name, **each.args) for each in calls))

    async def take_a_turn(history, buttons):
        roll = dice.random()
        if roll < 0.16:
            return await engineer.answer_with_model(Question("tell me"), history)
        if roll < 0.3:
            question = Question("/f1", call=any_call(dice))
        elif roll < 0.5 and buttons:
            question = Question("A button", call=ToolCall.decode(dice.choice(buttons).encode()))
        else:
            question = Question(typed(dice, dice.choice([SELF_CONTAINED, FRAGMENTS, FRAGMENTS])))
        answer = await engineer.answer_directly(question, history)
        return answer or engineer.decline(question, "no_model")

    async def substance(text, history):
        """The words may be in the thread's language, so compare what was looked up."""
        answer = await engineer.answer_directly(Question(text), history)
        assert answer and answer.turn.tools, (text, history)
        return answer.turn.tools

    dice, alone, seen = random.Random(1), {}, Counter()
    with GeminiServer(rule=model) as gemini:
        variables = {"PITWALL_HOME": str(invented_official_home), "PITWALL_OFFLINE": "1"}
        settings = Settings.load(gemini.environment | variables)
        async with open_core(settings, ManualClock(INVENTED_NOW)) as core:
            engineer = core.engineer
            for _ in range(600):
                history, buttons = [], []
                for _ in range(dice.randint(1, 4)):
                    answer = await take_a_turn(history, buttons)
                    history.append(Turn.model_validate_json(answer.turn.model_dump_json()))
                    shown = (answer.reply, *answer.reply.cards)
                    buttons = [button.call for part in shown for button in part.buttons]
                    for made in answer.turn.tools:
                        seen.update([(answer.route, made.name, "error" in made.result)])
                text = typed(dice, SELF_CONTAINED)
                if text not in alone:
                    alone[text] = await substance(text, [])
                assert await substance(text, history) == alone[text], (text, history)
    wanted = product(["direct", "model"], [tool.name for tool in TOOLS], [False, True])
    # No race is on, so nothing live has an answer.
    assert {each[1:] for each in wanted if not seen[each]} == {("get_live_order", False)}
