"""Webhooks, what each has yet to hear of, and its recent attempts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.Text(collation="C")

# A row that is already there is updated, not left alone: its lock is what stops a delivery that ends at this very
# moment from removing it as caught up.
_MARK_BACKLOG = """
    CREATE FUNCTION mark_webhook_backlog() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO webhook_backlog (game_id, webhook_id, heard, latest, due_ms)
        SELECT NEW.id, id, OLD.version, NEW.version, floor(extract(epoch FROM statement_timestamp()) * 1000)
        FROM live_webhooks WHERE key_id = NEW.key_id
        ON CONFLICT (game_id, webhook_id) DO UPDATE SET latest = excluded.latest;
        RETURN NULL;
    END $$
"""


def upgrade() -> None:
    _create_tables()
    op.execute("""
        CREATE VIEW live_webhooks AS
        SELECT webhooks.id, key_id, url, secret FROM webhooks JOIN api_keys ON api_keys.id = key_id
        WHERE disabled_at_ms IS NULL AND revoked_at_ms IS NULL
    """)
    op.execute(_MARK_BACKLOG)
    op.execute("""
        CREATE TRIGGER mark_webhook_backlog AFTER UPDATE OF version ON games FOR EACH ROW
        WHEN (NEW.key_id IS NOT NULL AND NEW.version > OLD.version) EXECUTE FUNCTION mark_webhook_backlog()
    """)


def _create_tables() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", ID, primary_key=True),
        sa.Column("key_id", ID, sa.ForeignKey("api_keys.id"), nullable=False, index=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("disabled_at_ms", sa.BigInteger),
        sa.Column("attempts_made", sa.BigInteger, nullable=False, server_default="0"),
    )
    op.create_table(
        "webhook_backlog",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        # No foreign key, or deleting a webhook could hold up a move, or fail it. Strays are swept up later.
        sa.Column("webhook_id", ID, primary_key=True),
        sa.Column("heard", sa.Integer, nullable=False),
        sa.Column("latest", sa.Integer, nullable=False),
        sa.Column("due_ms", sa.BigInteger, nullable=False),
        # The delivery under way, fixed at its first try.
        sa.Column("delivery_id", ID),
        sa.Column("until", sa.Integer),
        sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
        sa.Index("webhook_backlog_due", "webhook_id", "due_ms"),
    )
    op.create_table(
        "webhook_attempts",
        sa.Column("webhook_id", ID, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
        # A ring: each attempt overwrites the oldest, so there is nothing to purge.
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("serial", sa.BigInteger, nullable=False),
        sa.Column("attempt", sa.Text, nullable=False),
    )
