"""Running statements: alone by default, or together inside `transaction()`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import psycopg2
from sqlalchemy import Connection, Executable, exc, select

from boomtable.store.batching import Batcher
from boomtable.store.clock import DatabaseClock
from boomtable.store.connecting import DatabaseAway, make_serving_engine, reason
from boomtable.store.driver import NamedTupleCursor
from boomtable.store.pool import FairQueue
from boomtable.store.tables import NOW_MS

# A server that vanishes in mid-transaction would otherwise keep its game locked until TCP gave up, hours later.
LONGEST_STALL_MS = 10_000


@dataclass
class _Transaction:
    connection: Connection
    afterwards: list[Callable[[], object]] = field(default_factory=list)


_current: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)


class Database:
    def __init__(self, url: str, pool_size: int = 1) -> None:
        self.url = url
        self.clock = DatabaseClock()
        self._queue = FairQueue(pool_size)
        self._engine = make_serving_engine(url)
        self._idle: list[Connection] = []
        self._calls = Batcher(self._call_all)

    @property
    def is_crowded(self) -> bool:
        return self._queue.is_crowded

    def run(self, statement: Executable | str, values: Any = None) -> Sequence[Any]:
        """The statement's rows. Plain SQL goes straight to the driver, and is only for loading and saving a game."""
        if transaction := _current.get():
            return _rows(transaction.connection, statement, values)
        with self._connection() as connection:
            return _rows(connection, statement, values)

    def call(self, function: str, arguments: tuple[Any, ...]) -> Any:
        """What a SQL function returns. Calls made at the same moment share one round trip and one commit.

        They also share their fate, so the function must neither wait for a lock nor raise for its arguments.
        """
        return (
            self._call_all([(function, arguments)])[0] if _current.get() else self._calls.submit((function, arguments))
        )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all that runs inside, or none of it. Inside another transaction, this is just part of that one."""
        if _current.get():
            yield
            return
        with self._connection() as connection:
            transaction = _Transaction(connection)
            _rows(connection, f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = {LONGEST_STALL_MS}")
            token = _current.set(transaction)
            try:
                yield
            except BaseException as error:
                # A spoilt connection is about to be closed, which undoes the transaction too.
                if not _spoils_connection(error):
                    _rows(connection, "ROLLBACK")
                raise
            finally:
                _current.reset(token)
            _rows(connection, "COMMIT")
        for tell in transaction.afterwards:
            tell()

    def after_commit(self, tell: Callable[[], object]) -> None:
        """Commit, then tell: nothing may be heard of until it is durable."""
        if transaction := _current.get():
            transaction.afterwards.append(tell)
        else:
            tell()

    def now_ms(self) -> int:
        """The database's time, estimated from the latest readings. Deadlines are judged on a fresh reading instead."""
        return self.clock.now_ms() if self.clock.is_set else self.clock.hear(self.run(select(NOW_MS))[0][0])

    def close(self) -> None:
        while connection := self._take_idle():
            _discard(connection)

    def _call_all(self, calls: list[tuple[str, tuple[Any, ...]]]) -> Sequence[Any]:
        listed = ", ".join(f"{function}%s" for function, _ in calls)
        results: Sequence[Any] = self.run(f"SELECT ARRAY[{listed}] AS results", [each for _, each in calls])[0].results
        return results

    def _take_idle(self) -> Connection | None:
        with suppress(IndexError):
            return self._idle.pop()
        return None

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with self._queue:
            connection = None
            try:
                connection = self._take_idle() or self._engine.connect()
                yield connection
            except BaseException as error:
                if connection and _spoils_connection(error):
                    _discard(connection)
                    connection = None
                if not _means_absence(error):
                    raise
                # Whatever cut this connection has probably cut the others.
                self.close()
                raise DatabaseAway(reason(error)) from error
            finally:
                if connection:
                    self._idle.append(connection)


def _rows(connection: Connection, statement: Executable | str, values: Any = None) -> Sequence[Any]:
    if isinstance(statement, str):
        cursor = connection.connection.cursor(cursor_factory=NamedTupleCursor)
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else ()
    result = connection.execute(statement, values)
    return result.all() if result.returns_rows else ()


def _discard(connection: Connection) -> None:
    connection.invalidate()
    connection.close()


def _spoils_connection(error: BaseException) -> bool:
    """After a driver's error, or the killing of a green thread, a connection may be in the middle of something."""
    return isinstance(error, exc.DBAPIError | psycopg2.Error) or not isinstance(error, Exception)


def _means_absence(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    # A connection that is cut in mid-statement can surface as any kind of driver error, but never has a SQL code.
    return isinstance(cause, psycopg2.OperationalError) or (isinstance(cause, psycopg2.Error) and not cause.pgcode)
