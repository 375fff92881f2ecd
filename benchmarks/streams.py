"""Twenty thousand open streams or sockets, at a hundred moves a second."""

import json

from benchmarks import rig

CONNECTIONS = 20_000
MOVES_PER_S = 100
WAYS = {"plain": "streams", "socket": "sockets"}


def run(cluster_url: str) -> None:
    rig.print_head("open", "moves/s", "deliveries", "delivery p50 ms", "delivery p99 ms", "MB for each worker")
    for way, title in WAYS.items():
        rig.print_row(f"{CONNECTIONS:,} {title}", MOVES_PER_S, *measure(cluster_url, way))


def measure(cluster_url: str, way: str) -> list[object]:
    with (
        rig.boomtable(cluster_url) as server,
        rig.node("streams.js", way, server.port, CONNECTIONS, MOVES_PER_S) as driver,
    ):
        rig.hear(driver)
        result = json.loads(rig.hear(driver))
        memory = " and ".join(f"{rig.resident_mb(worker):.0f}" for worker in server.workers)
    return [result["count"], result["p50_ms"], result["p99_ms"], memory]
