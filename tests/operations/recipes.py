"""Running a file from deploy/ on loopback, with nothing changed but its addresses and paths."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]


def localised(name, folder, changes):
    text = (ROOT / "deploy" / name).read_text()
    for written, local in changes.items():
        assert written in text
        text = text.replace(written, str(local))
    (folder / name).write_text(text)
    return folder / name


@contextmanager
def running(folder, account, port, name, *arguments):
    program = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert program, f"These tests need {name}."
    output = folder / f"{name}.out"

    def is_listening():
        assert process.poll() is None, output.read_text()
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True

    # The environment is empty, since it may hold settings for the machine's own copy of the program.
    as_account = {"user": account.uid, "group": account.gid, "cwd": folder, "env": {}}
    with output.open("w") as log, subprocess.Popen([program, *arguments], stderr=log, **as_account) as process:
        try:
            wait_until(is_listening)
            yield
        finally:
            process.terminate()


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]
