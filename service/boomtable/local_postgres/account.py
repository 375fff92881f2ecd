"""The OS user that Postgres runs as: ourselves, unless we are root, whom Postgres refuses."""

import os
import pwd
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TextIO

from boomtable.local_postgres.errors import PrivatePostgresError

STAND_INS_FOR_ROOT = ("postgres", "nobody")
OWN_DESCRIPTORS = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    """Ourselves, when it has no ids."""

    uid: int | None = None
    gid: int | None = None

    @classmethod
    def for_postgres(cls, cluster: Path) -> Self:
        if os.geteuid() != 0:
            return cls()
        # A cluster stays with its owner, even if a `postgres` user has been added since.
        if cluster.exists() and (made := cluster.stat()).st_uid != 0:
            return cls(made.st_uid, made.st_gid)
        for name in STAND_INS_FOR_ROOT:
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise PrivatePostgresError(
            "Postgres will not run as root, and there is no `postgres` or `nobody` user: run as an ordinary user."
        )

    def make_private_dir(self, path: Path) -> None:
        path.mkdir(mode=0o700, exist_ok=True)
        if self.uid is not None and self.gid is not None:
            os.chown(path, self.uid, self.gid)

    def can_execute(self, path: Path) -> bool:
        return self.uid is None or self.run(["/bin/sh", "-c", 'test -x "$0"', path]).returncode == 0

    @contextmanager
    def way_into(self, directory: Path) -> Iterator[tuple[Path, list[int]]]:
        """A path by which this account reaches the directory, and the descriptors it must inherit to do so.

        On Linux an open descriptor leads straight there, so closed parents such as /root can stay closed.
        """
        if self.uid is not None and OWN_DESCRIPTORS.is_dir():
            descriptor = os.open(directory, os.O_RDONLY)
            try:
                yield OWN_DESCRIPTORS / str(descriptor), [descriptor]
            finally:
                os.close(descriptor)
        elif self.can_execute(directory):
            yield directory, []
        else:
            raise PrivatePostgresError(
                f"Postgres will not run as root, and no other user can reach {directory}: run as an ordinary user."
            )

    def run(
        self, command: Sequence[str | Path], *, inherit: Sequence[int] = (), log: TextIO | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        """Run a command in a session of its own, where Ctrl-C at the terminal does not reach it."""
        # PG* variables are meant for some other Postgres, and on macOS the server dies without a valid locale.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log or subprocess.DEVNULL,
            pass_fds=inherit,
            cwd="/",
            env=environment | {"LC_ALL": "C"},
            start_new_session=True,
            user=self.uid,
            group=self.gid,
            extra_groups=None if self.uid is None else [],
        )

    def detach(self, command: Sequence[str | Path], *, inherit: Sequence[int], log: TextIO) -> int:
        """Start a command and return its pid. It is not our child, since gunicorn takes every child for a worker."""
        shell = self.run(["/bin/sh", "-c", '"$@" >&2 & echo $!', "sh", *command], inherit=inherit, log=log)
        return int(shell.stdout)
