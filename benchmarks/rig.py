"""What the benchmarks share: servers, drivers, and ways to read and print their cost."""

import http.client
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from boomtable.local_postgres import private_postgres
from tests.support.postgres import new_database, sql
from tests.support.server import Server

DRIVER = Path(__file__).parent / "driver"
WORKERS = 2

# Quotas stay on, so that their cost is counted, but are out of reach.
_ROOMY = {"quota_creations": "9000000/minute", "quota_moves": "9000000/minute", "quota_streams": 100_000}


@contextmanager
def cluster() -> Iterator[str]:
    """A Postgres to run on, and enough files for thousands of connections."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    with tempfile.TemporaryDirectory() as folder, private_postgres(Path(folder, "data")) as cluster_url:
        yield cluster_url


def boomtable(cluster_url: str, **settings: object) -> Server:
    """Our server as it comes, request log included, on a new database."""
    return Server(new_database(cluster_url), WORKERS, **_ROOMY, **settings)


@contextmanager
def node(*arguments: object, **environment: str) -> Iterator[subprocess.Popen[str]]:
    """A Node script from the driver's folder. Each exits when its input is closed."""
    env = os.environ | {"NODE_ENV": "production"} | environment
    command = ["node", *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=DRIVER, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            yield run
        finally:
            run.terminate()


def hear(script: subprocess.Popen[str]) -> str:
    assert script.stdout is not None
    if line := script.stdout.readline():
        return line
    raise SystemExit(f"{script.args} failed.")


def say(script: subprocess.Popen[str]) -> None:
    print(file=script.stdin, flush=True)


def postmaster(cluster_url: str) -> int:
    return int(sql(cluster_url, "SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)")[0][0])


def family(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def cpu_ms(pid: int) -> float:
    """User and system time of a process and its descendants, living or reaped."""
    total = 0.0
    for process in family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total * 1000


def resident_mb(process: psutil.Process) -> float:
    return float(process.memory_info().rss / 1e6)


def quantile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def print_head(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


class Client:
    """One connection, one request at a time. `took_ms` is the last request's time."""

    def __init__(self, server: Server) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port)
        self.took_ms = 0.0
        self.headers: dict[str, str] = {}

    def ask(self, path: str, token: str | None = None, body: object = None) -> Any:
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        content = None if body is None else json.dumps(body).encode()
        began = time.perf_counter()
        self._connection.request("GET" if body is None else "POST", path, content, headers | self.headers)
        response = self._connection.getresponse()
        answer = response.read()
        self.took_ms = (time.perf_counter() - began) * 1000
        if response.status >= 300:
            raise SystemExit(f"{path} answered {answer!r}")
        return json.loads(answer)


class Table:
    """A dealt game, played through a Client."""

    def __init__(self, client: Client, **setup: object) -> None:
        created = client.ask("/v1/games", body={"ruleset": "go_boom", "seats": [{}] * 4, "auto_deal": True} | setup)
        self.client, self.game = client, created["game"]
        self._path = f"/v1/games/{self.game['id']}"
        self._tokens = [each["token"] for each in created["seat_tokens"]]

    def look(self, seat: int) -> Any:
        self.game = self.client.ask(self._path, self._tokens[seat] if self._tokens else None)
        return self.game["you"]

    def move(self, seat: int, move: object) -> float:
        """How long the move took, in milliseconds."""
        self.game = self.client.ask(f"{self._path}/moves", self._tokens[seat], {"move": move})["game"]
        return self.client.took_ms

    def move_first_legal(self) -> float:
        seat = self.game["to_act"][0]
        return self.move(seat, self.look(seat)["legal_moves"][0])


def endless_moves(client: Client, **setup: object) -> Iterator[float]:
    """The time of each move of Go Boom games played back to back."""
    while True:
        table = Table(client, **setup)
        while table.game["status"] == "playing":
            yield table.move_first_legal()
