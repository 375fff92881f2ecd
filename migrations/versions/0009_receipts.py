"""Receipts that live with their game and go with it, and a way to save one in its move's own statement."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

ID = sa.Text(collation="C")

# `save_game`, with a move's receipt. It returns null, and saves nothing, if there is such a receipt already.
SAVE_KEYED_GAME = """
CREATE FUNCTION save_keyed_game(
    game text, old_version int, old_changed_at_ms bigint, columns jsonb, new_state text, actions text[], events text[],
    receipt_id bytea, receipt_kind int, receipt_sealed bytea, now_ms bigint
) RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    INSERT INTO receipts (id, home, kind, sealed, created_at_ms)
    VALUES (receipt_id, game, receipt_kind, receipt_sealed, now_ms) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF save_game(game, old_version, old_changed_at_ms, columns, new_state, actions, events) THEN
        RETURN true;
    END IF;
    DELETE FROM receipts WHERE home = game AND id = receipt_id;
    RETURN false;
END $$
"""


def upgrade() -> None:
    # The defaults are for the rows that a 1.0.0 server has written, and writes until its load balancer has dropped it.
    op.add_column("receipts", sa.Column("home", ID, nullable=False, server_default=""))
    op.add_column("receipts", sa.Column("kind", sa.SmallInteger, nullable=False, server_default="0"))
    op.create_index("receipts_by_home", "receipts", ["home", "kind"])
    for name in ("game", "player"):
        op.add_column("receipts", sa.Column(f"{name}_id", ID))
        is_set = sa.text(f"{name}_id IS NOT NULL")
        op.create_index(f"receipts_by_{name}", "receipts", [f"{name}_id"], postgresql_where=is_set)
    op.execute(SAVE_KEYED_GAME)
