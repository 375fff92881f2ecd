"""Starting a pool's tables. A seek is marked as matched in the commit that creates its game."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from boomtable import clients
from boomtable.referee.games import lifecycle
from boomtable.referee.matchmaking import pairing
from boomtable.referee.matchmaking.terms import game_for
from boomtable.referee.repository import Repository
from boomtable.store import seeks
from boomtable.store.locking import try_lock_name
from boomtable.store.seeks import Seeker, Terms

# Any behind these have their turn as these are seated, which the widening window sees to.
_HEAD_OF_THE_QUEUE = 100


class Matcher:
    def __init__(self, repository: Repository, wake: Callable[[str], None], seek_life_ms: int) -> None:
        """`wake` takes a player's id, and wakes whatever is waiting for that player on any server."""
        self.database, self.seek_life_ms = repository.database, seek_life_ms
        self._repository, self._wake = repository, wake

    def match(self, pool_id: str, terms: Terms, most_tables: int) -> dict[str, str]:
        """The game of each seek that it seated. It waits for no lock: what it misses, the next look finds."""
        # A first look without the lock keeps those who complete no table out of the way of one who does.
        if not self._tables(pool_id, terms, 1):
            return {}
        seated: dict[str, str] = {}
        with self.database.transaction():
            if not try_lock_name(self.database, f"pool {pool_id}"):
                return {}
            for table in self._tables(pool_id, terms, most_tables):
                # Going on to the next table would seat later arrivals first.
                if not seeks.hold(self.database, table):
                    break
                seated |= dict.fromkeys((each.seek_id for each in table), self._start(terms, table))
        return seated

    def announce(self, player_id: str) -> None:
        """Say, once it is durable, that one of this player's seeks has changed."""
        self.database.after_commit(partial(self._wake, player_id))

    def _tables(self, pool_id: str, terms: Terms, most: int) -> list[list[Seeker]]:
        queue = seeks.queue(self.database, pool_id, _HEAD_OF_THE_QUEUE)
        return list(islice(pairing.tables(queue, terms.seats), most))

    def _start(self, terms: Terms, table: list[Seeker]) -> str:
        asked = game_for(terms, [each.player_id for each in table])
        # Its bots and clocks are charged to whoever it was made for, and not to whoever happened to start it.
        with clients.acting_for(table[0].client):
            snapshot = lifecycle.create_unhosted(self._repository, terms.key_id, asked)
        seeks.mark_matched(self.database, table, snapshot.id)
        for each in table:
            self.announce(each.player_id)
        return snapshot.id
