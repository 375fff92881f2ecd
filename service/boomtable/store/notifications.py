"""Word of changes between workers, by LISTEN and NOTIFY on one connection each.

A notice is only a game's id and version. It is sent after the commit, since inside it NOTIFY takes a lock that every
other commit would queue for. A crash between the two loses the notice, so hearers also check for themselves.
"""

from collections.abc import Callable
from contextlib import closing
from itertools import islice
from typing import Any

import gevent
import psycopg2
from gevent.event import Event
from sqlalchemy import NullPool, exc

from boomtable import logs
from boomtable.store.connecting import make_engine, reason

CHANNEL = "boomtable"
# Later than any real version, so that everyone who follows the game looks again.
ERASED = 2**31 - 1

_NOTICES_A_PAYLOAD = 200  # A payload holds 8,000 bytes.
_PING_S = 5
_RETRY_S = 0.25


class Notifier:
    def __init__(self, url: str, hear: Callable[[str, int], None], reconnected: Callable[[], None]) -> None:
        self._engine = make_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT", pool_reset_on_return=None)
        self._hear = hear
        self._reconnected = reconnected
        self._outbox: dict[str, int] = {}
        self._stirred = Event()

    def tell(self, game_id: str, version: int) -> None:
        self._outbox[game_id] = max(version, self._outbox.get(game_id, 0))
        self._stirred.set()

    def run(self) -> None:
        """Listen and tell for ever, connecting again whenever the connection drops."""
        was_up = True
        while True:
            try:
                with closing(self._engine.raw_connection()) as pooled:
                    was_up = True
                    self._converse(pooled.driver_connection)
            except (psycopg2.Error, exc.DBAPIError, OSError) as error:
                if was_up:
                    logs.warning("listening connection lost", reason=reason(error))
                was_up = False
                # Whoever was to hear these finds out by checking.
                self._outbox.clear()
                gevent.sleep(_RETRY_S)

    def _converse(self, connection: Any) -> None:
        cursor = connection.cursor()
        cursor.execute(f"LISTEN {CHANNEL}")
        self._reconnected()
        own_pid = connection.get_backend_pid()
        with closing(gevent.get_hub().loop.io(connection.fileno(), 1)) as readable:
            while True:
                while connection.notifies:
                    notice = connection.notifies.pop()
                    if notice.pid != own_pid:
                        self._pass_on(notice.payload)
                stirred = bool(self._outbox) or self._wait(readable)
                if self._outbox:
                    cursor.execute(f"NOTIFY {CHANNEL}, %s", [self._take_payload()])
                elif stirred:
                    connection.poll()
                else:
                    cursor.execute("SELECT 1")

    def _wait(self, readable: Any) -> bool:
        self._stirred.clear()
        readable.start(self._stirred.set)
        try:
            return self._stirred.wait(_PING_S)
        finally:
            readable.stop()

    def _take_payload(self) -> str:
        game_ids = list(islice(self._outbox, _NOTICES_A_PAYLOAD))
        return " ".join(f"{game_id}:{self._outbox.pop(game_id)}" for game_id in game_ids)

    def _pass_on(self, payload: str) -> None:
        for notice in payload.split():
            game_id, _, version = notice.partition(":")
            if version.isdecimal():
                self._hear(game_id, int(version))
