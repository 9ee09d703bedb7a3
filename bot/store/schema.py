"""The tables, for SQLite and PostgreSQL alike. Instants are seconds since the epoch."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData()

_UNSENT = text("due IS NOT NULL")
_SERIAL = BigInteger().with_variant(Integer, "sqlite")

replicas = Table(
    "replicas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beat", BigInteger, nullable=False),
)

# A question stays here from before it is acknowledged until its answer has been sent.
questions = Table(
    "questions",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("channel", Text, nullable=False),
    # Questions with the same thread are answered in order. Null: it waits for no other.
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
    # The lowest is served first: see `shares`.
    Column("turn", BigInteger, nullable=False, server_default="0"),
    Index("questions_by_turn", "stage", "turn", "id"),
    Index("questions_by_thread", "thread", "id"),
    sqlite_autoincrement=True,
)

# What is left of a question once it is answered: enough to know a redelivery and count a quota.
receipts = Table(
    "receipts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("workspace", Text, nullable=False),
    # Null for plain talk, which uses no quota.
    Column("asker", Text),
    Column("received", Double, nullable=False),
    Index("receipts_by_asker", "asker", "received"),
)

threads = Table(
    "threads",
    metadata,
    Column("key", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("active", Double, nullable=False),
    Index("threads_by_place", "platform", "workspace", "channel"),
    Index("threads_by_age", "active"),
)

speakers = Table(
    "speakers",
    metadata,
    Column("thread", Text, ForeignKey("threads.key", ondelete="CASCADE"), primary_key=True),
    Column("speaker", Text, primary_key=True),
)

turns = Table(
    "turns",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("thread", Text, ForeignKey("threads.key", ondelete="CASCADE"), nullable=False),
    Column("turn", Text, nullable=False),
    Index("turns_by_thread", "thread", "id"),
)

model_calls = Table(
    "model_calls",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("workspace", Text, primary_key=True),
    Column("day", Text, primary_key=True),
    Column("calls", Integer, nullable=False),
)

jolpica_requests = Table(
    "jolpica_requests",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("at", Double, nullable=False),
)

openf1_requests = Table(
    "openf1_requests",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("at", Double, nullable=False),
)

# All that belongs to a channel is erased with its row.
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
    Column("replies", Text, nullable=False, server_default="threads"),
    Column("live", Boolean, nullable=False, server_default=false()),
    Column("delay", Integer, nullable=False, server_default="0"),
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
    Index("outbox_unsent", "event", "id", sqlite_where=_UNSENT, postgresql_where=_UNSENT),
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

# A thread that a race is being told into, live or replayed. Its owner alone posts there.
broadcasts = Table(
    "broadcasts",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("channel", Text, ForeignKey("channels.key", ondelete="CASCADE"), nullable=False),
    Column("subject", Text, nullable=False),
    Column("season", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("session", Text, nullable=False),
    # A replay's seconds behind the race, and the instant of the race that it began at.
    Column("behind", Double),
    Column("since", Double, nullable=False),
    Column("starter", Text),
    # Null until it is opened, and empty where there are no threads.
    Column("thread", Text),
    Column("board", Text),
    # The keys of the events that were posted, as JSON.
    Column("told", Text, nullable=False, server_default="[]"),
    # The row stays, so that a live thread which was deleted is not opened again.
    Column("ended", Boolean, nullable=False, server_default=false()),
    Column("expires", Double, nullable=False),
    Column("owner", Text, ForeignKey("replicas.id", ondelete="SET NULL")),
    UniqueConstraint("channel", "subject", name="broadcasts_once"),
    Index("broadcasts_by_owner", "owner"),
    sqlite_autoincrement=True,
)
