"""What a broadcast is owed next."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.chat import Outgoing
from bot.live.show import Show
from bot.store.broadcasts import Broadcast
from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording
from pitwall.f1.track.course import Course
from pitwall.f1.track.events import Event
from pitwall.tools.topic import Scale, Topic
from pitwall.turns import Turn

STALE = timedelta(minutes=5)
_MOST_IN_ONE_POST = 10
_QUIET = "quiet"


@dataclass(frozen=True)
class Post:
    reply: Reply
    keys: tuple[str, ...]
    """What it tells."""


def is_owed(row: Broadcast, show: Show, now: datetime) -> bool:
    if row.thread is None:
        return bool(show.due(now, row.behind))
    return bool(_untold(row, show, now)) or _is_owed_word_of_silence(row, show, now)


def opening(row: Broadcast, show: Show) -> tuple[Outgoing, Turn]:
    """Return the message that starts the thread, and the turn that questions there follow."""
    say, race = wording(row.channel.speaks), show.race
    kind = "" if row.replay_behind is None else "_replay"
    lap = Course.of(show.recording).lap_at(datetime.fromtimestamp(row.since, UTC)) if kind else 1
    heading = say(f"live.post.heading{kind}", race=show.title(say))
    lead = say(f"live.post.opening{kind}", race=show.title(say), lap=lap)
    reply = Reply(f"{lead} {say('live.post.credit')}", language=say.language)
    where = {"season": race.season, "race": race.name, "round": race.round}
    topic = Topic(scale=Scale.RACE, session=show.session, **where)
    turn = Turn(question=heading, lead=lead, language=say.language, topic=topic)
    return Outgoing(reply, heading=heading, open_thread=True, key=f"{row.id} opening"), turn


def next_post(row: Broadcast, show: Show, now: datetime, together: bool) -> Post | None:
    """`together` puts all that is waiting in one post, where turns are far apart."""
    say, untold = wording(row.channel.speaks), _untold(row, show, now)
    news_from = now - timedelta(seconds=row.behind) - STALE
    if told := [event for event in untold if event.at < news_from]:
        lead = show.summed_up(told, say)
    elif told := untold[: _MOST_IN_ONE_POST if together else 1]:
        lead = "\n".join(show.words(event, say) for event in told)
    elif _is_owed_word_of_silence(row, show, now):
        notice = Reply(say("live.post.quiet"), language=say.language)
        return Post(notice, (f"{_QUIET} {len(row.told)}",))
    else:
        return None
    reply = Reply(lead, language=say.language, rests_on=show.race.key)
    return Post(reply, tuple(event.key for event in told))


def _untold(row: Broadcast, show: Show, now: datetime) -> list[Event]:
    due = show.due(now, row.behind)
    return [one for one in due if one.key not in row.told and one.at.timestamp() >= row.since]


def _is_owed_word_of_silence(row: Broadcast, show: Show, now: datetime) -> bool:
    is_said = not row.told or row.told[-1].startswith(_QUIET) or "flag" in row.told
    return not is_said and show.is_quiet(now, row.behind)
