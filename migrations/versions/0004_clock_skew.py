"""How far a game's own time is ahead of the database's, which it is only after that clock has been set back."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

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
        clock_skew_ms = new.clock_skew_ms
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
    op.add_column("games", sa.Column("clock_skew_ms", sa.BigInteger, nullable=False, server_default="0"))
    op.execute(SAVE_GAME)
