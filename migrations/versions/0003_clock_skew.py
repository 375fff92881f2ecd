"""How far a game's own time is ahead of the database's, which it is only after that clock has been set back."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("clock_skew_ms", sa.BigInteger, nullable=False, server_default="0"))
