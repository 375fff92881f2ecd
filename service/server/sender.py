"""Sending an answer in one piece. gunicorn writes the head and the body apart, which wakes the client twice."""

from typing import Any


class Sender:
    """Stands in for the client's socket during one request, and holds the first write back for the second."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._head: bytes | None = None

    def __getattr__(self, name: str) -> Any:
        self.flush()
        return getattr(self._client, name)

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        else:
            data, self._head = self._head + data, b""
            # One send nearly always takes it all, and costs much less than gevent's `sendall`.
            if rest := data[self._client.send(data) :]:
                self._client.sendall(rest)

    def flush(self) -> None:
        if self._head:
            self.sendall(b"")
