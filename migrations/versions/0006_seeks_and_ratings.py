"""Seeks and ratings, and one outbox for webhooks and ratings, which a new `save_game` marks in place of a trigger."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

ID = sa.Text(collation="C")

# A row that is already there is updated, not left alone: its lock is what stops a delivery that ends at this very
# moment from removing it as caught up.
MARK_WEBHOOKS = """
CREATE FUNCTION mark_webhooks(game text, its_key text, old_version int, new_version int) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    webhook text;
    now_ms bigint := floor(extract(epoch FROM statement_timestamp()) * 1000);
BEGIN
    FOR webhook IN SELECT id FROM live_webhooks WHERE key_id = its_key LOOP
        INSERT INTO outbox (game_id, reader, heard, latest, due_ms)
        VALUES (game, webhook, old_version, new_version, now_ms)
        ON CONFLICT (game_id, reader) DO UPDATE SET latest = excluded.latest;
    END LOOP;
END $$
"""

# It names its game in every clause, so that Citus touches one shard.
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
    its_key text;
BEGIN
    UPDATE games
    SET format = new.format, version = new.version, status = new.status, open_seats = new.open_seats,
        changed_at_ms = new.changed_at_ms, changed_day = new.changed_day, deadline_ms = new.deadline_ms,
        bot_overdue_ms = new.bot_overdue_ms, seat_hashes = new.seat_hashes, state = new_state,
        clock_skew_ms = new.clock_skew_ms, seat_players = new.seat_players, awaited_players = new.awaited_players
    WHERE id = game AND version = old_version AND changed_at_ms = old_changed_at_ms
        AND EXISTS (SELECT FROM games WHERE id = game FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING key_id INTO its_key;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    FOR step IN 1 .. new.version - old_version LOOP
        INSERT INTO changes (game_id, version, format, at_ms, action, events)
        VALUES (game, old_version + step, new.format, new.changed_at_ms, actions[step], save_game.events[step]);
    END LOOP;
    IF its_key IS NOT NULL THEN
        PERFORM mark_webhooks(game, its_key, old_version, new.version);
    END IF;
    RETURN true;
END $$
"""

# What a 1.0.0 server calls until its load balancer has dropped it. It knows nothing of ratings, yet may end a game.
RELEASED_SAVE_GAME = """
CREATE OR REPLACE FUNCTION save_game(
    game text, old_version int, old_changed_at_ms bigint, new_format int, new_version int, new_status text,
    new_open_seats int, now_ms bigint, today int, new_deadline_ms bigint, new_bot_overdue_ms bigint,
    new_seat_hashes text, new_state text, new_actions text[], new_events text[]
) RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    was record;
BEGIN
    SELECT key_id, rated, status INTO was FROM games
    WHERE id = game AND version = old_version AND changed_at_ms = old_changed_at_ms FOR NO KEY UPDATE SKIP LOCKED;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE games
    SET format = new_format, version = new_version, status = new_status, open_seats = new_open_seats,
        changed_at_ms = now_ms, changed_day = today, deadline_ms = new_deadline_ms,
        bot_overdue_ms = new_bot_overdue_ms, seat_hashes = new_seat_hashes, state = new_state
    WHERE id = game;
    FOR step IN 1 .. new_version - old_version LOOP
        INSERT INTO changes (game_id, version, format, at_ms, action, events)
        VALUES (game, old_version + step, new_format, now_ms, new_actions[step], new_events[step]);
    END LOOP;
    IF was.key_id IS NOT NULL THEN
        PERFORM mark_webhooks(game, was.key_id, old_version, new_version);
    END IF;
    IF was.rated AND new_status IN ('finished', 'aborted') AND new_status <> was.status THEN
        INSERT INTO outbox (game_id, reader, heard, latest, due_ms)
        VALUES (game, 'ratings', old_version, new_version, now_ms);
    END IF;
    RETURN true;
END $$
"""

# A 1.0.0 server goes on delivering through this.
RELEASED_BACKLOG = """
CREATE VIEW webhook_backlog AS
SELECT game_id, reader AS webhook_id, heard, latest, due_ms, delivery_id, until, tries
FROM outbox WHERE reader <> 'ratings'
"""


def upgrade() -> None:
    op.add_column("games", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()))
    _make_the_outbox()
    _create_seeks()
    _create_ratings()


def _make_the_outbox() -> None:
    op.execute("DROP TRIGGER mark_webhook_backlog ON games")
    op.execute("DROP FUNCTION mark_webhook_backlog")
    op.rename_table("webhook_backlog", "outbox")
    op.alter_column("outbox", "webhook_id", new_column_name="reader")
    op.execute("ALTER INDEX webhook_backlog_due RENAME TO outbox_due")
    for constraint in ("pkey", "game_id_fkey"):
        op.execute(f"ALTER TABLE outbox RENAME CONSTRAINT webhook_backlog_{constraint} TO outbox_{constraint}")
    for definition in (MARK_WEBHOOKS, SAVE_GAME, RELEASED_SAVE_GAME, RELEASED_BACKLOG):
        op.execute(definition)


def _create_seeks() -> None:
    waiting = sa.text("status = 'waiting'")
    op.create_table(
        "seeks",
        sa.Column("player_id", ID, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", ID, primary_key=True),
        sa.Column("pool_id", ID, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("seats", sa.SmallInteger, nullable=False),
        sa.Column("bots_after_ms", sa.Integer),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("client", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("game_id", ID),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        # In no index, so that keeping a seek alive rewrites none.
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
        sa.Column("away", sa.Boolean, nullable=False),
        sa.Index("seeks_one_a_pool", "player_id", "pool_id", unique=True, postgresql_where=waiting),
        sa.Index("seeks_queue", "pool_id", "created_at_ms", "id", postgresql_where=waiting),
        sa.Index("seeks_by_age", "created_at_ms"),
    )


def _create_ratings() -> None:
    op.create_table(
        "ratings",
        sa.Column("player_id", ID, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("ruleset", ID, primary_key=True),
        sa.Column("realm", ID, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Index("ratings_in_order", "realm", "ruleset", "rating", "player_id"),
    )
    op.create_table(
        "rating_counts",
        sa.Column("realm", ID, primary_key=True),
        sa.Column("ruleset", ID, primary_key=True),
        sa.Column("width", sa.Integer, primary_key=True),
        sa.Column("lowest", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
    )
