"""Playing the bots' turns: think first, then move at the time that the rules have set."""

import threading
from contextlib import nullcontext

from boomtable import bots
from boomtable.background.bot_process import BotProcess
from boomtable.background.deadlines import sleep_until
from boomtable.concurrency import Tasks
from boomtable.referee.failures import surviving
from boomtable.referee.repository import Draft, Repository
from boomtable.rules.actions import Action, Deal, MakeMove
from boomtable.rules.moves import Move
from boomtable.rules.seating import Level
from boomtable.rules.views import sight
from boomtable.store import changes as change_log
from boomtable.store import scheduling
from boomtable.store.changes import News
from boomtable.store.pool import FairQueue
from boomtable.store.snapshot import Snapshot

RESCUE_EVERY_S = 0.5
_LEASE_MS = 5000
_GAMES_A_RESCUE = 50
# However many tables of bots are playing flat out, people's requests queue behind only this many of their moves.
_MOVES_AT_ONCE = 2


class BotTurns:
    def __init__(self, repository: Repository, tasks: Tasks | None = None) -> None:
        self.process = BotProcess()
        self.hints = FairQueue(1)
        """Hints go to the process one at a time, so that a flood of them is shed and holds up no bot."""
        self._repository, self._tasks = repository, tasks or Tasks()
        self._moving = FairQueue(_MOVES_AT_ONCE, patient=True)
        # Tables of only bots think one at a time, so that a table with people queues behind one of them at most.
        self._unwatched = FairQueue(1, patient=True)
        self._lock = threading.Lock()
        self._under_way: set[tuple[str, int]] = set()

    def hear(self, news: News) -> None:
        """Take up the bot's turn that a change made by this worker has led to."""
        snapshot = news.snapshot
        if snapshot and snapshot.game.bot_turn:
            self._tasks.spawn(self._take_turn_once, snapshot)

    def rescue(self) -> None:
        """Take up the turns that another worker has left undone."""
        for game_id in scheduling.claim_stranded_bots(self._repository.database, _LEASE_MS, _GAMES_A_RESCUE):
            with surviving("bot rescue"):
                self.hear(News(game_id, self._repository.read(game_id)))

    def choose(self, snapshot: Snapshot, seat: int, level: Level, key: str) -> Move:
        game = snapshot.game
        if level != "expert" or len(game.legal_moves(seat)) == 1:
            return bots.choose(level, sight(game, seat, ()), key)
        recalled = change_log.between(self._repository.database, snapshot.id, bots.recalls_after(game), game.version)
        return self.process.choose(sight(game, seat, recalled), key)

    def _take_turn_once(self, snapshot: Snapshot) -> None:
        turn = snapshot.id, snapshot.game.version
        with self._lock:
            if turn in self._under_way:
                return
            self._under_way.add(turn)
        with surviving("bot turn"):
            self._take_turn(snapshot)
        self._under_way.discard(turn)

    def _take_turn(self, snapshot: Snapshot) -> None:
        game, turn = snapshot.game, snapshot.game.bot_turn
        assert turn is not None

        def act(draft: Draft) -> None:
            # Any later change has set a turn of its own.
            if draft.game.version == game.version:
                draft.do(action)

        with nullcontext() if any(seat.kind == "player" for seat in game.seats) else self._unwatched:
            if self._tasks.is_stopping:
                return
            action = self._decide(snapshot, turn.seat)
        if sleep_until(self._repository.database, turn.at_ms, self._tasks):
            with self._moving:
                if not self._tasks.is_stopping:
                    self._repository.change(snapshot.id, act)

    def _decide(self, snapshot: Snapshot, seat: int | None) -> Action:
        if seat is None:
            return Deal()
        level = snapshot.game.seats[seat].level
        assert level is not None
        return MakeMove(seat, self.choose(snapshot, seat, level, bots.bot_key(snapshot.game, seat)))
