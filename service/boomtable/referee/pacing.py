"""Sharing out the worker's own time. Nothing interrupts a green thread, so a client with much to be written pauses."""

import sys
import time

from boomtable import clients
from boomtable.store.pool import FairQueue

# About 5 ms of work, which is as long as one client keeps everybody else waiting.
MESSAGES_A_TURN = 48
_PAUSE_S = 0.001
# A client that is alone, as a backend with one key may be, only lets the event loop look for others.
_POLL_S = 0.000_001
_COMPANY_FOR_S = 60
_RESTED_S = 0.02
_MOST_CLIENTS = 1000
# A pause that ends this promptly shows that nothing else was waiting to run.
_PROMPT_S = 0.0025
# A request needs about this many rounds of the event loop, so work that waits them out gets one request's share.
_MOST_PAUSES = 5

_turns = FairQueue(sys.maxsize, patient=True, each=1)
_spent: dict[str, tuple[int, float]] = {}
"""What each client has used of its turn, and when it last used any."""


def take_turn(messages: int = 1, rank: int = 0) -> None:
    """Call this before computing for the current client, with the cost in messages of a stream: about 0.1 ms each.

    It returns at once unless the client has used up its turn. Its work then waits, lowest rank first, while others run.
    """
    client = clients.current.get()
    if _turns.is_held_by(client) or not _spend(client, messages):
        with _turns.ranked(rank):
            if not _spend(client, messages):
                time.sleep(_PAUSE_S if _has_company(client) else _POLL_S)
                _spent[client] = messages, time.monotonic()


def _spend(client: str, messages: int) -> bool:
    """False if the client's turn is used up."""
    now_s = time.monotonic()
    spent, last_s = _spent.get(client, (0, 0))
    if now_s - last_s > _RESTED_S:
        spent = 0
    elif spent >= MESSAGES_A_TURN:
        return False
    if len(_spent) > _MOST_CLIENTS:
        _spent.clear()
    _spent[client] = spent + messages, now_s
    return True


def _has_company(client: str) -> bool:
    since_s = time.monotonic() - _COMPANY_FOR_S
    return any(last_s > since_s for other, (_, last_s) in _spent.copy().items() if other != client)


class Lulls:
    """Where a client's surplus work waits, to go on one piece at a time whenever the worker is idle."""

    def __init__(self, longest_wait_s: float | None = None) -> None:
        self._queue = FairQueue(sys.maxsize, of="their turn", patient=True, each=1, wait_s=longest_wait_s)

    def waiting(self, client: str) -> int:
        return self._queue.waiting(client)

    def wait(self, rank: int = 0, *, briefly: bool = False) -> None:
        """A brief wait lets the others run once, and so lets one piece through in each round of the event loop."""
        with self._queue.ranked(rank):
            for _ in range(1 if briefly else _MOST_PAUSES):
                began_s = time.monotonic()
                time.sleep(_PAUSE_S)
                if time.monotonic() - began_s < _PROMPT_S:
                    return
