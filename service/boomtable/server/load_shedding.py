"""Accepting connections, and turning them away when the worker, or their own client, has too much waiting."""

import re
import select
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gevent.monkey import get_original
from gevent.pool import Pool
from gevent.server import StreamServer

from boomtable import bounds
from boomtable.server import error_responses
from boomtable.server.floods import Floods, forwarded_for

_FEWEST_A_ROUND = 2
_MOST_A_ROUND = 500
_BURST = 8

# Health checks and preflights need no database, and are let in however busy it is.
_MAY_BE_SHED = re.compile(rb"(GET|POST|PATCH|DELETE) \S*/v1/(games|players|leaderboards)")
_ORIGIN = re.compile(rb"\r\norigin: *([!-~]+)", re.IGNORECASE)


class SheddingServer(StreamServer):
    """Even parsing a request costs a seventh of serving it, so only here can ten times the load be kept up with."""

    max_accept = _FEWEST_A_ROUND

    def __init__(
        self,
        listener: Any,
        handle: Any,
        pool: Pool,
        is_crowded: Callable[[], bool],
        origins: Sequence[str],
        floods: Floods | None = None,
    ) -> None:
        super().__init__(listener, handle, spawn=pool)
        self._is_crowded, self._origins, self._floods = is_crowded, origins, floods
        self._in_a_row = 0
        self._shedding = False
        # gevent's own would try to yield, which the event loop cannot.
        self._waiting = get_original("select", "poll")()
        self._waiting.register(listener, select.POLLIN)

    def do_read(self) -> Any:
        """Take a few at a time, so that the workers share a burst, and more for as long as others are waiting.

        At a fixed few, a flood would queue in the kernel, where nothing can answer it.
        """
        accepted = super().do_read()
        self._in_a_row = self._in_a_row + 1 if accepted else 0
        self._shedding = bool(accepted) and (self._shedding or self._is_crowded())
        self.max_accept = min(_FEWEST_A_ROUND + self._in_a_row // _BURST, _MOST_A_ROUND)
        return accepted

    def do_handle(self, *accepted: Any) -> None:
        if self._turn_away(*accepted):
            accepted[0].close()
        else:
            super().do_handle(*accepted)
        # Once begun, shedding goes on until nobody is left waiting.
        self._shedding = self._shedding and bool(self._waiting.poll(0))

    def _turn_away(self, client: Any, peer: Any) -> bool:
        """This runs in the event loop and cannot wait, so a client whose request is yet to arrive is let in."""
        client.setblocking(False)
        with suppress(OSError):
            request = client.recv(bounds.BODY_BYTES, socket.MSG_PEEK)
            if answer := self._refusal(request, peer[0]):
                # Closing a socket with anything unread would reset it, and the client might never see the answer.
                client.recv(len(request))
                client.send(answer)
                return True
        return False

    def _refusal(self, request: bytes, address: str) -> bytes | None:
        if self._shedding:
            return refusal(request, self._origins, by_this_client=False)
        if self._floods and self._floods.is_from_one(address, forwarded_for(request)):
            return refusal(request, self._origins, by_this_client=self._floods.are_limited)
        return None


def refusal(request: bytes, origins: Sequence[str], *, by_this_client: bool) -> bytes | None:
    """The whole answer to a request that has not been parsed, or None if it is of a kind that is always let in."""
    if not _MAY_BE_SHED.match(request):
        return None
    origin = _ORIGIN.search(request)
    return error_responses.overloaded(origins, origin[1].decode() if origin else None, by_this_client=by_this_client)
