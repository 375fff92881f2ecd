"""A first-come queue for the database's connections. A pool's own waiting is unfair under gevent."""

from collections import deque

from gevent.event import Event

from service.store.connecting import Overloaded

LONGEST_QUEUE = 256
LONGEST_WAIT_S = 2


class Gate:
    def __init__(self, places: int) -> None:
        self._free = places
        self._queue: deque[Event] = deque()

    def __enter__(self) -> None:
        if self._free:
            self._free -= 1
            return
        if len(self._queue) >= LONGEST_QUEUE:
            raise Overloaded
        turn = Event()
        self._queue.append(turn)
        turn.wait(LONGEST_WAIT_S)
        if not turn.is_set():
            self._queue.remove(turn)
            raise Overloaded

    def __exit__(self, *_: object) -> None:
        # The place goes straight to the longest waiter, so that no newcomer can slip in ahead.
        if self._queue:
            self._queue.popleft().set()
        else:
            self._free += 1
