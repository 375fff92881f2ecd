"""Holding a client's connection open while it waits for news."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import gevent
import msgspec
from flask import Response, request

from service.api import present
from service.api.context import referee
from service.api.quotas import quotas
from service.referee.listener import Listener
from service.referee.referee import Referee
from service.referee.updates import Update
from service.rules.refusal import Refusal
from service.store.connecting import DatabaseAway, Overloaded

# Left alone, the kernel would buffer megabytes for a reader that has stopped.
_SEND_BUFFER_BYTES = 64 * 1024
_HEARTBEAT = b": still here\n\n"
_RECONNECT_IN = b"retry: 1000\n"


@contextmanager
def holding(listener: Listener) -> Iterator[None]:
    """Take up a stream's place for a listener, and hang the listener up as soon as its client does."""
    with ExitStack() as stack:
        stack.callback(quotas().open_stream())
        if client := request.environ.get("gunicorn.socket"):
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            # A waiting client has nothing to send, so a socket that turns readable has been closed.
            readable = gevent.get_hub().loop.io(client.fileno(), 1)
            readable.start(_hang_up, readable, listener)
            stack.callback(readable.close)
        yield


def event_stream(listener: Listener) -> Response:
    """The listener's updates as server-sent events. The response closes the listener."""
    with ExitStack() as stack:
        stack.callback(listener.close)
        if not listener.latest.changes and _linger_s(referee(), listener.latest) <= 0:
            # To an EventSource, 204 means that it should stop reconnecting.
            return Response(status=204)
        stack.enter_context(holding(listener))
        headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
        response = Response(_messages(referee(), listener), headers=headers, mimetype="text/event-stream")
        response.call_on_close(stack.pop_all().close)
        return response


def _hang_up(readable: Any, listener: Listener) -> None:
    readable.stop()
    listener.hang_up()


def _messages(referee: Referee, listener: Listener) -> Iterator[bytes]:
    yield _RECONNECT_IN + _message(referee, listener.latest)
    while not listener.is_dismissed:
        linger_s = _linger_s(referee, listener.latest)
        if linger_s <= 0:
            return
        try:
            update = listener.wait(min(referee.settings.stream_heartbeat, linger_s))
        except (Refusal, DatabaseAway, Overloaded):
            # The client reconnects with its cursor, and that answer can carry the reason.
            return
        yield _message(referee, update) if update else _HEARTBEAT


def _message(referee: Referee, update: Update) -> bytes:
    data = msgspec.json.encode(present.update(update, referee.database.now_ms()))
    return b"id: %d\ndata: %b\n\n" % (update.cursor, data)


def _linger_s(referee: Referee, latest: Update) -> float:
    """How long the stream may stay open. After the end it stays a while, so that a rematch is heard of."""
    game = latest.snapshot.game
    if not game.is_over or latest.cursor < game.version:
        return float("inf")
    return referee.settings.stream_linger - (referee.database.now_ms() - game.changed_at_ms) / 1000
