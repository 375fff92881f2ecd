"""Noticing at once that a waiting client has gone."""

from collections.abc import Callable
from typing import Any

import gevent

from boomtable.server.sending import limit_buffer


def on_disconnect(client: Any, hang_up: Callable[[], None]) -> Callable[[], None]:
    """Have `hang_up` called from the event loop when the client goes. Returns the way to stop watching."""
    limit_buffer(client)
    # A waiting client has nothing to send, so a socket that turns readable has been closed.
    readable = gevent.get_hub().loop.io(client.fileno(), 1)
    readable.start(_gone, readable, hang_up)
    return readable.close


def _gone(readable: Any, hang_up: Callable[[], None]) -> None:
    readable.stop()
    hang_up()
