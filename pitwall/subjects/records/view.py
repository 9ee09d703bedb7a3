"""The lead and card of a record."""

from collections.abc import Sequence

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.records import terms
from pitwall.subjects.records.facts import Career, Holder, Occasion, Record
from pitwall.tools.views import table_names, with_gp

_WITH_HOLDERS = ("wins", "poles", "titles")


def lead(result: Record, focus: str | None, say: Wording) -> str:
    # Stored threads can hold this focus.
    if focus == "best_finish" and result.career and (best := result.career.best_finish):
        blanks = {
            "who": result.career.name,
            "scope": terms.scope(result, say),
            "race": terms.when(best, say),
        }
        return say("records.own_best", position=say.ordinal(best.position or 0), **blanks)
    if result.career:
        sentences = _career(result, result.career, say)
    elif result.ranking and focus == "holders" and result.stat in _WITH_HOLDERS:
        sentences = _holders(result, say)
    elif result.ranking:
        sentences = _ranking(result, result.ranking, say)
    else:
        sentences = [
            say("records.none", things=terms.things(result, say), scope=terms.scope(result, say))
        ]
    sentences += terms.official_points(result, say)
    return " ".join([*sentences, *([say("records.incomplete")] if result.incomplete else [])])


def card(result: Record, say: Wording) -> Card:
    things, scope = terms.things(result, say), terms.scope(result, say)
    official = f"records.official_rule.{result.stat}"
    has_own = result.is_official and say.has(official)
    notes = [say(official if has_own else f"records.rule.{result.stat}")]
    if result.mode == "streak":
        notes.append(say("records.rule.streak"))
    notes.append(say("records.up_to", race=terms.when(result.up_to, say)))
    if result.ranking is None and result.career:
        title = say("records.title.career", who=result.career.name, things=things, scope=scope)
        filtered = scope and not result.incomplete
        everyone = {"stat": result.stat, "by": "teams" if result.of_teams else None}
        ranking = Button(say("button.ranking"), ToolCall("get_records", everyone))
        table = _career_table(result, result.career, say)
        return Card(title, table, tuple(notes), () if filtered else (ranking,))
    title = say(f"records.title.{result.mode}", things=things, scope=scope)
    return Card(title, _ranking_table(result, say) if result.ranking else None, tuple(notes))


def _career(result: Record, career: Career, say: Wording) -> list[str]:
    who, scope, figure = career.name, terms.scope(result, say), career.figure(result.stat)
    blanks = {"who": who, "scope": scope, "feat": say(f"records.feat.{terms.kind(result)}")}
    if not career.first or not career.last:
        starts = terms.amount("starts", career.starts or 0, say)
        key = "records.zero" if career.starts else "records.no_starts"
        sentences = [say(key, **blanks, things=terms.things(result, say), starts=starts)]
        if (best := career.best_finish) and result.stat != "poles":
            position = say.ordinal(best.position or 0)
            sentences.append(
                say("records.best_finish", position=position, race=terms.when(best, say))
            )
        return sentences
    amount = terms.amount(terms.kind(result), figure, say)
    if result.mode in ("first", "last", "youngest", "oldest"):
        end = "first" if result.mode in ("first", "youngest") else "last"
        occasion = career.first if end == "first" else career.last
        sentences = [
            say(f"records.{end}", **blanks, when=terms.at(occasion, say, not result.for_team))
        ]
        if end == "first" and occasion.start_number and result.stat != "starts":
            sentences.append(say("records.on_start", number=occasion.start_number))
        if result.mode != end and occasion.age_years:
            sentences.append(say("records.aged", age=terms.age(occasion, say)))
        return [*sentences, say("records.in_all", amount=amount)]
    if result.mode == "streak" and career.longest_streak:
        return [_streak(who, career.longest_streak, result, say)]
    if result.mode == "best_season" and (best_year := career.best_season):
        amount = terms.amount(result.stat, best_year.figure(result.stat), say)
        return [say("records.own_season", **blanks, amount=amount, season=best_year.season)]
    is_over = result.to_season and result.to_season < result.up_to.season
    sentences = [say("records.count_then" if is_over else "records.count", **blanks, amount=amount)]
    if career.seasons:
        sentences.append(say("records.seasons", seasons=career.seasons, count=figure))
    elif result.stat != "points":
        when = terms.at(career.last, say, not result.for_team)
        sentences.append(say("records.latest", when=when, count=figure))
    if result.mode == "rank" and career.rank:
        sentences.append(say("records.rank", position=say.ordinal(career.rank)))
    return sentences


