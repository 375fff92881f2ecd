"""Word of changes between workers, by LISTEN and NOTIFY on one connection each.

A notice is only a game's id and version. It is sent after the commit, since inside it NOTIFY takes a lock that every
other commit would queue for. A crash between the two loses the notice, so workers also check for themselves.
"""

import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from typing import Any

import psycopg2
from sqlalchemy import exc

from boomtable import logs
from boomtable.store.connecting import make_serving_engine, reason

CHANNEL = "boomtable"
# Later than any real version, so that everyone who follows the game looks again.
ERASED = 2**31 - 1

_NOTICES_A_PAYLOAD = 150  # A payload holds 8,000 bytes, and a notice can take 50.
_PING_S = 5
_RETRY_S = 0.25


class Notifier:
    def __init__(self, url: str, hear: Callable[[str, int], None], reconnected: Callable[[], None]) -> None:
        self._engine = make_serving_engine(url)
        self._hear = hear
        self._reconnected = reconnected
        self._lock = threading.Lock()
        self._unsent: dict[str, int] = {}
        self._stopping = threading.Event()
        # `run` waits on sockets, so a byte on this one wakes it. It is here only while `run` is waiting.
        self._waker: socket.socket | None = None

    def tell(self, game_id: str, version: int) -> None:
        with self._lock:
            self._unsent[game_id] = max(version, self._unsent.get(game_id, 0))
        self._wake()

    def run(self) -> None:
        """Listen and tell until stopped, connecting again whenever the connection drops."""
        was_up = True
        while not self._stopping.is_set():
            try:
                with closing(self._engine.raw_connection()) as pooled:
                    was_up = True
                    self._exchange_notices(pooled.driver_connection)
            except (psycopg2.Error, exc.DBAPIError, OSError) as error:
                if was_up:
                    logs.warning("listening connection lost", reason=reason(error))
                was_up = False
                # Whoever was to hear these finds out by checking.
                with self._lock:
                    self._unsent.clear()
                self._stopping.wait(_RETRY_S)

    def stop(self) -> None:
        self._stopping.set()
        self._wake()

    def _exchange_notices(self, connection: Any) -> None:
        cursor = connection.cursor()
        cursor.execute(f"LISTEN {CHANNEL}")
        self._reconnected()
        own_pid = connection.get_backend_pid()
        waker, woken = socket.socketpair()
        with waker, woken, selectors.DefaultSelector() as selector:
            selector.register(connection.fileno(), selectors.EVENT_READ)
            selector.register(woken, selectors.EVENT_READ)
            while self._unsent or not self._stopping.is_set():
                while connection.notifies:
                    notice = connection.notifies.pop()
                    if notice.pid != own_pid:
                        self._pass_on(notice.payload)
                if payload := self._take_payload():
                    cursor.execute(f"NOTIFY {CHANNEL}, %s", [payload])
                elif not (ready := self._wait(selector, waker)):
                    cursor.execute("SELECT 1")
                elif woken in ready:
                    woken.recv(64)
                elif connection.fileno() in ready:
                    connection.poll()

    def _wait(self, selector: selectors.BaseSelector, waker: socket.socket) -> list[object]:
        """What there is to attend to, which is nothing if it is time for a ping."""
        with self._lock:
            if self._unsent or self._stopping.is_set():
                return [self]
            self._waker = waker
        try:
            return [key.fileobj for key, _ in selector.select(_PING_S)]
        finally:
            self._waker = None

    def _wake(self) -> None:
        with self._lock:
            waker, self._waker = self._waker, None
        if waker:
            with suppress(OSError):
                waker.send(b"!")

    def _take_payload(self) -> str:
        with self._lock:
            game_ids = list(islice(self._unsent, _NOTICES_A_PAYLOAD))
            return " ".join(f"{game_id}:{self._unsent.pop(game_id)}" for game_id in game_ids)

    def _pass_on(self, payload: str) -> None:
        for notice in payload.split():
            game_id, _, version = notice.partition(":")
            if version.isdecimal():
                self._hear(game_id, int(version))
