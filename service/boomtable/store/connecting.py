"""Reaching Postgres from a URL, and saying so plainly when that fails."""

from contextlib import suppress
from typing import Any

import psycopg2.extensions
import sqlalchemy
from psycogreen.gevent import gevent_wait_callback
from sqlalchemy.exc import ArgumentError, DBAPIError

# How long Postgres may stay silent before a request gives up on it.
SILENCE_S = 4


class DatabaseUnusable(Exception):
    """One line that says why the service cannot use this database."""


class DatabaseAway(Exception):
    """Postgres is not answering just now."""


class Overloaded(Exception):
    """More work is waiting for the database than can be done in good time."""


def make_engine(url: str, **options: Any) -> sqlalchemy.Engine:
    defaults = {"application_name": "boomtable", "client_encoding": "utf8", "connect_timeout": str(SILENCE_S)}
    with suppress(ArgumentError, ValueError):
        parsed = sqlalchemy.make_url(url)
        if parsed.get_backend_name() in ("postgres", "postgresql"):
            parsed = parsed.set(drivername="postgresql+psycopg2", query={**defaults, **parsed.query})
            # Parameters hold hands and secrets, and must not reach an error's text.
            return sqlalchemy.create_engine(parsed, hide_parameters=True, use_native_hstore=False, **options)
    raise DatabaseUnusable("A database URL must look like postgresql://user:password@host:5432/name.")


def require_reachable(url: str, setting: str) -> None:
    try:
        make_engine(url, poolclass=sqlalchemy.NullPool).connect().close()
    except (DBAPIError, DatabaseUnusable) as error:
        raise DatabaseUnusable(f"Cannot use {setting}: {reason(error)}") from None


def cooperate() -> None:
    """Let other greenlets run while one waits for Postgres."""
    psycopg2.extensions.set_wait_callback(_wait)


def _wait(connection: psycopg2.extensions.connection) -> None:
    try:
        gevent_wait_callback(connection, SILENCE_S)
    except BaseException as error:
        # One that failed to connect keeps its socket until it is freed, so the error's trace must not hold on to it.
        del connection
        error.__traceback__ = None
        raise


def reason(error: BaseException) -> str:
    """The driver's own first line about a failed connection."""
    lines = str(getattr(error, "orig", error)).strip().splitlines()
    return lines[0] if lines else type(error).__name__