def _ranking(result: Record, ranking: Sequence[Holder], say: Wording) -> list[str]:
    top, scope, things = ranking[0], terms.scope(result, say), terms.things(result, say)
    names = [*dict.fromkeys(holder.name for holder in ranking if holder.rank == 1)]
    blanks = {"who": names, "count": len(names), "scope": scope, "things": things}
    if top.when:
        feat = say(f"records.to.{result.stat}")
        when = terms.at(top.when, say, partner=len(names) == 1 and not result.for_team)
        age = terms.age(top.when, say) if top.when.age_years else ""
        return [say(f"records.top.{result.mode}", **blanks, feat=feat, when=when, age=age)]
    if top.in_a_row:
        return [
            _streak(holder.name, holder, result, say) for holder in ranking[:3] if holder.rank == 1
        ]
    if top.season:
        seasons = [holder.season for holder in ranking if holder.rank == 1]
        return [
            say("records.top.season", **blanks, figure=top.figure(result.stat), seasons=seasons)
        ]
    sentences = [say("records.top.count", **blanks, figure=top.figure(result.stat))]
    if len(ranking) > len(names):
        rank, figure = ranking[len(names)].rank, ranking[len(names)].figure(result.stat)
        following = [holder.name for holder in ranking if holder.rank == rank]
        if len(following) <= 3:
            sentences.append(say("records.then", who=following, figure=figure))
    if result.all_together is not None and result.mode == "count":
        amount = terms.amount(result.stat, result.all_together, say)
        sentences.insert(0, say("records.together", amount=amount, scope=scope))
    return sentences


def _holders(result: Record, say: Wording) -> list[str]:
    holders = say(f"records.holders.{terms.kind(result)}", count=result.different_holders)
    sentences = [say("records.different", holders=holders, scope=terms.scope(result, say))]
    # Two of a team's drivers can share one win, so theirs do not add up to the team's.
    if result.all_together is not None and not result.for_team:
        sentences.append(
            say("records.in_all", amount=terms.amount(terms.kind(result), result.all_together, say))
        )
    return sentences


def _streak(who: str, streak: Holder, result: Record, say: Wording) -> str:
    assert streak.start and streak.end
    kind = "scoring" if result.stat == "points" else result.stat
    return say(
        "records.streak",
        who=who,
        amount=terms.amount(kind, streak.in_a_row or 0, say),
        scope=terms.scope(result, say),
        start=terms.when(streak.start, say),
        end=terms.when(streak.end, say),
    )


def _career_table(result: Record, career: Career, say: Wording) -> Table:
    rows = [(say("records.row.total"), say.number(career.figure(result.stat)))]
    if career.rank:
        rows.append((say("records.row.rank"), say.ordinal(career.rank)))
    if result.stat != "starts":
        rows.append((say("records.row.starts"), str(career.starts)))
    if career.first and career.last and career.longest_streak:
        rows.append((say("records.row.first"), _short(career.first, say)))
        rows.append((say("records.row.last"), _short(career.last, say)))
        rows.append((say("records.row.streak"), str(career.longest_streak.in_a_row)))
    if best := career.best_season:
        rows.append(
            (say("records.row.season"), f"{say.number(best.figure(result.stat))} ({best.season})")
        )
    return Table(
        (Column(say("column.record")), Column(terms.things(result, say).capitalize())), tuple(rows)
    )


def _ranking_table(result: Record, say: Wording) -> Table:
    ranking = result.ranking or []

    def cells(holder: Holder) -> dict[str, str]:
        if holder.when and result.mode in ("youngest", "oldest"):
            age = say("records.short_age", years=holder.when.age_years, days=holder.when.age_days)
            return {"age": age, "when": _short(holder.when, say)}
        if holder.when:
            return {"date": _short(holder.when, say)}
        if holder.end:
            return {"streak": str(holder.in_a_row), "ended": _short(holder.end, say)}
        season = {"season": str(holder.season)} if holder.season else {}
        return {"total": say.number(holder.figure(result.stat)), **season}

    columns = [
        Column(say(f"column.{key}"), key in ("total", "streak"), optional=key in ("when", "ended"))
        for key in cells(ranking[0])
    ]
    who = Column(say("column.team" if result.of_teams else "column.driver"))
    return Table(
        (Column(say("column.position"), numeric=True), who, *columns),
        tuple(
            (str(holder.rank), name, *cells(holder).values())
            for holder, name in zip(ranking, table_names(ranking), strict=True)
        ),
    )


def _short(occasion: Occasion, say: Wording) -> str:
    race = with_gp(say.term("races", occasion.race or ""))
    return f"{occasion.season} {race}".strip()
