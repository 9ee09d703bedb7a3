"""The lead and card of the title maths."""

from collections.abc import Sequence

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.title.facts import Chance, Need, Outlook, Rescored, Supposed, WhatIf
from pitwall.subjects.title.picks import PICKS
from pitwall.subjects.title.prospect_picks import chase
from pitwall.tools.views import DASH, table_names
from pitwall.voice.leads import lead_of


def lead(result: Outlook, focus: str | None, say: Wording) -> str:
    if result.under_todays_points or focus == "earliest_clinch":
        return lead_of(PICKS, result, focus, say)
    asked = next((c for c in result.contenders if c.id == result.asked_id), None)
    if result.what_if:
        sentences = _what_if(result, result.what_if, say)
    elif result.decided:
        sentences = _decided(result, say)
        if asked and not asked.can_win:
            sentences.insert(0, _chance(result, asked, say))
    elif asked and asked.position > 1:
        sentences = [_chance(result, asked, say), *_chase(result, say)]
    else:
        sentences = [*_open(result, say), *_needs(result, say)]
    return " ".join([*sentences, *result.missing(say)])


def card(result: Outlook, say: Wording) -> Card:
    if result.under_todays_points:
        return _rescored(result, result.under_todays_points, say)
    supposed = result.what_if.table if result.what_if else None
    shown: Sequence[Supposed | Chance] = supposed or result.contenders
    third = (
        [row.finish or DASH for row in supposed]
        if supposed
        else [say.number(-row.gap) if row.gap else DASH for row in result.contenders]
    )
    table = Table(
        (
            Column(say("column.driver" if result.championship == "drivers" else "column.team")),
            Column(say("column.points"), numeric=True),
            Column(say("column.position" if supposed else "column.gap"), numeric=True),
            Column(say("column.max"), numeric=True),
            Column(say("column.alive")),
        ),
        tuple(
            (
                name,
                DASH if row.points is None else say.number(row.points),
                cell,
                say.number(row.max_points),
                "✓" if row.can_win else "✗",
            )
            for row, name, cell in zip(shown, table_names(shown), third, strict=True)
        ),
    )
    notes = [*result.missing(say)]
    alive = sum(row.can_win for row in result.contenders)
    if not supposed and alive < result.still_in_contention:
        notes.append(say("title.note.cut", shown=alive, count=result.still_in_contention))
    if result.races_left:
        notes.append(
            say("title.note.left", events=result.events_left(say), points=result.points_left)
        )
    when = say("standings.final") if result.season_over else result.when(say)
    return Card(
        say("title.title", contest=result.contest(say), when=when),
        table,
        tuple(notes),
        (_standings(result, say),),
    )


def _rescored(result: Outlook, rows: Sequence[Rescored], say: Wording) -> Card:
    columns = (
        Column(say("column.position"), numeric=True),
        Column(say("column.driver" if result.championship == "drivers" else "column.team")),
        Column(say("column.points"), numeric=True),
        Column(say("column.really"), numeric=True),
    )
    cells = (
        (str(row.position), name, say.number(row.points), str(row.real_position or DASH))
        for row, name in zip(rows, table_names(rows), strict=True)
    )
    title = say("title.rescored_title", contest=result.contest(say))
    return Card(title, Table(columns, tuple(cells)), (), (_standings(result, say),))


def _standings(result: Outlook, say: Wording) -> Button:
    tool = (
        "get_driver_standings" if result.championship == "drivers" else "get_constructor_standings"
    )
    return Button(say("button.standings"), ToolCall(tool, result.stage_args))


def _decided(result: Outlook, say: Wording) -> list[str]:
    assert result.champion
    blanks = {"who": result.champion.name, "contest": result.contest(say)}
    if (clinch := result.clinched) is None:
        return [say("title.champion", **blanks), say("title.not_computed")]
    return [
        say(
            f"title.clinched_{clinch.session}",
            **blanks,
            race=say.term("races", clinch.race),
            round=clinch.round,
            lead=say("points.total", count=clinch.lead),
            left=clinch.points_left,
        )
    ]


def _chance(result: Outlook, chance: Chance, say: Wording) -> str:
    return say(
        f"title.{'alive' if chance.can_win else 'out'}_{result.tense}",
        who=chance.name,
        contest=result.contest(say),
        when=result.when(say),
        points=say("points.total", count=chance.points),
        gap=chance.gap,
        leader=result.contenders[0].name,
        left=result.points_left,
    )


def _chase(result: Outlook, say: Wording) -> list[str]:
    return [
        f"{text[0].upper()}{text[1:]}."
        for said in chase(result, say)
        if said.who is None
        for text in [say.again(f"title.say.{said.key}", **said.blanks)]
    ]


def _open(result: Outlook, say: Wording) -> list[str]:
    leader, second = result.contenders[:2]
    alive = [chance.name for chance in result.contenders if chance.can_win]
    few = len(alive) == result.still_in_contention <= 5
    return [
        say(
            f"title.open_{result.tense}",
            who=leader.name,
            contest=result.contest(say),
            when=result.when(say),
            gap=say("points.total", count=second.gap or 0),
            left=result.points_left,
        ),
        say(f"title.few_{result.tense}", names=alive)
        if few
        else say(f"title.many_{result.championship}", count=result.still_in_contention),
    ]


def _needs(result: Outlook, say: Wording) -> list[str]:
    if (weekend := result.next_weekend) is None:
        return []
    race = say.term("races", weekend.race)
    if not weekend.needs:
        return [say("title.cannot_clinch", race=race)]
    terms = [_term(need, say) for need in weekend.needs]
    sentences = [say(f"title.needs_{result.tense}", who=weekend.name, race=race, terms=terms)]
    finishes = [need.finish_that_is_enough or 0 for need in weekend.needs]
    if all(finishes) and len(finishes) == result.still_in_contention - 1:
        key = "title.win_is_enough" if min(finishes) == 1 else "title.finish_is_enough"
        sentences.append(say(key, position=say.ordinal(min(finishes))))
    return sentences


def _term(need: Need, say: Wording) -> str:
    margin = need.must_outscore_by
    key = "title.outscore" if margin > 0 else "title.match" if margin == 0 else "title.lose_at_most"
    points = say("points.total", count=abs(margin))
    return say(key, rival=need.rival, points=points, lead=need.must_lead_by)


def _what_if(result: Outlook, what_if: WhatIf, say: Wording) -> list[str]:
    race = say.race(result.season, what_if.race)
    totals = [
        say("title.would_have", who=row.name, points=row.points)
        if row.points is not None
        else say("title.at_most", who=row.name, points=row.max_points)
        for row in what_if.table
    ]
    verdict = (
        say("title.would_win", who=what_if.champion.name, race=race)
        if what_if.champion
        else say("title.would_stay_open", race=race)
    )
    return [verdict, f"{say.join(totals)}."]
