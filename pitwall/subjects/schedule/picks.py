"""What can be said of a weekend or a calendar."""

from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.subjects.schedule import view
from pitwall.subjects.schedule.facts import Slot, Timetable, Weekend
from pitwall.tools.fields import Kind
from pitwall.tools.picks import EVENT, Clause, Picks, Scope, clause, each, whether
from pitwall.tools.race_facts import race_scope


def _scope(result: Timetable, say: Wording) -> Scope:
    if result.weekend:
        return race_scope(result.season, result.weekend.race, say)
    return _season(result)


def _season(result: Timetable) -> Scope:
    return Scope(str(result.season))


def _weekend(result: Timetable) -> Sequence[Weekend]:
    return [result.weekend] if result.weekend else []


def _tense(weekend: Weekend) -> str:
    return "over" if weekend.sessions[-1].state == "over" else "coming"


def _when(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    if slot := view.slot_of(weekend, result.wanted):
        yield _start(slot, result, say)
    else:
        yield clause("no_session", session=say(f"schedule.say.session.{result.wanted}"))


def _start(slot: Slot, result: Timetable, say: Wording) -> Clause:
    when = view.start_text(slot, result, "long_date", say)
    if slot.session == "race":
        return clause(f"race_{slot.tense}", EVENT, when=when).opening()
    return clause(
        f"session_{slot.tense}", session=say(f"schedule.say.session.{slot.session}"), when=when
    )


def _where(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    place = {"circuit": weekend.circuit, "city": say.city(weekend.city)}
    yield clause(f"where_{_tense(weekend)}", EVENT, **place).opening()


def _round(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    yield clause(f"round_{_tense(weekend)}", EVENT, round=weekend.round, rounds=result.rounds)


def _days_until(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    if weekend.days_until_race:
        yield clause("days", EVENT, count=weekend.days_until_race)
    else:
        yield _start(weekend.sessions[-1], result, say)


def _countdown(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    slot = view.slot_of(weekend, result.wanted)
    if slot is None or not weekend.minutes_until_session:
        yield from _when(weekend, result, say)
        return
    span = say.span(weekend.minutes_until_session)
    if slot.session == "race":
        yield clause("race_in", EVENT, span=span)
    else:
        yield clause("session_in", session=say(f"schedule.say.session.{slot.session}"), span=span)


def _sprint(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    yield clause(f"{'sprint' if weekend.sprint_weekend else 'no_sprint'}_{_tense(weekend)}", EVENT)


def _race_week(weekend: Weekend, result: Timetable, say: Wording) -> Iterator[Clause]:
    yield _start(weekend.sessions[-1], result, say)


def _rounds(result: Timetable, say: Wording) -> Iterator[Clause]:
    said = clause("rounds_now" if result.rounds_left else "rounds_then", count=result.rounds)
    yield said.worth(Kind.SEASON_LENGTH, result.rounds).at(_season(result))


def _races_left(result: Timetable, say: Wording) -> Iterator[Clause]:
    key = "left" if result.rounds_left else "none_left"
    yield clause(key, count=result.rounds_left).at(_season(result))


def _sprints(result: Timetable, say: Wording) -> Iterator[Clause]:
    if result.calendar:
        races = [say.term("races", each.race) for each in result.calendar if each.sprint]
        said = clause("sprints" if races else "no_sprints", count=len(races), races=races)
        yield said.worth(Kind.SPRINTS, len(races))


def _sprints_left(result: Timetable, say: Wording) -> Iterator[Clause]:
    if result.calendar:
        left = result.calendar[result.rounds - result.rounds_left :]
        races = [say.term("races", each.race) for each in left if each.sprint]
        yield clause("sprints_left" if races else "no_sprints_left", count=len(races), races=races)


def _end(key: str, index: int, result: Timetable, say: Wording) -> Iterator[Clause]:
    if result.calendar:
        fixture = result.calendar[index]
        tense = "now" if result.rounds_left > (result.rounds - 1, 0)[index] else "then"
        yield clause(f"{key}_{tense}", race=say.term("races", fixture.race), day=fixture.date)


def _caveats(result: Timetable, picks: Sequence[str], say: Wording) -> Iterator[str]:
    if result.weekend and (others := result.weekend.other_races_there):
        yield say(
            "race.others", season=result.season, others=[say.term("races", o) for o in others]
        )


def _usual(result: Timetable) -> list[str]:
    if result.weekend:
        return ["when", "where"]
    if result.wanted == "sprint":
        return ["season_sprints"]
    return ["season_rounds", "races_left"] if result.rounds_left else ["season_rounds"]


PICKS = Picks[Timetable](
    "schedule.say",
    _scope,
    {
        "when": each(_weekend, _when),
        "where": each(_weekend, _where),
        "round": each(_weekend, _round),
        "days_until_race": each(_weekend, _days_until),
        "countdown": each(_weekend, _countdown),
        "is_sprint_weekend": each(_weekend, whether(lambda held: held.sprint_weekend, _sprint)),
        "is_race_week": each(_weekend, whether(lambda held: held.race_week, _race_week)),
        "races_left": _races_left,
        "sprints_left": _sprints_left,
        "season_rounds": _rounds,
        "season_sprints": _sprints,
        "season_opener": lambda result, say: _end("opener", 0, result, say),
        "season_finale": lambda result, say: _end("finale", -1, result, say),
    },
    usual=_usual,
    caveats=_caveats,
)
