"""How many connections a worker accepts in one round of its event loop."""

import socket
from contextlib import ExitStack, closing

import gevent.socket
from gevent.pool import Pool

from boomtable.server.load_shedding import SheddingServer


def test_the_door_opens_wider_for_as_long_as_connections_are_waiting():
    with ExitStack() as stack:
        listener = stack.enter_context(gevent.socket.socket())
        listener.bind(("127.0.0.1", 0))
        listener.listen(128)
        listener.setblocking(False)
        door = stack.enter_context(closing(SheddingServer(listener, print, Pool(), lambda: False, ())))
        for _ in range(100):
            stack.enter_context(socket.create_connection(listener.getsockname()))
        widths = []

        while accepted := door.do_read():
            accepted[0].close()
            widths.append(door.max_accept)

    assert widths[0] == door.max_accept == 2
    assert widths[-1] > 10
