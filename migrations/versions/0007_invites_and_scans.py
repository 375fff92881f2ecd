"""What Citus needs: invite codes kept unique by a table of their own, and a note of when each shared scan last ran."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.Text(collation="C")


def upgrade() -> None:
    op.create_table("invites", sa.Column("code", ID, primary_key=True), sa.Column("game_id", ID, nullable=False))
    op.execute("INSERT INTO invites (code, game_id) SELECT invite_code, id FROM games")
    # Until its load balancer has dropped it, a 1.0.0 server goes on making and finding games by this column alone.
    op.create_index("games_by_invite_code", "games", ["invite_code"])
    op.drop_constraint("games_invite_code_key", "games")
    op.create_table(
        "scans", sa.Column("job", ID, primary_key=True), sa.Column("begun_at_ms", sa.BigInteger, nullable=False)
    )
