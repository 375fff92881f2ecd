"""The folder under /tmp that exists while Postgres runs. It holds the socket and, for root, a copy of the extra."""

import os
import shutil
import stat
from pathlib import Path

from boomtable.local_postgres.account import Account
from boomtable.local_postgres.binaries import EXTRA_PACKAGE, extra_folder
from boomtable.local_postgres.errors import PrivatePostgresError
from boomtable.local_postgres.layout import Layout


def prepare(layout: Layout, account: Account) -> None:
    """Make the folder afresh, without whatever a killed Postgres left in it."""
    if os.path.lexists(layout.runtime_dir):
        if not _is_ours(layout.runtime_dir):
            raise PrivatePostgresError(f"{layout.runtime_dir} was not made by this user: remove it and start again.")
        shutil.rmtree(layout.runtime_dir)
    layout.runtime_dir.mkdir(mode=0o700)
    layout.runtime_dir.chmod(0o711)
    # There are no passwords: this folder's mode is what keeps other users out.
    account.make_private_dir(layout.socket_dir)


def remove(layout: Layout) -> None:
    if os.path.lexists(layout.runtime_dir) and _is_ours(layout.runtime_dir):
        shutil.rmtree(layout.runtime_dir)


def within_reach(binaries: Path, layout: Layout, account: Account) -> Path:
    """The binaries, or a copy if they are the extra's and lie where the account cannot go.

    An inherited descriptor does not help here, because Postgres resolves its own real path to find its files.
    """
    if account.can_execute(binaries / "postgres"):
        return binaries
    extra = extra_folder()
    if extra is None or not binaries.is_relative_to(extra):
        raise PrivatePostgresError(
            f"Postgres will not run as root, and no other user can reach {binaries}: "
            "run as an ordinary user, or set DATABASE_URL."
        )
    copy = layout.runtime_dir / "extra"
    # The wheel keeps shared libraries beside the package, and the binaries find them by a relative path.
    for folder in (binaries.parent, *extra.parent.glob(f"{EXTRA_PACKAGE}.libs")):
        shutil.copytree(folder, copy / folder.relative_to(extra.parent), ignore=shutil.ignore_patterns("include"))
    # Root's umask may have closed these too.
    for path in (copy, *copy.rglob("*")):
        path.chmod(0o755)
    return copy / binaries.relative_to(extra.parent)


def _is_ours(path: Path) -> bool:
    status = path.lstat()
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.geteuid()
