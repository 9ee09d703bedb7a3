"""What a thread is about, and the words that a follow-up leaves out because of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pitwall.cards.reply import ToolCall
from pitwall.direct.reading import CONTEST, PRACTICE, SUBJECTS, Reading
from pitwall.direct.rules.career import PLURALS
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Word
from pitwall.turns import StoredCall, Turn

RACE_TOOLS = ("get_race_results", "get_qualifying", "compare_lap_times", "get_pit_stops")
TABLE_TOOLS = ("get_driver_standings", "get_constructor_standings")
SEASON_TOOLS = (*TABLE_TOOLS, "get_title_outlook")

_ANCHORS = "last_race next recent_day coming_day now career latest_edition reigning race_week live"
_RECORD = f"{PLURALS} most youngest oldest streak winning_streak maiden debut last best_finish"
_SEASON = f"{CONTEST} outlook clinch need can"
_CALENDAR = "races sprints finale"
_TABLE = f"who ordinal lead win finish where points gap behind rows full chart how_many {SUBJECTS}"
_QUALIFYING = "who ordinal how where finish result rows full fastest time lap_time gap driver_name"
_TOPICS = "qualifying sprint race pace stops fastest_lap grid"


@dataclass(frozen=True)
class Topic:
    """The last answer's subject, as the words that would name it."""

    kind: Literal["race", "weekend", "table", "calendar", "career", "unknown"]
    call: StoredCall | None = None
    year: Word | None = None
    race: Word | None = None
    """For a table, the race that it stands after, or else the race that the thread saw last."""
    driver: Word | None = None
    """Who "he" is."""


def topic_of(history: Sequence[Turn]) -> Topic | None:
    if not history:
        return None
    turn, calls = history[-1], history[-1].tools
    if turn.pending:
        asked = ToolCall.decode(turn.pending)
        calls = (StoredCall(name=asked.name, args=dict(asked.args), result={}, focus=asked.focus),)
    topics = [_topic(call) for call in calls]
    if len({(topic.kind, topic.year, topic.race) for topic in topics}) != 1:
        return Topic("unknown")
    topic = topics[0] if len(topics) == 1 else replace(topics[0], call=None, driver=None)
    if topic.kind == "table" and topic.race is None:
        earlier = topic_of(history[:-1])
        if earlier and earlier.year == topic.year:
            return replace(topic, race=earlier.race)
    return topic


def in_thread(q: Reading, topic: Topic | None, setting: Setting) -> Reading | None:
    """Return the question as it would be asked by itself, or None if that is in doubt."""
    spelt_out = _without_pointers(q, topic, setting)
    if spelt_out is None or topic is None:
        return spelt_out
    q = spelt_out
    complete = q.has("year") and (
        q.has(f"{_SEASON} {_RECORD}") or (q.has("place") and not q.continues)
    )
    if q.has(_ANCHORS) or complete:
        return q
    if q.has(_RECORD) or (q.has("how_many") and q.has("races win") and q.has(SUBJECTS)):
        return _record(q, topic, setting)
    if topic.kind in ("career", "unknown"):
        return q if q.has(f"place year {_SEASON} {_CALENDAR}") and not q.continues else None
    if topic.kind == "table" and q.only(
        f"{_TABLE} {_SEASON} driver team year after round_number still"
    ):
        return _table(q, topic, setting)
    if q.has(f"{_SEASON} {_CALENDAR} after versus") and not q.has("place pace stint final_stint"):
        looks_back = (
            q.continues
            or q.has("past win after")
            or (topic.kind == "table" and q.has(_CALENDAR) and not q.has("left"))
        )
        return q.plus(topic.year) if looks_back and not q.has("year") else q
    return _race(q, topic, setting)


def _without_pointers(q: Reading, topic: Topic | None, setting: Setting) -> Reading | None:
    """Replace "he", "there" and "that year"."""
    known = topic or Topic("unknown")
    driver = (
        known.driver if known.driver and setting.names.drivers.find(known.driver.text) else None
    )
    if q.has("he") and not q.has("driver_name"):
        if driver is None:
            return None
        q = q.plus(driver)
    if q.has("there"):
        if known.race is None or q.has("place"):
            return None
        q = q.plus(known.race, None if q.has(f"year {_RECORD}") else known.year)
    if q.has("that_year"):
        if known.year is None or q.has("year"):
            return None
        q = q.plus(known.year)
    return q.without("he there that_year")


def _record(q: Reading, topic: Topic, setting: Setting) -> Reading | None:
    """Let a record stand alone, unless the thread may be narrowing it."""
    args = topic.call.args if topic.call else {}
    narrowed = {"from_season", "to_season", "circuit", "nationality"} & args.keys()
    other_season = topic.year is not None and topic.year.number != setting.year
    doubts = (
        # After a question about someone, "first win?" is still about him.
        not q.has(f"{SUBJECTS} who most driver team nationality youngest oldest streak"),
        q.continues and (narrowed or topic.kind != "career"),
        q.has("past") and (narrowed or topic.year) and not q.has("when last ordinal maiden"),
        topic.kind in ("table", "calendar") and other_season and not q.has("place"),
    )
    return None if any(doubts) else q


