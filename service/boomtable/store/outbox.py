"""What is still to be done about games' changes: one row for each game and reader, there only while it is behind.

A reader is a webhook, or the ratings. The rows are written in the commit of the change itself, so a crash loses
none. A worker claims a row by moving its due time on, which is a lease: if the worker dies, it falls due for any other.
"""

from sqlalchemy import bindparam, delete, exists, func, insert, literal, select, update

from boomtable.store.database import Database
from boomtable.store.locking import unless_locked
from boomtable.store.tables import NOW_MS, games, outbox

RATINGS = "ratings"
"""The reader that is owed the end of each rated game. Every other is a webhook's id."""

GAME_AWAITS_RATING = exists().where(outbox.c.game_id == games.c.id, outbox.c.reader == RATINGS)
IS_DUE = outbox.c.due_ms <= NOW_MS
LEASE = update(outbox).where(unless_locked(outbox), IS_DUE).values(tries=outbox.c.tries + 1)

_DUE_GAMES = (
    select(outbox.c.game_id)
    .where(outbox.c.reader == bindparam("reader"), IS_DUE)
    .order_by(outbox.c.due_ms)
    .limit(bindparam("most"))
)
# Two seconds, doubling up to about an hour.
_PAUSE_MS = literal(2000).bitwise_lshift(func.least(outbox.c.tries, 11))
_BACK_OFF = LEASE.values(due_ms=NOW_MS + _PAUSE_MS).returning(outbox.c.tries)
_TAKE = (
    delete(outbox)
    .where(outbox.c.game_id == bindparam("game_id"), outbox.c.reader == bindparam("reader"))
    .returning(outbox.c.game_id)
)


def add(database: Database, game_id: str, reader: str, heard: int, latest: int) -> None:
    """For a reader that is owed one change of a game. `save_game` itself marks what webhooks are owed."""
    database.run(insert(outbox).values(game_id=game_id, reader=reader, heard=heard, latest=latest, due_ms=NOW_MS))


def due_games(database: Database, reader: str, most: int) -> list[str]:
    return [row.game_id for row in database.run(_DUE_GAMES, {"reader": reader, "most": most})]


def back_off(database: Database, game_id: str, reader: str) -> bool:
    """Lease a row that is due, for longer at each try. False if another worker has."""
    return bool(database.run(_BACK_OFF, {"its_game_id": game_id, "its_reader": reader}))


def take(database: Database, game_id: str, reader: str) -> bool:
    """Remove a row, in the transaction that does its work. Of all who try, this is true for only one that commits."""
    return bool(database.run(_TAKE, {"game_id": game_id, "reader": reader}))
