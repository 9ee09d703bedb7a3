"""The lead and card of a head-to-head."""

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.head_to_head.facts import Versus
from pitwall.tools.views import short_names

_MEASURES = {
    "qualifying": "ahead_in_qualifying",
    "races": "ahead_when_both_classified",
    "all_races": "ahead_counting_retirements",
    "points": "points",
    "wins": "wins",
    "podiums": "podiums",
    "retirements": "retirements",
}


def lead(result: Versus, focus: str | None, say: Wording) -> str:
    if result.drivers is None:
        won = result.outscored_teammate_in or []
        beaten = [
            say(
                "h2h.season",
                season=y.season,
                who=y.teammate.driver,
                own=y.points,
                other=y.teammate.points,
            )
            for y in result.seasons or ()
            if y.season in won
        ]
        key = "h2h.outscored_often" if len(won) > 3 else "h2h.outscored" if won else "h2h.never"
        return say(
            key, who=result.driver, count=len(won), of=result.seasons_compared, seasons=beaten
        )
    measures = [focus] if focus in _MEASURES else ["points", "qualifying", "races"]
    sentences: list[str] = []
    for measure in measures:
        figures = {score.driver: getattr(score, _MEASURES[measure]) for score in result.drivers}
        ahead, behind = sorted(figures, key=figures.__getitem__, reverse=True)
        sentences.append(
            say(
                "h2h.level" if figures[ahead] == figures[behind] else "h2h.leads",
                ahead=ahead,
                behind=behind,
                more=figures[ahead],
                fewer=figures[behind],
                measure=say(f"h2h.in.{measure}"),
                scope="" if sentences else f" {_scope(result, say)}",
            )
        )
    return " ".join(sentences)


def card(result: Versus, say: Wording) -> Card:
    if result.drivers is None:
        years = result.seasons or ()
        teammates = short_names([year.teammate.driver for year in years])
        points = Column(say("column.points"), numeric=True)
        table = Table(
            (Column(say("column.season")), points, Column(say("column.teammate")), points),
            tuple(
                (str(y.season), say.number(y.points), name, say.number(y.teammate.points))
                for y, name in zip(years, teammates, strict=True)
            ),
        )
        return Card(say("h2h.teammates", who=result.driver), table, (say("h2h.note.regular"),))
    names = short_names([score.driver for score in result.drivers])
    table = Table(
        (Column(say("column.record")), *(Column(name, numeric=True) for name in names)),
        tuple(
            (
                say(f"h2h.row.{measure}"),
                *(say.number(getattr(s, field)) for s in result.drivers),
            )
            for measure, field in _MEASURES.items()
        ),
    )
    notes = [say("h2h.note.rule", races=result.races_together, both=result.races_both_classified)]
    notes += [say("h2h.note.grid")] if result.by_grid else []
    args = {
        "season": result.to_season,
        "drivers": [s.driver for s in result.drivers],
        "chart": True,
    }
    chart = Button(say("button.points_chart"), ToolCall("get_driver_standings", args))
    title = say("h2h.title", one=names[0], other=names[1], scope=_scope(result, say))
    return Card(
        title, table, tuple(notes), (chart,) if result.from_season == result.to_season else ()
    )


def _scope(result: Versus, say: Wording) -> str:
    span = "season" if result.from_season == result.to_season else "seasons"
    when = say(f"h2h.scope.{span}", first=result.from_season, last=result.to_season)
    return say("h2h.scope.teammates", when=when) if result.as_teammates else when
