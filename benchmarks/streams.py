"""Ten thousand open streams, at a hundred moves a second."""

import json

from benchmarks import rig

STREAMS = 10_000
MOVES_PER_S = 100


def run(cluster_url: str) -> None:
    with rig.boomtable(cluster_url) as server, rig.node("streams.js", server.port, STREAMS, MOVES_PER_S) as driver:
        rig.hear(driver)
        result = json.loads(rig.hear(driver))
        memory = " and ".join(f"{rig.resident_mb(worker):.0f}" for worker in server.workers)
    rig.print_head("streams", "moves/s", "deliveries", "delivery p50 ms", "delivery p99 ms", "MB for each worker")
    rig.print_row(STREAMS, MOVES_PER_S, result["count"], result["p50_ms"], result["p99_ms"], memory)
