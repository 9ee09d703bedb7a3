"""What can be said of the title maths."""

from collections.abc import Iterator, Sequence

from pitwall.cards.wording import Wording
from pitwall.subjects.title import prospect_picks, supposing
from pitwall.subjects.title.facts import Chance, Need, Outlook
from pitwall.tools.fields import Kind
from pitwall.tools.picks import Clause, Person, Picks, clause, each, whether


def _named(result: Outlook) -> Sequence[Chance]:
    return result.asked


def _rows(result: Outlook) -> Sequence[Chance]:
    return _named(result) or result.contenders[:1]


def _champion(result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.champion is None:
        yield clause(f"open_{result.now_or_then}")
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
    count, tense = result.still_in_contention, result.now_or_then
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


_can_win = each(_named, whether(lambda row: row.can_win, _chance))
_is_out = each(_named, whether(lambda row: not row.can_win, _chance))


def _can_clinch(result: Outlook, say: Wording) -> Iterator[Clause]:
    if (weekend := result.next_weekend) is None:
        yield from _champion(result, say)
        return
    race, tense = say.term("races", weekend.race), result.now_or_then
    if not weekend.can_clinch:
        said = clause(f"cannot_clinch_{tense}", race=race).answering(False)
    else:
        # The field speaks of the leader alone.
        verdict = result.asked_id in (None, weekend.id) or None
        said = clause(f"can_clinch_{tense}", weekend.subject, race=race).answering(verdict)
    yield said.at(result.whole_season(say))


def _needs(result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.asked_id not in (None, result.contenders[0].id):
        [chaser] = _named(result)
        yield from (*_chance(chaser, result, say), *_gap(chaser, result, say))
        if result.next_weekend and not result.next_weekend.can_clinch:
            yield from prospect_picks.chase(result, say)
            return
    yield from (said.answering(None) for said in _can_clinch(result, say))
    if not (weekend := result.next_weekend) or not weekend.needs:
        return
    season, tense = result.whole_season(say), result.now_or_then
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
    yield clause(f"has_{result.now_or_then}", row.subject, points=points).worth(
        Kind.POINTS, row.points
    )


def _gap(row: Chance, result: Outlook, say: Wording) -> Iterator[Clause]:
    leader, second = result.contenders[:2]
    way, other, gap = (
        ("ahead", second, second.gap) if row is leader else ("behind", leader, row.gap)
    )
    key = f"{way if gap else 'level'}_{result.now_or_then}"
    yield clause(key, row.subject, gap=say("points.total", count=gap), other=other.subject)


def _max_points(row: Chance, result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.season_over:
        yield from _points(row, result, say)
    else:
        yield clause(f"at_most_{result.now_or_then}", row.subject, points=row.max_points)


def _left(result: Outlook, say: Wording) -> Iterator[Clause]:
    if result.season_over:
        yield clause("over")
        return
    yield clause(
        f"left_{result.now_or_then}", events=result.events_left(say), points=result.points_left
    )


def _earliest(result: Outlook, say: Wording) -> list[Clause]:
    return [*prospect_picks.earliest(result, say)] or [*each(_rows, _chance)(result, say)]


def _usual(result: Outlook) -> list[str]:
    if result.under_todays_points:
        return ["todays_points"]
    if result.what_if:
        return ["what_if"]
    if _rows(result)[0] is not result.contenders[0]:
        return ["chance", "gap", "champion" if result.decided else "points_left"]
    return ["margin_when_clinched"] if result.decided else ["gap", "contenders", "needs"]


def _caveats(result: Outlook, picks: Sequence[str], say: Wording) -> Iterator[str]:
    yield from result.missing(say)
    if "todays_points" in picks:
        yield say("title.rescoring")
    elif result.note:
        yield say("title.not_computed")


PICKS = Picks[Outlook](
    "title.say",
    Outlook.stage,
    {
        "champion": supposing.about_the_title(_champion),
        "margin_when_clinched": supposing.about_the_title(_margin_when_clinched),
        "contenders": supposing.after(_contenders),
        "chance": supposing.about_the_contender(each(_rows, _chance)),
        "needs": supposing.after(_needs),
        "points": supposing.after(each(_rows, _points)),
        "gap": supposing.after(each(_rows, _gap)),
        "max_points": supposing.after(each(_rows, _max_points)),
        "points_left": supposing.after(_left),
        "what_if": supposing.outcome,
        "earliest_clinch": supposing.after(_earliest),
        "last_race_swing": prospect_picks.swing,
        "most_swing_next_weekend": prospect_picks.most_in_a_weekend,
        "todays_points": prospect_picks.rescored,
        "is_decided": supposing.about_the_title(_is_decided, supposing.would_be_decided),
        "can_win": supposing.about_the_contender(_can_win, yes_if_alive=True),
        "is_out": supposing.about_the_contender(_is_out, yes_if_alive=False),
        "can_clinch_next_weekend": supposing.about_the_title(_can_clinch, supposing.would_clinch),
    },
    usual=_usual,
    caveats=_caveats,
)
