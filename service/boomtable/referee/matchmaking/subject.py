"""Seeks, as a part of a player's stream, export and erasure."""

from collections.abc import Collection, Iterator

from boomtable.referee.players.subjects import Current, Item, Subject
from boomtable.store import seeks
from boomtable.store.database import Database


class SeekSubject(Subject):
    def __init__(self, life_ms: int) -> None:
        self._life_ms = life_ms

    def export(self, database: Database, player_id: str) -> Iterator[Item]:
        return (Item("seek", seek) for seek in seeks.of_player(database, player_id))

    def erase(self, database: Database, player_id: str) -> None:
        seeks.erase(database, player_id)

    def current(self, database: Database, player_ids: Collection[str]) -> Iterator[Current]:
        """Being asked is also what keeps a streamed seek alive."""
        for seek in seeks.recent(database, player_ids):
            if seek.status == "waiting":
                seek = seeks.keep_alive(database, seek.player_id, seek.id, self._life_ms) or seek
            yield Current(seek.player_id, seek.id, Item("seek", seek), is_open=seek.status == "waiting")
