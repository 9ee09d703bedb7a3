"""What can be said of race control's messages."""

from collections.abc import Iterator, Sequence
from functools import partial

from pitwall.cards.wording import Wording
from pitwall.f1.track.flags import Flag
from pitwall.subjects.control.facts import ControlReport, Interruption, Struck
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, clause
from pitwall.tools.track import first_few, for_reason, penalty_in_a_list, sanction_in_words

_FLAGS: tuple[Flag, ...] = ("safety_car", "vsc", "red_flag")


def span(one: Interruption) -> str:
    """A period that is still going has no last lap."""
    return str(one.from_lap) + ("" if one.to_lap == one.from_lap else f"–{one.to_lap or '…'}")


def _penalties(result: ControlReport, say: Wording) -> Iterator[Clause]:
    given = result.penalties_announced
    if not result.drivers_asked:
        each = [penalty_in_a_list(one.driver, one.penalty, say) for one in given]
        said = clause(
            "penalties" if given else "no_penalties", count=len(given), each=first_few(each, say)
        )
        yield said.worth(Kind.COUNT, len(given), "penalties")
    for name in result.present:
        own = [
            sanction_in_words(one.penalty, say)
            + for_reason(one.reason, say)
            + (say("control.say.on_lap", lap=one.announced_on_lap) if one.announced_on_lap else "")
            for one in given
            if one.driver == name
        ]
        if own:
            yield clause("got", Person(name), penalties=own)
        else:
            yield clause("no_penalty", driver=Person(name))


def _flags(asked: Sequence[Flag], result: ControlReport, say: Wording) -> Iterator[Clause]:
    """Say those that were asked about, or that there was none and then what there was."""
    flown = {one.flag for one in result.interruptions}
    if not result.is_a_race:
        for flag in asked:
            if count := sum(one.flag == flag for one in result.interruptions):
                yield clause(f"{flag}s", count=count)
            elif flag == "red_flag" or len(asked) == 1:
                yield clause(f"no_{flag}")
        return
    key = "called"
    if flown.isdisjoint(asked):
        yield clause(f"no_{asked[0]}" if len(asked) == 1 else "no_flags")
        key, asked = "called_instead", _FLAGS
    if flags := [_periods(flag, result, say) for flag in asked if flag in flown]:
        yield clause(key, flags=flags)


def _periods(flag: Flag, result: ControlReport, say: Wording) -> str:
    own = [one for one in result.interruptions if one.flag == flag]
    key = "lap" if len(own) == 1 and own[0].from_lap == own[0].to_lap else "laps"
    laps = say(f"control.say.{key}", laps=[*map(span, own)])
    return say(f"control.say.{flag}", count=len(own), laps=laps)


def _deleted(result: ControlReport, say: Wording) -> Iterator[Clause]:
    if not result.drivers_asked:
        count = sum(row.count for row in result.deleted_laps)
        each = [f"{say.person(row.driver)} ({row.count})" for row in result.deleted_laps]
        yield clause("deleted" if count else "none_deleted", count=count, each=first_few(each, say))
    for name in result.present:
        own = [
            one for row in result.deleted_laps if row.driver == name for one in row.deleted or ()
        ]
        laps = first_few([_struck(one, result, say) for one in own], say)
        yield clause("lost" if own else "lost_none", Person(name), count=len(own), laps=laps)


def _struck(one: Struck, result: ControlReport, say: Wording) -> str:
    numbered = say("control.say.lap_number", lap=one.lap) if one.lap and result.is_a_race else None
    turn = say("control.say.at_turn", turn=one.turn) if one.turn else ""
    which = numbered or one.time or say("control.say.untimed")
    return which + for_reason(one.reason, say) + turn


def _caveats(result: ControlReport, picks: Sequence[str], say: Wording) -> Iterator[str]:
    if "penalties" in picks and not result.up_to_lap:
        for name, places in result.grid_drops.items():
            yield say(
                "control.grid_drop" if places else "control.to_the_back", driver=name, count=places
            )
        yield say("track.as_announced")
    yield from result.race_notes(say)


PICKS = Picks[ControlReport](
    "control.say",
    ControlReport.event,
    {"penalties": _penalties, "safety_cars": partial(_flags, _FLAGS), "deleted_laps": _deleted},
    usual=lambda result: ["penalties", *(() if result.drivers_asked else ["safety_cars"])],
    absences=ControlReport.absences,
    caveats=_caveats,
    for_rules={flag: partial(_flags, [flag]) for flag in _FLAGS},
)
