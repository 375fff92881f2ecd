"""A proxy on loopback, in front of one server, that can lose, delay and hang what passes through it."""

import re
import socket
import threading
from contextlib import suppress
from itertools import takewhile
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from tests.support.waiting import wait_until

LONGEST_HOLD_S = 120


class Fault:
    """Strikes each request whose first line matches, such as `POST .*/moves`, until it is ended."""

    def __init__(self, kind, pattern, times):
        self.kind, self.pattern, self.times = kind, pattern, times
        self.struck, self.answered = 0, 0
        self.ended = threading.Event()

    def strikes(self, kind, line):
        if kind != self.kind or self.ended.is_set() or self.struck == self.times or not re.search(self.pattern, line):
            return False
        self.struck += 1
        return True

    def wait_until_struck(self):
        wait_until(lambda: self.struck)

    def end(self):
        self.ended.set()


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, upstream_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream_port = urlsplit(upstream_url).port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self._faults = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.mend()
        self.shutdown()
        self.server_close()

    def lose(self, pattern, times=None):
        """The server gets the request, and the browser's connection is cut before the answer."""
        return self._add("lose", pattern, times)

    def delay(self, pattern, times=None):
        """The server gets the request only once the fault has ended."""
        return self._add("delay", pattern, times)

    def hang(self, pattern, times=None):
        """The answer is kept back until the fault has ended, and so is the rest of a stream that is already open."""
        return self._add("hang", pattern, times)

    def mend(self):
        for fault in self._faults:
            fault.end()

    def fault(self, kind, line):
        return next((fault for fault in self._faults if fault.strikes(kind, line)), None)

    def _add(self, *how):
        self._faults.append(Fault(*how))
        return self._faults[-1]


class _Relay(StreamRequestHandler):
    """One request to a connection, since a browser silently repeats one that fails on a connection it has reused."""

    def handle(self):
        with suppress(OSError):
            if line := self.rfile.readline().decode():
                self._relay(line, self._read_rest())

    def _read_rest(self):
        headers = b"".join(takewhile(bytes.strip, self.rfile))
        length = re.search(rb"(?im)^content-length: (\d+)", headers)
        headers = re.sub(rb"(?im)^connection:.*\n", b"", headers) + b"Connection: close\r\n"
        return headers + b"\r\n" + self.rfile.read(int(length[1]) if length else 0)

    def _relay(self, line, rest):
        delay = self._wait_out("delay", line)
        with socket.create_connection(("127.0.0.1", self.server.upstream_port), LONGEST_HOLD_S) as upstream:
            upstream.sendall(line.encode() + rest)
            chunk = upstream.recv(65536)
            if delay:
                delay.answered += 1
            if self.server.fault("lose", line):
                return
            while chunk:
                self._wait_out("hang", line)
                self.wfile.write(chunk)
                chunk = upstream.recv(65536)

    def _wait_out(self, kind, line):
        if fault := self.server.fault(kind, line):
            fault.ended.wait(LONGEST_HOLD_S)
        return fault
