"""One viewer following one game, for a stream or a long poll. It holds no database connection while it waits."""

import time

from gevent.event import Event

from service import bounds
from service.referee import credentials, updates
from service.referee.access import Caller, identify, require_unlapsed
from service.referee.denials import no_such_game
from service.referee.feed import Feed
from service.referee.keeper import Keeper
from service.referee.updates import Update, View
from service.store.log import News


class Listener:
    """`latest` is the last update handed out; the first is read at once. Whoever makes a listener must close it."""

    def __init__(
        self, keeper: Keeper, feed: Feed, game_id: str, caller: Caller, after: int, most: int = bounds.UPDATE_VERSIONS
    ) -> None:
        if not credentials.is_id(game_id):
            raise no_such_game()
        self._database, self._feed, self._game_id, self._caller = keeper.database, feed, game_id, caller
        self._most = most
        self._bell = Event()
        self._hung_up = False
        # Joining before the first read leaves no moment in which a change could slip by.
        self._channel = feed.join(game_id, self._bell)
        try:
            self.latest = updates.from_log(self._database, updates.view(keeper, game_id, caller), after, most)
        except BaseException:
            self.close()
            raise
        self._channel.hear(News(game_id, self.latest.snapshot))

    @property
    def is_dismissed(self) -> bool:
        return self._hung_up or self._feed.closing

    def wait(self, timeout_s: float) -> Update | None:
        """The next update, or None if there is none in time. Raises a Refusal once the caller may no longer watch."""
        channel, cursor = self._channel, self.latest.cursor
        until = time.monotonic() + timeout_s
        while channel.version <= cursor and not channel.erased and not self.is_dismissed:
            self._bell.clear()
            if not self._bell.wait(max(until - time.monotonic(), 0)):
                break
        snapshot, changes = channel.snapshot, channel.since(cursor)
        if channel.erased or snapshot is None:
            raise no_such_game()
        require_unlapsed(self._database, self._caller)
        if snapshot.game.version <= cursor:
            return None
        viewer = identify(snapshot, self._caller)
        if changes is None:
            self.latest = updates.from_log(self._database, View(snapshot, viewer), cursor, self._most)
        else:
            self.latest = Update(snapshot, viewer, cursor, changes[: self._most])
        return self.latest

    def hang_up(self) -> None:
        self._hung_up = True
        self._bell.set()

    def close(self) -> None:
        self._feed.leave(self._game_id, self._bell)
