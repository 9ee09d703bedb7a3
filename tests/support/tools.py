"""Call tools and ask questions as a test would like to."""

from pitwall.cards.reply import ToolCall
from pitwall.cards.text import reply_text
from pitwall.cards.wording import wording
from pitwall.turns import Question


async def result(core, name, **args):
    """Return the JSON that a model would get."""
    return (await core.toolbox.attempt(ToolCall(name, args))).json


async def reply(core, name, focus=None, language="en", **args):
    run = await core.toolbox.attempt(ToolCall(name, args, focus))
    return await core.toolbox.present([run], wording(language))


async def text(core, name, focus=None, language="en", **args):
    return reply_text(await reply(core, name, focus, language, **args))


async def thread(core, *messages):
    """Return the answer to the last message."""
    history = []
    for message in messages:
        answer = await core.engineer.answer(Question(message), history)
        history.append(answer.turn)
    return answer
