"""What can be said of the title maths."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from pitwall.cards.wording import Wording
from pitwall.subjects.title.facts import Chance, Need, Outlook, Supposed
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Fact, Person, Picks, clause, each, whether


def _named(result: Outlook) -> Sequence[Chance]:
    return [row for row in result.contenders if row.id == result.asked_id]


def _rows(result: Outlook) -> Sequence[Chance]:
    return _named(result) or result.contenders[:1]


def _tense(result: Outlook) -> str:
    return "now" if result.tense == "now" else "then"


def _champion(result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.champion is None:
        yield clause(f"open_{_tense(result)}")
    elif (clinch := result.clinched) is None:
        yield clause("champion", result.champion.subject)
    else:
        race = say.term("races", clinch.race)
        said = clause(
            f"clinched_{clinch.session}", result.champion.subject, race=race, round=clinch.round
        )
        yield said.at(result.whole_season(say))


def _margin_when_clinched(result: Outlook, say: Wording) -> Iterator[Clause]:
    yield from _champion(result, say)
    if result.champion and (clinch := result.clinched):
        lead = say("points.total", count=clinch.lead)
        said = clause("clinch_margin", result.champion.subject, lead=lead, left=clinch.points_left)
        yield said.at(result.whole_season(say))


def _is_decided(result: Outlook, say: Wording) -> list[Clause]:
    return [said.answering(result.decided) for said in _champion(result, say)]


def _contenders(result: Outlook, say: Wording) -> Iterator[Clause]:
    alive = [row.subject for row in result.contenders if row.can_win]
    count, tense = result.still_in_contention, _tense(result)
    if result.decided:
        yield from _champion(result, say)
    elif len(alive) == count <= 5:
        yield clause(f"few_{tense}", names=alive)
    else:
        field = say(f"title.say.{result.championship}", count=count)
        yield clause(f"many_{tense}", field=field, names=alive[:3])


def _chance(row: Chance, result: Outlook, say: Wording) -> Iterator[Clause]:
    if row.can_win and result.decided:
        yield from _champion(result, say)
    else:
        yield clause(f"{'alive' if row.can_win else 'out'}_{result.tense}", row.subject)


def _can_clinch(result: Outlook, say: Wording) -> Iterator[Clause]:
    if (weekend := result.next_weekend) is None:
        yield from _champion(result, say)
        return
    race, tense = say.term("races", weekend.race), _tense(result)
    if not weekend.can_clinch:
        said = clause(f"cannot_clinch_{tense}", race=race).answering(False)
    else:
        # The field speaks of the leader alone.
        verdict = result.asked_id in (None, weekend.id) or None
        said = clause(f"can_clinch_{tense}", weekend.subject, race=race).answering(verdict)
    yield said.at(result.whole_season(say))


def _needs(result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.asked_id not in (None, result.contenders[0].id):
        for fact in (_chance, _gap):
            yield from fact(_rows(result)[0], result, say)
    yield from (said.answering(None) for said in _can_clinch(result, say))
    if not (weekend := result.next_weekend) or not weekend.needs:
        return
    season, tense = result.whole_season(say), _tense(result)
    terms = [_term(need, result, say) for need in weekend.needs]
    every_rival = len(weekend.needs) == result.still_in_contention - 1
    key = f"needs_{tense}" if every_rival else f"needs_partly_{tense}"
    yield clause(key, leader=weekend.subject, terms=terms).at(season)
    finishes = [need.finish_that_is_enough or 0 for need in weekend.needs]
    if all(finishes) and every_rival:
        key = "win_is_enough" if min(finishes) == 1 else "finish_is_enough"
        position = say.ordinal(min(finishes))
        yield clause(f"{key}_{tense}", position=position, leader=weekend.subject).at(season)


def _term(need: Need, result: Outlook, say: Wording) -> Clause:
    margin = need.must_outscore_by
    key = "outscore" if margin > 0 else "match" if margin == 0 else "lose_at_most"
    rival = Person(need.rival) if result.championship == "drivers" else need.rival
    return clause(f"title.say.{key}", rival=rival, points=say("points.total", count=abs(margin)))


def _points(row: Chance, result: Outlook, say: Wording) -> Iterator[Clause]:
    points = say("points.total", count=row.points)
    yield clause(f"has_{_tense(result)}", row.subject, points=points).worth(Kind.POINTS, row.points)


def _gap(row: Chance, result: Outlook, say: Wording) -> Iterator[Clause]:
    leader, second = result.contenders[:2]
    way, other, gap = (
        ("ahead", second, second.gap) if row is leader else ("behind", leader, row.gap)
    )
    key = f"{way if gap else 'level'}_{_tense(result)}"
    yield clause(key, row.subject, gap=say("points.total", count=gap), other=other.subject)


def _max_points(row: Chance, result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.season_over:
        yield from _points(row, result, say)
    else:
        yield clause(f"at_most_{_tense(result)}", row.subject, points=row.max_points)


def _left(result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.season_over:
        yield clause("over")
        return
    races = say("title.races", count=result.races_left)
    sprints = [say("title.sprints", count=result.sprints_left)] if result.sprints_left else []
    yield clause(f"left_{_tense(result)}", events=[races, *sprints], points=result.points_left)


def _what_if(result: Outlook, say: Wording) -> Iterator[Clause]:
    """Say what the supposed finishes would settle, and the points that they would give."""
    if (supposed := result.what_if) is None:
        return
    given = [row for row in supposed.table if row.finish]
    finishes = [clause("title.say.finishing", who=row.subject, finish=row.finish) for row in given]
    race, asked = say.term("races", supposed.race), _supposed(result)
    if asked and not asked.can_win:
        key, who = "would_lose", asked.subject
    elif supposed.champion:
        key, who = "would_win", supposed.champion.subject
    else:
        key, who = ("would_stay_in", asked.subject) if asked else ("would_stay_open", "")
    scope = replace(result.whole_season(say), supposing=repr(finishes))
    yield clause(key, finishes=finishes, race=race, who=who).at(scope)
    if key == "would_lose" and supposed.champion:
        yield clause("would_be_champion", supposed.champion.subject).at(scope)
    sprint = result.next_weekend and result.next_weekend.has_sprint
    for row in given:
        out = not (row.can_win or row is asked or supposed.champion)
        # A sprint, or a team's other car, may add to it.
        more = sprint or not (row.driver or "," in str(row.finish))
        key = ("would_be_out" if out else "would_have") + ("_at_least" if more else "")
        yield clause(key, row.subject, points=say("points.total", count=row.points)).at(scope)


def _supposed(result: Outlook) -> Supposed | None:
    rows = result.what_if.table if result.what_if else ()
    return next((row for row in rows if row.id == result.asked_id), None)


def _would_be_decided(result: Outlook) -> bool | None:
    """Otherwise it may hang on finishes that were not given."""
    return True if result.what_if and result.what_if.champion else None


def _would_clinch(result: Outlook) -> bool | None:
    row = _supposed(result)
    return False if row and not row.can_win else _would_be_decided(result)


def _would_be_in(result: Outlook) -> bool | None:
    return row.can_win if (row := _supposed(result)) else None


def _would_be_out(result: Outlook) -> bool | None:
    return not row.can_win if (row := _supposed(result)) else None


def _or_supposed(
    fact: Fact[Outlook], holds: Callable[[Outlook], bool | None] = lambda result: None
) -> Fact[Outlook]:
    """Under a what-if, who can win is a question about that, and not about the real table."""

    def said(result: Outlook, say: Wording) -> Iterable[Clause]:
        if result.what_if is None:
            return fact(result, say)
        first, *rest = _what_if(result, say)
        return [first.answering(holds(result)), *rest]

    return said


def _and_supposed(fact: Fact[Outlook]) -> Fact[Outlook]:
    return lambda result, say: [*fact(result, say), *_what_if(result, say)]


def _usual(result: Outlook) -> list[str]:
    if result.what_if:
        return ["what_if"]
    if _rows(result)[0] is not result.contenders[0]:
        return ["chance", "gap", "champion" if result.decided else "points_left"]
    return ["margin_when_clinched"] if result.decided else ["gap", "contenders", "needs"]


def _caveats(result: Outlook, picks: Sequence[str], say: Wording) -> Iterator[str]:
    yield from result.missing(say)
    if result.note:
        yield say("title.not_computed")


PICKS = Picks[Outlook](
    "title.say",
    Outlook.stage,
    {
        "champion": _or_supposed(_champion),
        "margin_when_clinched": _or_supposed(_margin_when_clinched),
        "contenders": _and_supposed(_contenders),
        "chance": _or_supposed(each(_rows, _chance)),
        "needs": _and_supposed(_needs),
        "points": _and_supposed(each(_rows, _points)),
        "gap": _and_supposed(each(_rows, _gap)),
        "max_points": _and_supposed(each(_rows, _max_points)),
        "points_left": _and_supposed(_left),
        "what_if": _what_if,
        "is_decided": _or_supposed(_is_decided, _would_be_decided),
        "can_win": _or_supposed(
            each(_named, whether(lambda row: row.can_win, _chance)), _would_be_in
        ),
        "is_out": _or_supposed(
            each(_named, whether(lambda row: not row.can_win, _chance)), _would_be_out
        ),
        "can_clinch_next_weekend": _or_supposed(_can_clinch, _would_clinch),
    },
    usual=_usual,
    caveats=_caveats,
)
