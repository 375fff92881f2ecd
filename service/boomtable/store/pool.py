"""A first-come queue for connections, or anything else scarce. A semaphore would let a newcomer slip in ahead."""

import threading
import time
from collections import deque

from boomtable.store.connecting import Overloaded

# Past either of these new requests are turned away, so that work which is already under way gets through.
CROWDED_QUEUE = 256
CROWDED_WAIT_S = 1
LONGEST_QUEUE = 512
LONGEST_WAIT_S = 2


class FairQueue:
    """Entering it takes one of its places. Unless it is `patient`, a long queue or a long wait raises Overloaded."""

    def __init__(self, places: int, *, patient: bool = False) -> None:
        self._free, self._patient = places, patient
        self._lock = threading.Lock()
        self._queue: deque[tuple[float, threading.Event]] = deque()

    @property
    def is_crowded(self) -> bool:
        try:
            return len(self._queue) >= CROWDED_QUEUE or time.monotonic() - self._queue[0][0] > CROWDED_WAIT_S
        except IndexError:
            return False

    def __enter__(self) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            if len(self._queue) >= LONGEST_QUEUE and not self._patient:
                raise Overloaded
            turn = threading.Event()
            self._queue.append(waiter := (time.monotonic(), turn))
        try:
            turn.wait(None if self._patient else LONGEST_WAIT_S)
            if not turn.is_set():
                raise Overloaded
        except BaseException:
            with self._lock:
                # A waiter that gives up may just have been handed a place, which would be lost with it.
                if turn.is_set():
                    self._pass_on()
                else:
                    self._queue.remove(waiter)
            raise

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._pass_on()

    def _pass_on(self) -> None:
        if self._queue:
            self._queue.popleft()[1].set()
        else:
            self._free += 1
