"""The card of race control's messages."""

from pitwall.cards.reply import Card, Column, Table
from pitwall.cards.wording import Wording
from pitwall.subjects.control.facts import ControlReport
from pitwall.subjects.control.picks import span
from pitwall.tools.track import reason_in_words, sanction_in_words
from pitwall.tools.views import DASH, short_names


def card(result: ControlReport, say: Wording) -> Card:
    names = short_names([one.driver for one in result.penalties_announced])
    rows = [
        (one.from_lap, span(one) if one.from_lap else DASH, say(f"track.flag.{one.flag}"), "")
        for one in result.interruptions
    ]
    rows += [
        (
            one.announced_on_lap,
            str(one.announced_on_lap or DASH),
            f"{name}: {sanction_in_words(one.penalty, say, 'brief')}",
            reason_in_words(one.reason, say) if one.reason else "",
        )
        for name, one in zip(names, result.penalties_announced, strict=True)
    ]
    columns = (
        Column(say("column.laps"), numeric=True),
        Column(say("control.column.what")),
        Column(say("control.column.why"), optional=True),
    )
    table = Table(columns, tuple(row[1:] for row in sorted(rows, key=lambda row: row[0] or 0)))
    deleted = sum(row.count for row in result.deleted_laps)
    notes = [say("control.deleted", count=deleted)] if deleted else []
    notes += [say("track.as_announced")] * (not result.up_to_lap)
    title = say("control.title", race=result.title(say))
    return Card(title, table if rows else None, (*notes, *result.race_notes(say)))
