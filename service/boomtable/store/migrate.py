"""Bringing a database up to this release, safely when several servers start at once."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, exc, func, select, text

from boomtable.store.connecting import DatabaseUnusable, make_engine, reason
from boomtable.store.database import Database

_LOCK = int.from_bytes(b"boomtabl")


def migrate(url: str) -> None:
    engine = make_engine(url, poolclass=NullPool)
    try:
        with engine.begin() as connection:
            # A transaction's lock, unlike a session's, also works through PgBouncer.
            connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
            if (encoding := connection.scalar(text("SHOW server_encoding"))) not in ("UTF8", "SQL_ASCII"):
                raise DatabaseUnusable(f"The database's encoding is {encoding}, and names need UTF8.")
            found = MigrationContext.configure(connection).get_current_revision()
            if found is not None and found not in _revisions():
                raise DatabaseUnusable(
                    f"The database is at revision {found}, newer than this server knows ({latest_revision()}). "
                    "Upgrade Boomtable."
                )
            if found != latest_revision():
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", str(_folder()).replace("%", "%%"))
                command.upgrade(config, "head")
    except exc.DBAPIError as error:
        raise DatabaseUnusable(f"Cannot use the database: {reason(error)}") from None


def is_current(database: Database) -> bool:
    try:
        return database.run(text("SELECT version_num FROM alembic_version")) == [(latest_revision(),)]
    except exc.ProgrammingError:
        return False


def latest_revision() -> str:
    return _revisions()[0]


@cache
def _revisions() -> list[str]:
    return [script.revision for script in ScriptDirectory(_folder()).walk_revisions()]


def _folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "migrations" if (package / "migrations").is_dir() else package.parents[1] / "migrations"
