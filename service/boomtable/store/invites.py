"""Which game has which invite code.

A table of its own keeps the codes unique, since Citus can do that only in a table that is distributed by them. Its
rows are written in the same transaction as the game's.
"""

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.dialects.postgresql import insert

from boomtable.store.database import Database
from boomtable.store.tables import games, invites

_CLAIM = insert(invites).on_conflict_do_nothing().returning(invites.c.code)
_RELEASE = delete(invites).where(invites.c.code == bindparam("code"), invites.c.game_id == bindparam("game_id"))


def claim(database: Database, code: str, game_id: str) -> bool:
    """False if the code is in use."""
    return bool(database.run(_CLAIM, {"code": code, "game_id": game_id}))


def release(database: Database, code: str, game_id: str) -> None:
    database.run(_RELEASE, {"code": code, "game_id": game_id})


def game_with(database: Database, code: str) -> str | None:
    return next((row.game_id for row in database.run(select(invites.c.game_id).filter_by(code=code))), None)


def replace_code(database: Database, game_id: str, code: str) -> None:
    """Give a game a code that it has claimed.

    This belongs in one transaction with a save, since a game is read afresh only when its version changes.
    """
    for (old_code,) in database.run(select(games.c.invite_code).filter_by(id=game_id)):
        release(database, old_code, game_id)
    database.run(update(games).filter_by(id=game_id).values(invite_code=code))
