"""Lets any number of processes share one private Postgres: the first in starts it and the last out stops it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg2

from boomtable.local_postgres import postgres, supervisor
from boomtable.local_postgres.errors import PrivatePostgresError
from boomtable.local_postgres.layout import Layout


@contextmanager
def private_postgres(data_dir: Path) -> Iterator[str]:
    """Run the Postgres in `data_dir` for the block, making it first if need be, and give its URL.

    A child forked inside the block may unwind through it, which leaves Postgres alone.
    """
    with ExitStack() as stack:
        try:
            layout = _claim(data_dir)
            stack.callback(_stop_if_unused, layout, user_pid=os.getpid())
            with layout.gate.held():
                stack.enter_context(layout.users_lock.held(shared=True))
                # The supervisor comes first, so that there is no moment when killing us would orphan Postgres.
                supervisor.ensure_running(layout)
                postgres.ensure_ready(layout)
        except (OSError, psycopg2.Error) as error:
            reason = str(error).partition("\n")[0]
            raise PrivatePostgresError(
                f"Cannot keep a database in {data_dir} ({reason}): "
                "set BOOMTABLE_DATA_DIR to another folder, or set DATABASE_URL."
            ) from error
        yield layout.url()


def _claim(data_dir: Path) -> Layout:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    layout = Layout(data_dir)
    # Under sudo we would leave files that lock the real owner out.
    if layout.gate.path.exists() and layout.gate.path.stat().st_uid != os.geteuid():
        raise PrivatePostgresError(
            f"The database in {data_dir} is another user's: run as that user, or set BOOMTABLE_DATA_DIR."
        )
    layout.gate.path.touch(mode=0o600)
    return layout


def _stop_if_unused(layout: Layout, user_pid: int) -> None:
    if os.getpid() != user_pid:
        return
    # If the data directory has been deleted, Postgres notices within a minute and stops by itself.
    with suppress(FileNotFoundError), layout.gate.held():
        if layout.users_lock.is_free():
            postgres.stop(layout)
            supervisor.dismiss(layout)
