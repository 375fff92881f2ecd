"""A first-come queue for connections, or anything else scarce. A pool's own waiting is unfair under gevent."""

import time
from collections import deque

from gevent.event import Event

from boomtable.store.connecting import Overloaded

# Past either of these new requests are turned away, so that work which is already under way gets through.
CROWDED_QUEUE = 256
CROWDED_WAIT_S = 1
LONGEST_QUEUE = 512
LONGEST_WAIT_S = 2


class FairQueue:
    def __init__(self, places: int) -> None:
        self._free = places
        self._queue: deque[tuple[float, Event]] = deque()

    @property
    def is_crowded(self) -> bool:
        queue = self._queue
        return bool(queue) and (len(queue) >= CROWDED_QUEUE or time.monotonic() - queue[0][0] > CROWDED_WAIT_S)

    def __enter__(self) -> None:
        if self._free:
            self._free -= 1
            return
        if len(self._queue) >= LONGEST_QUEUE:
            raise Overloaded
        turn = Event()
        self._queue.append(waiter := (time.monotonic(), turn))
        try:
            turn.wait(LONGEST_WAIT_S)
            if not turn.is_set():
                raise Overloaded
        except BaseException:
            # A waiter that is killed may just have been handed a place, which would be lost with it.
            if turn.is_set():
                self.__exit__()
            else:
                self._queue.remove(waiter)
            raise

    def __exit__(self, *_: object) -> None:
        # The place goes straight to the longest waiter, so that no newcomer can slip in ahead.
        if self._queue:
            self._queue.popleft()[1].set()
        else:
            self._free += 1
