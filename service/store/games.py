"""Reading and writing one game."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, bindparam, delete, literal_column, select, text
from sqlalchemy.dialects.postgresql import insert

from service import codec
from service.rules.actions import Change
from service.store.database import Database
from service.store.snapshot import COLUMNS, Snapshot, changing_columns, fixed_columns, read_snapshot
from service.store.tables import games

# Read as the row is returned, and so after any wait for its lock.
_CLOCK_MS = literal_column("floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint", BigInteger).label("now_ms")
_ROW = select(*COLUMNS).where(games.c.id == bindparam("id"))
_LOAD = _ROW.add_columns(_CLOCK_MS)
_LOCK = select(_ROW.with_for_update(key_share=True).subquery(), _CLOCK_MS)
_INSERT = insert(games).on_conflict_do_nothing().returning(games.c.id)

# The time is compared too: after a restore from backup, a version number alone can name two different states.
_SAVE = text("""
    WITH saved AS (
        UPDATE games
        SET format = :format, version = :version, status = :status, open_seats = :open_seats,
            changed_at_ms = :changed_at_ms, changed_day = :changed_day, deadline_ms = :deadline_ms,
            bot_overdue_ms = :bot_overdue_ms, seat_hashes = :seat_hashes, state = :state
        WHERE id = :id AND version = :old_version AND changed_at_ms = :old_changed_at_ms
        RETURNING id
    )
    INSERT INTO changes (game_id, format, version, at_ms, action, events)
    SELECT saved.id, :format, log.* FROM saved, unnest(:versions, :times, :actions, :events) AS log
    RETURNING version
""")


def load(database: Database, game_id: str, *, lock: bool = False) -> tuple[Snapshot, int] | None:
    """The game, and the database's time."""
    for row in database.run(_LOCK if lock else _LOAD, {"id": game_id}):
        return read_snapshot(row), database.clock.hear(row.now_ms)
    return None


def find_by_invite(database: Database, invite_code: str) -> Snapshot | None:
    return next(map(read_snapshot, database.run(select(*COLUMNS).where(games.c.invite_code == invite_code))), None)


def create(database: Database, snapshot: Snapshot) -> bool:
    """False if its invite code is in use."""
    return bool(database.run(_INSERT, fixed_columns(snapshot) | changing_columns(snapshot)))


def save(database: Database, old: Snapshot, new: Snapshot, log: Sequence[Change]) -> bool:
    """Replace the state and append to the log in one statement. False if the game is no longer at `old`."""
    values: dict[str, Any] = changing_columns(new) | {
        "old_version": old.game.version,
        "old_changed_at_ms": old.game.changed_at_ms,
        "versions": [change.version for change in log],
        "times": [change.at_ms for change in log],
        "actions": [codec.to_json(change.action) for change in log],
        "events": [codec.to_json(change.events) for change in log],
    }
    return bool(database.run(_SAVE, values))


def erase(database: Database, game_id: str) -> None:
    database.run(delete(games).where(games.c.id == game_id))