def _table(q: Reading, topic: Topic, setting: Setting) -> Reading | None:
    call = topic.call
    # After a champion, "which team?" asks for his.
    his_team = q.only("team") and not (q.text("team") or "").endswith("s")
    if call is None or his_team or (q.has("need") and not q.has(SUBJECTS)):
        return None
    if not q.has(_SEASON):
        q = q.plus(Word("standings"))
    if q.has("need") and call.name == "get_title_outlook":
        q = q.plus(Word("title"))
    of_teams = call.name == TABLE_TOOLS[1] or call.args.get("championship") == "constructors"
    if of_teams and not q.has(f"driver {SUBJECTS}"):
        q = q.plus(Word("constructors"))
    # "Who leads the championship?" is about today, whatever table came before.
    today = (
        q.has("lead can still")
        and q.has("championship title")
        and not (q.continues or q.has("past"))
    )
    if q.has("year") or today:
        return q
    staged = {"after_round", "race"} & call.args.keys()
    if staged and not q.has("after win champion"):
        return q.plus(topic.year, Word("after"), topic.race)
    current = topic.year is not None and topic.year.number == setting.year
    return q if current else q.plus(topic.year)


def _race(q: Reading, topic: Topic, setting: Setting) -> Reading | None:
    if q.has("place round_number"):
        # With no year, a schedule question means the coming race.
        coming = topic.kind == "weekend" or (q.has("when what_time calendar") and not q.has("past"))
        q = q if coming or q.has("year") else q.plus(topic.year)
    elif topic.race:
        if topic.kind != "weekend" and q.has("when what_time calendar") and not q.has("past stops"):
            return None
        q = q.plus(topic.race, None if q.has("year") else topic.year)
    elif q.continues or topic.year != Word("year", number=setting.year):
        return None
    if topic.kind != "race" or topic.call is None:
        return q
    args, named = topic.call.args, "place year round_number"
    if q.continues and q.only(f"{named} {_TOPICS}"):
        # "And in qualifying?" keeps whom, or which position, the last question was about.
        position = args.get("position")
        q = q.plus(Word("result")) if q.only(f"{named} race sprint") else q
        q = q.plus(*_drivers(args), Word("ordinal", number=int(position)) if position else None)
    if q.has(f"race sprint sprint_qualifying qualifying pole grid {PRACTICE}"):
        return q
    if args.get("session") == "sprint":
        return q.plus(Word("sprint"))
    if topic.call.name == "get_qualifying" and q.only(f"{named} {_QUALIFYING}"):
        # "Where did he finish" leaves qualifying, and "who finished third" may not.
        return q.plus(Word("qualifying")) if not q.has("finish") else q if q.has(SUBJECTS) else None
    return q


def _topic(call: StoredCall) -> Topic:
    args, result = call.args, call.result
    season = str(result.get("season") or args.get("season") or "")
    year = Word("year", number=int(season)) if season.isdigit() else None
    asked = _drivers(args)
    driver = (asked[0] if len(asked) == 1 else None) if asked else _headline_driver(call)
    if call.name in RACE_TOOLS:
        return Topic("race", call, year, _race_word(result.get("race"), args), driver)
    if call.name in SEASON_TOOLS:
        staged = {"after_round", "race"} & args.keys()
        race = _race_word(result.get("after_race"), args) if staged else None
        return Topic("table", call, year, race, driver)
    if weekend := result.get("weekend"):
        return Topic("weekend", call, year, Word("place", weekend["race"]))
    return Topic("calendar" if "calendar" in result else "career", call, year, driver=driver)


def _race_word(name: str | None, args: dict[str, Any]) -> Word | None:
    typed = name or args.get("race")
    return Word("place", str(typed)) if typed and typed not in ("last", "next") else None


def _drivers(args: dict[str, Any]) -> list[Word]:
    named = args.get("drivers") or args.get("driver") or args.get("contender") or ()
    return [
        Word("driver_name", str(name))
        for name in (named.split(",") if isinstance(named, str) else named)
    ]


def _headline_driver(call: StoredCall) -> Word | None:
    """Return the winner or leader, if that is who the lead named."""
    rows = call.result.get("results") or call.result.get("standings") or ()
    wanted = int(call.args.get("position") or 1)
    found = [row for row in rows if row.get("position") == wanted and "driver" in row]
    plain = call.focus is None and "team" not in call.args
    return Word("driver_name", found[0]["driver"]) if plain and len(found) == 1 else None
