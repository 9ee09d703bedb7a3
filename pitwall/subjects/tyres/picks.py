"""What can be said of a race's tyres."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.f1.track.tyres import TyreSet
from pitwall.subjects.tyres.facts import Strategy, TyreReport
from pitwall.tools.picks import Clause, Person, Picks, clause, each
from pitwall.tools.tyres import set_in_words, tyre_name


def _rows(result: TyreReport) -> Sequence[Strategy]:
    return result.strategies if result.drivers_asked else result.field[:1]


def _tyres(result: TyreReport, say: Wording) -> Iterator[Clause]:
    if result.compound and not result.drivers_asked:
        yield _everyone("ran_it", result.ran_it, result, say)
        return
    for row in _rows(result):
        said = clause("ran", Person(row.driver), sets=[set_in_words(one, say) for one in row.sets])
        yield said.answering(_verdict(row.sets, result)) if row.sets else _unknown(row)


def _first(result: TyreReport, say: Wording) -> Iterator[Clause]:
    if result.compound and not result.drivers_asked:
        yield _everyone("started_on_it", result.started_on_it, result, say)
    elif result.drivers_asked:
        yield from (_on("started", row, row.sets[:1], result, say) for row in result.strategies)
    else:
        compounds = [row.sets[0].compound for row in result.field if row.sets]
        shares = [
            say("tyres.say.share", count=count, tyres=tyre_name(compound, say))
            for compound, count in Counter(compounds).most_common()
        ]
        is_all = len(compounds) == len(result.field)
        yield clause("field_started" if is_all else "known_started", shares=shares)


def _last(row: Strategy, result: TyreReport, say: Wording) -> Iterator[Clause]:
    said = _on("ended", row, row.sets[-1:], result, say)
    # "Did he finish on softs?" is no plain yes of one who did not finish.
    yield said if row.outcome == "classified" else said.answering(None)


def _ages(row: Strategy, result: TyreReport, say: Wording) -> Iterator[Clause]:
    def aged(one: TyreSet) -> str:
        key = "age_unknown" if one.age is None else "used" if one.age else "new"
        tyres = tyre_name(one.compound, say)
        return say(f"tyres.say.{key}", tyres=tyres, count=one.age, lap=one.first_lap)

    key, sets = ("is_on", row.sets[-1:]) if result.up_to_lap else ("ran", row.sets)
    said = clause(key, Person(row.driver), sets=[*map(aged, sets)])
    yield said if row.sets else _unknown(row)


def _on(
    key: str, row: Strategy, sets: Sequence[TyreSet], result: TyreReport, say: Wording
) -> Clause:
    if not sets:
        return _unknown(row)
    said = clause(key, Person(row.driver), tyres=set_in_words(sets[0], say))
    return said.answering(_verdict(sets, result))


def _everyone(key: str, names: list[str] | None, result: TyreReport, say: Wording) -> Clause:
    drivers, tyres = [*map(Person, names or ())], tyre_name(result.compound, say)
    key = key if drivers else f"nobody_{key}"
    if result.tyres_unknown_for:
        key += "_for_sure"
    return clause(key, drivers=drivers, count=len(drivers), tyres=tyres)


def _verdict(sets: Sequence[TyreSet], result: TyreReport) -> bool | None:
    compounds = [one.compound for one in sets]
    if result.compound in compounds:
        return True if result.compound else None
    return None if None in compounds or not result.compound else False


def _unknown(row: Strategy) -> Clause:
    return clause("unknown", driver=Person(row.driver))


def _caveats(result: TyreReport, picks: Sequence[str], say: Wording) -> Iterator[str]:
    is_of_the_field = result.compound or "start_tyres" in picks
    if result.tyres_unknown_for and is_of_the_field and not result.drivers_asked:
        yield say("tyres.gaps", drivers=result.tyres_unknown_for)
    yield from result.race_notes(say)


PICKS = Picks[TyreReport](
    "tyres.say",
    TyreReport.event,
    {
        "tyres": _tyres,
        "start_tyres": _first,
        "end_tyres": each(_rows, _last),
        "tyre_ages": each(_rows, _ages),
    },
    usual=lambda result: ["tyres"],
    absences=TyreReport.absences,
    caveats=_caveats,
)
