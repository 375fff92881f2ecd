"""What webhooks have yet to hear of: one row for each webhook and game, there only while the webhook is behind.

A trigger on `games` marks the row in the commit of the change itself. A worker claims it by moving its due time on,
which is a lease: if the worker dies, the row falls due again for any other.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import text

from boomtable.store.database import Database
from boomtable.store.tables import NOW_MS

# Each webhook's rows are looked up apart, so that a long queue for one hides nothing of another's.
# `live` is planned on its own: under the LIMIT, Postgres would compare every webhook with every key.
_CLAIM = text(f"""
    WITH live AS MATERIALIZED (
        SELECT id, url, secret, :places - coalesce(busy.count, 0) AS room FROM live_webhooks
        LEFT JOIN unnest(CAST(:busy_ids AS text[]), CAST(:busy_counts AS integer[])) AS busy (id, count) USING (id)
    ), due AS MATERIALIZED (
        SELECT waiting.*, url, secret FROM live CROSS JOIN LATERAL (
            SELECT game_id, webhook_id FROM webhook_backlog WHERE webhook_id = live.id AND due_ms <= {NOW_MS}
            ORDER BY due_ms LIMIT live.room FOR UPDATE SKIP LOCKED
        ) AS waiting
        LIMIT :most
    )
    UPDATE webhook_backlog AS backlog
    SET due_ms = {NOW_MS} + :lease_ms, tries = tries + 1, until = coalesce(until, least(latest, heard + :versions)),
        delivery_id = coalesce(delivery_id, 'msg_' || replace(CAST(gen_random_uuid() AS text), '-', ''))
    FROM due WHERE (backlog.game_id, backlog.webhook_id) = (due.game_id, due.webhook_id)
    RETURNING delivery_id, due.webhook_id, due.game_id, heard, until, tries, url, secret
""")
_ITS_ROW = "game_id = :game_id AND webhook_id = :webhook_id AND delivery_id = :id"
_CAUGHT_UP = text(f"DELETE FROM webhook_backlog WHERE {_ITS_ROW} AND latest = until RETURNING 1")
_MOVE_ON = text(f"""
    UPDATE webhook_backlog SET heard = until, until = NULL, delivery_id = NULL, tries = 0, due_ms = {NOW_MS}
    WHERE {_ITS_ROW}
""")
_PUT_OFF = text(f"UPDATE webhook_backlog SET due_ms = :due_ms WHERE {_ITS_ROW} AND tries = :tries")
_SWEEP = text("""
    DELETE FROM webhook_backlog WHERE (game_id, webhook_id) IN (
        SELECT game_id, webhook_id FROM webhook_backlog
        WHERE NOT EXISTS (SELECT FROM live_webhooks WHERE id = webhook_id) LIMIT :most FOR UPDATE SKIP LOCKED
    ) RETURNING 1
""")
_SIZE = text("SELECT count(*) FROM webhook_backlog JOIN live_webhooks ON id = webhook_id")


@dataclass(frozen=True)
class Delivery:
    """One try at telling a webhook of a game's versions past `after`, up to `until`."""

    id: str
    webhook_id: str
    game_id: str
    after: int
    until: int
    tries: int
    url: str
    secret: str = field(repr=False)


def claim(
    database: Database, busy: Mapping[str, int], *, places: int, versions: int, lease_ms: int, most: int
) -> list[Delivery]:
    """Deliveries that are due. Each webhook has `places`, less those that it is `busy` in already."""
    limits = {"places": places, "versions": versions, "lease_ms": lease_ms, "most": most}
    rows = database.run(_CLAIM, limits | {"busy_ids": list(busy), "busy_counts": list(busy.values())})
    return [Delivery(*row) for row in rows]


def finish(database: Database, delivery: Delivery) -> None:
    if not database.run(_CAUGHT_UP, vars(delivery)):
        database.run(_MOVE_ON, vars(delivery))


def put_off(database: Database, delivery: Delivery, due_ms: int) -> None:
    database.run(_PUT_OFF, vars(delivery) | {"due_ms": due_ms})


def sweep(database: Database, most: int) -> int:
    """Remove rows whose webhook is deleted or disabled, or whose key is revoked."""
    return len(database.run(_SWEEP, {"most": most}))


def size(database: Database) -> int:
    return int(database.run(_SIZE)[0][0])
