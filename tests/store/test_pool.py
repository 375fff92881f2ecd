"""The queue for the database's connections."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from boomtable.store import pool as module
from boomtable.store.connecting import Overloaded
from boomtable.store.pool import FairQueue
from tests.support.waiting import wait_until


@pytest.fixture
def queue():
    return FairQueue(1)


@pytest.fixture
def queue_up(queue):
    def visit(served, name):
        with queue:
            served.append(name)

    def start(served, name):
        waiting = len(queue._queue)
        waiter = threads.submit(visit, served, name)
        wait_until(lambda: len(queue._queue) > waiting or waiter.done())
        return waiter

    with ThreadPoolExecutor(4) as threads:
        yield start


def test_waiters_go_in_order_and_a_newcomer_goes_last(queue, queue_up):
    served = []
    with queue:
        for name in ("first", "second", "third"):
            queue_up(served, name)
        assert served == []

    with queue:
        assert served == ["first", "second", "third"]


def test_a_full_queue_turns_a_newcomer_away(queue, queue_up, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_QUEUE", 1)
    served = []
    with queue:
        waiter = queue_up(served, "in time")
        with pytest.raises(Overloaded), queue:
            pass

    waiter.result()
    assert served == ["in time"]


def test_a_waiter_that_gives_up_takes_no_place_with_it(queue, queue_up, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT_S", 0.001)
    served = []
    with queue, pytest.raises(Overloaded), queue:
        pass

    queue_up(served, "next").result()
    assert served == ["next"]


@pytest.mark.parametrize("as_its_turn_comes", [False, True])
def test_a_waiter_that_is_killed_takes_no_place_with_it(queue, monkeypatch, as_its_turn_comes):
    def be_killed(event, timeout):
        if as_its_turn_comes:
            queue.__exit__()
        raise SystemExit

    queue.__enter__()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(module.threading.Event, "wait", be_killed)
        queue.__enter__()
    if not as_its_turn_comes:
        queue.__exit__()

    assert (queue._free, len(queue._queue)) == (1, 0)
