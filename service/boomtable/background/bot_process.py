"""Expert thinking, done in a process of its own so that it stalls no request."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

from boomtable import bots
from boomtable.rules.moves import Move
from boomtable.rules.views import Sight
from boomtable.store.connecting import Overloaded
from boomtable.store.pool import FairQueue


class BotProcess:
    """The process starts on first use, takes one question at a time, and ends when this one does."""

    def __init__(self) -> None:
        self._turn = FairQueue(1, patient=True)
        self._process: Any = None
        self._is_closed = False

    def choose(self, sight: Sight, key: str) -> Move:
        with self._turn:
            if self._is_closed:
                raise Overloaded
            try:
                return self._ask(sight, key)
            except (OSError, EOFError):
                # It has died since the last question, so start another.
                self._end()
                return self._ask(sight, key)

    def close(self) -> None:
        """A question that is under way is answered first. Those still waiting, and any later, raise Overloaded."""
        self._is_closed = True
        with self._turn:
            self._end()

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, sight: Sight, key: str) -> Move:
        if self._process is None:
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        pickle.dump((sight, key), self._process.stdin)
        self._process.stdin.flush()
        move: Move = pickle.load(self._process.stdout)
        return move


def _answer_questions() -> None:
    os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            sight, key = pickle.load(sys.stdin.buffer)
            pickle.dump(bots.choose("expert", sight, key), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_questions()
