"""Debian's own Firefox, driven by WebDriver BiDi. Playwright needs a patched build of it."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.waiting import wait_until

PATIENCE_S = 90
# Servers are reached by their addresses, so with no DNS the browser can call nothing else.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


@contextmanager
def firefox(profile):
    prefs = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in OFFLINE.items())
    (profile / "user.js").write_text("".join(prefs))
    command = [os.environ.get("FIREFOX", "firefox-esr"), "--headless", "--no-remote", "--remote-debugging-port=0"]
    log = profile / "log"
    with log.open("w") as output, subprocess.Popen([*command, "--profile", profile], stderr=output) as process:
        try:
            listening = wait_until(lambda: re.search(r"listening on (ws:\S+)", log.read_text()), timeout_s=PATIENCE_S)
            with connect(f"{listening[1]}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    """Its one tab. `errors` are those that the page has logged or thrown."""

    def __init__(self, socket):
        self.errors = []
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._tab}
        answer = self._send(
            "script.evaluate", expression=f"JSON.stringify({expression} ?? null)", target=target, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.textContent") or ""

    def click(self, selector):
        """With the mouse, on the corner of the first that matches. Says whether there was one."""
        box = self.evaluate(f"document.querySelector({selector!r})?.getBoundingClientRect()")
        if box:
            move = {"type": "pointerMove", "x": round(box["x"]) + 10, "y": round(box["y"]) + 20}
            self._perform("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])
        return bool(box)

    def _perform(self, kind, actions):
        self._send("input.performActions", context=self._tab, actions=[{"type": kind, "id": kind, "actions": actions}])

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_S))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]
