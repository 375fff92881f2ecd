"""One viewer following one game, for a stream or a long poll. It holds no database connection while it waits."""

import threading
import time

from boomtable import bounds
from boomtable.referee import credentials, updates
from boomtable.referee.access import Caller, identify, require_unlapsed
from boomtable.referee.errors import no_such_game
from boomtable.referee.feed import Feed
from boomtable.referee.repository import Repository
from boomtable.referee.updates import Update, View
from boomtable.store.changes import News


class Listener:
    """`latest` is the last update handed out; the first is read at once. Whoever makes a listener must close it."""

    def __init__(
        self,
        repository: Repository,
        feed: Feed,
        game_id: str,
        caller: Caller,
        after: int,
        most: int = bounds.UPDATE_VERSIONS,
    ) -> None:
        if not credentials.is_id(game_id):
            raise no_such_game()
        self._database, self._feed, self._game_id, self._caller = repository.database, feed, game_id, caller
        self._most = most
        self._wakeup = threading.Event()
        self._hung_up = False
        # Joining before the first read leaves no moment in which a change could slip by.
        self._channel = feed.join(game_id, self._wakeup)
        try:
            self.latest = updates.from_log(self._database, updates.view(repository, game_id, caller), after, most)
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
        # Thousands may be waiting at once, so none keeps the changes that it has already handed out.
        self.latest = Update(self.latest.snapshot, self.latest.viewer, cursor, ())
        self._sleep(cursor, time.monotonic() + timeout_s)
        snapshot = channel.snapshot
        if channel.erased or snapshot is None:
            raise no_such_game()
        require_unlapsed(self._database, self._caller)
        if snapshot.game.version <= cursor:
            return None
        viewer = identify(snapshot, self._caller)
        changes = channel.since(cursor, snapshot.game.version)
        if changes is None:
            self.latest = updates.from_log(self._database, View(snapshot, viewer), cursor, self._most)
        else:
            self.latest = Update(snapshot, viewer, cursor, changes[: self._most])
        return self.latest

    def hang_up(self) -> None:
        """End a `wait` from any thread, or from an event loop: this never blocks."""
        self._hung_up = True
        self._wakeup.set()

    def close(self) -> None:
        self._feed.leave(self._game_id, self._wakeup)

    def _sleep(self, cursor: int, until_s: float) -> None:
        channel = self._channel
        while True:
            # Cleared before looking, so that a change which comes after the look is not slept through.
            self._wakeup.clear()
            if channel.version > cursor or channel.erased or self.is_dismissed:
                return
            if not self._wakeup.wait(max(until_s - time.monotonic(), 0)):
                return
