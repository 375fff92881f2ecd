"""A worker tries Postgres again and again during an outage, and must not be left with a socket for each try."""

import gc
import socket

import psutil
import pytest

from boomtable.store.connecting import DatabaseAway
from boomtable.store.database import Database
from tests.support.postgres import beside


@pytest.fixture(autouse=True)
def as_in_a_worker_between_collections():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def files_left_open(url):
    def fail():
        with pytest.raises(DatabaseAway) as failure:
            Database(url).run("SELECT 1")
        return failure

    before = psutil.Process().num_fds()
    _still_held = [fail() for _ in range(3)]
    return psutil.Process().num_fds() - before


def test_a_refused_connection_is_closed_while_its_error_lives_on(cluster_url):
    assert files_left_open(beside(cluster_url, "missing")) == 0


def test_so_is_one_that_postgres_never_answers():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert files_left_open(f"postgresql://127.0.0.1:{silent.getsockname()[1]}/any?connect_timeout=1") == 0
