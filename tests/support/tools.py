"""Call tools and ask questions as a test would like to."""

from datetime import timedelta

from pitwall.archive.invented import INVENTED_SEASON
from pitwall.archive.track.viewpoint import Viewpoint
from pitwall.cards.reply import ToolCall
from pitwall.cards.text import reply_text
from pitwall.cards.wording import wording
from pitwall.turns import Question
from tests.support.invented_timing import lights_out


async def result(core, name, **args):
    """Return the JSON that a model would get."""
    return (await core.toolbox.attempt(ToolCall(name, args))).json


async def reply(core, name, focus=None, language="en", **args):
    run = await core.toolbox.attempt(ToolCall(name, args, focus))
    return await core.toolbox.present([run], wording(language))


async def text(core, name, focus=None, language="en", **args):
    return reply_text(await reply(core, name, focus, language, **args))


async def thread(core, *messages, **asked):
    """Return the answer to the last message."""
    history = []
    for message in messages:
        answer = await core.engineer.answer(Question(message, **asked), history)
        history.append(answer.turn)
    return answer


def replaying(core, round, **into):
    """Return the viewpoint of a replay that is so far into a race of the invented season."""
    behind = core.clock.now() - lights_out(round) - timedelta(**into)
    return Viewpoint(behind.total_seconds(), ((INVENTED_SEASON, round), "race"))
