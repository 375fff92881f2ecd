"""The private Postgres from first start to last stop, with real processes killed along the way."""

import os
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg2
import pytest
import sqlalchemy

from boomtable.local_postgres import private_postgres
from boomtable.local_postgres.layout import Layout

REPOSITORY = Path(__file__).parents[2]

# Stands in for `boomtable serve`. It leaves at the end of its input; on Ctrl-C it first uses the database.
SERVER = """
import os, pathlib, sys, psycopg2
from boomtable.local_postgres import private_postgres

with private_postgres(pathlib.Path(sys.argv[1])) as url:
    try:
        print(url, flush=True)
        for line in sys.stdin:
            if os.fork() == 0:
                sys.exit()
            os.wait()
            print("the worker has left", flush=True)
    except KeyboardInterrupt:
        psycopg2.connect(url).close()
"""


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.url = self._hear()

    def fork_a_worker_that_exits(self) -> None:
        print(file=self.process.stdin, flush=True)
        assert self._hear() == "the worker has left"

    def leave(self) -> None:
        self.process.communicate(timeout=20)
        assert self.process.returncode == 0

    def _hear(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline().strip()


@contextmanager
def serving(data_dir: Path) -> Iterator[Server]:
    with subprocess.Popen(
        [sys.executable, "-c", SERVER, data_dir],
        cwd=REPOSITORY,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run started in the background would otherwise pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        yield Server(process)


def ask(url: str, statement: str) -> Any:
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(statement)
        return cursor.fetchall()[0][0] if cursor.description else None


def answers(url: str) -> bool:
    with suppress(psycopg2.OperationalError):
        return bool(ask(url, "SELECT true"))
    return False


def postmaster_of(data_dir: Path) -> psutil.Process:
    return psutil.Process(int(Layout(data_dir).pid_file.read_text().split()[0]))


def supervisor_of(data_dir: Path) -> psutil.Process:
    return psutil.Process(int(Layout(data_dir).supervisor_lock.path.read_text()))


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def kill(*processes: psutil.Process) -> None:
    for process in processes:
        process.kill()
    wait_until(lambda: all(map(has_ended, processes)))


def assert_stopped(data_dir: Path) -> None:
    layout = Layout(data_dir)
    assert layout.postgres_lock.is_free()
    assert layout.supervisor_lock.is_free()
    assert not layout.pid_file.exists()
    assert not layout.runtime_dir.exists()


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A stopped database at an awkward path: odd characters, too long for a socket, below a closed folder."""
    path = tmp_path_factory.mktemp("private") / 'Zoë\'s "$games", 100% ♥' / ("long" * 30)
    with private_postgres(path) as url:
        ask(url, "CREATE TABLE notes (note text)")
    return path


def test_data_is_there_at_the_next_start(data_dir: Path) -> None:
    with private_postgres(data_dir) as url:
        ask(url, "INSERT INTO notes VALUES ('10♥')")
    assert_stopped(data_dir)
    with private_postgres(data_dir) as url:
        assert ask(url, "SELECT length(note) FROM notes WHERE note = '10♥'") == 3


def test_it_is_durable_and_opens_no_port(data_dir: Path) -> None:
    expected = {
        "server_encoding": "UTF8",
        "listen_addresses": "",
        "max_connections": "200",
        "fsync": "on",
        "synchronous_commit": "on",
        "is_superuser": "on",
    }
    with private_postgres(data_dir) as url:
        assert {name: ask(url, f"SHOW {name}") for name in expected} == expected


def test_sqlalchemy_reads_the_url(data_dir: Path) -> None:
    with private_postgres(data_dir) as url:
        engine = sqlalchemy.create_engine(sqlalchemy.make_url(url).set(drivername="postgresql+psycopg2"))
        with engine.connect() as connection:
            assert connection.scalar(sqlalchemy.text("SELECT current_database()")) == "boomtable"
        engine.dispose()


def test_the_socket_and_the_data_are_closed_to_other_users(data_dir: Path) -> None:
    layout = Layout(data_dir)
    with private_postgres(data_dir):
        for folder in (layout.socket_dir, layout.cluster, data_dir, data_dir.parents[1]):
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_the_last_user_stops_it_even_if_another_started_it(data_dir: Path) -> None:
    with serving(data_dir) as first, private_postgres(data_dir) as url:
        assert url == first.url
        postmaster = postmaster_of(data_dir)
        first.leave()
        assert answers(url)
        assert postmaster_of(data_dir) == postmaster
    assert_stopped(data_dir)


def test_users_who_arrive_together_share_one_new_database(tmp_path: Path) -> None:
    command = [sys.executable, "-c", SERVER, str(tmp_path)]
    processes = [
        subprocess.Popen(command, cwd=REPOSITORY, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for _ in range(3)
    ]
    servers = [Server(process) for process in processes]
    assert len({ask(server.url, "SELECT pg_postmaster_start_time()") for server in servers}) == 1
    for server in servers:
        server.leave()
    assert_stopped(tmp_path)


def test_an_error_in_the_block_stops_it_and_passes_through_unchanged(data_dir: Path) -> None:
    with pytest.raises(OSError, match="the port is taken"), private_postgres(data_dir):
        raise OSError("the port is taken")
    assert_stopped(data_dir)


def test_a_forked_worker_that_exits_leaves_it_running(data_dir: Path) -> None:
    with serving(data_dir) as server:
        server.fork_a_worker_that_exits()
        assert not Layout(data_dir).users_lock.is_free()
        assert answers(server.url)


def test_the_server_has_no_child_for_gunicorn_to_reap(data_dir: Path) -> None:
    with serving(data_dir) as server:
        assert psutil.Process(server.process.pid).children() == []


def test_ctrl_c_lets_the_server_finish_before_postgres_stops(data_dir: Path) -> None:
    with serving(data_dir) as server:
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(timeout=20) == 0
    assert_stopped(data_dir)


def test_a_killed_server_leaves_no_orphan(data_dir: Path) -> None:
    with serving(data_dir) as server:
        left_behind = [postmaster_of(data_dir), supervisor_of(data_dir)]
        server.process.kill()
    wait_until(lambda: all(map(has_ended, left_behind)))
    assert_stopped(data_dir)


def test_a_killed_postgres_comes_back_at_the_same_url(data_dir: Path) -> None:
    with private_postgres(data_dir) as url:
        kill(postmaster_of(data_dir))
        wait_until(lambda: answers(url))
    assert_stopped(data_dir)


def test_the_last_user_stops_it_without_the_supervisor(data_dir: Path) -> None:
    with private_postgres(data_dir):
        kill(supervisor_of(data_dir))
    assert_stopped(data_dir)


def test_the_next_start_adopts_a_postgres_that_lost_both_server_and_supervisor(data_dir: Path) -> None:
    with serving(data_dir) as server:
        orphan = postmaster_of(data_dir)
        kill(supervisor_of(data_dir), psutil.Process(server.process.pid))
    with private_postgres(data_dir):
        assert postmaster_of(data_dir) == orphan
    assert_stopped(data_dir)


def test_a_commit_survives_the_killing_of_everything_and_the_reuse_of_the_pid(data_dir: Path) -> None:
    with serving(data_dir) as server:
        ask(server.url, "INSERT INTO notes VALUES ('committed')")
        kill(supervisor_of(data_dir), psutil.Process(server.process.pid), postmaster_of(data_dir))
    layout = Layout(data_dir)
    wait_until(layout.postgres_lock.is_free)
    with subprocess.Popen(["/bin/cat"], stdin=subprocess.PIPE, user=layout.cluster.stat().st_uid) as bystander:
        rest = layout.pid_file.read_text().partition("\n")[2]
        layout.pid_file.write_text(f"{bystander.pid}\n{rest}")
        with private_postgres(data_dir) as url:
            assert ask(url, "SELECT count(*) FROM notes WHERE note = 'committed'") == 1
        assert bystander.poll() is None


def test_a_half_made_cluster_is_made_again_whatever_the_environment(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    for name, value in {"LC_ALL": "no_SUCH.latin1", "PGDATA": "/nowhere", "PGPORT": "1"}.items():
        monkeypatch.setenv(name, value)
    unfinished = Layout(tmp_path).unfinished_cluster
    unfinished.mkdir()
    (unfinished / "PG_VERSION").touch()
    with private_postgres(tmp_path) as url:
        assert ask(url, "SHOW server_encoding") == "UTF8"
