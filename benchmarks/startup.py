"""From `boomtable serve` to a good `/readyz`, with the database already made."""

import tempfile
import time
from statistics import median

from benchmarks import rig
from tests.support.postgres import new_database
from tests.support.server import Server

STARTS = 5


def run(cluster_url: str) -> None:
    rig.print_head("database", "seconds to ready")
    rig.print_row("`DATABASE_URL`", _median_start_s(Server(new_database(cluster_url), rig.WORKERS)))
    with tempfile.TemporaryDirectory() as folder:
        rig.print_row("private, started too", _median_start_s(Server(None, rig.WORKERS, data_dir=f"{folder}/data")))


def _median_start_s(server: Server) -> float:
    took_s = []
    with server:
        for _ in range(STARTS):
            server.stop()
            began = time.perf_counter()
            server.start()
            took_s.append(time.perf_counter() - began)
    return median(took_s)
