"""Games, their logs, API keys and the receipts of idempotent requests."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0001"
down_revision = None

ID = sa.Text(collation="C")


def upgrade() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", ID, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("hash", ID, nullable=False, unique=True),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("revoked_at_ms", sa.BigInteger),
    )
    _create_games()
    op.create_table(
        "changes",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "receipts",
        sa.Column("id", sa.LargeBinary, primary_key=True),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False, index=True),
    )


def _create_games() -> None:
    op.create_table(
        "games",
        sa.Column("id", ID, primary_key=True),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("visibility", sa.Text, nullable=False),
        sa.Column("invite_code", ID, nullable=False, unique=True),
        sa.Column("key_id", ID, sa.ForeignKey("api_keys.id")),
        sa.Column("host_hash", sa.Text, nullable=False),
        sa.Column("metadata", JSONB, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("open_seats", sa.SmallInteger, nullable=False),
        sa.Column("changed_at_ms", sa.BigInteger, nullable=False),
        sa.Column("changed_day", sa.Integer, nullable=False),
        sa.Column("deadline_ms", sa.BigInteger),
        sa.Column("bot_overdue_ms", sa.BigInteger),
        sa.Column("seat_hashes", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    # Room on each page lets a move rewrite its row in place, touching no index.
    op.execute("ALTER TABLE games SET (fillfactor = 70)")
    public, owned = sa.text("visibility = 'public'"), sa.text("key_id IS NOT NULL")
    newest = ["created_at_ms", "id"]
    op.create_index("games_public", "games", newest, postgresql_where=public)
    op.create_index("games_public_by_status", "games", ["status", *newest], postgresql_where=public)
    op.create_index("games_public_by_ruleset", "games", ["ruleset", *newest], postgresql_where=public)
    op.create_index("games_owned", "games", ["key_id", *newest], postgresql_where=owned)
    op.create_index("games_owned_by_status", "games", ["key_id", "status", *newest], postgresql_where=owned)
    op.create_index("games_owned_by_metadata", "games", ["metadata"], postgresql_using="gin", postgresql_where=owned)
    op.create_index("games_by_age", "games", [sa.text("(key_id IS NULL)"), "status", "changed_day"])
    for column in ("deadline_ms", "bot_overdue_ms"):
        op.create_index(f"games_by_{column}", "games", [column], postgresql_where=sa.text(f"{column} IS NOT NULL"))
