"""Running statements: alone by default, or together inside `transaction()`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import psycopg2
from sqlalchemy import Connection, Executable, Row, exc, select

from service.store.clock import DatabaseClock
from service.store.connecting import DatabaseAway, make_engine, reason
from service.store.gate import Gate
from service.store.tables import NOW_MS

_SIGNS_OF_ABSENCE = (exc.OperationalError, exc.InterfaceError, psycopg2.OperationalError, TimeoutError)


@dataclass
class _Transaction:
    connection: Connection
    afterwards: list[Callable[[], object]] = field(default_factory=list)


_current: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)


class Database:
    def __init__(self, url: str, pool_size: int = 1) -> None:
        self.url = url
        self.clock = DatabaseClock()
        self._gate = Gate(pool_size)
        self._engine = make_engine(
            url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            pool_size=pool_size,
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )

    def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        if transaction := _current.get():
            return _rows(transaction.connection, statement, values)
        with self._connection() as connection:
            return _rows(connection, statement, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all that runs inside, or none of it. Inside another transaction, this is just part of that one."""
        if _current.get():
            yield
            return
        with self._connection() as connection:
            transaction = _Transaction(connection)
            connection.exec_driver_sql("BEGIN")
            token = _current.set(transaction)
            try:
                yield
            except BaseException:
                if not connection.invalidated:
                    connection.exec_driver_sql("ROLLBACK")
                raise
            finally:
                _current.reset(token)
            connection.exec_driver_sql("COMMIT")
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
        self._engine.dispose()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._gate, self._engine.connect() as connection:
                yield connection
        except _SIGNS_OF_ABSENCE as error:
            raise DatabaseAway(reason(error)) from error
        except exc.DBAPIError as error:
            # A connection that is cut in mid-statement can surface as any kind of driver error.
            if error.connection_invalidated or getattr(error.orig, "pgcode", "") is None:
                raise DatabaseAway(reason(error)) from error
            raise


def _rows(connection: Connection, statement: Executable, values: Mapping[str, Any] | None) -> Sequence[Row[Any]]:
    try:
        result = connection.execute(statement, values)
    except TimeoutError:
        connection.invalidate()
        raise
    return result.all() if result.returns_rows else ()
