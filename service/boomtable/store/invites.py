"""Changing a game's invite code."""

from sqlalchemy import update

from boomtable.store.database import Database
from boomtable.store.tables import games


def replace_code(database: Database, game_id: str, invite_code: str) -> None:
    """This belongs in one transaction with a save, since a game is read afresh only when its version changes."""
    database.run(update(games).where(games.c.id == game_id).values(invite_code=invite_code))
