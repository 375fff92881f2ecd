"""Holding a client's connection open while it waits for news."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

import msgspec
from flask import Flask, Response, g, request, request_finished

from boomtable import serializers
from boomtable.api import describe
from boomtable.api.context import referee
from boomtable.api.quotas import quotas
from boomtable.descriptions import describe_update
from boomtable.referee.listener import Listener
from boomtable.referee.updates import Update
from boomtable.rules.refusal import Refusal
from boomtable.runtime import Referee
from boomtable.store.connecting import DatabaseAway, Overloaded

ON_DISCONNECT = "boomtable.on_disconnect"
"""A server may put a function in the WSGI environment under this name. It takes what to call as soon as the client
has gone, and returns the way to stop watching. Under any other server, a stream finds out at its next heartbeat."""

_HEARTBEAT = b": still here\n\n"
_RECONNECT_IN = b"retry: 1000\n"


class Hold:
    """A stream's place, taken for a listener, which is hung up when its client goes."""

    def __init__(self, listener: Listener) -> None:
        self._releases: list[Callable[[], None]] = [quotas().open_stream()]
        if watch := request.environ.get(ON_DISCONNECT):
            self._releases.append(watch(listener.hang_up))

    def close(self) -> None:
        while self._releases:
            self._releases.pop()()


class EventStream:
    """The body of a stream. It needs no request context, and closing it lets go of its listener."""

    def __init__(self, listener: Listener, messages: Iterator[bytes]) -> None:
        self._listener, self._messages, self._hold = listener, messages, Hold(listener)

    def __iter__(self) -> Iterator[bytes]:
        return self._messages

    def close(self) -> None:
        self._hold.close()
        self._listener.close()

    def response(self) -> Response:
        g.unsent_stream = self
        headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
        return Response(self, headers=headers, mimetype="text/event-stream", direct_passthrough=True)


def event_stream(listener: Listener) -> Response:
    """The listener's updates as server-sent events. The listener is closed when they end."""
    with ExitStack() as stack:
        stack.callback(listener.close)
        if not listener.latest.changes and _linger_s(referee(), listener.latest) <= 0:
            # To an EventSource, 204 means that it should stop reconnecting.
            return Response(status=204)
        stream = EventStream(listener, _messages(referee(), listener, describe.is_asked()))
        stack.pop_all()
    return stream.response()


def init_app(app: Flask) -> None:
    """A hook may fail, or answer in a stream's place. No server would ever close that stream, so it is closed here."""
    request_finished.connect(_note_if_sent, app)
    app.teardown_request(_close_if_unsent)


def _note_if_sent(_: Flask, response: Response) -> None:
    if (stream := g.get("unsent_stream")) and response.is_streamed and response.mimetype == "text/event-stream":
        del g.unsent_stream
        # A hook that has wrapped the body may not pass the closing on.
        if response.response is not stream:
            response.direct_passthrough = False
            response.call_on_close(stream.close)


def _close_if_unsent(_: BaseException | None) -> None:
    if stream := g.pop("unsent_stream", None):
        stream.close()


def _messages(referee: Referee, listener: Listener, described: bool) -> Iterator[bytes]:
    yield _RECONNECT_IN + _message(referee, listener.latest, described)
    while not listener.is_dismissed and (linger_s := _linger_s(referee, listener.latest)) > 0:
        try:
            update = listener.wait(min(referee.settings.stream_heartbeat, linger_s))
        except (Refusal, DatabaseAway, Overloaded):
            # The client reconnects with its cursor, and that answer can carry the reason.
            return
        yield _message(referee, update, described) if update else _HEARTBEAT


def _message(referee: Referee, update: Update, described: bool) -> bytes:
    shown = serializers.update(update, referee.database.now_ms())
    data = msgspec.json.encode(describe_update(shown, update.snapshot.game) if described else shown)
    return b"id: %d\ndata: %b\n\n" % (update.cursor, data)


def _linger_s(referee: Referee, latest: Update) -> float:
    """How long the stream may stay open. After the end it stays a while, so that a rematch is heard of."""
    game = latest.snapshot.game
    if not game.is_over or latest.cursor < game.version:
        return float("inf")
    return referee.settings.stream_linger - (referee.database.now_ms() - game.changed_at_ms) / 1000
