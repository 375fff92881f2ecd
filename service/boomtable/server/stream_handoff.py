"""A client's connection, as the application and gunicorn see it during one request."""

from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, Protocol

from gevent.socket import socket


class Flow(Protocol):
    """The rest of an answer, however long it takes."""

    def __iter__(self) -> Iterator[bytes]: ...
    def close(self) -> None: ...


class BufferedSocket:
    """Stands in for the socket. gunicorn writes a head and a body apart, and this sends them as one packet."""

    def __init__(self, client: Any) -> None:
        self.flow: Flow | None = None
        self._client = client
        self._head: bytes | None = None

    def __getattr__(self, name: str) -> Any:
        self.flush()
        return getattr(self._client, name)

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        elif self.flow is None:
            data, self._head = self._head + data, b""
            _send(self._client, data)

    def flush(self) -> None:
        if self._head:
            self.sendall(b"")

    def hand_over(self, flow: Flow) -> None:
        """End the request here, and have the worker `pour` the rest of its answer.

        A stream that stayed in its request would keep the request's stack and objects, and take twice the memory.
        """
        self.flow = flow


def pour(descriptor: int, flow: Flow, timeout_s: float, *, chunked: bool) -> None:
    # The flow watches the descriptor, and so must be closed before it is.
    with socket(fileno=descriptor) as client, closing(flow), suppress(OSError):
        client.settimeout(timeout_s)
        for piece in flow:
            _send(client, b"%x\r\n%b\r\n" % (len(piece), piece) if chunked else piece)
            del piece  # Or each of thousands of streams would keep its last message while it waits.
        if chunked:
            _send(client, b"0\r\n\r\n")


def _send(client: Any, data: bytes) -> None:
    # One send nearly always takes it all, and costs much less than gevent's `sendall`.
    if rest := data[client.send(data) :]:
        client.sendall(rest)
