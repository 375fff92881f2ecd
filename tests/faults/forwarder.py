"""The tests' Postgres listens only on a Unix socket. This gives it a port on loopback, with TLS if asked."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from psycopg2.extensions import parse_dsn

_SSL_REQUEST_BYTES = 8


@contextmanager
def forwarded(database_url, tls=None):
    """The port."""
    place = parse_dsn(database_url)

    class Handler(BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.socket(socket.AF_UNIX) as postgres:
                postgres.connect(f"{place['host']}/.s.PGSQL.{place['port']}")
                client = self.request
                if tls:
                    client.recv(_SSL_REQUEST_BYTES)
                    client.sendall(b"S")
                    client = tls.wrap_socket(client, server_side=True)
                with client:
                    _relay({client: postgres, postgres: client})

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def _relay(other_end):
    while True:
        for source in select.select(list(other_end), [], [])[0]:
            if not (data := source.recv(65536)):
                return
            other_end[source].sendall(data)
