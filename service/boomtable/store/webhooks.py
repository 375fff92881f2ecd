"""A key's webhooks, and the recent attempts of each."""

from dataclasses import dataclass

import msgspec
from sqlalchemy import text

from boomtable import bounds, codec
from boomtable.store.database import Database
from boomtable.store.tables import NOW_MS

_LOCK_KEY = text("SELECT 1 FROM api_keys WHERE id = :key_id FOR NO KEY UPDATE")
_CREATE = text(f"""
    INSERT INTO webhooks (id, key_id, url, secret, created_at_ms)
    SELECT :id, :key_id, :url, :secret, {NOW_MS} WHERE (SELECT count(*) FROM webhooks WHERE key_id = :key_id) < :most
    RETURNING id, url, created_at_ms, disabled_at_ms
""")
_OF_KEY = text("""
    SELECT id, url, created_at_ms, disabled_at_ms FROM webhooks WHERE key_id = :key_id ORDER BY created_at_ms, id
""")
_ERASE = text("DELETE FROM webhooks WHERE id = :id")
_DISABLE = text(f"UPDATE webhooks SET disabled_at_ms = {NOW_MS} WHERE id = :id AND disabled_at_ms IS NULL")
_NOTE = text("""
    WITH counted AS (UPDATE webhooks SET attempts_made = attempts_made + 1 WHERE id = :id RETURNING id, attempts_made)
    INSERT INTO webhook_attempts (webhook_id, slot, serial, attempt)
    SELECT id, attempts_made % :kept, attempts_made, :attempt FROM counted
    ON CONFLICT (webhook_id, slot) DO UPDATE SET serial = excluded.serial, attempt = excluded.attempt
""")
_ATTEMPTS = text("SELECT attempt FROM webhook_attempts WHERE webhook_id = :id ORDER BY serial DESC")


@dataclass(frozen=True)
class Webhook:
    id: str
    url: str
    created_at_ms: int
    disabled_at_ms: int | None


@dataclass(frozen=True)
class Attempt:
    delivery_id: str
    game_id: str
    after: int
    cursor: int
    number: int
    at_ms: int
    duration_ms: int
    outcome: str
    status: int | None
    retry_at_ms: int | None


def create(database: Database, key_id: str, webhook_id: str, url: str, secret: str) -> Webhook | None:
    """None if the key has as many as it may."""
    values = {"id": webhook_id, "key_id": key_id, "url": url, "secret": secret, "most": bounds.WEBHOOKS_A_KEY}
    with database.transaction():
        database.run(_LOCK_KEY, {"key_id": key_id})
        return next((Webhook(*row) for row in database.run(_CREATE, values)), None)


def of_key(database: Database, key_id: str) -> list[Webhook]:
    return [Webhook(*row) for row in database.run(_OF_KEY, {"key_id": key_id})]


def erase(database: Database, webhook_id: str) -> None:
    database.run(_ERASE, {"id": webhook_id})


def disable(database: Database, webhook_id: str) -> None:
    database.run(_DISABLE, {"id": webhook_id})


def note_attempt(database: Database, webhook_id: str, attempt: Attempt) -> None:
    database.run(_NOTE, {"id": webhook_id, "kept": bounds.WEBHOOK_ATTEMPTS_KEPT, "attempt": codec.to_json(attempt)})


def attempts(database: Database, webhook_id: str) -> list[Attempt]:
    """Newest first."""
    return [msgspec.json.decode(row.attempt, type=Attempt) for row in database.run(_ATTEMPTS, {"id": webhook_id})]
