"""A long poll on a seek. It holds no database connection while it waits."""

import threading
import time

from boomtable.referee.access import Caller, require_unlapsed
from boomtable.referee.matchmaking import seeking
from boomtable.referee.matchmaking.matching import Matcher
from boomtable.store import seeks
from boomtable.store.seeks import Seek

# A seek is renewed this many times within its life. Each is also a look for news whose notice was lost.
_RENEWALS = 4


class Watchers:
    """This worker's long polls on seeks, by player."""

    def __init__(self) -> None:
        self.closing = False
        self._lock = threading.Lock()
        self._wakeups: dict[str, set[threading.Event]] = {}

    def join(self, player_id: str, wakeup: threading.Event) -> None:
        with self._lock:
            self._wakeups.setdefault(player_id, set()).add(wakeup)

    def leave(self, player_id: str, wakeup: threading.Event) -> None:
        with self._lock:
            self._wakeups[player_id].discard(wakeup)
            if not self._wakeups[player_id]:
                del self._wakeups[player_id]

    def wake(self, player_id: str) -> None:
        for wakeup in self._wakeups.get(player_id, set()).copy():
            wakeup.set()

    def close(self) -> None:
        self.closing = True
        for player_id in self._wakeups.copy():
            self.wake(player_id)


class Watch:
    """`latest` is the seek as last read; the first read is at once. Whoever makes a watch must close it."""

    def __init__(self, matcher: Matcher, watchers: Watchers, caller: Caller, player_id: str, seek_id: str) -> None:
        self._database, self._life_ms = matcher.database, matcher.seek_life_ms
        self._watchers, self._caller, self._player_id, self._seek_id = watchers, caller, player_id, seek_id
        self._wakeup = threading.Event()
        self._hung_up = False
        # Joining before the first read leaves no moment in which a match could slip by.
        watchers.join(player_id, self._wakeup)
        try:
            self.latest = self._read()
        except BaseException:
            self.close()
            raise

    def wait(self, timeout_s: float) -> None:
        """Until the seek has stopped waiting, or the time is up."""
        until_s = time.monotonic() + timeout_s
        while self.latest.status == "waiting" and not self._watchers.closing:
            if (left_s := until_s - time.monotonic()) <= 0:
                return
            is_woken = self._wakeup.wait(min(left_s, self._life_ms / 1000 / _RENEWALS))
            self._wakeup.clear()
            if self._hung_up:
                seeks.step_away(self._database, self._player_id, self._seek_id)
                return
            if not is_woken:
                require_unlapsed(self._database, self._caller)
            self.latest = self._read()

    def hang_up(self) -> None:
        """End a `wait` from any thread, or from an event loop: this never blocks."""
        self._hung_up = True
        self._wakeup.set()

    def close(self) -> None:
        self._watchers.leave(self._player_id, self._wakeup)

    def _read(self) -> Seek:
        return seeking.attend(self._database, self._player_id, self._seek_id, self._life_ms)
