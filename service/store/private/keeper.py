"""A small detached process that restarts Postgres if it dies, and stops it if its users were all killed."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from service.store.private import postgres
from service.store.private.account import Account
from service.store.private.errors import PrivatePostgresError
from service.store.private.layout import Layout

ROUND_S = 0.2
# A Postgres that cannot start must not fill its log.
REST_AFTER_LAUNCH_S = 1.0

# The keeper imports this very copy of the package, installed or not.
IMPORT_ROOT = Path(__file__).parents[3]
PROGRAM = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import keep; keep(sys.argv[2])"


def ensure_running(layout: Layout) -> None:
    """The caller holds the gate."""
    if not layout.keeper_lock.is_free():
        return
    # With no pid on file, `dismiss` can never kill a stranger who has taken over an earlier keeper's.
    layout.keeper_lock.path.write_text("")
    with layout.keeper_lock.handed_down() as lock, layout.open_log() as log:
        command = [sys.executable, "-P", "-c", PROGRAM, str(IMPORT_ROOT), str(layout.data_dir)]
        pid = Account().detach(command, inherit=[lock], log=log)
        layout.keeper_lock.path.write_text(str(pid))


def dismiss(layout: Layout) -> None:
    """The caller holds the gate, so the keeper is idle and safe to kill."""
    pid = "" if layout.keeper_lock.is_free() else layout.keeper_lock.path.read_text()
    if not pid:
        return
    with suppress(ProcessLookupError):
        os.kill(int(pid), signal.SIGKILL)
    with layout.keeper_lock.held():
        pass  # Getting the lock shows that the keeper has gone.


def keep(data_dir: str) -> None:
    layout = Layout(Path(data_dir))
    while True:
        with layout.gate.held():
            if layout.users_lock.is_free():
                postgres.stop(layout)
                # The next to pass the gate must not count on a keeper that is on its way out.
                layout.keeper_lock.path.unlink()
                return
            died = layout.postgres_lock.is_free()
            if died:
                _relaunch(layout)
        time.sleep(REST_AFTER_LAUNCH_S if died else ROUND_S)


def _relaunch(layout: Layout) -> None:
    try:
        postgres.launch(layout)
    except (PrivatePostgresError, OSError) as error:
        print(f"The keeper could not restart Postgres: {error}", file=sys.stderr)
