"""Slack's limits on a message."""

BLOCKS = 50
MESSAGE = 12_000  # Undocumented: Slack is reported to refuse about 13,200.
TEXT = 4000
SECTION = 3000

TABLE_ROWS = 100
TABLE_COLUMNS = 20
TABLE = 10_000

BUTTONS = 25
LABEL = 75
VALUE = 2000

FILE_TITLE = 200
ALT_TEXT = 1000
