"""Starting a pool's tables. A seek is marked as matched in the commit that creates its game.

Only a seek that is still waiting can be marked, so no pool is locked, and many of its tables can start at once.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice

from boomtable import clients
from boomtable.referee import credentials
from boomtable.referee.games import lifecycle
from boomtable.referee.matchmaking import pairing
from boomtable.referee.matchmaking.terms import game_for
from boomtable.referee.repository import Repository
from boomtable.store import seeks
from boomtable.store.seeks import Seek, Seeker, Terms

# Any behind these have their turn as these are seated, which the widening window sees to.
_HEAD_OF_THE_QUEUE = 100


class _SeekerGone(Exception):
    """One of a table's seeks has just ended, or been seated by somebody else."""


class Matcher:
    def __init__(self, repository: Repository, wake: Callable[[str], None], seek_life_ms: int) -> None:
        """`wake` takes a player's id, and wakes whatever is waiting for that player on any server."""
        self.database, self.seek_life_ms = repository.database, seek_life_ms
        self._repository, self._wake = repository, wake

    def seat(self, seek: Seek) -> str | None:
        """The game of a new seek, if it completes a table. Those ahead of it are left to whoever completed them.

        Of two who arrive together the later sees both, unless it is in a transaction. The next look then finds them.
        """
        for table in pairing.tables(seeks.queue(self.database, seek.pool_id, _HEAD_OF_THE_QUEUE), seek.terms.seats):
            if any(each.seek_id == seek.id for each in table):
                return self._start(seek.terms, table)
        return None

    def match(self, pool_id: str, terms: Terms, most_tables: int) -> int:
        """Start a pool's first tables, and say how many. What it misses, the next look finds."""
        queue = seeks.queue(self.database, pool_id, _HEAD_OF_THE_QUEUE, unerased=True)
        started = 0
        for table in islice(pairing.tables(queue, terms.seats), most_tables):
            # Going on to the next table would seat later arrivals first.
            if not self._start(terms, table):
                break
            started += 1
        return started

    def announce(self, player_id: str) -> None:
        """Say, once it is durable, that one of this player's seeks has changed."""
        self.database.after_commit(partial(self._wake, player_id))

    def _start(self, terms: Terms, table: list[Seeker]) -> str | None:
        game_id, asked = credentials.new_id(), game_for(terms, [each.player_id for each in table])
        try:
            # Its bots and clocks are charged to whoever it was made for, and not to whoever happened to start it.
            with clients.acting_for(table[0].client), self.database.savepoint():
                if not seeks.mark_matched(self.database, table, game_id):
                    raise _SeekerGone
                lifecycle.create_unhosted(self._repository, terms.key_id, asked, game_id)
                for each in table:
                    self.announce(each.player_id)
        except _SeekerGone:
            return None
        return game_id
