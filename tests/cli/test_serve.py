"""`boomtable serve`, from a failed start to Ctrl-C."""

import os
import signal
import socket

from boomtable.local_postgres.layout import Layout
from tests.support.client import Api
from tests.support.server import Server, boomtable


def complaint(*arguments, **settings):
    done = boomtable("serve", *arguments, **settings)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    return line


def test_a_taken_port_gets_one_line_before_any_postgres_is_started(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        line = complaint("--port", str(port), data_dir=tmp_path)

    assert f"Cannot listen on 127.0.0.1:{port}: Address already in use." in line
    assert list(tmp_path.iterdir()) == []


def test_a_missing_database_gets_one_line(database_url):
    missing = database_url.replace("/test_", "/missing_")

    assert "does not exist" in complaint("--port", "0", database_url=missing)
    assert "BOOMTABLE_LISTEN_URL" in complaint("--port", "0", database_url=database_url, listen_url=missing)


def test_a_private_postgres_is_announced_stopped_by_ctrl_c_and_has_the_games_at_the_next_start(tmp_path):
    with Server(None, data_dir=tmp_path) as server:
        table = Api(server.url).create(hands=["9S", "6S"], auto_deal=True)

        # A terminal sends Ctrl-C to the whole process group.
        os.killpg(server.process.pid, signal.SIGINT)

        assert server.process.wait(30) == 0
        assert f"with its data in {tmp_path}" in server.output
        assert "Traceback" not in server.output
        assert [line for line in server.log_lines if line["level"] == "error"] == []
        assert Layout(tmp_path).postgres_lock.is_free()

        server.start()

        assert table.through(Api(server.url)).move(1, "6S")["cursor"] == 2
