"""The games that a worker has lately seen change. One that is forgotten costs a read, and nothing more."""

import threading
from collections import OrderedDict

from boomtable.store.snapshot import Snapshot


class Memory:
    """When it holds too many games, or too many bytes, those that changed longest ago are forgotten."""

    def __init__(self, most_games: int, most_bytes: int) -> None:
        self._most_games, self._most_bytes = most_games, most_bytes
        self._games: OrderedDict[str, tuple[Snapshot, int]] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, game_id: str) -> Snapshot | None:
        found = self._games.get(game_id)
        return found[0] if found else None

    def keep(self, snapshot: Snapshot) -> None:
        size = estimated_bytes(snapshot)
        with self._lock:
            self._remove(snapshot.id)
            self._games[snapshot.id] = snapshot, size
            self._bytes += size
            while len(self._games) > self._most_games or self._bytes > self._most_bytes:
                self._remove(next(iter(self._games)))

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._remove(game_id)

    def _remove(self, game_id: str) -> None:
        if found := self._games.pop(game_id, None):
            self._bytes -= found[1]


def estimated_bytes(snapshot: Snapshot) -> int:
    """Worked out from the parts whose size a client chooses, since measuring would cost more than a move."""
    game = snapshot.game
    size = 8000 + 400 * len(game.seats)
    for preset in game.setup.preset_deals:
        size += 450 + 8 * len(preset.stock) + sum(60 + 8 * len(hand) for hand in preset.hands)
    return size + sum(150 + len(name) + len(value) for name, value in snapshot.hosting.metadata.items())
