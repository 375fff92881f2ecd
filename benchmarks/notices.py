"""What it costs that every worker hears of every change. Two workers are real, and the others only send and hear."""

import multiprocessing
import secrets
import select
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from multiprocessing.connection import Connection
from typing import Any

import psycopg2
from psycopg2.extras import wait_select

from benchmarks import rig
from boomtable.store.notice_pace import pause_s
from boomtable.store.notifications import CHANNEL
from tests.support.postgres import new_database
from tests.support.server import Server

MOVES_A_WORKER_PER_S = 250
SECONDS = 6
RUNS = [(10, "paced"), (30, "paced"), (100, "paced"), (100, "at once"), (100, "at once, unheard")]
# One machine carries only so much. A run that needs more is played in slow motion, and its cost is scaled back up.
_MOST_DELIVERIES_PER_S = 10_000
_MOST_SENDS_PER_S = 1500
_LONGEST_RUN_S = 60


def run(cluster_url: str) -> None:
    url, postgres = new_database(cluster_url), rig.postmaster(cluster_url)
    with Server(url, rate_limit="off") as near, Server(url, rate_limit="off") as far:
        worker = far.workers[0].pid
        idle = {pid: _cores_used(pid) for pid in (postgres, worker)}

        def cores_at_full_speed(pid: int, others: Connection, workers: int) -> float:
            _moves_per_s(others)
            used = max(_cores_used(pid) - idle[pid], 0)
            return used * workers * MOVES_A_WORKER_PER_S / _moves_per_s(others)

        rig.print_head("workers", "moves/s", "sent", "Postgres cores", "of each worker", "p50 ms", "worst ms")
        for workers, way in RUNS:
            with _simulated(url, workers, way, listening=True) as others:
                database = cores_at_full_speed(postgres, others, workers)
            # A worker hears the same whether or not the others listen, and without that they can send at full speed.
            with _simulated(url, workers, way, listening=False) as others:
                share = cores_at_full_speed(worker, others, workers)
                late_ms = list(_delays_ms(rig.Client(near), far)) if way == "paced" else []
            delays = (round(rig.quantile(late_ms, 0.5)), round(max(late_ms))) if late_ms else ("", "")
            rig.print_row(workers, workers * MOVES_A_WORKER_PER_S, way, f"{database:.1f}", f"{share:.0%}", *delays)


def _cores_used(pid: int) -> float:
    before_ms, began_s = rig.cpu_ms(pid), time.monotonic()
    time.sleep(SECONDS)
    return (rig.cpu_ms(pid) - before_ms) / 1000 / (time.monotonic() - began_s)


def _delays_ms(mover: rig.Client, watcher: Server) -> Iterator[float]:
    """From sending a change to one real worker, until a stream on the other shows it.

    Each follows hard on the last, so that its notice is held for as long as any is.
    """
    created = mover.ask("/v1/games", body={"ruleset": "go_boom", "seats": [{}, {}]})
    path, token = f"/v1/games/{created['game']['id']}", created["seat_tokens"][0]["token"]
    with closing(HTTPConnection("127.0.0.1", watcher.port, timeout=_LONGEST_RUN_S)) as connection:
        connection.request("GET", f"{path}/stream")
        lines = connection.getresponse()
        for version in range(1, 41):
            began_s = time.monotonic()
            mover.ask(f"{path}/seats/0/entropy", token, {"entropy": "stir"})
            assert b"id: %d\n" % version in lines
            yield (time.monotonic() - began_s) * 1000


@contextmanager
def _simulated(url: str, workers: int, way: str, *, listening: bool) -> Iterator[Connection]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=_simulate, args=(url, workers, way, listening, theirs))
    process.start()
    try:
        _moves_per_s(ours)
        # For the real workers to find out how many others there are.
        time.sleep(1)
        yield ours
    finally:
        process.kill()
        process.join()


def _moves_per_s(others: Connection) -> float:
    """Since this was last asked."""
    others.send(None)
    if not others.poll(_LONGEST_RUN_S):
        raise SystemExit("The simulated workers failed.")
    return float(others.recv())


def _simulate(url: str, workers: int, way: str, listening: bool, asker: Connection) -> None:
    cursors, poller = [_cursor(url, listening) for _ in range(workers - 2)], select.poll()
    connections = {cursor.connection.fileno(): cursor.connection for cursor in cursors}
    for descriptor in connections:
        poller.register(descriptor, select.POLLIN)
    # The most that splitting the channel could save: nobody listens to this one.
    channel = "unheard" if "unheard" in way else CHANNEL
    moves_a_send = max(round(pause_s(workers - 1) * MOVES_A_WORKER_PER_S), 1) if way == "paced" else 1
    # A move is a notice for its game, and another for the player whose turn it makes it.
    games = [secrets.token_hex(16) for _ in range(moves_a_send)]
    payload = " ".join(f"{game}:57 player/{secrets.token_hex(16)}/{game}:0" for game in games)
    most_per_s = _MOST_DELIVERIES_PER_S / workers if listening else _MOST_SENDS_PER_S
    gap_s, turns, moves = 1 / min(workers * MOVES_A_WORKER_PER_S / moves_a_send, most_per_s), cycle(cursors), 0
    began_s = asked_s = send_at_s = time.monotonic()
    while (now_s := time.monotonic()) < began_s + _LONGEST_RUN_S:
        if now_s >= send_at_s and not (cursor := next(turns)).connection.isexecuting():
            cursor.execute(f"NOTIFY {channel}, %s", [payload])
            moves, send_at_s = moves + moves_a_send, send_at_s + gap_s
        for descriptor, _ in poller.poll(max(send_at_s - now_s, 0) * 1000):
            connections[descriptor].poll()
            connections[descriptor].notifies.clear()
        if asker.poll():
            asker.recv()
            asker.send(moves / (now_s - asked_s))
            moves, asked_s = 0, now_s


def _cursor(url: str, listening: bool) -> Any:
    connection = psycopg2.connect(url, async_=True)
    wait_select(connection)
    cursor = connection.cursor()
    if listening:
        cursor.execute(f"LISTEN {CHANNEL}")
        wait_select(connection)
    return cursor
