"""Holding a client's connection open while it waits for news."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

import gevent
import msgspec
from flask import Response

from boomtable import serializers
from boomtable.api.context import referee, visit
from boomtable.api.quotas import quotas
from boomtable.referee.listener import Listener
from boomtable.referee.updates import Update
from boomtable.rules.refusal import Refusal
from boomtable.runtime import Referee
from boomtable.store.connecting import DatabaseAway, Overloaded

# Left alone, the kernel would buffer megabytes for a reader that has stopped.
_SEND_BUFFER_BYTES = 64 * 1024
_HEARTBEAT = b": still here\n\n"
_RECONNECT_IN = b"retry: 1000\n"


class Hold:
    """A stream's place, taken for a listener, which is hung up as soon as its client goes."""

    def __init__(self, listener: Listener) -> None:
        client = visit().request.environ["gunicorn.socket"]
        client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        self._give_place_back = quotas().open_stream()
        # A waiting client has nothing to send, so a socket that turns readable has been closed.
        self._readable = gevent.get_hub().loop.io(client.fileno(), 1)
        self._readable.start(self._hang_up, listener)

    def close(self) -> None:
        self._readable.close()
        self._give_place_back()

    def _hang_up(self, listener: Listener) -> None:
        self._readable.stop()
        listener.hang_up()


def event_stream(listener: Listener) -> Response:
    """The listener's updates as server-sent events. The listener is closed when they end."""
    with ExitStack() as stack:
        stack.callback(listener.close)
        if not listener.latest.changes and _linger_s(referee(), listener.latest) <= 0:
            # To an EventSource, 204 means that it should stop reconnecting.
            return Response(status=204)
        first = _RECONNECT_IN + _message(referee(), listener.latest)
        rest = _Messages(referee(), listener, Hold(listener))
        stack.pop_all()
    line = visit().request.environ["gunicorn.socket"]

    def opening() -> Iterator[bytes]:
        yield first
        line.hand_over(rest)

    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    response = Response(opening(), headers=headers, mimetype="text/event-stream")
    response.call_on_close(lambda: None if line.flow else rest.close())
    return response


@dataclass
class _Messages:
    """All that follows a stream's first message."""

    referee: Referee
    listener: Listener
    hold: Hold

    def __iter__(self) -> Iterator[bytes]:
        referee, listener = self.referee, self.listener
        while not listener.is_dismissed and (linger_s := _linger_s(referee, listener.latest)) > 0:
            try:
                update = listener.wait(min(referee.settings.stream_heartbeat, linger_s))
            except (Refusal, DatabaseAway, Overloaded):
                # The client reconnects with its cursor, and that answer can carry the reason.
                return
            yield _message(referee, update) if update else _HEARTBEAT

    def close(self) -> None:
        self.hold.close()
        self.listener.close()


def _message(referee: Referee, update: Update) -> bytes:
    data = msgspec.json.encode(serializers.update(update, referee.database.now_ms()))
    return b"id: %d\ndata: %b\n\n" % (update.cursor, data)


def _linger_s(referee: Referee, latest: Update) -> float:
    """How long the stream may stay open. After the end it stays a while, so that a rematch is heard of."""
    game = latest.snapshot.game
    if not game.is_over or latest.cursor < game.version:
        return float("inf")
    return referee.settings.stream_linger - (referee.database.now_ms() - game.changed_at_ms) / 1000
