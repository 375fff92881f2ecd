"""Writing to a client's socket."""

import socket
from typing import Any

_SEND_BUFFER_BYTES = 64 * 1024


def limit_buffer(client: Any) -> None:
    """Left alone, the kernel would buffer megabytes for a reader that has stopped."""
    client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)


def send(client: Any, data: bytes) -> None:
    # One send nearly always takes it all, and costs much less than gevent's `sendall`.
    if rest := data[client.send(data) :]:
        client.sendall(rest)
