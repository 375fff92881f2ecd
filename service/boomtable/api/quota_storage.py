"""Where `limits` keeps a worker's counts."""

import threading
import time

from limits.storage import Storage

_SWEEP_EVERY_S = 60


class Counts(Storage):
    """The library's own storage in memory starts a thread every 10 ms, to walk over every count."""

    STORAGE_SCHEME = None

    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[str, tuple[int, float]] = {}
        """Each key's count, and when that expires."""
        self._lock = threading.Lock()
        self._sweep_at_s = 0.0

    @property
    def base_exceptions(self) -> type[Exception]:
        return ValueError

    def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        now_s = time.time()
        with self._lock:
            if now_s > self._sweep_at_s:
                self._sweep_at_s = now_s + _SWEEP_EVERY_S
                self._windows = {each: window for each, window in self._windows.items() if window[1] > now_s}
            count, ends_s = self._window(key)
            self._windows[key] = count + amount, ends_s if count else now_s + expiry
        return count + amount

    def get(self, key: str) -> int:
        return self._window(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._window(key)[1]

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        with self._lock:
            self._windows.clear()

    def clear(self, key: str) -> None:
        with self._lock:
            self._windows.pop(key, None)

    def _window(self, key: str) -> tuple[int, float]:
        now_s, window = time.time(), self._windows.get(key)
        return window if window and window[1] > now_s else (0, now_s)
