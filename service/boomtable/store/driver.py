"""psycopg2 connections that wait for Postgres in Python, and give up on one that has gone silent.

They use the driver's asynchronous mode. Its other way to the same end, a wait callback, is global to the process, and
would break COPY on a host application's own connections. In this mode each statement commits by itself, unless it
follows a BEGIN.
"""

from collections.abc import Iterable
from typing import Any

import psycopg2
from psycopg2 import extensions, extras

from boomtable import concurrency

# How long Postgres may stay silent before a request gives up on it.
SILENCE_S = 4


class Connection(extensions.connection):
    def __init__(self, dsn: str) -> None:
        super().__init__(dsn, async_=True)
        self.cursor_factory = Cursor
        try:
            self.wait()
        except BaseException:
            self.close()
            raise

    def wait(self) -> None:
        """Until what was sent has been answered."""
        while (state := self.poll()) != extensions.POLL_OK:
            writing = state == extensions.POLL_WRITE
            if not concurrency.backend.wait_for_socket(self.fileno(), SILENCE_S, writing=writing):
                self.close()
                raise psycopg2.OperationalError(f"Postgres has not answered for {SILENCE_S} s")

    def commit(self) -> None:
        """SQLAlchemy calls this, and there is nothing to do."""

    def rollback(self) -> None:
        """SQLAlchemy calls this, and there is nothing to do."""


class Cursor(extensions.cursor):
    connection: Connection

    def execute(self, query: Any, values: Any = None) -> None:
        super().execute(query, values)
        self.connection.wait()

    def executemany(self, query: Any, rows: Iterable[Any]) -> None:
        for values in rows:
            self.execute(query, values)


class NamedTupleCursor(Cursor, extras.NamedTupleCursor):
    pass
