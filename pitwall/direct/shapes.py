"""What the subjects about one race, or one championship, have in common in their rules."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings as m
from pitwall.direct.grammar import Rule, Watching
from pitwall.direct.meanings import Meanings
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.f1.model import SessionKind
from pitwall.tools.topic import Scale, Topic


class Fact(NamedTuple):
    """The picks that answer a question with one meaning of each of `needs`."""

    picks: str
    needs: tuple[Meanings, ...]
    allows: Meanings = m.PAST
    is_polar: bool = False


def facts_asked(q: Reading, words: Meanings, facts: Iterable[Fact]) -> str | None:
    """Return the picks of the first fact that, with `words`, accounts for the question."""
    return next(
        (
            fact.picks
            for fact in facts
            if all(map(q.has, fact.needs)) and q.only(m.any_of(words, fact.allows, *fact.needs))
            if q.is_polar or not fact.is_polar
        ),
        None,
    )


def same_question(q: Reading, topic: Topic, whom: Meanings = m.DRIVER_NAME) -> ToolCall | None:
    """Ask again about another race or year, or for another of `whom`."""
    if not q.only(m.YEAR | m.PLACE | whom):
        return None
    if len(q.which(whom)) > 1 or len(q.names(m.TEAM_NAME)) > 1:
        return None
    # "Last" and a round number mean another race in another year, or on another day.
    changes: dict[str, Any] = {"season": q.number(m.YEAR) or topic.season}
    if race := q.text(m.PLACE) or topic.race:
        changes |= {"race": race, "round": None}
    if q.has(whom):
        changes |= {
            "drivers": q.names(m.DRIVER_NAME),
            "team": q.text(m.TEAM_NAME),
            "position": q.number(m.ORDINAL),
        }
    return topic.again(**changes)


def session(q: Reading, setting: Setting) -> dict[str, Any] | None:
    """Return the arguments for any one session. With no race named, it is the one being watched."""
    named: list[Any] = [
        *map(str, q.which(m.QUALIFYING | m.SPRINT | m.SPRINT_QUALIFYING | m.PRACTICE))
    ]
    if named[1:] or q.has(m.SPRINTS | m.UNNUMBERED | m.WHOLE_WEEKEND):
        return None
    kind: SessionKind = named[0] if named else "race"
    if (
        setting.on_air
        and not q.has(m.YEAR)
        and (q.which(m.NAMED_RACE) in ([], [m.RECENT_DAY]) or setting.is_on(q.text(m.PLACE)))
    ):
        race, watched = setting.on_air
        kind = kind if named else watched
        return {"season": race.season, "round": race.round, "session": kind != "race" and kind}
    found = setting.race(q, "sprint" if kind == "sprint_qualifying" else kind)
    return found and {**found, "session": kind != "race" and kind}


def is_todays(q: Reading) -> bool:
    return q.which(m.NAMED_RACE) == [m.RECENT_DAY] and not q.is_past


def is_in_general(q: Reading, setting: Setting) -> bool:
    """Tell "what is a safety car?" and "when is there a red flag?" from a question of one race."""
    if q.is_present and q.has(m.WHAT) and not (q.subjects or q.has(m.WHICH_LAP | m.SO_FAR)):
        return True
    is_of_one = q.has(m.NAMED_RACE) or setting.on_air
    return not is_of_one and (q.is_present or not (q.is_past or q.has(m.IS_THERE | m.SUBJECTS)))


def mixes_the_championships(q: Reading) -> bool:
    """Tell a question about a driver by way of a team, such as "did McLaren win the WDC"."""
    teams = q.has(m.TEAM | m.TEAM_NAME | m.CONSTRUCTORS)
    return teams and (q.has(m.DRIVER | m.DRIVER_NAME) or (q.has(m.CHAMPION) and q.has(m.TEAM)))


def stage(q: Reading, setting: Setting, before: bool = False) -> dict[str, Any] | None:
    """Return the season, and the round or race that a table should stand at."""
    if not q.has(m.STAGE):
        return {"season": q.number(m.YEAR) or setting.year}
    if q.has(m.SAME_STAGE):
        run, year = sum(race.end <= setting.now for race in setting.calendar), q.number(m.YEAR)
        return (
            {"season": year, "after_round": run}
            if year and run and q.which(m.STAGE) == [m.SAME_STAGE]
            else None
        )
    placed = (before or q.has(m.AFTER)) and q.has(m.PLACE | m.ROUND_NUMBER | m.LAST_RACE)
    race = setting.race(q) if placed else None
    if race is None:
        return None
    season = race["season"] or (None if q.has(m.PAST) else setting.year)
    at = {"after_round": race["round"]} if "round" in race else {"race": race["race"]}
    return {"season": season, **at}


def is_of_the_race_on(q: Reading, topic: Topic | None, setting: Setting) -> bool:
    """While a race is on, it is what is meant, unless the thread has gone on to something else."""
    if not setting.on_air or q.continues or q.has(m.YEAR):
        return False
    race = setting.on_air[0]
    if not (topic and topic.answered) or (topic.season, topic.race) == (race.season, race.name):
        return True
    if q.is_past:
        return False
    if topic.scale is Scale.RACE:
        return q.is_present or q.has(m.NOW | m.LIVE)
    is_explicit = q.has(m.LIVE | m.RACE | m.SPRINT | m.TYRES | m.OF_A_RACE)
    return is_explicit or topic.scale in (Scale.WEEKEND, None)


def while_watching(rule: Rule) -> Watching:
    """Let a rule about any race read a question about this one, whatever the thread was about."""

    def watching(q: Reading, topic: Topic | None, setting: Setting) -> ToolCall | None:
        is_meant = q.is_present and not q.has(m.NAMED_RACE) and is_of_the_race_on(q, topic, setting)
        return rule(q, setting) if is_meant else None

    return watching
