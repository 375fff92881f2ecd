"""The sealed first answers to requests that carried an idempotency key."""

from sqlalchemy import bindparam, delete, select
from sqlalchemy.dialects.postgresql import insert

from boomtable.store.database import Database
from boomtable.store.tables import receipts

# If a twin request holds this id uncommitted, the insert waits for it and then does nothing.
_KEEP = insert(receipts).on_conflict_do_nothing().returning(receipts.c.created_at_ms)
_FIND = select(receipts.c.sealed).where(receipts.c.id == bindparam("id"))


def keep(database: Database, receipt_id: bytes, sealed: bytes) -> bool:
    """False if there is one already."""
    return bool(database.run(_KEEP, {"id": receipt_id, "sealed": sealed, "created_at_ms": database.now_ms()}))


def find(database: Database, receipt_id: bytes) -> bytes | None:
    return next((row.sealed for row in database.run(_FIND, {"id": receipt_id})), None)


def purge(database: Database, before_ms: int, most: int) -> int:
    old = database.run(select(receipts.c.id).where(receipts.c.created_at_ms < before_ms).limit(most))
    if old:
        database.run(delete(receipts).where(receipts.c.id.in_([row.id for row in old])))
    return len(old)
