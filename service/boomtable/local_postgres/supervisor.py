"""A small detached process that restarts Postgres if it dies, and stops it if its users were all killed."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from boomtable.local_postgres import postgres
from boomtable.local_postgres.account import Account
from boomtable.local_postgres.errors import PrivatePostgresError
from boomtable.local_postgres.layout import Layout

ROUND_S = 0.2
# A Postgres that cannot start must not fill its log.
REST_AFTER_LAUNCH_S = 1.0

# The supervisor imports this very copy of the package, installed or not.
IMPORT_ROOT = Path(__file__).parents[2]
PROGRAM = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import keep; keep(sys.argv[2])"


def ensure_running(layout: Layout) -> None:
    """The caller holds the gate."""
    if not layout.supervisor_lock.is_free():
        return
    # With no pid on file, `dismiss` can never kill a stranger who has taken over an earlier supervisor's.
    layout.supervisor_lock.path.write_text("")
    with layout.supervisor_lock.handed_down() as lock, layout.open_log() as log:
        command = [sys.executable, "-P", "-c", PROGRAM, str(IMPORT_ROOT), str(layout.data_dir)]
        pid = Account().detach(command, inherit=[lock], log=log)
        layout.supervisor_lock.path.write_text(str(pid))


def dismiss(layout: Layout) -> None:
    """The caller holds the gate, so the supervisor is idle and safe to kill."""
    pid = "" if layout.supervisor_lock.is_free() else layout.supervisor_lock.path.read_text()
    if not pid:
        return
    with suppress(ProcessLookupError):
        os.kill(int(pid), signal.SIGKILL)
    with layout.supervisor_lock.held():
        pass  # Getting the lock shows that the supervisor has gone.


def keep(data_dir: str) -> None:
    layout = Layout(Path(data_dir))
    while True:
        with layout.gate.held():
            if layout.users_lock.is_free():
                postgres.stop(layout)
                # The next to pass the gate must not count on a supervisor that is on its way out.
                layout.supervisor_lock.path.unlink()
                return
            died = layout.postgres_lock.is_free()
            if died:
                _relaunch(layout)
        time.sleep(REST_AFTER_LAUNCH_S if died else ROUND_S)


def _relaunch(layout: Layout) -> None:
    try:
        postgres.launch(layout)
    except (PrivatePostgresError, OSError) as error:
        print(f"The supervisor could not restart Postgres: {error}", file=sys.stderr)
