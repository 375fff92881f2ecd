"""A crowd of seekers on two servers: how long after its table became possible each hears of its game."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from typing import Any

from benchmarks import rig
from tests.soak import wire
from tests.support.postgres import new_database
from tests.support.server import Server

# Seats at a table, and seekers.
CROWDS = ((4, 200), (4, 400), (4, 1000), (2, 1000))
OVER_S = 10
WAIT_S = 60
TRIES = 40


@dataclass(frozen=True)
class Seated:
    heard_at_s: float
    game_id: str | None


def run(cluster_url: str) -> None:
    rig.print_head("seats", "seekers", "seated", "median ms", "p99 ms", "slowest ms", "CPU ms a seeker")
    url = new_database(cluster_url)
    with Server(url, rate_limit="off") as first, Server(url, rate_limit="off") as second:
        clients = rig.Client(first), rig.Client(second)
        most = max(seekers for _, seekers in CROWDS)
        tokens = [clients[at % 2].ask("/v1/players", body={"name": f"Player {at}"})["token"] for at in range(most)]
        for seats, seekers in CROWDS:
            pids = first.process.pid, second.process.pid, rig.postmaster(cluster_url)
            before_ms = sum(map(rig.cpu_ms, pids))
            figures = _crowd((first, second), tokens[:seekers], seats)
            rig.print_row(seats, seekers, *figures, (sum(map(rig.cpu_ms, pids)) - before_ms) / seekers)


def _crowd(servers: tuple[Server, Server], tokens: list[str], seats: int) -> list[int]:
    """How many were seated, and then how late in milliseconds: the median, the 99th percentile and the slowest."""
    began_s = time.monotonic()
    arrivals_s = [began_s + OVER_S * at / len(tokens) for at in range(len(tokens))]
    with ThreadPoolExecutor(len(tokens)) as threads:
        seeking = []
        for at, token in enumerate(tokens):
            time.sleep(max(arrivals_s[at] - time.monotonic(), 0))
            seeking.append(threads.submit(_seek, servers[at % 2], token, seats))
    found = [each.result() for each in seeking]
    tables = Counter(each.game_id for each in found if each.game_id)
    if set(tables.values()) != {seats}:
        raise SystemExit("A table was not told to exactly as many seekers as it has seats.")
    # Ratings are all equal, so a table is possible once the last of its seekers, in order of arrival, is due to arrive.
    late_ms = [1000 * (each.heard_at_s - arrivals_s[at - at % seats + seats - 1]) for at, each in enumerate(found)]
    return [tables.total(), *(round(rig.quantile(late_ms, share)) for share in (0.5, 0.99, 1))]


def _seek(server: Server, token: str, seats: int) -> Seated:
    with closing(wire.connect(server.port)) as connection:
        connection.timeout = 2 * WAIT_S
        ask = partial(_insist, connection, {"Authorization": f"Bearer {token}"})
        seek = ask("/v1/players/me/seeks", {"ruleset": "go_boom", "seats": seats, "turn_timeout_ms": 600_000})
        if seek["status"] == "waiting":
            seek = ask(f"/v1/players/me/seeks/{seek['id']}?wait={WAIT_S}")
        return Seated(time.monotonic(), seek["game_id"])


def _insist(connection: HTTPConnection, headers: dict[str, str], path: str, body: object = None) -> Any:
    """A seeker who is turned away comes back when it is told to, and that wait counts."""
    for _ in range(TRIES):
        if (answer := wire.ask(connection, path, body, headers)).status != 503:
            break
        time.sleep(int(answer.headers["Retry-After"]))
    return answer.json(200, 201)
