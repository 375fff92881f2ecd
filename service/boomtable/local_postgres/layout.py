"""Where the private Postgres keeps its files."""

import hashlib
import os
from pathlib import Path
from typing import TextIO

import platformdirs

from boomtable.local_postgres.locks import Lock

# Not TMPDIR: it can be too long for a socket, and can differ between two shells that must find the same one.
RUNTIME_ROOT = Path("/tmp")
# This only names the socket file. Nothing listens on TCP.
PORT = 5432
ROLE = "boomtable"
DATABASE = "boomtable"


def default_data_dir() -> Path:
    return platformdirs.user_data_path("boomtable")


class Layout:
    """The paths that belong to one existing data directory."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir.resolve()
        self.cluster = self.data_dir / "postgres"
        self.unfinished_cluster = self.data_dir / "postgres.new"
        self.pid_file = self.cluster / "postmaster.pid"
        self.log = self.data_dir / "postgres.log"

        # Whoever starts or stops anything, or looks at the other three locks, holds the gate.
        self.gate = Lock(self.data_dir / "gate.lock")
        self.users_lock = Lock(self.data_dir / "users.lock")
        self.supervisor_lock = Lock(self.data_dir / "keeper.lock")
        self.postgres_lock = Lock(self.data_dir / "postgres.lock")

        # The inode tells a data directory from a deleted namesake whose Postgres has not yet noticed.
        identity = os.fsencode(f"{os.geteuid()}:{self.data_dir.stat().st_ino}:{self.data_dir}")
        self.runtime_dir = RUNTIME_ROOT / f"boomtable-{hashlib.sha256(identity).hexdigest()[:16]}"
        self.socket_dir = self.runtime_dir / "socket"

    def url(self, database: str = DATABASE) -> str:
        return f"postgresql://{ROLE}@/{database}?host={self.socket_dir}&port={PORT}"

    def open_log(self) -> TextIO:
        # Postgres logs failed statements, and those can hold players' cards.
        self.log.touch(mode=0o600)
        return self.log.open("a")
