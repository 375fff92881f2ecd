"""A webhook receiver on loopback, which keeps what it is sent and answers as the test says."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.waiting import wait_until


@dataclass
class Post:
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def update(self):
        return json.loads(self.body)["data"]


class Receiver(ThreadingHTTPServer):
    """`answer(post)` gives a status, or an iterable of raw bytes. Clear `open` to keep every caller waiting."""

    request_queue_size = 64

    def __init__(self, answer=lambda post: 204, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer, self.posts = answer, []
        self.open = threading.Event()
        self.open.set()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def wait_for(self, count):
        wait_until(lambda: len(self.posts) >= count)
        return self.posts[:count]

    def wait_for_version(self, game_id, version):
        """The game's posts, once they reach that version."""

        def caught_up():
            posts = [post for post in self.posts if post.update["game"]["id"] == game_id]
            return posts and posts[-1].update["cursor"] >= version and posts

        return wait_until(caught_up)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        post = Post(self.path, dict(self.headers), self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer(post)
        self.server.posts.append(post)
        self.server.open.wait(60)
        if isinstance(answer, int):
            answer = [b"HTTP/1.1 %d Whatever\r\nContent-Length: 0\r\n\r\n" % answer]
        with suppress(OSError):
            for piece in answer:
                self.wfile.write(piece)
