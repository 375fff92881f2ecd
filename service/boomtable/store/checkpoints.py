"""Copies of a long game's state along the way, so that a past version is never far from one.

They only save time: any that is missing can be made again from the log.
"""

from sqlalchemy import delete, select
from sqlalchemy.dialects.postgresql import insert

from boomtable import codec
from boomtable.rules.game import Game
from boomtable.store.database import Database
from boomtable.store.snapshot import COLUMNS, Snapshot, read_snapshot, require_known_format
from boomtable.store.tables import FORMAT, checkpoints, games

_KEEP = insert(checkpoints).on_conflict_do_nothing()


def copy_current(database: Database, game_id: str) -> None:
    with database.transaction():
        if snapshot := hold(database, game_id):
            keep(database, game_id, snapshot.game)


def hold(database: Database, game_id: str) -> Snapshot | None:
    """The game, which cannot be rewritten until the transaction ends. So no checkpoint outlives a name's erasure."""
    rows = database.run(select(*COLUMNS).where(games.c.id == game_id).with_for_update(read=True))
    return read_snapshot(rows[0]) if rows else None


def keep(database: Database, game_id: str, game: Game) -> None:
    database.run(
        _KEEP, {"game_id": game_id, "version": game.version, "format": FORMAT, "state": codec.game_to_json(game)}
    )


def latest(database: Database, game_id: str, at_most: int) -> str | None:
    """The state, as JSON, of the last checkpoint that is not past a version."""
    found = select(checkpoints).where(checkpoints.c.game_id == game_id, checkpoints.c.version <= at_most)
    for row in database.run(found.order_by(checkpoints.c.version.desc()).limit(1)):
        require_known_format(row.format)
        return str(row.state)
    return None


def forget(database: Database, game_id: str) -> None:
    database.run(delete(checkpoints).where(checkpoints.c.game_id == game_id))
