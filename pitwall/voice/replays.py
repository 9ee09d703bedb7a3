"""Keep a replay's thread from learning how its race ends."""

from collections.abc import Sequence

from pitwall.archive.track.viewpoint import Viewpoint, seen_from
from pitwall.cards.reply import Reply
from pitwall.cards.text import reply_text
from pitwall.cards.wording import wording
from pitwall.tools.lookup import Lookup
from pitwall.tools.tool import ToolResult
from pitwall.tools.toolbox import ToolRun


async def spoils_the_replay(
    lookup: Lookup, viewpoint: Viewpoint, reply: Reply, runs: Sequence[ToolRun]
) -> bool:
    """What came before the race that weekend, such as its qualifying, gives nothing away.

    A record rests on later races too, so it is let through unless it names this one.
    """
    with seen_from(viewpoint):
        watched = await lookup.sessions.on_air() if viewpoint.replay else None
    if watched is None or reply.rests_on is None:
        return False
    race, session = watched
    is_named = wording(reply.language).race(race.season, race.name) in reply_text(reply)
    return any(
        isinstance(result := run.outcome, ToolResult)
        and result.rests_on
        and (result.rests_on == race.key or (is_named and result.rests_on > race.key))
        and not result.is_as_watched
        and result.thread_topic(None).session in (None, "race", session)
        for run in runs
    )
