"""Connections that say nothing keep nobody else out."""

import http.client
import socket
from contextlib import ExitStack, closing, suppress

import pytest

from tests.support.client import Api
from tests.support.server import BOOMTABLE, Server

FILES = 300
HALF_A_BODY = b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{"


@pytest.fixture(scope="module")
def server(servers):
    """With so few files, it has places for a hundred connections."""
    command = ["sh", "-c", f'ulimit -n {FILES} && exec "$@"', "sh", *BOOMTABLE, "serve", "--port=0", "--workers=1"]
    with Server(servers[0].database_url, command=command, client_timeout="1h") as started:
        yield started
        assert [line for line in started.log_lines if line["level"] == "error"] == []


def read_to_the_end(connection):
    with suppress(ConnectionResetError):
        while connection.recv(4096):
            pass


def test_a_connection_that_never_speaks_is_dropped_and_one_that_has_spoken_is_kept(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as used:
        used.request("GET", "/healthz")
        used.getresponse().read()
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as silent:
            assert silent.recv(1) == b""

        used.request("GET", "/healthz")
        assert used.getresponse().status == 200


@pytest.mark.parametrize(
    ("address", "said"),
    [("127.0.0.1", b""), ("127.0.0.2", b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"), ("127.0.0.2", HALF_A_BODY)],
    ids=["nothing, from the same address", "one request", "half a body"],
)
def test_more_idle_connections_than_there_are_places_push_out_only_their_own(server, address, said):
    with ExitStack() as stack:
        bystander = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port)))
        bystander.request("GET", "/healthz")
        bystander.getresponse().read()
        flood = []
        for _ in range(FILES):
            flood.append(stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60, (address, 0))))
            flood[-1].sendall(said)

        assert Api(server.url).get("/readyz").is_success

        read_to_the_end(flood[0])
        bystander.request("GET", "/healthz")
        assert bystander.getresponse().status == 200
