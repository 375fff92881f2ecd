"""Makes, starts and stops the cluster. Callers hold the gate.

Every Postgres process inherits `postgres_lock`, so that lock is free exactly when none of them is left.
"""

import os
import re
import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import psycopg2

from boomtable.local_postgres import runtime
from boomtable.local_postgres.account import Account
from boomtable.local_postgres.binaries import find_binaries
from boomtable.local_postgres.errors import PrivatePostgresError
from boomtable.local_postgres.layout import DATABASE, PORT, ROLE, Layout

# Long enough for recovery after a crash, or for the last checkpoint, on a slow disk.
PATIENCE_S = 60
POLL_S = 0.005
# Divides the log, so that a failure is not blamed on something from an earlier run.
LAUNCH_MARK = "--- Boomtable is starting Postgres ---"

INITDB_OPTIONS = (f"--username={ROLE}", "--encoding=UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject")
SETTINGS = ("--listen_addresses=", f"--port={PORT}", "--max_connections=200", "--timezone=UTC", "--log_checkpoints=off")


def ensure_ready(layout: Layout) -> None:
    """Return once our database takes connections, having made and started whatever was missing."""
    launched = False
    for _ in _polls():
        if layout.postgres_lock.is_free():
            if launched:
                raise _failure("Postgres did not start", layout)
            launch(layout)
            launched = True
        with suppress(psycopg2.OperationalError):
            _create_database(layout)
            return
    raise _failure(f"Postgres took no connection in {PATIENCE_S} s", layout)


def launch(layout: Layout) -> None:
    """Start Postgres, none of which may be running, and do not wait for it."""
    with layout.open_log() as log:
        print(LAUNCH_MARK, file=log)
    account = Account.for_postgres(layout.cluster)
    major = _major_version(layout)
    runtime.prepare(layout, account)
    binaries = runtime.within_reach(find_binaries(major), layout, account)
    if major is None:
        _make_cluster(layout, account, binaries)
    _remove_stale_pid_file(layout)
    with (
        layout.postgres_lock.handed_down() as lock,
        layout.open_log() as log,
        account.way_into(layout.cluster) as (cluster, descriptors),
    ):
        socket = f"--unix_socket_directories={layout.socket_dir}"
        account.detach([binaries / "postgres", "-D", cluster, socket, *SETTINGS], inherit=[lock, *descriptors], log=log)


def stop(layout: Layout) -> None:
    """Shut Postgres down cleanly, closing any connections, and wait until it has gone."""
    asked = False
    for _ in _polls():
        if layout.postgres_lock.is_free():
            runtime.remove(layout)
            return
        # A Postgres that has only just been launched has yet to write its pid.
        if not asked and (lines := _pid_file_lines(layout)):
            with suppress(ProcessLookupError):
                os.kill(int(lines[0]), signal.SIGINT)
            asked = True
    raise PrivatePostgresError(f"Postgres is still shutting down after {PATIENCE_S} s: see {layout.log}.")


def _major_version(layout: Layout) -> int | None:
    try:
        return int((layout.cluster / "PG_VERSION").read_text())
    except FileNotFoundError:
        return None
    except ValueError:
        raise PrivatePostgresError(
            f"{layout.cluster} is damaged: restore it, or set BOOMTABLE_DATA_DIR to a new folder."
        ) from None


def _make_cluster(layout: Layout, account: Account, binaries: Path) -> None:
    """Build it aside and rename it, so that a half-made cluster is never taken for a real one."""
    shutil.rmtree(layout.unfinished_cluster, ignore_errors=True)
    account.make_private_dir(layout.unfinished_cluster)
    with (
        layout.postgres_lock.handed_down() as lock,
        layout.open_log() as log,
        account.way_into(layout.unfinished_cluster) as (cluster, descriptors),
    ):
        initdb = account.run(
            [binaries / "initdb", "-D", cluster, *INITDB_OPTIONS], inherit=[lock, *descriptors], log=log
        )
    if initdb.returncode != 0:
        raise _failure("Postgres could not make its files", layout)
    layout.unfinished_cluster.rename(layout.cluster)


def _create_database(layout: Layout) -> None:
    with closing(psycopg2.connect(layout.url("postgres"), connect_timeout=10)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute("SELECT 1 FROM pg_database WHERE datname = %s", [DATABASE])
        if cursor.fetchone() is None:
            cursor.execute(f"CREATE DATABASE {DATABASE}")


def _remove_stale_pid_file(layout: Layout) -> None:
    """Postgres would believe the file if its pid had since gone to another process, or to a zombie.

    One that names another socket folder is from a Postgres started by hand, and is left for Postgres to judge.
    """
    socket_dir = "".join(_pid_file_lines(layout)[4:5])
    if socket_dir in ("", str(layout.socket_dir)):
        layout.pid_file.unlink(missing_ok=True)


def _pid_file_lines(layout: Layout) -> list[str]:
    try:
        return layout.pid_file.read_text(errors="replace").splitlines()
    except FileNotFoundError:
        return []


def _failure(what: str, layout: Layout) -> PrivatePostgresError:
    this_run = layout.log.read_text(errors="replace").rpartition(LAUNCH_MARK)[2]
    # Our own early knocks are logged as "the database system is starting up".
    complaints = re.findall(r"(?:FATAL|PANIC|error): +(?!the database system is)(\S.*)", this_run)
    reason = f" ({complaints[-1]})" if complaints else ""
    return PrivatePostgresError(f"{what}{reason}: see {layout.log}, or set DATABASE_URL to use another Postgres.")


def _polls() -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        yield
        time.sleep(POLL_S)
