"""What can be said under a what-if. Each clause names the finishes, if it comes first."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pitwall.cards.wording import Wording
from pitwall.subjects.title.facts import Outlook, Supposed, WhatIf
from pitwall.tools.picks import Clause, Fact, clause

Verdict = Callable[[Outlook, WhatIf], bool | None]


def outcome(result: Outlook, say: Wording) -> Iterator[Clause]:
    """Say what the finishes would settle, and the points that they would give."""
    if (supposed := result.what_if) is None:
        return
    gap = _gap(result, supposed, say)
    if gap is None or would_be_decided(result, supposed) is not False:
        yield _title(result, supposed, say)
    yield from filter(None, [gap, _fate(result, supposed, say)])
    for row in supposed.table:
        if row.finish:
            out = not (row.can_win or row.id == result.asked_id or supposed.champion)
            more = _may_add(row, result)
            key = ("would_be_out" if out else "would_have") + ("_at_least" if more else "")
            points = say("points.total", count=row.points)
            yield _supposing(clause(key, row.subject, points=points), result, supposed, say)


def after(fact: Fact[Outlook]) -> Fact[Outlook]:
    """Give the real figure, and then what would become of it."""
    return lambda result, say: [*fact(result, say), *outcome(result, say)]


def about_the_title(fact: Fact[Outlook], holds: Verdict | None = None) -> Fact[Outlook]:
    """Answer for the what-if, unless the real table has settled it."""

    def said(result: Outlook, say: Wording) -> list[Clause]:
        if (supposed := result.what_if) is None or result.decided:
            return [*after(fact)(result, say)]
        first = _title(result, supposed, say).answering(holds and holds(result, supposed))
        return [first, *outcome(result, say)]

    return said


def about_the_contender(fact: Fact[Outlook], yes_if_alive: bool | None = None) -> Fact[Outlook]:
    def said(result: Outlook, say: Wording) -> list[Clause]:
        supposed = result.what_if
        if supposed is None or result.decided or not _is_alive(result):
            return [*after(fact)(result, say)]
        verdict = None if yes_if_alive is None else _stays_in(result, supposed) == yes_if_alive
        first = _fate(result, supposed, say) or _title(result, supposed, say)
        return [first.answering(verdict), *outcome(result, say)]

    return said


def would_be_decided(result: Outlook, supposed: WhatIf) -> bool | None:
    """Where the title could be settled, that may hang on finishes that were not given."""
    if supposed.champion:
        return True
    return None if result.next_weekend and result.next_weekend.can_clinch else False


def would_clinch(result: Outlook, supposed: WhatIf) -> bool | None:
    if result.asked_id and not _stays_in(result, supposed):
        return False
    return would_be_decided(result, supposed)


def _title(result: Outlook, supposed: WhatIf, say: Wording) -> Clause:
    key = "remain" if result.decided else "win" if supposed.champion else "stay_open"
    who = supposed.champion.subject if supposed.champion else ""
    return _finishing(key, who, result, supposed, say)


def _fate(result: Outlook, supposed: WhatIf, say: Wording) -> Clause | None:
    """Of the contender asked about, unless he is out already or would be champion."""
    if not _is_alive(result) or (supposed.champion and supposed.champion.id == result.asked_id):
        return None
    [row] = [row for row in supposed.table if row.id == result.asked_id]
    return _finishing("stay_in" if row.can_win else "lose", row.subject, result, supposed, say)


def _gap(result: Outlook, supposed: WhatIf, say: Wording) -> Clause | None:
    """Between the first two whose finishes were given."""
    pair = [row for row in supposed.table if row.finish][:2]
    if len(pair) < 2:
        return None
    first, second = pair
    gap = (first.points or 0) - (second.points or 0)
    aside = say("title.say.other_points") if any(_may_add(row, result) for row in pair) else ""
    blanks = {"other": second.subject, "gap": say("points.total", count=gap), "aside": aside}
    said = _finishing("lead" if gap else "be_level", first.subject, result, supposed, say)
    return replace(said, blanks={**said.blanks, **blanks})


def _may_add(row: Supposed, result: Outlook) -> bool:
    """Tell whether a sprint, or a team's other car, could score too."""
    sprint = result.next_weekend and result.next_weekend.has_sprint
    return sprint or not (row.driver or "," in str(row.finish))


def _is_alive(result: Outlook) -> bool:
    return any(row.can_win and row.id == result.asked_id for row in result.contenders)


def _stays_in(result: Outlook, supposed: WhatIf) -> bool:
    return any(row.can_win and row.id == result.asked_id for row in supposed.table)


def _finishing(key: str, who: str, result: Outlook, supposed: WhatIf, say: Wording) -> Clause:
    race = say.term("races", supposed.race)
    said = clause(f"would_{key}", finishes=_finishes(supposed), race=race, who=who)
    return _supposing(said, result, supposed, say)


def _finishes(supposed: WhatIf) -> list[Clause]:
    given = [row for row in supposed.table if row.finish]
    return [clause("title.say.finishing", who=row.subject, finish=row.finish) for row in given]


def _supposing(said: Clause, result: Outlook, supposed: WhatIf, say: Wording) -> Clause:
    return said.at(replace(result.whole_season(say), supposing=repr(_finishes(supposed))))
