"""Channels' settings, the outbox and hidden replies."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Text,
    UniqueConstraint,
)

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "channels",
        Column("key", Text, primary_key=True),
        Column("platform", Text, nullable=False),
        Column("workspace", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("sessions", Text, nullable=False),
        Column("minutes", Integer, nullable=False),
        Column("debrief", Boolean, nullable=False),
        Column("ping", Text),
        Column("spoilers", Integer, nullable=False),
        Column("language", Text),
        Column("timezone", Text),
        Column("locale", Text),
        Column("subscribed", Double),
        Column("refused", Double),
    )
    op.create_table(
        "editions",
        Column("subject", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("content", Text, nullable=False),
        Column("seen", Double, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("channel", Text, ForeignKey("channels.key", ondelete="CASCADE"), nullable=False),
        Column("event", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("urgent", Boolean, nullable=False),
        Column("due", Double),
        Column("expires", Double, nullable=False),
        Column("failures", Integer, nullable=False, server_default="0"),
        Column("owner", Text, ForeignKey("replicas.id", ondelete="SET NULL")),
        Column("sent", Double),
        Column("edition", Integer),
        Column("complete", Boolean),
        Column("thread", Text),
        UniqueConstraint("channel", "event", name="outbox_once"),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_by_due", "outbox", ["due"])
    op.create_index("outbox_by_owner", "outbox", ["owner"])
    op.create_index("outbox_by_subject", "outbox", ["subject", "channel"])
    op.create_table(
        "hidden_replies",
        Column("key", Text, primary_key=True),
        Column("channel", Text, ForeignKey("channels.key", ondelete="CASCADE"), nullable=False),
        Column("reply", Text, nullable=False),
        Column("expires", Double, nullable=False),
    )
    op.create_index("hidden_replies_by_channel", "hidden_replies", ["channel"])
