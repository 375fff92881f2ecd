"""Connecting to a receiver. A name is looked up once, and the address that was checked is the one that is dialled."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent

from boomtable.referee.webhooks.addresses import is_public

# Short enough that a dead first address leaves time to try a second.
_CONNECT_S = 4
_LOOKUP_THREADS = 100


class NotPublic(Exception):
    """The name leads only to addresses that webhooks may not go to."""


def _system_resolver(host: str) -> list[str]:
    # Each lookup takes a thread, and gevent's usual ten would be used up by ten names whose servers are silent.
    gevent.get_hub().threadpool.maxsize = _LOOKUP_THREADS
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _system_connector(address: str, port: int) -> socket.socket:
    connection = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.settimeout(_CONNECT_S)
        connection.connect((address, port))
    except BaseException:
        connection.close()
        raise
    return connection


class Connector:
    def __init__(
        self,
        *,
        allow_private: bool,
        resolve: Callable[[str], list[str]] = _system_resolver,
        connect: Callable[[str, int], socket.socket] = _system_connector,
    ) -> None:
        self._allow_private, self._resolve, self._connect = allow_private, resolve, connect
        self._lookups: dict[str, gevent.Greenlet[Any, list[str]]] = {}

    def dial(self, host: str, port: int) -> socket.socket:
        # Deliveries share a lookup that is under way, so a name that hangs holds one thread however often it is tried.
        if host not in self._lookups:
            self._lookups[host] = gevent.spawn(self._look_up, host)
        found = self._lookups[host].get()
        allowed = [address for address in found if self._allow_private or is_public(address)]
        if found and not allowed:
            raise NotPublic
        for address in allowed:
            with suppress(OSError):
                return self._connect(address, port)
        raise ConnectionError

    def _look_up(self, host: str) -> list[str]:
        try:
            return self._resolve(host)
        except OSError:
            return []
        finally:
            del self._lookups[host]
