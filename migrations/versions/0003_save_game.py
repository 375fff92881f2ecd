"""A `save_game` that takes its columns by name, and that names its game so that Citus touches one shard.

The older `save_game` and `game_news` stay: a 1.0.0 server goes on calling them until its load balancer has dropped it.
"""

from alembic import op

revision = "0003"
down_revision = "0002"

# `columns` is a JSON object with the small columns of `games` that a change can alter. The long texts come apart from
# it, because quoting JSON inside JSON is slow. `actions` and `events` have an entry for each new version.
# The time is compared too: after a restore from backup, a version number alone can name two different states.
# It never waits for a lock, since the saves of other games may be in the same statement.
SAVE_GAME = """
CREATE FUNCTION save_game(
    game text, old_version int, old_changed_at_ms bigint, columns jsonb, new_state text, actions text[], events text[]
) RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    new games := jsonb_populate_record(NULL::games, columns);
BEGIN
    UPDATE games
    SET format = new.format, version = new.version, status = new.status, open_seats = new.open_seats,
        changed_at_ms = new.changed_at_ms, changed_day = new.changed_day, deadline_ms = new.deadline_ms,
        bot_overdue_ms = new.bot_overdue_ms, seat_hashes = new.seat_hashes, state = new_state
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
    op.execute(SAVE_GAME)
