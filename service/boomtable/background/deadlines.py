"""Acting on deadlines as they pass. Any request would do the same; this is so that waiting clients hear promptly."""

from boomtable.concurrency import Tasks
from boomtable.referee.failures import surviving
from boomtable.referee.repository import Repository
from boomtable.store import scheduling
from boomtable.store.database import Database

# No deadline is nearer than 100 ms when it is set, so every worker sees each one coming, whichever set it.
LOOK_EVERY_S = 0.1
_LOOK_AHEAD_MS = 200
_GAMES_A_LOOK = 100


class Deadlines:
    def __init__(self, repository: Repository, tasks: Tasks | None = None) -> None:
        self._repository, self._tasks = repository, tasks or Tasks()
        self._awaited: set[tuple[str, int]] = set()

    def look_ahead(self) -> None:
        for deadline in scheduling.deadlines(self._repository.database, _LOOK_AHEAD_MS, _GAMES_A_LOOK):
            if deadline not in self._awaited:
                self._awaited.add(deadline)
                self._tasks.spawn(self._await, *deadline)

    def _await(self, game_id: str, at_ms: int) -> None:
        with surviving("deadline"):
            if sleep_until(self._repository.database, at_ms, self._tasks):
                # Reading settles what is overdue. Of the workers that race here, the save lets one through.
                self._repository.read(game_id)
        self._awaited.discard((game_id, at_ms))


def sleep_until(database: Database, at_ms: int, tasks: Tasks | None = None) -> bool:
    """False if `tasks` is stopped first."""
    tasks = tasks or Tasks()
    while not tasks.is_stopping and (left_ms := at_ms - database.now_ms()) > 0:
        tasks.sleep(left_ms / 1000)
    return not tasks.is_stopping
