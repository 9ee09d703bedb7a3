"""The card of a statistic."""

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.statistic import terms
from pitwall.subjects.statistic.facts import Figure, Occasion, Statistic
from pitwall.subjects.statistic.picks import when
from pitwall.tools.views import DASH, short_names, with_gp

_NUMERIC = ("position", "figure", "sample", "finish")
_OPTIONAL = ("team", "start", "sample")
_MORE_ROWS = 50
_LONGEST_BUTTON = 90
"""A button carries its call, and Discord takes 100 characters."""


def card(result: Statistic, say: Wording) -> Card:
    query, named = result.query, result.named
    label = terms.label(query, named, say)
    scope = terms.scope(query, named, say)
    title = f"{label[:1].upper()}{label[1:]} {scope}"
    title += terms.whose(named, say) if query.is_named and query.by else ""
    notes = (*terms.rules(query, say), say("statistic.up_to", race=when(result.up_to, say)))
    more = ToolCall("get_statistic", {**result.arguments, "limit": _MORE_ROWS})
    is_cut = len(result.figures) < min(result.in_all or 0, _MORE_ROWS)
    fits = len(more.encode()) <= _LONGEST_BUTTON
    buttons = (Button(say("button.more_rows"), more),) if is_cut and fits else ()
    return Card(title, _table(result, say) if result.figures else None, notes, buttons)


def _table(result: Statistic, say: Wording) -> Table:
    rows = [_cells(row, result, say) for row in result.figures]
    keys = [key for key in rows[0] if any(row[key] for row in rows)]
    if "driver" in keys:
        people = [*{row["driver"] for row in rows if row["driver"]}]
        short = dict(zip(people, short_names(people), strict=True))
        rows = [row | {"driver": short.get(row["driver"], "")} for row in rows]
    columns = (
        Column(
            say(f"statistic.column.{key}"),
            key in _NUMERIC,
            key in _OPTIONAL and key not in result.query.by,
        )
        for key in keys
    )
    return Table(tuple(columns), tuple(tuple(row[key] or DASH for key in keys) for row in rows))


def _cells(row: Figure, result: Statistic, say: Wording) -> dict[str, str]:
    query, at = result.query, row.at
    cells = {"position": str(row.rank or "")}
    cells |= {each: terms.group_name(each, dict(row), say) for each in query.by}
    if at and not query.by:
        cells |= {"driver": at.driver or "", "team": at.team or ""}
    cells["figure"] = "" if row.value is None else terms.written(query, row.value, say)
    cells["sample"] = f"{row.hits}/{row.sample}" if row.hits is not None else str(row.sample or "")
    if at and query.shape == "list" and row.value is None:
        cells["finish"] = str(at.position or (say(f"outcome.{at.outcome}") if at.outcome else ""))
    spans = {"when": at, "start": row.start, "end": row.end}
    return cells | {key: _short(each, say) for key, each in spans.items()}


def _short(at: Occasion | None, say: Wording) -> str:
    return with_gp(when(at, say)) if at else ""
