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
)

metadata = MetaData()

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
    Index("questions_by_stage", "stage", "id"),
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
    # Null for a refused question, which uses no quota.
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
