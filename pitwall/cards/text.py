"""A reply as plain text."""

from pitwall.cards.reply import Card, Reply, Table


def reply_text(reply: Reply) -> str:
    """Return the lead, a blank line, and the cards."""
    return "\n\n".join([reply.lead, *map(card_text, reply.cards)])


def card_text(card: Card) -> str:
    table = table_lines(card.table) if card.table else []
    return "\n".join(line for line in [card.title, *table, *card.notes, card.source] if line)


def table_lines(table: Table, width: int | None = None) -> list[str]:
    """Align the header and rows for a fixed-width font, dropping optional columns to fit."""
    rows = [[column.title for column in table.columns], *([*map(str, row)] for row in table.rows)]
    widths = {index: max(len(row[index]) for row in rows) for index in range(len(table.columns))}
    gap = "  " if width is None else " "
    for index in reversed(range(len(table.columns))):
        needed = sum(widths.values()) + len(gap) * (len(widths) - 1)
        if width is not None and needed > width and table.columns[index].optional:
            del widths[index]
    return [
        gap.join(
            row[index].rjust(size) if table.columns[index].numeric else row[index].ljust(size)
            for index, size in widths.items()
        ).rstrip()
        for row in rows
    ]
