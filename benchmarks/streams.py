"""Twenty thousand open streams or sockets, at a hundred moves a second."""

import json
from contextlib import ExitStack

from benchmarks import rig

CONNECTIONS = 20_000
MOVES_PER_S = 100
DRIVERS = 2
WAYS = {"plain": "streams", "socket": "sockets"}


def run(cluster_url: str) -> None:
    rig.print_head("open", "moves/s", "deliveries", "delivery p50 ms", "delivery p99 ms", "MB for each worker")
    for way, title in WAYS.items():
        rig.print_row(f"{CONNECTIONS:,} {title}", MOVES_PER_S, *measure(cluster_url, way))


def measure(cluster_url: str, way: str) -> list[object]:
    with ExitStack() as stack:
        # Each driver takes a share, since a process may have only so many files open.
        server = stack.enter_context(rig.boomtable(cluster_url, max_streams=CONNECTIONS * 3 // 4))
        share = (way, server.port, CONNECTIONS // DRIVERS, MOVES_PER_S // DRIVERS)
        drivers = [stack.enter_context(rig.node("streams.js", *share)) for _ in range(DRIVERS)]
        for driver in drivers:
            rig.hear(driver)
        for driver in drivers:
            rig.say(driver)
        results = [json.loads(rig.hear(driver)) for driver in drivers]
        memory = " and ".join(f"{rig.resident_mb(worker):.0f}" for worker in server.workers)
    worst = [max(each[name] for each in results) for name in ("p50_ms", "p99_ms")]
    return [sum(each["count"] for each in results), *worst, memory]
