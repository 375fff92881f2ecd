"""Starting requests. A client with many under way starts the rest one at a time, with others' work in between."""

import threading
import time

from flask import Flask, g, request

from boomtable import bounds, clients
from boomtable.api.context import referee
from boomtable.api.problems import HttpProblem
from boomtable.referee.pacing import Lulls
from boomtable.store.pool import OverShare

FREELY_TO_A_PATH = 4
FREELY_IN_ALL = 16
# A backend that has the worker to itself may well create this many games at once.
FREELY_WHEN_ALONE = 128
# More than the default quota of streams, so that all of a client's streams can reconnect together.
MOST_WAITING = 1100
LONGEST_WAIT_S = 5
# For this long after two addresses have both called, a worker counts as shared.
_SHARED_FOR_S = 60
_BACKLOG_RETRY_S = 5

_lulls = Lulls(LONGEST_WAIT_S)


class Admission:
    """A client's many requests give way on a worker that is shared. Elsewhere, only a flood for one path does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._under_way: dict[str | tuple[str, str], int] = {}
        self._last_client, self._shared_until_s = "", 0.0

    def init_app(self, app: Flask) -> None:
        app.before_request(self._enter)
        app.teardown_request(self._leave)

    def _enter(self) -> None:
        client, path = clients.current.get(), request.path
        if not path.startswith("/v1/"):
            return
        counts = self._under_way
        with self._lock:
            g.admitted = alike = client, path
            in_all = counts[client] = counts.get(client, 0) + 1
            of_path = counts[alike] = counts.get(alike, 0) + 1
            if client != self._last_client:
                self._shared_until_s = time.monotonic() + _SHARED_FOR_S if self._last_client else 0
                self._last_client = client
        is_many = of_path > FREELY_TO_A_PATH or in_all > FREELY_IN_ALL
        if of_path > FREELY_WHEN_ALONE or (is_many and time.monotonic() < self._shared_until_s):
            if is_flooded_by(client):
                raise OverShare("Too many of your requests are waiting to start.")
            # A run of creations can wait for idle moments. Moves, and a crowd's reconnecting streams, cannot.
            is_a_run_of_posts = of_path > FREELY_TO_A_PATH and request.method == "POST"
            # One person behind a busy address goes before the crowd there.
            _lulls.wait(of_path.bit_length(), briefly=not is_a_run_of_posts)

    def _leave(self, _: BaseException | None) -> None:
        if alike := g.pop("admitted", None):
            with self._lock:
                for name in (alike[0], alike):
                    if left := self._under_way.pop(name) - 1:
                        self._under_way[name] = left


def is_flooded_by(client: str) -> bool:
    return _lulls.waiting(client) >= MOST_WAITING


def require_short_backlog() -> None:
    """Before a new game. A client's bots and clocks can be made to wait, but not to pile up without end."""
    if referee().settings.rate_limit and referee().backlog(clients.current.get()) >= bounds.BACKLOG_A_CLIENT:
        detail = "Too many of your games are waiting for a bot or a clock. Let some finish, or give them more time."
        raise HttpProblem(429, "rate_limited", detail, _BACKLOG_RETRY_S)
