"""Playing the bots' turns: think first, then move at the time that the rules have set."""

from contextlib import nullcontext

import gevent
from gevent.lock import Semaphore

from service import bots
from service.referee.chores import surviving
from service.referee.keeper import Draft, Keeper
from service.referee.thinker import Thinker
from service.referee.timekeeper import sleep_until
from service.rules.actions import Action, Deal, MakeMove
from service.rules.moves import Move
from service.rules.seating import Level
from service.rules.views import sight
from service.store import due, log
from service.store.gate import Gate
from service.store.log import News
from service.store.snapshot import Snapshot

RESCUE_EVERY_S = 0.5
_LEASE_MS = 5000
_GAMES_A_RESCUE = 50
# However many tables of bots are playing flat out, people's requests queue behind only this many of their moves.
_MOVES_AT_ONCE = 2


class BotSeats:
    def __init__(self, keeper: Keeper) -> None:
        self.thinker = Thinker()
        self.hints = Gate(1)
        """Hints go to the thinker one at a time, so that a flood of them is shed and holds up no bot."""
        self._keeper = keeper
        self._moving = Semaphore(_MOVES_AT_ONCE)
        # Tables of only bots think one at a time, so that a table with people queues behind one of them at most.
        self._unwatched = Semaphore()
        self._under_way: set[tuple[str, int]] = set()

    def hear(self, news: News) -> None:
        """Take up the bot's turn that a change made by this worker has led to."""
        snapshot = news.snapshot
        if (
            snapshot
            and snapshot.game.bot_turn
            and (turn := (snapshot.id, snapshot.game.version)) not in self._under_way
        ):
            self._under_way.add(turn)
            gevent.spawn(self._take_turn, snapshot).link(lambda _: self._under_way.discard(turn))

    def rescue(self) -> None:
        """Take up the turns that another worker has left undone."""
        for game_id in due.claim_stranded_bots(self._keeper.database, _LEASE_MS, _GAMES_A_RESCUE):
            with surviving("bot rescue"):
                self.hear(News(game_id, self._keeper.read(game_id)))

    def choose(self, snapshot: Snapshot, seat: int, level: Level, key: str) -> Move:
        game = snapshot.game
        if level != "expert" or len(game.legal_moves(seat)) == 1:
            return bots.choose(level, sight(game, seat, ()), key)
        recalled = log.between(self._keeper.database, snapshot.id, bots.recalls_after(game), game.version)
        return self.thinker.choose(sight(game, seat, recalled), key)

    def _take_turn(self, snapshot: Snapshot) -> None:
        game, turn = snapshot.game, snapshot.game.bot_turn
        assert turn is not None

        def act(draft: Draft) -> None:
            # Any later change has set a turn of its own.
            if draft.game.version == game.version:
                draft.do(action)

        with surviving("bot turn"):
            with nullcontext() if any(seat.kind == "player" for seat in game.seats) else self._unwatched:
                action = self._decide(snapshot, turn.seat)
            sleep_until(self._keeper.database, turn.at_ms)
            with self._moving:
                self._keeper.change(snapshot.id, act)

    def _decide(self, snapshot: Snapshot, seat: int | None) -> Action:
        if seat is None:
            return Deal()
        level = snapshot.game.seats[seat].level
        assert level is not None
        return MakeMove(seat, self.choose(snapshot, seat, level, bots.bot_key(snapshot.game, seat)))
