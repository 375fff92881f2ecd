"""Reaching Postgres from a URL, and saying so plainly when that fails."""

from contextlib import suppress
from typing import Any

import sqlalchemy
from sqlalchemy.exc import ArgumentError, DBAPIError

from boomtable.store import driver
from boomtable.store.driver import SILENCE_S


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


def make_serving_engine(url: str) -> sqlalchemy.Engine:
    """Its connections commit each statement, let other threads run while they wait, and give up on silence."""
    return make_engine(url, poolclass=sqlalchemy.NullPool, connect_args={"connection_factory": driver.Connection})


def require_reachable(url: str, setting: str) -> None:
    try:
        make_engine(url, poolclass=sqlalchemy.NullPool).connect().close()
    except (DBAPIError, DatabaseUnusable) as error:
        raise DatabaseUnusable(f"Cannot use {setting}: {reason(error)}") from None


def reason(error: BaseException) -> str:
    """The driver's own first line about a failed connection."""
    lines = str(getattr(error, "orig", error)).strip().splitlines()
    return lines[0] if lines else type(error).__name__
