"""Messages and presence; a second secret for keys and webhooks while they are rotated; a webhook's filter."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0005"
down_revision = "0004"

ID = sa.Text(collation="C")


def upgrade() -> None:
    op.create_table(
        "messages",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("player_id", ID),
        sa.Column("text", sa.Text),
        sa.Column("reaction", sa.Text),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
    )
    by_a_player = sa.text("player_id IS NOT NULL")
    op.create_index("messages_by_player", "messages", ["player_id", "game_id", "id"], postgresql_where=by_a_player)
    op.create_table(
        "workers", sa.Column("id", ID, primary_key=True), sa.Column("seen_ms", sa.BigInteger, nullable=False)
    )
    # With no foreign key, a game that is erased cannot fail a batch. Its rows go when its connections do.
    op.create_table(
        "presence",
        sa.Column("game_id", ID, primary_key=True),
        sa.Column("worker_id", ID, primary_key=True, index=True),
        sa.Column("seats", ARRAY(sa.SmallInteger), nullable=False),
    )
    op.add_column("api_keys", sa.Column("old_hash", ID))
    op.add_column("api_keys", sa.Column("old_until_ms", sa.BigInteger))
    op.create_index("api_keys_by_old_hash", "api_keys", ["old_hash"])
    op.add_column("webhooks", sa.Column("events", ARRAY(sa.Text)))
    op.add_column("webhooks", sa.Column("old_secret", sa.Text))
    op.add_column("webhooks", sa.Column("old_until_ms", sa.BigInteger))
