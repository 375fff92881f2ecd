"""Players, their tokens, and the seats that they have had."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0004"
down_revision = "0003"

ID = sa.Text(collation="C")


def upgrade() -> None:
    _create_players()
    _create_seats()
    op.add_column("games", sa.Column("client", sa.Text))
    op.add_column("games", sa.Column("erasures", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("host_player_id", ID))
    op.add_column("games", sa.Column("seat_players", ARRAY(sa.Text)))
    op.add_column("games", sa.Column("awaited_players", ARRAY(sa.Text)))
    _index_where_set("games_by_host_player", "games", "host_player_id")


def _create_players() -> None:
    op.create_table(
        "players",
        sa.Column("id", ID, primary_key=True),
        sa.Column("key_id", ID, sa.ForeignKey("api_keys.id")),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("external_id", ID),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("unplayed_since_ms", sa.BigInteger),
        sa.Column("erased_at_ms", sa.BigInteger),
    )
    unplayed = sa.text("unplayed_since_ms IS NOT NULL")
    op.create_index(
        "players_unplayed", "players", [sa.text("(key_id IS NULL)"), "unplayed_since_ms"], postgresql_where=unplayed
    )
    _index_where_set("players_erased", "players", "erased_at_ms")
    op.create_table(
        "player_tokens",
        sa.Column("player_id", ID, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("hash", ID, primary_key=True),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    )
    # A table of its own, since Citus can keep a value unique only in a table that is distributed by it.
    op.create_table(
        "external_ids",
        sa.Column("external_id", ID, primary_key=True),
        sa.Column("key_id", ID, primary_key=True),
        sa.Column("player_id", ID, nullable=False),
    )


def _create_seats() -> None:
    op.create_table(
        "seats",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        sa.Column("since_version", sa.Integer, primary_key=True),
        sa.Column("until_version", sa.Integer),
        # No foreign key: a seat lives with its game, which on Citus is not where its player lives.
        sa.Column("player_id", ID, nullable=False),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Index("seats_by_player", "player_id", "created_at_ms", "game_id"),
        sa.Index("seats_by_status", "player_id", "status", "created_at_ms", "game_id"),
    )


def _index_where_set(name: str, table: str, column: str) -> None:
    op.create_index(name, table, [column], postgresql_where=sa.text(f"{column} IS NOT NULL"))
