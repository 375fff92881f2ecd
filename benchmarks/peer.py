"""Four-seat Go Boom on Boomtable, boardgame.io and Colyseus, in turn, on one Postgres."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from benchmarks import rig
from tests.support.postgres import new_database, sql

TABLES = (16, 64)
ROUNDS = 3
SIDES = {
    "colyseus": "Colyseus",
    "socket": "Boomtable: socket, turn clock",
    "boardgame-io": "boardgame.io",
    "plain": "Boomtable: HTTP",
    "keyed": "Boomtable: HTTP, turn clock, keys",
}
_PEERS = {"colyseus": "colyseus/server.mjs", "boardgame-io": "boardgame-io/server.js"}


def run(cluster_url: str) -> None:
    for setting in ("fsync", "synchronous_commit"):
        assert sql(cluster_url, f"SHOW {setting}") == [("on",)]
    costs = ("server CPU ms", "Postgres CPU ms", "driver CPU ms")
    rig.print_head("tables", "server", "moves/s", "games/s", "p50 ms", "p99 ms", *costs, "memory MB")
    for tables in TABLES:
        rounds = [{side: measure(cluster_url, side, tables) for side in SIDES} for _ in range(ROUNDS)]
        for side, title in SIDES.items():
            moves, games, *times, memory = map(median, zip(*(each[side] for each in rounds), strict=True))
            rig.print_row(tables, title, round(moves), round(games), *times, round(memory))


def measure(cluster_url: str, side: str, tables: int) -> list[float]:
    with _server(cluster_url, side) as (pid, port), rig.node("load.js", side, port, tables) as driver:
        watched = (pid, rig.postmaster(cluster_url), driver.pid)
        rig.hear(driver)
        before = [rig.cpu_ms(each) for each in watched]
        result = json.loads(rig.hear(driver))
        spent = [(rig.cpu_ms(each) - then) / result["count"] for each, then in zip(watched, before, strict=True)]
        rates = [result[name] / result["seconds"] for name in ("count", "games")]
        return [*rates, result["p50_ms"], result["p99_ms"], *spent, sum(map(rig.resident_mb, rig.family(pid)))]


@contextmanager
def _server(cluster_url: str, side: str) -> Iterator[tuple[int, int]]:
    if side in _PEERS:
        with rig.node(_PEERS[side], DATABASE_URL=new_database(cluster_url)) as peer:
            yield peer.pid, int(rig.hear(peer))
    else:
        with rig.boomtable(cluster_url) as ours:
            yield ours.process.pid, ours.port
