"""Connections on which the worker is waiting for the client to speak. Each takes memory, and one of its places."""

import _socket
import socket
from collections import OrderedDict
from contextlib import nullcontext, suppress
from typing import Any


class IdleConnections:
    """With more than `most`, the oldest of the largest group is closed."""

    def __init__(self, most: int) -> None:
        self._most, self._count = most, 0
        self._groups: dict[tuple[str, bool], OrderedDict[Connection, None]] = {}

    def add(self, connection: "Connection") -> None:
        if self._count >= self._most:
            self._close_one()
        if (group := self._groups.get(connection.group)) is None:
            group = self._groups[connection.group] = OrderedDict()
        group[connection] = None
        self._count += 1

    def discard(self, connection: "Connection") -> None:
        if (group := self._groups.get(connection.group)) and connection in group:
            del group[connection]
            self._count -= 1
            if not group:
                del self._groups[connection.group]

    def _close_one(self) -> None:
        largest = max(self._groups.values(), key=len)
        oldest = next(iter(largest))
        self.discard(oldest)
        # Whatever is reading from it finds that it has ended. gevent's own `shutdown` would make that an error.
        plain = _socket.socket(fileno=oldest.socket.fileno())
        with suppress(OSError):
            plain.shutdown(socket.SHUT_RDWR)
        plain.detach()


class Connection:
    """A client's socket as gunicorn reads it. It is idle inside `with`."""

    def __init__(self, idle: IdleConnections, client: Any, network: str) -> None:
        self.socket, self.is_used = client, False
        self._idle, self._network = idle, network

    @property
    def group(self) -> tuple[str, bool]:
        """Behind a proxy all have one address, and still a flood of silent ones should close only its own kind."""
        return self._network, self.is_used

    def __enter__(self) -> None:
        self._idle.add(self)

    def __exit__(self, *_: object) -> None:
        self._idle.discard(self)

    def recv(self, size: int) -> bytes:
        # Until the first request has been read, the worker holds it idle throughout.
        with self if self.is_used else nullcontext():
            received: bytes = self.socket.recv(size)
        return received

    def close(self) -> None:
        self.socket.close()

    def setblocking(self, flag: bool) -> None:
        self.socket.setblocking(flag)
