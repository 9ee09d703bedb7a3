"""The running order as a table, for an answer and for the message that is edited in place."""

from collections.abc import Sequence

from pitwall.cards.reply import Column, Table
from pitwall.cards.wording import Wording
from pitwall.f1.track.standing import Phase
from pitwall.subjects.live.facts import OnTrack
from pitwall.tools.tyres import letter
from pitwall.tools.views import DASH, short_names


def heading(race: str, lap: int, phase: Phase, say: Wording) -> str:
    if phase == "finished":
        return say("live.title_finished", race=race)
    flag = "" if phase in ("racing", "not_started") else f" ({say(f'track.flag.{phase}')})"
    return say("live.title", race=race, lap=lap) + flag


def table(rows: Sequence[OnTrack], say: Wording) -> Table:
    columns = (
        Column(say("column.position"), numeric=True),
        Column(say("column.driver")),
        Column(say("column.gap"), numeric=True),
        Column(say("track.column.tyres")),
    )
    names = short_names([row.driver for row in rows])
    cells = (
        (str(row.position), name, _gap(row, say), DASH if row.is_out else letter(row.compound))
        for row, name in zip(rows, names, strict=True)
    )
    return Table(columns, (*cells,))


def _gap(row: OnTrack, say: Wording) -> str:
    if row.is_out:
        return say("live.out")
    if row.laps_behind_leader:
        return say("live.laps_down", count=row.laps_behind_leader)
    return f"+{row.seconds_behind_leader:.1f}" if row.seconds_behind_leader else DASH
