"""Taking a stream out of its request once its first message is sent.

A stream that stayed in its request would keep the request's stack and objects, and take twice the memory.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any, Protocol
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.socket import socket

from boomtable.server.disconnects import on_disconnect


class Flow(Protocol):
    """The rest of an answer, however long it takes."""

    def __iter__(self) -> Iterator[bytes]: ...
    def close(self) -> None: ...


class BufferedSocket:
    """The socket as gunicorn sees it. gunicorn writes a head and a body apart, and this sends them as one packet."""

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
        """End the request here, and have the worker `pour` the rest of its answer."""
        self.flow = flow


def handing_off_streams(app: WSGIApplication) -> WSGIApplication:
    # The API is imported only once gevent has patched the standard library.
    from boomtable.api.streaming import ON_DISCONNECT

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        client = environ["gunicorn.socket"]
        environ[ON_DISCONNECT] = partial(on_disconnect, client)
        if environ["REQUEST_METHOD"] != "GET" or not environ["PATH_INFO"].endswith("/stream"):
            return app(environ, start_response)

        kinds: list[str] = []

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            kinds.extend(value.partition(";")[0] for name, value in headers if name == "Content-Type")
            return start_response(status, headers, exc_info)

        body = app(environ, start)
        return _first_message(body, client) if "text/event-stream" in kinds else body

    return wsgi


def _first_message(body: Any, client: BufferedSocket) -> Iterator[bytes]:
    try:
        yield next(iter(body))
    except BaseException:
        body.close()
        raise
    client.hand_over(body)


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
