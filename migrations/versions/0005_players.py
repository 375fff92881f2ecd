"""Players, their tokens, and the seats that they have had."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0005"
down_revision = "0004"

ID = sa.Text(collation="C")

# As before, and it also saves `seat_players` and `awaited_players`.
SAVE_GAME = """
CREATE OR REPLACE FUNCTION save_game(
    game text, old_version int, old_changed_at_ms bigint, columns jsonb, new_state text, actions text[], events text[]
) RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    new games := jsonb_populate_record(NULL::games, columns);
BEGIN
    UPDATE games
    SET format = new.format, version = new.version, status = new.status, open_seats = new.open_seats,
        changed_at_ms = new.changed_at_ms, changed_day = new.changed_day, deadline_ms = new.deadline_ms,
        bot_overdue_ms = new.bot_overdue_ms, seat_hashes = new.seat_hashes, state = new_state,
        clock_skew_ms = new.clock_skew_ms, seat_players = new.seat_players, awaited_players = new.awaited_players
    WHERE id = game AND version = old_version AND changed_at_ms = old_changed_at_ms
        AND EXISTS (SELECT FROM games WHERE id = game FOR NO KEY UPDATE SKIP LOCKED);
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    FOR step IN 1 .. new.version - old_version LOOP
        INSERT INTO changes (game_id, version, format, at_ms, action, events)
        VALUES (game, old_version + step, new.format, new.changed_at_ms, actions[step], save_game.events[step]);
    END LOOP;
    RETURN true;
END $$
"""


def upgrade() -> None:
    _create_players()
    _create_seats()
    op.add_column("games", sa.Column("client", sa.Text))
    op.add_column("games", sa.Column("erasures", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("host_player_id", ID))
    op.add_column("games", sa.Column("seat_players", ARRAY(sa.Text)))
    op.add_column("games", sa.Column("awaited_players", ARRAY(sa.Text)))
    _index_where_set("games_by_host_player", "games", "host_player_id")
    op.execute(SAVE_GAME)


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
