"""SIGTERM. gunicorn kills a worker that outstays its grace, which would cut a stream and log an error."""

import socket

from tests.support.client import Api, ok


def test_sigterm_ends_streams_long_polls_and_idle_connections_cleanly(own_server, api, long_poll):
    table = Api(own_server.url).create()
    address = "127.0.0.1", own_server.port
    with socket.create_connection(address) as silent, socket.create_connection(address) as kept_alive:
        kept_alive.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"keep-alive" in kept_alive.recv(4096)
        with table.stream(0) as stream:
            next(stream)
            answer = long_poll(table, beside=1)

            assert own_server.stop() == 0

            # httpx raises on a body that ends without its last chunk.
            assert list(stream) == []
        assert ok(answer.result())["events"] == []
        assert silent.recv(1) == kept_alive.recv(1) == b""
    assert [line for line in own_server.log_lines if line["level"] != "info"] == []

    table = table.through(api)
    table.deal()
    with table.stream(0, headers={"Last-Event-ID": stream.last_id}) as resumed:
        assert next(resumed)["events"] == table.events(0)
