"""Changing a row without queueing for it, and locking what has no row."""

import hashlib

from sqlalchemy import ColumnElement, Table, and_, bindparam, func, select

from boomtable.store.database import Database

_LOCK = select(func.pg_advisory_xact_lock(bindparam("key")))


def unless_locked(table: Table) -> ColumnElement[bool]:
    """Matches one row, or none if somebody has it locked. Each column of its key is a parameter, as in `its_id`.

    Naming the key in both places is what lets Citus send the statement to one shard.
    """

    def is_the_row(rows: Table) -> ColumnElement[bool]:
        return and_(*(column == bindparam(f"its_{column.name}") for column in rows.primary_key))

    same = table.alias("same")
    free = select(1).where(is_the_row(same)).with_for_update(skip_locked=True)  # type: ignore[arg-type]
    return is_the_row(table) & free.exists()


def lock_name(database: Database, name: str) -> None:
    """Until the transaction ends, nobody else has this name."""
    database.run(_LOCK, {"key": _key(name)})


def _key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
