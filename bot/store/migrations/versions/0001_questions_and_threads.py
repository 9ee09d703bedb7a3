"""Questions, threads and quotas."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    serial = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "replicas",
        Column("id", Text, primary_key=True),
        Column("beat", BigInteger, nullable=False),
    )
    op.create_table(
        "questions",
        Column("id", serial, primary_key=True),
        Column("platform", Text, nullable=False),
        Column("workspace", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("thread", Text),
        Column("speaker", Text, nullable=False),
        Column("received", Double, nullable=False),
        Column("incoming", Text, nullable=False),
        Column("stage", Integer, nullable=False),
        Column("refusal", Text),
        Column("answer", Text),
        Column("remember", Boolean, nullable=False),
        Column("reserved_calls", Integer, nullable=False, server_default="0"),
        Column("crashes", Integer, nullable=False, server_default="0"),
        Column("owner", Text, ForeignKey("replicas.id", ondelete="SET NULL")),
        Column("progress_owner", Text, ForeignKey("replicas.id", ondelete="SET NULL")),
        sqlite_autoincrement=True,
    )
    op.create_index("questions_by_stage", "questions", ["stage", "id"])
    op.create_index("questions_by_thread", "questions", ["thread", "id"])
    op.create_table(
        "receipts",
        Column("key", Text, primary_key=True),
        Column("platform", Text, nullable=False),
        Column("workspace", Text, nullable=False),
        Column("asker", Text),
        Column("received", Double, nullable=False),
    )
    op.create_index("receipts_by_asker", "receipts", ["asker", "received"])
    op.create_table(
        "threads",
        Column("key", Text, primary_key=True),
        Column("platform", Text, nullable=False),
        Column("workspace", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("active", Double, nullable=False),
    )
    op.create_index("threads_by_place", "threads", ["platform", "workspace", "channel"])
    op.create_index("threads_by_age", "threads", ["active"])
    op.create_table(
        "speakers",
        Column("thread", Text, ForeignKey("threads.key", ondelete="CASCADE"), primary_key=True),
        Column("speaker", Text, primary_key=True),
    )
    op.create_table(
        "turns",
        Column("id", serial, primary_key=True),
        Column("thread", Text, ForeignKey("threads.key", ondelete="CASCADE"), nullable=False),
        Column("turn", Text, nullable=False),
    )
    op.create_index("turns_by_thread", "turns", ["thread", "id"])
    op.create_table(
        "model_calls",
        Column("platform", Text, primary_key=True),
        Column("workspace", Text, primary_key=True),
        Column("day", Text, primary_key=True),
        Column("calls", Integer, nullable=False),
    )
    op.create_table(
        "jolpica_requests",
        Column("id", serial, primary_key=True),
        Column("at", Double, nullable=False),
    )
