"""Live threads and replays, and OpenF1's count of requests."""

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
    false,
)

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    serial = BigInteger().with_variant(Integer, "sqlite")
    op.add_column("channels", Column("live", Boolean, nullable=False, server_default=false()))
    op.add_column("channels", Column("delay", Integer, nullable=False, server_default="0"))
    op.create_table(
        "openf1_requests",
        Column("id", serial, primary_key=True),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "broadcasts",
        Column("id", serial, primary_key=True),
        Column("channel", Text, ForeignKey("channels.key", ondelete="CASCADE"), nullable=False),
        Column("subject", Text, nullable=False),
        Column("season", Integer, nullable=False),
        Column("round", Integer, nullable=False),
        Column("session", Text, nullable=False),
        Column("behind", Double),
        Column("since", Double, nullable=False),
        Column("starter", Text),
        Column("thread", Text),
        Column("board", Text),
        Column("told", Text, nullable=False, server_default="[]"),
        Column("ended", Boolean, nullable=False, server_default=false()),
        Column("expires", Double, nullable=False),
        Column("owner", Text, ForeignKey("replicas.id", ondelete="SET NULL")),
        UniqueConstraint("channel", "subject", name="broadcasts_once"),
        sqlite_autoincrement=True,
    )
    op.create_index("broadcasts_by_owner", "broadcasts", ["owner"])
