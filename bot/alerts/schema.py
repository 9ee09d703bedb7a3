"""The alerts' tables. All that belongs to a channel is erased with its row."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from bot.store.schema import metadata

channels = Table(
    "channels",
    metadata,
    Column("key", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("channel", Text, nullable=False),
    # Each between commas, so that one can be searched for: ",sprint,race,".
    Column("sessions", Text, nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("debrief", Boolean, nullable=False),
    Column("ping", Text),
    Column("spoilers", Integer, nullable=False),
    Column("language", Text),
    Column("timezone", Text),
    Column("locale", Text),
    Column("subscribed", Double),
    # Since when every alert has been refused there.
    Column("refused", Double),
)

# Each thing that a session's start, or its classification, has been.
editions = Table(
    "editions",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("content", Text, nullable=False),
    # When a replica's archive last said so.
    Column("seen", Double, nullable=False),
)

# A row holds no words: they are written as it is sent, from the data and settings of that moment.
outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("channel", Text, ForeignKey("channels.key", ondelete="CASCADE"), nullable=False),
    Column("event", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("urgent", Boolean, nullable=False),
    # Null once it has been sent or given up. The row stays, so that it is not queued again.
    Column("due", Double),
    Column("expires", Double, nullable=False),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("owner", Text, ForeignKey("replicas.id", ondelete="SET NULL")),
    # What the channel was told, and where.
    Column("sent", Double),
    Column("edition", Integer),
    Column("complete", Boolean),
    Column("thread", Text),
    UniqueConstraint("channel", "event", name="outbox_once"),
    Index("outbox_by_due", "due"),
    Index("outbox_by_owner", "owner"),
    Index("outbox_by_subject", "subject", "channel"),
    sqlite_autoincrement=True,
)

hidden_replies = Table(
    "hidden_replies",
    metadata,
    Column("key", Text, primary_key=True),
    Column("channel", Text, ForeignKey("channels.key", ondelete="CASCADE"), nullable=False),
    Column("reply", Text, nullable=False),
    Column("expires", Double, nullable=False),
    Index("hidden_replies_by_channel", "channel"),
)
