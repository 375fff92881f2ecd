"""The queue for the database's connections."""

import gevent
import pytest

from boomtable.store import pool as module
from boomtable.store.connecting import Overloaded
from boomtable.store.pool import FairQueue


@pytest.fixture
def gate():
    return FairQueue(1)


def queue_up(gate, served, name):
    def visit():
        with gate:
            served.append(name)

    waiter = gevent.spawn(visit)
    gevent.sleep(0)
    return waiter


def test_waiters_go_in_order_and_a_newcomer_goes_last(gate):
    served = []
    with gate:
        for name in ("first", "second", "third"):
            queue_up(gate, served, name)
        assert served == []

    with gate:
        assert served == ["first", "second", "third"]


def test_a_full_queue_turns_a_newcomer_away(gate, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_QUEUE", 1)
    served = []
    with gate:
        waiter = queue_up(gate, served, "in time")
        with pytest.raises(Overloaded), gate:
            pass

    waiter.get()
    assert served == ["in time"]


def test_a_waiter_that_gives_up_takes_no_place_with_it(gate, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT_S", 0.001)
    served = []
    with gate, pytest.raises(Overloaded), gate:
        pass

    queue_up(gate, served, "next").get()
    assert served == ["next"]


@pytest.mark.parametrize("as_its_turn_comes", [False, True])
def test_a_waiter_that_is_killed_takes_no_place_with_it(gate, as_its_turn_comes):
    served = []
    with gate:
        killed, behind = queue_up(gate, served, "killed"), queue_up(gate, served, "behind")
        killed.kill(block=not as_its_turn_comes)

    behind.get()
    assert served == ["behind"]
