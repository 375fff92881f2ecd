"""Games, their logs, API keys and the receipts of idempotent requests."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0001"
down_revision = None

ID = sa.Text(collation="C")

# The two statements that every move runs are functions, because Postgres keeps a function's plans. Prepared statements
# would do the same, but not through PgBouncer. A plan made while the tables are small must still use their indexes.

# The time is compared too: after a restore from backup, a version number alone can name two different states.
# It never waits for a lock, since the saves of other games may be in the same statement.
SAVE_GAME = """
CREATE FUNCTION save_game(
    game text, old_version int, old_changed_at_ms bigint, new_format int, new_version int, new_status text,
    new_open_seats int, now_ms bigint, today int, new_deadline_ms bigint, new_bot_overdue_ms bigint,
    new_seat_hashes text, new_state text, new_actions text[], new_events text[]
) RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    UPDATE games
    SET format = new_format, version = new_version, status = new_status, open_seats = new_open_seats,
        changed_at_ms = now_ms, changed_day = today, deadline_ms = new_deadline_ms,
        bot_overdue_ms = new_bot_overdue_ms, seat_hashes = new_seat_hashes, state = new_state
    WHERE id = (SELECT id FROM games WHERE id = game FOR NO KEY UPDATE SKIP LOCKED)
        AND version = old_version AND changed_at_ms = old_changed_at_ms;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    FOR step IN 1 .. new_version - old_version LOOP
        INSERT INTO changes (game_id, version, format, at_ms, action, events)
        VALUES (game, old_version + step, new_format, now_ms, new_actions[step], new_events[step]);
    END LOOP;
    RETURN true;
END $$
"""

# A row for each game that has passed the version given for it. One that is gone has only its id.
GAME_NEWS = """
CREATE FUNCTION game_news(ids text[], versions int[], most int) RETURNS TABLE (
    id text, visibility text, invite_code text, key_id text, host_hash text, metadata jsonb, setup text,
    seat_hashes text, state text, log text
) LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
BEGIN
    RETURN QUERY
    SELECT known.id, g.visibility, g.invite_code, g.key_id, g.host_hash, g.metadata, g.setup, g.seat_hashes, g.state, (
        SELECT coalesce(json_agg(json_build_array(c.version, c.at_ms, c.action, c.events) ORDER BY c.version), '[]')
        FROM changes c WHERE c.game_id = g.id AND c.version > greatest(known.version, g.version - most)
    )::text
    FROM unnest(ids, versions) AS known (id, version)
    LEFT JOIN LATERAL (SELECT * FROM games WHERE games.id = known.id LIMIT 1) g ON true
    WHERE g.id IS NULL OR g.version > known.version;
END $$
"""


def upgrade() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", ID, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("hash", ID, nullable=False, unique=True),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("revoked_at_ms", sa.BigInteger),
    )
    _create_games()
    op.create_table(
        "changes",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "receipts",
        sa.Column("id", sa.LargeBinary, primary_key=True),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.execute(SAVE_GAME)
    op.execute(GAME_NEWS)


def _create_games() -> None:
    op.create_table(
        "games",
        sa.Column("id", ID, primary_key=True),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("visibility", sa.Text, nullable=False),
        sa.Column("invite_code", ID, nullable=False, unique=True),
        sa.Column("key_id", ID, sa.ForeignKey("api_keys.id")),
        sa.Column("host_hash", sa.Text, nullable=False),
        sa.Column("metadata", JSONB, nullable=False),
        sa.Column("created_at_ms", sa.BigInteger, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("open_seats", sa.SmallInteger, nullable=False),
        sa.Column("changed_at_ms", sa.BigInteger, nullable=False),
        sa.Column("changed_day", sa.Integer, nullable=False),
        sa.Column("deadline_ms", sa.BigInteger),
        sa.Column("bot_overdue_ms", sa.BigInteger),
        sa.Column("seat_hashes", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    # Room on each page lets a move rewrite its row in place, touching no index.
    op.execute("ALTER TABLE games SET (fillfactor = 70)")
    public, owned = sa.text("visibility = 'public'"), sa.text("key_id IS NOT NULL")
    newest = ["created_at_ms", "id"]
    op.create_index("games_public", "games", newest, postgresql_where=public)
    op.create_index("games_public_by_status", "games", ["status", *newest], postgresql_where=public)
    op.create_index("games_public_by_ruleset", "games", ["ruleset", *newest], postgresql_where=public)
    op.create_index("games_owned", "games", ["key_id", *newest], postgresql_where=owned)
    op.create_index("games_owned_by_status", "games", ["key_id", "status", *newest], postgresql_where=owned)
    op.create_index("games_owned_by_metadata", "games", ["metadata"], postgresql_using="gin", postgresql_where=owned)
    op.create_index("games_by_age", "games", [sa.text("(key_id IS NULL)"), "status", "changed_day"])
    for column in ("deadline_ms", "bot_overdue_ms"):
        op.create_index(f"games_by_{column}", "games", [column], postgresql_where=sa.text(f"{column} IS NOT NULL"))
