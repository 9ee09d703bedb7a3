"""Each question's turn, and an index of the alerts that are still to be sent."""

from alembic import op
from sqlalchemy import BigInteger, Column, text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("questions", Column("turn", BigInteger, nullable=False, server_default="0"))
    op.drop_index("questions_by_stage", "questions")
    op.create_index("questions_by_turn", "questions", ["stage", "turn", "id"])
    unsent = text("due IS NOT NULL")
    op.create_index(
        "outbox_unsent", "outbox", ["event", "id"], sqlite_where=unsent, postgresql_where=unsent
    )
