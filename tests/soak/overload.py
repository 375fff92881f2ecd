"""Offering one worker ten times the load that it can serve, on loopback, for a few seconds.

The load is game creations: each is a durable write, and none waits for another. The loop is open, so a request goes out
when it is due, on a new connection if all are busy. Bare sockets keep the sender far cheaper than the server.
"""

import json
import re
import resource
import selectors
import socket
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from tests.soak.rig import NEW_GAME

TIMES = 10
MOST_CONNECTIONS = 12_000
PATIENCE_S = 15
_STEADY_CLIENTS = 16

_BODY = json.dumps(NEW_GAME).encode()
_HEAD = b"POST /v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
_REQUEST = _HEAD % len(_BODY) + _BODY
_LENGTH = re.compile(rb"Content-Length: (\d+)")


@dataclass
class Load:
    """How a spell of load fared. An outcome is `served`, `shed`, `cut`, `hung`, `unsent`, or some other status line."""

    seconds: float
    outcomes: Counter = field(default_factory=Counter)
    slowest_s: float = 0

    def rate(self, *outcomes):
        return sum(self.outcomes[outcome] for outcome in outcomes) / self.seconds


@dataclass
class Overload:
    before: Load
    during: Load
    after: Load


def overload(port, seconds):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(MOST_CONNECTIONS + 1000, most_files), most_files))
    before = _steady(port, seconds / 4)
    return Overload(before, _flood(port, seconds, TIMES * before.rate("served")), _steady(port, seconds / 4))


def _steady(port, seconds):
    """Each of a few clients asks again as soon as it is answered, which shows what the worker can serve."""
    with closing(_Sender(port, Load(seconds))) as sender:
        while sender.elapsed_s < seconds:
            for _ in range(_STEADY_CLIENTS - sender.waiting):
                sender.send()
            sender.receive()
    return sender.load


def _flood(port, seconds, rate):
    with closing(_Sender(port, Load(seconds))) as sender:
        sent = 0
        while sent < int(rate * seconds):
            for _ in range(int(rate * min(sender.elapsed_s, seconds)) - sent):
                sender.send()
                sent += 1
            sender.receive()
    return sender.load


class _Sender:
    def __init__(self, port, load):
        self.load = load
        self._port, self._began = port, time.monotonic()
        self._selector = selectors.DefaultSelector()
        self._idle = []

    @property
    def elapsed_s(self):
        return time.monotonic() - self._began

    @property
    def waiting(self):
        return len(self._selector.get_map())

    def send(self):
        if self._idle:
            self._write(self._idle.pop(), time.monotonic())
        elif self.waiting < MOST_CONNECTIONS:
            client = socket.socket()
            client.setblocking(False)
            client.connect_ex(("127.0.0.1", self._port))
            self._write(client, time.monotonic())
        else:
            self.load.outcomes["unsent"] += 1

    def receive(self):
        for key, event in self._selector.select(0.002):
            self._selector.unregister(key.fileobj)
            if event == selectors.EVENT_WRITE:
                self._write(key.fileobj, key.data[0])
            else:
                self._read(key.fileobj, *key.data)

    def close(self):
        until_s = self.elapsed_s + PATIENCE_S
        while self.waiting and self.elapsed_s < until_s:
            self.receive()
        self.load.outcomes += Counter(hung=self.waiting)
        for client in [*self._idle, *(key.fileobj for key in self._selector.get_map().values())]:
            client.close()
        self._selector.close()

    def _write(self, client, due_at):
        try:
            client.sendall(_REQUEST)
        except BlockingIOError:  # It has yet to connect.
            self._selector.register(client, selectors.EVENT_WRITE, (due_at, b""))
        except OSError:
            self._cut(client)
        else:
            self._selector.register(client, selectors.EVENT_READ, (due_at, b""))

    def _read(self, client, due_at, so_far):
        try:
            more = client.recv(65536)
        except OSError:
            more = b""
        head, whole_head, body = (so_far + more).partition(b"\r\n\r\n")
        if not more:
            self._cut(client)
        elif whole_head and len(body) >= int(_LENGTH.search(head)[1]):
            self.load.outcomes[_outcome(head)] += 1
            self.load.slowest_s = max(self.load.slowest_s, time.monotonic() - due_at)
            if b"Connection: close" in head:
                client.close()
            else:
                self._idle.append(client)
        else:
            self._selector.register(client, selectors.EVENT_READ, (due_at, so_far + more))

    def _cut(self, client):
        self.load.outcomes["cut"] += 1
        client.close()


def _outcome(head):
    if head.startswith(b"HTTP/1.1 201"):
        return "served"
    return "shed" if head.startswith(b"HTTP/1.1 503") and b"Retry-After" in head else head.splitlines()[0].decode()
